"""Reading what Hevy and Strong export, and fitting it into the history that is already held."""
