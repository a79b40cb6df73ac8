"""The offline designer: from a request to a whole ride."""
