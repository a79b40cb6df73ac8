"""The values that every subject shares: sessions, workouts, calendar entries and dates."""
