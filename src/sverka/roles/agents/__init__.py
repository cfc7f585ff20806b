"""Agent CLIs, run headless."""
