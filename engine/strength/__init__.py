"""Gym sessions: the catalogue, selection, structure, weights and safety."""
