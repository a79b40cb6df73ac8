"""Reads what an athlete writes to their coach, in English or Spanish."""
