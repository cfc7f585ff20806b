"""Checks that need no model. `inspection` runs them all."""
