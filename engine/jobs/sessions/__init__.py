"""Rides and gym sessions that are asked for one at a time."""
