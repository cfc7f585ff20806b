"""Group what several rollouts say about one thing into positions."""

import operator
from collections.abc import Callable, Iterable
from typing import TypeVar

from sverka.records.dispute import Dispute, Mention, Position

T = TypeVar("T")


def dispute_of(
    label: str,
    stakes: float,
    said: Iterable[tuple[Mention, T]],
    *,
    same: Callable[[T, T], bool] = operator.eq,
    show: Callable[[T], str] = str,
) -> Dispute:
    """Group equal values into positions."""
    groups: list[tuple[T, Position]] = []
    for mention, value in said:
        position = next((p for first, p in groups if same(first, value)), None)
        if position is None:
            position = Position(value=show(value), rollouts=[])
            groups.append((value, position))
        position.mentions.append(mention)
        if mention.rollout not in position.rollouts:
            position.rollouts.append(mention.rollout)
    return Dispute(id="", label=label, stakes=stakes, positions=[p for _, p in groups])
