"""Plans, workouts, their lifecycle, the calendar diff and matching."""
