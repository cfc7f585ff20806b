"""Typical mistakes and how to check for them."""
