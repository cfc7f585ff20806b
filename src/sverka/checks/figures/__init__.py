"""Checks of the figures that a rollout states."""
