"""Where the sources print a number, at any rounding and scale.

The index only proposes places, so it reads digits with one pattern and knows no units.
"""

import re
from bisect import bisect_left, bisect_right
from functools import lru_cache

from sverka.evidence.corpus import Corpus

SCALES = (1, 1e3, 1e6, 1e9, 1e-3, 1e-6, 1e2, 1e-2, 1e4, 1e8)
"""By which a source's digits may be multiplied: thousands, percentages, and the Chinese myriads."""
_DIGITS = re.compile(r"\d+(?:[.,'’]\d+)*")
_SPACED = re.compile(r"(?<![\d.,])\d{1,3}(?:[ \xa0\u202f\u2009]\d{3})+(?:[.,]\d+)?(?!\d)")
_MARKS = re.compile(r"[\s.,'’]")


class NumberIndex:
    """The passages of a corpus by the digits that they hold. Get it with `corpus.once`."""

    def __init__(self, corpus: Corpus) -> None:
        self.values = [values_in(place.passage.text) for place in corpus.places()]
        """Of each passage, in reading order."""
        pairs = sorted((v, n) for n, values in enumerate(self.values) for v in set(values))
        self._sorted = [value for value, _ in pairs]
        self._passages = [number for _, number in pairs]

    def count(self, low: float, high: float) -> int:
        return bisect_right(self._sorted, high) - bisect_left(self._sorted, low)

    def between(self, low: float, high: float, most: int) -> list[int]:
        """The positions of at most `most` passages that hold a value in this range."""
        start = bisect_left(self._sorted, low)
        return self._passages[start : min(start + most, bisect_right(self._sorted, high))]


def rounding_to(value: float, precision: float) -> list[tuple[float, float]]:
    """For each scale, the least and the greatest digits that round to a value."""
    half = precision / 2 * (1 + 1e-9)
    return [((abs(value) - half) / s, (abs(value) + half) / s) for s in SCALES] if value else []


def values_in(text: str) -> list[float]:
    """The size of each run of digits, under every way of reading its marks."""
    runs = _DIGITS.findall(text)
    return [value for run in (runs and runs + _SPACED.findall(text)) for value in _readings(run)]


@lru_cache(maxsize=1 << 16)
def _readings(run: str) -> tuple[float, ...]:
    """1,204 is read as 1204 alone, since a scale of a thousand gives the other reading."""
    parts = _MARKS.split(run[:40].rstrip(".,'’ \xa0\u202f\u2009"))
    if any(len(part) != 3 for part in parts[1:-1]):
        return tuple(map(float, parts))
    if len(parts) == 1 or (len(parts[-1]) == 3 and 0 < int(parts[0]) < 1000):
        return (float("".join(parts)),)
    return (float(f"{''.join(parts[:-1])}.{parts[-1]}"),)
