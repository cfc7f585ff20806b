"""Find the passages that may hold a figure, without parsing the figures of the others."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping
from heapq import nlargest

from sverka.evidence.corpus import Place
from sverka.evidence.figures.figure import Figure
from sverka.evidence.figures.reading import reading_of
from sverka.evidence.figures.wording import stems
from sverka.records.document import Document

_RUN = re.compile(r"\d+(?:[.,'’\u00a0\u202f\u2009]\d+)*")
_SPACED = re.compile(r"(?<![\d.,])\d{1,3}(?: \d{3}(?!\d))+(?:[.,]\d+)?")
_WORD = re.compile(r"[^\W\d_]+|(?<![\d.,])(?:19|20)\d\d(?![\d.,]\d)")
_MARKS = dict.fromkeys(map(ord, ".,'’ \u00a0\u202f\u2009"))
SMALL_TABLE = 60
"""Rows of a table up to this size are also found by the words of its headers."""
COMMON = 3000
"""A word or a run of digits in more passages than this finds nothing."""


def mantissa(value: float) -> float:
    """The digits of a value, as a fraction from 0.1 to 1, so that any scale finds them."""
    return abs(value) / 10 ** (math.floor(math.log10(abs(value))) + 1) if value else 0.0


class FigureIndex:
    """The passages with digits in them, by those digits and by their words."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self.places: list[Place] = []
        self._postings: defaultdict[str, list[int]] = defaultdict(list)
        digits: list[float] = []
        owners: list[int] = []
        for document in documents:
            stored, headers = _table_facts(document)
            for index, passage in enumerate(document.passages):
                text = f"{passage.text} {passage.deleted}"
                if not (runs := _RUN.findall(text)) or passage.kind == "metadata":
                    continue
                number = len(self.places)
                self.places.append(Place(document, index))
                found = stored.get(index, [])
                if not found or passage.kind != "row":
                    runs += _SPACED.findall(text)
                found += {float("." + run.translate(_MARKS).lstrip("0")[:17] + "0") for run in runs}
                digits += found
                owners += [number] * len(found)
                for word in _words(text).union(headers.get(index, ())):
                    self._postings[word].append(number)
        order = sorted(range(len(digits)), key=digits.__getitem__)
        self._digits = [digits[i] for i in order]
        self._owners = [owners[i] for i in order]

    def figures(self, number: int) -> list[Figure]:
        place = self.places[number]
        return reading_of(place.document).figures(place.index)

    def with_digits(self, value: float, slack: float) -> set[int] | None:
        """The passages whose digits are within `slack` of the value's, or None if too many are."""
        centre = mantissa(value)
        reach = centre * slack / abs(value) * 1.000001 if value else 0
        spans = [
            (bisect_left(self._digits, c - r), bisect_right(self._digits, c + r))
            for c, r in ((centre * shift, reach * shift) for shift in (0.1, 1, 10))
        ]
        if sum(end - start for start, end in spans) > COMMON:
            return None
        return {owner for start, end in spans for owner in self._owners[start:end]}

    def scores(self, weights: Mapping[str, float]) -> dict[int, float]:
        """How much of the wording each passage has. Rare words count for more."""
        scores: defaultdict[int, float] = defaultdict(float)
        for word, weight in weights.items():
            holders = self._postings.get(word, ())
            if 0 < len(holders) <= COMMON:
                gain = weight * math.log(1 + len(self.places) / len(holders))
                for number in holders:
                    scores[number] += gain
        return scores

    def best(self, scores: Mapping[int, float], among: Iterable[int], count: int) -> list[int]:
        """Of two passages with the same words, the shorter is more about them."""
        top = nlargest(count * 4, among, key=lambda n: (scores.get(n, 0), -n))
        length = {n: len(self.places[n].passage.text) for n in top}
        return nlargest(count, top, key=lambda n: scores.get(n, 0) / (1 + length[n] / 400))

    def knows(self, word: str) -> bool:
        return word in self._postings


def _words(text: str) -> frozenset[str]:
    return frozenset().union(*map(stems, _WORD.findall(text)))


def _table_facts(document: Document) -> tuple[dict[int, list[float]], dict[int, frozenset[str]]]:
    """For each row, the digits that a sheet holds but does not show, and its table's top words."""
    stored: dict[int, list[float]] = {}
    headers: dict[int, frozenset[str]] = {}
    for table in document.tables:
        if len(table.rows) <= SMALL_TABLE:
            top = (c.text for row in table.rows[:4] for c in row[1:] if isinstance(c.value, str))
            headers.update(dict.fromkeys((r[0].passage for r in table.rows), _words(" ".join(top))))
        for row in table.rows[1:] if document.format == "json" else ():
            words = _words(" ".join(cell.text for cell in row))
            headers.update(dict.fromkeys((cell.passage for cell in row), words))
        for row in table.rows if table.is_sheet else ():
            values = [c.value for c in row if c.number_format and isinstance(c.value, float)]
            if values:
                stored[row[0].passage] = [mantissa(v) for v in values if math.isfinite(v)]
    return stored, headers
