"""Cited prose, which `research` and `write` both produce: its checks and its Markdown."""
