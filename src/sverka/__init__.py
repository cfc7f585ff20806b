"""Check the work of AI agents against its sources."""
