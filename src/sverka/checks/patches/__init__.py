"""Checks of rollouts that are patches."""
