"""Workouts exported from gym apps."""
