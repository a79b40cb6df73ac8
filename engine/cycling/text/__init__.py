"""Workout text: the language of intervals.icu, and Zwift's files."""
