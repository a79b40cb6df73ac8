"""Who is on the roster, and keeping their data safe."""
