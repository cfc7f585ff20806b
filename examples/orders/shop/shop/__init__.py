"""A back office for orders."""
