"""Ride requests, in English and Spanish."""
