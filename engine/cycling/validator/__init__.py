"""The rules that every ride passes, whoever designed it."""
