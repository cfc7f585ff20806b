"""Checks of workbooks: each alone, against the input, and against the other rollouts."""
