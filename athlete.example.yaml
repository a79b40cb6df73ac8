id: example
