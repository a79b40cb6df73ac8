"""The exercises there are, their names, and who may be given which."""
