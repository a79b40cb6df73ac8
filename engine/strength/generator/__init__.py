"""From a request to a whole gym session."""
