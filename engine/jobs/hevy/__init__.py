"""Gym sessions to Hevy, and workouts back. Imported only for an athlete who has a key."""
