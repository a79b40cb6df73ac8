"""Whether all is well: checks, alerts and what the Training page shows."""
