"""How much the task depends on a claim."""

from collections.abc import Set

from sverka.checks.claims.values import naming_words
from sverka.evidence.case import Case

MATTERS = 0.7
"""From here up, a dispute that evidence does not settle goes to a person."""


def stakes_of(*, asked: float, stated: float, prominent: bool) -> float:
    """From the task naming it, the share of rollouts that state it, and its place in them."""
    return min(1, round(0.1 + 0.4 * asked + 0.35 * stated + 0.25 * prominent, 2))


def asked_share(case: Case, words: Set[str]) -> float:
    """1 where the task has two of these words, or the only one. Less for one among several."""
    shared = len(words & case.once(task_words))
    return 1 if shared >= min(2, len(words)) > 0 else 0.7 * shared


def task_words(case: Case) -> frozenset[str]:
    """Get it with `case.once`."""
    return naming_words(case.task)
