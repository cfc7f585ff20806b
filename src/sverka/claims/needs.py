"""Which source passages a sentence or a row is likely to need for its ties."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from sverka.claims.matching import Matcher, Phrase, significance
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
LENGTH_PENALTY = 3.0
RUNNERS_UP = 8
PASSAGES_TRIED = 30
COMMONEST_WORD = 2_000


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
        ids = (figure.id for phrase in self.phrases for figure in phrase.figures)
        options = {id: found for id in ids if (found := self._options(id))}
        for found in options.values():
            best = max(found).score
            self._pages.update({self._page(need.at) for need in found if need.score > best - 5})
        chosen = {
            id: max(found, key=lambda need: need.score + self._used(need.at))
            for id, found in options.items()
        }
        self._pages = Counter(
            self._page(at) for at, _ in {(n.at, n.value) for n in chosen.values()}
        )
        for phrase in self.phrases:
            needs = [chosen[figure.id] for figure in phrase.figures if figure.id in chosen]
            yield from needs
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
                # A growth rate is printed nowhere, but its row has the same label.
                if score > WORDED / 2 or self.matcher.named(phrase.words, at) == 1:
                    worth[at] += score / (rank + 1)
                    spans[at].add(span)
        return sorted((Need(w, at, tuple(spans[at])) for at, w in worth.items()), reverse=True)

    def _options(self, id: str) -> list[Need]:
        """The passages that print a figure, where that is unlikely to be chance."""
        matcher = self.matcher
        figure, words = matcher.claims.numbers[id], matcher.words_of(id)[0]
        is_telling = significance(figure) > TELLING_DIGITS and figure.unit not in ("%", "pp")
        return [
            Need(score, at, self._around(at, number.start), abs(number.value))
            for score, at, number in matcher.matches(id)
            if score > LIKELY and at not in self.skip
            if is_telling or matcher.overlap(words, at) > LEAST_OVERLAP
        ]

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
