"""Which source passages a sentence or a row is likely to need for its ties."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, combinations
from typing import NamedTuple

from sverka.claims.matching import Matcher, Phrase, significance
from sverka.language.numbers import Number
from sverka.language.words import content_words, sentences

Span = tuple[int, int]

LIKELY = 10.0
"""The score below which a passage is taken to print a figure's value by chance."""
LEAST_OVERLAP = 1.5
TELLING_DIGITS = math.log(100)
"""A rate, or a figure with fewer digits than this, needs some words in common with its source."""
WORDED = 9.0
"""The score below which a sentence is taken to be on another subject."""
PAGE_BONUS = 3.0
NEAR_BONUS = 4.0
LENGTH_PENALTY = 3.0
RUNNERS_UP = 8
PASSAGES_TRIED = 30
COMMONEST_WORD = 2_000
MOST_CELLS = 8


class Need(NamedTuple):
    """A passage, by its position in the sources, and how likely it is to be cited."""

    score: float
    at: int
    spans: tuple[Span, ...] = ()
    """The sentences that matter, if it is prose."""
    value: float = 0
    """The number that it was chosen for, if it prints one."""


class Needs:
    """Finds passages by the hidden values, and then by the words that those leave over."""

    def __init__(self, matcher: Matcher, phrases: list[Phrase], skip: set[int]) -> None:
        """`skip` are the positions of passages that are no use as extracts."""
        self.matcher, self.phrases, self.skip = matcher, phrases, skip
        self.index, self.places = matcher.words, matcher.places
        self._sentences: dict[int, dict[Span, set[str]]] = {}
        self._pages: Counter[tuple[int, str]] = Counter()
        """How many figures seem to come from each page or section."""

    def likely(self) -> Iterator[Need]:
        """The best place for each figure, and for what the words say beyond that."""
        options = {id: found for phrase in self.phrases for id, found in self._options(phrase)}
        for found in options.values():
            best = max(found).score
            self._pages.update({self._page(need.at) for need in found if need.score > best - 5})
        chosen = self._choose(options)
        self._pages = Counter(
            self._page(at) for at, _ in {(n.at, n.value) for n in chosen.values()}
        )
        for phrase in self.phrases:
            needs = [chosen[figure.id] for figure in phrase.figures if figure.id in chosen]
            yield from needs
            if len(needs) < len(phrase.figures) or (phrase.is_prose and not needs):
                yield from self._labelled(phrase)
            if phrase.is_prose:
                yield from self._worded(phrase, needs)

    def spare(self) -> list[Need]:
        """The runners-up by words, best first. Call it after `likely`, which finds the pages."""
        worth: defaultdict[int, float] = defaultdict(float)
        spans: defaultdict[int, set[Span]] = defaultdict(set)
        for phrase in self.phrases:
            scored = [
                (self._likeness(words, phrase.words) + self._used(at), at, span)
                for at in self._ranked(phrase)
                for span, words in self._split(at).items()
                if words & phrase.words
            ]
            for rank, (score, at, span) in enumerate(heapq.nlargest(RUNNERS_UP, scored), 1):
                if score > WORDED / 2:
                    worth[at] += score / (rank + 1)
                    spans[at].add(span)
        return sorted((Need(w, at, tuple(spans[at])) for at, w in worth.items()), reverse=True)

    def _choose(self, options: dict[str, list[Need]]) -> dict[str, Need]:
        """Figures that have one place choose first. The others stay near those if they can."""
        taken: set[int] = set()
        chosen = {}
        for id in sorted(options, key=lambda id: -_lead(options[id])):
            chosen[id] = need = max(
                options[id], key=lambda n: n.score + self._used(n.at) + NEAR_BONUS * (n.at in taken)
            )
            taken.update(range(need.at - 2, need.at + 3))
        return chosen

    def _options(self, phrase: Phrase) -> Iterator[tuple[str, list[Need]]]:
        """For each figure, the passages that print it or whose cells give it."""
        matcher = self.matcher
        matches = {figure.id: matcher.matches(figure.id) for figure in phrase.figures}
        beside = {at: min(s / 2, 6) for found in matches.values() for s, at, _ in found[:2]}
        rows = dict.fromkeys(self._ranked(phrase) if matches else (), 0.0) | beside
        derived = {at: list(self._derived(at)) for at in rows}
        for id, found in matches.items():
            figure, words = matcher.claims.numbers[id], matcher.words_of(id)[0]
            digits = significance(figure)
            is_telling = digits > TELLING_DIGITS and figure.unit not in ("%", "pp")
            needs = [
                Need(score, at, self._around(at, number.start), abs(number.value))
                for score, at, number in found
                if is_telling or matcher.overlap(words, at) > LEAST_OVERLAP
            ]
            for at, values in derived.items():
                if figure.kind == "amount" and any(_gives(figure, *value) for value in values):
                    score = digits - math.log(len(values)) + rows[at] + matcher.overlap(words, at)
                    score += 4 * matcher.named(words, at) + math.log1p(matcher.crowd(at))
                    needs.append(Need(score, at))
            if likely := [n for n in needs if n.score > LIKELY and n.at not in self.skip]:
                yield id, likely

    def _derived(self, at: int) -> Iterator[tuple[float, bool]]:
        """The differences, ratios and growth between a row's cells, and whether each is a rate."""
        if self.places[at].passage.kind == "row":
            cells = [n for n in self.matcher.numbers(at) if n.kind == "amount" and n.value]
            for (i, a), (j, b) in combinations(enumerate(cells[:MOST_CELLS]), 2):
                if j - i < 3:
                    yield abs(a.value - b.value), a.unit == "%"
                    for ratio in (a.value / b.value, b.value / a.value):
                        yield from ((abs(ratio - 1) * 100, True), (abs(ratio) * 100, True))

    def _labelled(self, phrase: Phrase) -> Iterator[Need]:
        """The rows that the words name, for what no one row gives."""
        best: dict[frozenset[str], Need] = {}
        for at in self._ranked(phrase):
            if self._used(at) and self.matcher.named(phrase.words, at) > 0.5:
                shared = frozenset(phrase.words.intersection(self.index.words[at]))
                need = Need(self._mass(shared) + self._used(at), at)
                best[shared] = max(need, best.get(shared, need))
        yield from heapq.nlargest(2, best.values())

    def _worded(self, phrase: Phrase, needs: list[Need]) -> Iterator[Need]:
        """The sentences that best cover the words that the chosen passages do not."""
        left = set(phrase.words)
        for need in needs:
            parts = self._split(need.at)
            left.difference_update(*(parts[span] for span in need.spans or parts))
        near = {at for need in needs for at in (need.at - 1, need.at, need.at + 1)}
        tried = {at for at in chain(near, self._ranked(phrase)) if 0 <= at < len(self.places)}
        for _ in range(2):
            found = [
                Need(self._likeness(words, left) + self._used(at) + 2 * (at in near), at, (span,))
                for at in tried - self.skip
                for span, words in self._split(at).items()
                if words & left
            ]
            if not found or (best := max(found)).score < WORDED:
                return
            yield best
            left -= self._split(best.at)[best.spans[0]]

    def _likeness(self, sentence: set[str], words: set[str]) -> float:
        """A long sentence shares more words by chance."""
        return self._mass(sentence & words) - LENGTH_PENALTY * math.log1p(len(sentence) / 5)

    def _ranked(self, phrase: Phrase) -> list[int]:
        """The passages with the most alike words, those on pages in use first."""
        scores = self.index.scores(
            sorted(word for word in phrase.words if self.index.count(word) <= COMMONEST_WORD)
        )
        usable = (at for at in scores if at not in self.skip)
        best = heapq.nlargest(5 * PASSAGES_TRIED, usable, key=scores.__getitem__)
        return heapq.nlargest(PASSAGES_TRIED, best, key=lambda at: scores[at] + self._used(at))

    def _used(self, at: int) -> float:
        return PAGE_BONUS * math.log1p(self._pages[self._page(at)])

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


def _gives(figure: Number, value: float, is_rate: bool) -> bool:
    scales = (1,) if is_rate else (1, 1e3, 1e6, 1e-3)
    return is_rate == (figure.unit in ("%", "pp")) and any(
        abs(value * scale - abs(figure.value)) <= figure.precision / 2 for scale in scales
    )
