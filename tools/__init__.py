"""Tools for working on Microcycle. They are not part of the package."""
