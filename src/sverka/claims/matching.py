"""Which source passages print a figure's value, the likeliest first."""

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from sverka.claims.split import Claims, Line
from sverka.evidence.corpus import Corpus
from sverka.evidence.layout import block_of, cell_at, header_of, label_of, row_at
from sverka.evidence.number_index import SCALES, NumberIndex, rounding_to
from sverka.evidence.numbers import numbers_at
from sverka.evidence.search import PassageIndex
from sverka.language.numbers import Number
from sverka.language.words import content_words, sentences
from sverka.records.claim import Claim

MOST_CANDIDATES = 200
"""For each figure, so that its cost does not grow with the sources."""
MOST_READ = 12
"""How many of the best candidates have their numbers read in full."""
THOUSANDS = (1e3, 1e6, 1e9, 1e-3, 1e-6)
DOUBT = 4.0
"""What each mismatch of kind, unit or precision takes off a score."""
LONGEST_LABEL = 80
FAR_BEHIND = 8.0
NEARBY = 12
"""Passages this close are likely to belong to one table or note."""

Match = tuple[float, int, Number]
"""A score, the position of a passage in the sources, and the number in it."""


class Phrase(NamedTuple):
    """Words and figures that belong together."""

    words: set[str]
    figures: list[Claim]
    is_prose: bool


class Matcher:
    """Ranks the passages that print a figure's value.

    A score adds up how surprising each coincidence is, as the logarithm of its rarity: the value,
    the words, and the neighbouring figures that stand in or near the same passage.
    """

    def __init__(self, claims: Claims, sources: Corpus, ids: Iterable[str]) -> None:
        self.claims = claims
        self.words, self.digits = sources.once(PassageIndex), sources.once(NumberIndex)
        self.places = self.words.places
        self._numbers: dict[int, list[Number]] = {}
        self._phrases: dict[str, Phrase] = {}
        self._labels: dict[int, set[str]] = {}
        self._candidates: dict[str, dict[int, float]] = {}
        self._crowds: Counter[int] = Counter()
        """For each stretch of the sources, how much of the document it seems to account for."""
        for id in ids:
            found = self.candidates(id)
            if len(found) <= MOST_READ and significance(claims.numbers[id]) > math.log(100):
                for stretch in {at // NEARBY for at in found}:
                    self._crowds[stretch] += 1

    def matches(self, id: str) -> list[Match]:
        """The source numbers that may be this figure, best first."""
        figure, line = self.claims.numbers[id], self.claims.line_of[id]
        own, around = self.words_of(id)
        beside = list(islice((c.id for c in self._phrase(id).figures if c.id != id), MOST_READ))
        others = [self.candidates(other) for other in beside]
        cited = [self.claims.references[c.id] for c in line.claims if c.kind == "citation"]
        scores = {
            at: rarity
            + self.overlap(own, at)
            + self.overlap(around - own, at) / 3
            + sum(other.get(at, 0) for other in others) / 2
            + math.log1p(self.crowd(at))
            + DOUBT * any(reference.covers(self.places[at]) for reference in cited)
            for at, rarity in self.candidates(id).items()
        }
        found: list[Match] = []
        for at in heapq.nlargest(MOST_READ, scores, key=scores.__getitem__):
            # Reading a passage's numbers is the costly step.
            if len(found) > 3 or (found and scores[at] < found[0][0] - FAR_BEHIND):
                break
            fitting = [(fit, n) for n in self.numbers(at) if (fit := _fit(figure, n)) is not None]
            if fitting:
                fit, number = max(
                    ((fit + self._column(own, at, n), n) for fit, n in fitting), key=lambda p: p[0]
                )
                labels = self._labelled(own | around, at) / 2 + 2 * self.named(own, at)
                found.append((scores[at] + fit + labels, at, number))
        return sorted(found, key=lambda match: (-match[0], match[1]))

    def candidates(self, id: str) -> dict[int, float]:
        """The passages whose digits may be the figure, with how rare that is."""
        if id not in self._candidates:
            found = self._candidates[id] = {}
            seen, digits = 0, significance(self.claims.numbers[id])
            for low, high in _ranges(self.claims.numbers[id]):
                count = self.digits.count(low, high)
                seen += count
                holders = self.digits.between(low, high, MOST_CANDIDATES)
                if count > MOST_CANDIDATES:
                    worded = self._worded(self.words_of(id)[0])
                    values = self.digits.values
                    holders[MOST_READ:] = [
                        at for at in worded if any(low <= v <= high for v in values[at])
                    ]
                for at in holders:
                    found.setdefault(at, (math.log1p(len(self.places) / seen) + 2 * digits) / 2)
        return self._candidates[id]

    def words_of(self, id: str) -> tuple[set[str], set[str]]:
        """The words that name a figure, and those of the heading and caption over it."""
        line, cell = self.claims.line_of[id], self.claims.cells.get(id)
        header = header_of(line.table, cell) if line.table and cell else ""
        around = f"{line.place.passage.section} {line.table.caption if line.table else ''}"
        return self._phrase(id).words.union(content_words(header)), set(content_words(around))

    def overlap(self, words: set[str], at: int) -> float:
        """The BM25 score of a passage. Summed exactly, since a set has no fixed order."""
        shared = words.intersection(self.words.words[at])
        return math.fsum(self.words.holding(word)[at] for word in shared) / 2

    def crowd(self, at: int) -> int:
        """How many figures of the document seem to come from around this passage."""
        return sum(self._crowds[at // NEARBY + step] for step in (-1, 0, 1))

    def numbers(self, at: int) -> list[Number]:
        if at not in self._numbers:
            self._numbers[at] = numbers_at(self.places[at])
        return self._numbers[at]

    def _phrase(self, id: str) -> Phrase:
        if id not in self._phrases:
            phrases = phrases_in(self.claims.line_of[id])
            self._phrases |= {figure.id: each for each in phrases for figure in each.figures}
        return self._phrases[id]

    def _worded(self, words: set[str]) -> Iterator[int]:
        rarest = sorted(words, key=lambda word: (self.words.count(word), word))
        return islice(chain.from_iterable(map(self.words.holding, rarest)), MOST_CANDIDATES)

    def _labelled(self, words: set[str], at: int) -> float:
        """How well the file's name, the heading and a table's header fit the words."""
        if at not in self._labels:
            place = self.places[at]
            texts = [place.document.name.replace("_", " "), place.passage.section]
            if row := row_at(place):
                texts += (c.text for r in block_of(row[0], row[1][0]).headers for c in r)
            self._labels[at] = set(content_words(" ".join(texts)))
        return math.fsum(map(self._rarity, words & self._labels[at])) / 2

    def named(self, words: set[str], at: int) -> float:
        """The share of a row's label that is among the words, by rarity. 0 for prose."""
        row = row_at(self.places[at])
        label = set(content_words(label_of(row[1]))) if row and len(row[1]) > 1 else set()
        whole = math.fsum(map(self._rarity, label))
        return whole and math.fsum(map(self._rarity, label & words)) / whole

    def _column(self, words: set[str], at: int, number: Number) -> float:
        row = row_at(self.places[at])
        header = header_of(row[0], cell_at(row[1], number.start)) if row else ""
        return math.fsum(map(self._rarity, words.intersection(content_words(header)))) / 4

    def _rarity(self, word: str) -> float:
        return self.words.rarity(word) if word in self.words else 1


def phrases_in(line: Line) -> list[Phrase]:
    """A sentence or a row of short cells is one phrase. A cell of prose has one to a sentence."""
    text = line.place.passage.text
    row = row_at(line.place)
    prose = [cell for cell in row[1] if len(cell.text) > LONGEST_LABEL] if row else []
    spans = [(c.start + a, c.start + b) for c in prose for a, b in sentences(c.text)]
    letters = list(text[line.start : line.end])
    for figure in line.figures:
        at = (figure.start or 0) - line.start
        letters[at : at + len(figure.value)] = " " * len(figure.value)
    phrases, left = [], line.figures
    for start, end in spans:
        own = [figure for figure in left if start <= (figure.start or 0) < end]
        phrases.append(Phrase(set(content_words("".join(letters[start:end]))), own, True))
        letters[start:end], left = " " * (end - start), [f for f in left if f not in own]
    states = not spans and any(claim.kind == "statement" for claim in line.claims)
    return [*phrases, Phrase(set(content_words("".join(letters))), left, states)]


def _ranges(figure: Number) -> Iterator[tuple[float, float]]:
    """The digits that a source may print for a figure, the likeliest first."""
    if figure.kind != "amount":
        days = [
            v % 100 if figure.kind == "date" else v // 1 for v in (figure.value, figure.other) if v
        ]
        yield from ((day, day) for day in days)
        return
    shown = abs(figure.value) / figure.scale
    yield shown * (1 - 1e-12), shown * (1 + 1e-12)
    yield from rounding_to(figure.value, figure.precision)[: 1 if _is_digit(figure) else None]


def _fit(figure: Number, source: Number) -> float | None:
    """How well a source's number fits a figure, or None if it is another number."""
    if figure.kind != "amount" or source.kind in ("date", "time"):
        pairs = [(a, b) for a in (figure.value, figure.other) for b in (source.value, source.other)]
        same = any(
            a == b or (min(a, b) < 10_000 and figure.kind == "date" and a % 10_000 == b % 10_000)
            for a, b in pairs
            if a and b
        )
        return 1 if same and source.kind == figure.kind else None
    half = figure.precision / 2 * (1 + 1e-9)
    size = abs(source.value)
    scale = next(
        (s for s in _scales(figure, source) if abs(size * s - abs(figure.value)) <= half), 0
    )
    if not scale:
        return None
    doubts = [
        source.kind != "amount",
        _is_rate(figure) != _is_rate(source),
        bool(figure.unit and source.unit and figure.unit != source.unit),
        bool(figure.currency and source.unit) or bool(figure.unit and source.currency),
        scale != 1 and scale not in THOUSANDS,
        source.precision * scale > figure.precision * 1.5,
    ]
    is_rounded = source.precision * scale < figure.precision / 1.5
    return -DOUBT * sum(doubts) - (scale != 1 and figure.scale == 1) - 2 * is_rounded + 1


def _scales(figure: Number, source: Number) -> tuple[float, ...]:
    """A number that states its scale has no other. A bare one may stand under "in millions"."""
    if _is_rate(figure) or _is_rate(source):
        return (1, 100, 0.01) if _is_rate(figure) != _is_rate(source) else (1,)
    if _is_digit(figure) or (source.scale != 1 and figure.scale != 1):
        return (1,)
    return tuple(s for s in SCALES if s not in (100, 0.01))


def _is_digit(figure: Number) -> bool:
    """One bare digit is some rounding of nearly any number, so it is sought at its own scale."""
    return figure.scale == 1 and abs(figure.value) < 10 * figure.precision


def _is_rate(number: Number) -> bool:
    return number.unit in ("%", "pp")


def significance(figure: Number) -> float:
    """How unlikely another number is to have the figure's digits, as a logarithm."""
    if figure.kind != "amount":
        return math.log(100)
    digits = f"{abs(figure.value) / figure.precision:.0f}"
    return math.log1p(float((digits if figure.numeral.decimals else digits.rstrip("0")) or 0))
