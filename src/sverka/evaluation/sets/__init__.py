"""Labelled sets: pools of rollouts, banks of questions, and diffs."""
