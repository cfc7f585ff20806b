"""Figures: reading them with their labels, and tracing them to the sources."""
