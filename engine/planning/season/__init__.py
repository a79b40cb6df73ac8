"""What each week of the season is for, from load arithmetic alone."""
