"""Which source passages a sentence or a row is likely to need for its ties."""

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations
from typing import NamedTuple

from sverka.claims.matching import Matcher, significance, wording
from sverka.claims.split import Claims, Line
from sverka.evidence.corpus import Corpus
from sverka.evidence.layout import label_of, row_at
from sverka.language.numbers import Number
from sverka.language.words import content_words, sentences

Span = tuple[int, int]

LIKELY = 10.0
"""The score below which a passage is taken to print a figure's value by chance."""
WORDED = 9.0
"""The summed rarity of shared words below which a sentence is taken to be on another subject."""
PAGE_BONUS = 2.0
NEAR_BONUS = 4.0
PASSAGES_TRIED = 40
COMMONEST_WORD = 2_000
MOST_CELLS = 8


class Need(NamedTuple):
    """A passage, by its position in the sources, and how likely it is to be cited."""

    score: float
    at: int
    spans: tuple[Span, ...] = ()
    """The sentences that matter, if it is prose."""
    by_value: bool = False


class Needs:
    """Finds passages by a line's hidden values, and then by the words that those leave over."""

    def __init__(
        self, claims: Claims, lines: Sequence[Line], sources: Corpus, skip: set[int]
    ) -> None:
        """`skip` are the positions of passages that are no use as extracts."""
        self.claims, self.lines, self.skip = claims, lines, skip
        self.matcher = Matcher(claims, sources, [c.id for line in lines for c in line.figures])
        self.index, self.places = self.matcher.words, self.matcher.places
        self._sentences: dict[int, dict[Span, set[str]]] = {}
        self._pages: Counter[tuple[int, str]] = Counter()

    def __iter__(self) -> Iterator[Need]:
        ranked = [self._ranked(line) for line in self.lines]
        options = [self._options(*pair) for pair in zip(self.lines, ranked, strict=True)]
        # A figure that many places print is taken from where the other figures come from.
        for found in chain.from_iterable(options):
            likely = [need for need in found if need.score > max(LIKELY, max(found).score - 5)]
            self._pages.update({self._page(need.at) for need in likely})
        # Figures that have one place choose first. The others take a place near those if they can.
        taken: set[int] = set()
        chosen = {}
        for found in sorted(filter(None, chain.from_iterable(options)), key=_lead, reverse=True):
            need = max(found, key=lambda n: self._preferred(n) + NEAR_BONUS * (n.at in taken))
            if need.score > LIKELY:
                chosen[id(found)] = need
                taken.update(range(need.at - 2, need.at + 3))
        for line, worded, figures in zip(self.lines, ranked, options, strict=True):
            needs = [chosen[id(found)] for found in figures if id(found) in chosen]
            yield from needs
            if len(needs) < len(figures):
                yield from self._labelled(line, worded)
            if any(claim.kind == "statement" for claim in line.claims):
                yield from self._worded(line, worded, needs)

    def _ranked(self, line: Line) -> list[int]:
        """The passages with the most alike words."""
        words = sorted(w for w in _words(line) if self.index.count(w) <= COMMONEST_WORD)
        scores = self.index.scores(words)
        usable = (at for at in scores if at not in self.skip)
        return heapq.nlargest(
            PASSAGES_TRIED, usable, key=lambda at: scores[at] + math.log1p(self.matcher.crowd(at))
        )

    def _options(self, line: Line, worded: list[int]) -> list[list[Need]]:
        """For each figure, the passages that print it or whose cells give it."""
        matches = {figure.id: self.matcher.matches(figure.id) for figure in line.figures}
        beside = {at: 3.0 for found in matches.values() for _, at, _ in found[:2]}
        rows = dict.fromkeys(worded, 0.0) | beside
        derived = {at: list(self._derived(at)) for at in rows if at not in self.skip}
        options = []
        for id, found in matches.items():
            figure, words = self.claims.numbers[id], self.matcher.words_of(id)[0]
            needs = [
                Need(score, at, self._around(at, number.start), True)
                for score, at, number in found
                if at not in self.skip
            ]
            for at, values in derived.items():
                if figure.kind == "amount" and any(_gives(figure, *value) for value in values):
                    score = (
                        significance(figure)
                        - math.log(len(values))
                        + 4 * self.matcher.named(words, at)
                        + rows[at]
                    )
                    score += self.matcher.overlap(words, at) + math.log1p(self.matcher.crowd(at))
                    needs.append(Need(score, at, (), True))
            options.append(needs)
        return options

    def _derived(self, at: int) -> Iterator[tuple[float, bool]]:
        """The differences, sums, ratios and growth between a row's cells, and which are rates."""
        if self.places[at].passage.kind == "row":
            amounts = [n for n in self.matcher.numbers(at) if n.kind == "amount" and n.value]
            for (i, a), (j, b) in combinations(enumerate(amounts[:MOST_CELLS]), 2):
                if j - i < 3:
                    yield abs(a.value - b.value), a.unit == "%"
                    yield from ((abs(x / y - 1) * 100, True) for x, y in _both(a, b))
                    yield from ((abs(x / y) * 100, True) for x, y in _both(a, b))

    def _labelled(self, line: Line, worded: list[int]) -> Iterator[Need]:
        """The rows that a line names, for figures that no one row gives."""
        words, best = _words(line), dict[frozenset[str], Need]()
        for at in worded:
            if (row := row_at(self.places[at])) and len(row[1]) > 1:
                label = frozenset(content_words(label_of(row[1])))
                used = self._pages[self._page(at)]
                if used > 1 and self._mass(label & words) > 0.6 * self._mass(label):
                    need = Need(self._mass(label & words) + math.log(used), at)
                    best[label] = max(need, best.get(label, need))
        yield from heapq.nlargest(2, best.values())

    def _worded(self, line: Line, worded: list[int], needs: list[Need]) -> Iterator[Need]:
        """The sentences that best cover the words that the chosen passages do not."""
        left = _words(line)
        for need in needs:
            parts = self._split(need.at)
            left -= set().union(*(parts[span] for span in need.spans or parts))
        near = [at for need in needs for at in (need.at - 1, need.at, need.at + 1)]
        tried = {at for at in near + worded[:15] if 0 <= at < len(self.places)} - self.skip
        for _ in range(2):
            found = [
                Need(self._mass(words & left) - math.log1p(len(words) / 10) + bonus, at, (span,))
                for at in tried
                for bonus in [3 * (at in near) + math.log1p(self._pages[self._page(at)])]
                for span, words in self._split(at).items()
            ]
            if not found or (best := max(found)).score < WORDED:
                return
            yield best
            left -= self._split(best.at)[best.spans[0]]

    def _preferred(self, need: Need) -> float:
        return need.score + PAGE_BONUS * math.log1p(self._pages[self._page(need.at)])

    def _page(self, at: int) -> tuple[int, str]:
        document, passage = self.places[at].document, self.places[at].passage
        return id(document), passage.locator if document.format == "pdf" else passage.section

    def _split(self, at: int) -> dict[Span, set[str]]:
        """The words of each sentence of a passage."""
        if at not in self._sentences:
            passage = self.places[at].passage
            spans = [(0, len(passage.text))] if passage.kind == "row" else sentences(passage.text)
            self._sentences[at] = {s: set(content_words(passage.text[slice(*s)])) for s in spans}
        return self._sentences[at]

    def _around(self, at: int, offset: int) -> tuple[Span, ...]:
        return tuple(span for span in self._split(at) if span[0] <= offset < span[1])

    def _mass(self, words: Iterable[str]) -> float:
        return math.fsum(map(self.index.rarity, words))


def _lead(options: list[Need]) -> float:
    """By how much a figure's best place beats its second."""
    first, second, *_ = sorted([need.score for need in options] + [0.0], reverse=True)
    return first - second


def _words(line: Line) -> set[str]:
    return set(content_words(wording(line)))


def _both(first: Number, second: Number) -> list[tuple[float, float]]:
    return [(first.value, second.value), (second.value, first.value)]


def _gives(figure: Number, value: float, is_rate: bool) -> bool:
    scales = (1,) if is_rate else (1, 1e3, 1e6, 1e-3)
    return is_rate == (figure.unit in ("%", "pp")) and any(
        abs(value * scale - abs(figure.value)) <= figure.precision / 2 for scale in scales
    )
