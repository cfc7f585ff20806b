"""Checks of a rollout against what the task asks for."""
