"""Reading from intervals.icu, and writing to it."""
