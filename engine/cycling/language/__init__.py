"""Ride requests in plain Spanish or English, and answers in the same language."""
