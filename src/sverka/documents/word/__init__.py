"""Word files: read as a person sees them, and edited through tracked changes."""
