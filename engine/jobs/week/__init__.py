"""Planning weeks, and changing them."""
