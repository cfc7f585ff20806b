"""Whether a candidate library really does better, given that several were tried."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")
RISK = 0.05
"""The chance that a whole evolution adopts any library that is no better."""


@dataclass(frozen=True, slots=True)
class Verdict:
    wins: int
    losses: int
    chance: float
    """Of a gain this large by luck, times the number of tries, up to 1."""

    @property
    def admits(self) -> bool:
        return self.chance <= RISK


def weigh(
    before: Mapping[str, int],
    after: Mapping[str, int],
    groups: Iterable[Sequence[str]],
    tries: int,
) -> Verdict:
    """An exact paired test. Cases that share sources tend to move together, so they flip as one."""
    gains = [[after[case] - before[case] for case in group] for group in groups]
    each = [gain for group in gains for gain in group]
    chance = _by_luck([sum(group) for group in gains]) * tries
    return Verdict(each.count(1), each.count(-1), min(1.0, chance))


def best_of(verdicts: Mapping[T, Verdict]) -> T | None:
    """Of the candidates that are admitted, the one that gains most."""
    admitted = [name for name, verdict in verdicts.items() if verdict.admits]
    return max(admitted, key=lambda name: verdicts[name].wins - verdicts[name].losses, default=None)


def fewest_groups(tries: int) -> int:
    """With fewer, not even a library that won every case could be admitted."""
    return next(n for n in range(1, 64) if tries / 2**n <= RISK)


def _by_luck(gains: Sequence[int]) -> float:
    """The share of all ways to give the gains their signs whose sum is no less than the real."""
    ways = Counter({0: 1})
    for gain in filter(None, gains):
        earlier, ways = ways, Counter()
        for total, number in earlier.items():
            ways[total + gain] += number
            ways[total - gain] += number
    return sum(number for total, number in ways.items() if total >= sum(gains)) / ways.total()
