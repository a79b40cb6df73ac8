"""A made-up rider who can fail. Every figure is their own, and the product sees none of them."""
