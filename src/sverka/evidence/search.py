"""Ranked search over the passages of a corpus."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.number_index import NumberIndex, rounding_to
from sverka.language.numbers import find_numbers
from sverka.language.words import content_words
from sverka.records.document import Passage

# The usual BM25 constants: how soon repeats stop counting, and how much length is held against.
SATURATION = 1.2
LENGTH_PENALTY = 0.5
MOST_HOLDERS = 1_000


class PassageIndex:
    """BM25 over the passages of a corpus, numbered in reading order. Get it with `corpus.once`.

    It is kept in Python, and not in SQLite, since leads and extracts also ask it for the rarity of
    single words and for every passage's score.
    """

    def __init__(self, corpus: Corpus) -> None:
        self.places = list(corpus.places())
        self.words = [content_words(_searchable(place.passage)) for place in self.places]
        postings: defaultdict[str, list[int]] = defaultdict(list)
        for number, words in enumerate(self.words):
            for word in words:
                postings[word].append(number)
        self._postings = dict(postings)
        self._weights: dict[str, dict[int, float]] = {}
        self._lengths = lengths = list(map(len, self.words))
        self._mean_length = sum(lengths) / len(lengths) if any(lengths) else 1.0

    def __contains__(self, word: str) -> bool:
        return word in self._postings

    def count(self, word: str) -> int:
        """How often a word occurs."""
        return len(self._postings.get(word, ()))

    def holding(self, word: str) -> dict[int, float]:
        """The passages that hold a word, with its weight in each."""
        if word not in self._weights:
            counts = Counter(self._postings.get(word, ()))
            rarity = self._rarity(len(counts)) * (SATURATION + 1)
            base = SATURATION * (1 - LENGTH_PENALTY)
            slope = SATURATION * LENGTH_PENALTY / self._mean_length
            self._weights[word] = {
                number: rarity * count / (count + base + slope * self._lengths[number])
                for number, count in counts.items()
            }
        return self._weights[word]

    def rarity(self, word: str) -> float:
        return self._rarity(len(self.holding(word)))

    def _rarity(self, holders: int) -> float:
        return math.log(1 + (len(self._lengths) - holders + 0.5) / (holders + 0.5))

    def scores(self, words: Iterable[str]) -> dict[int, float]:
        """The score of every passage that holds any of the words."""
        scores: defaultdict[int, float] = defaultdict(float)
        for word in dict.fromkeys(words):
            for number, weight in self.holding(word).items():
                scores[number] += weight
        return scores


def _searchable(passage: Passage) -> str:
    return " ".join((passage.text, *passage.remarks)) if passage.remarks else passage.text


def search(corpus: Corpus, query: str, *, limit: int = 8, files: Sequence[str] = ()) -> list[Place]:
    """The passages that best match a query, best first. `files` narrows it to those names.

    A number also finds those that round to it at any scale.
    """
    index = corpus.once(PassageIndex)
    scores = defaultdict(float, index.scores(content_words(query)))
    for number in find_numbers(query):
        if number.kind == "amount":
            digits = corpus.once(NumberIndex)
            ranges = rounding_to(number.value, number.precision)
            holders = {n for bounds in ranges for n in digits.between(*bounds, MOST_HOLDERS)}
            for n in holders:
                scores[n] += math.log1p(len(index.places) / len(holders))
    names = set(files)
    found = [n for n in scores if not names or index.places[n].document.name in names]
    best = heapq.nsmallest(limit, found, key=lambda n: (-scores[n], n))
    return [index.places[n] for n in best]
