"""Searches for a week's sessions, and keeps the week's record."""

from engine.planning.week.record import FixedSession, Inputs, Limit, Phase, Revision, Week

__all__ = ["FixedSession", "Inputs", "Limit", "Phase", "Revision", "Week"]
