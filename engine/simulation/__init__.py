"""Plays athletes through seasons with the real jobs."""
