"""The `microcycle` command."""
