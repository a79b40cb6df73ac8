"""Hevy: its API, and the mapping between its routines and workouts and our values."""
