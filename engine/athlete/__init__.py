"""The profile, and reading it as people type it."""
