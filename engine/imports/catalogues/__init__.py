"""Lists of exercises."""
