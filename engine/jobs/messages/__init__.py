"""Hearing what athletes type, acting on it and answering."""
