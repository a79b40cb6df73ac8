"""The training log: writing it, importing it and reading it."""
