"""Checks that need no model. `registry` lists them all."""
