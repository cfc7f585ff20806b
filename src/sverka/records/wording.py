"""Words that every layer needs."""

from collections.abc import Sequence


def count(number: int, noun: str) -> str:
    """Such as `1 claim` or `1,200 claims`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def first_few(items: Sequence[str], most: int = 3) -> str:
    """Such as `a, b, c and 12 more`."""
    return ", ".join(items[:most]) + f" and {len(items) - most:,} more" * (len(items) > most)
