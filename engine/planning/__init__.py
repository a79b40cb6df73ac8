"""The coach: fitness, the season, placement and the week rules."""
