"""Checks of running text: what it quotes, names, dates and cites."""
