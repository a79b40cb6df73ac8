"""Lists of exercises that people import: their own, and free-exercise-db."""
