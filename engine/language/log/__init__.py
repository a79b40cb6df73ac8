"""Lines for the training log, such as `squat 3x5 80kg`."""
