"""What a lifter's log says: their habits, and the next weights."""
