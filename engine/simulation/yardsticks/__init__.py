"""What a simulated season is measured against. Neither uses any of the planner."""
