"""Rides: zones, workout text, load, rules and the offline composer."""
