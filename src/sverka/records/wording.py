"""Words that every layer needs."""


def count(number: int, noun: str) -> str:
    """Such as `1 claim` or `1,200 claims`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"
