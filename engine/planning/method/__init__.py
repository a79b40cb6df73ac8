"""A coach's method: which key rides a week has, and the coach's own workouts."""
