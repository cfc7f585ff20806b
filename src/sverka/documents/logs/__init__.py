"""Agents' logs: ATIF, Claude Code, Codex and OpenAI-style messages."""
