"""Which passages a first brief shows.

Small files go in whole, since a short policy often governs a large export. The rest is cut into
blocks, which the task and the rollouts' claims then rank.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, groupby

from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.excerpts import line
from sverka.evidence.search import Index, PassageIndex
from sverka.language.words import content_words, count_tokens

BLOCK_CHARACTERS = 700
"""About a paragraph or half a table: enough to be understood, and few enough for many places."""
RANKS = 30
"""How many of each query's best blocks get a share of its weight."""
HEADER_ROWS = 2
TASK_SHARE = 0.5
"""The task's part of the ranking. The claims share the rest, as all of them may be wrong."""


class Blocks:
    """Runs of passages within one page or section, and an index of each level."""

    def __init__(self, corpus: Corpus) -> None:
        index = corpus.once(PassageIndex)
        self.places = index.places
        self.blocks: list[range] = []
        self.parts: list[range] = []
        """Pages or sections, as ranges of blocks."""
        for _, group in groupby(range(len(self.places)), lambda n: _part(self.places[n])):
            first = len(self.blocks)
            self.blocks += self._split(list(group))
            self.parts.append(range(first, len(self.blocks)))
        bags = [list(chain.from_iterable(index.words[b.start : b.stop])) for b in self.blocks]
        self._by_block = Index(bags)
        self._by_part = Index(list(chain.from_iterable(bags[p.start : p.stop])) for p in self.parts)
        self._part_of = [number for number, part in enumerate(self.parts) for _ in part]

    def _split(self, numbers: list[int]) -> Iterator[range]:
        start, size = numbers[0], 0
        for number in numbers:
            length = len(self.places[number].passage.text)
            if size and size + length > BLOCK_CHARACTERS:
                yield range(start, number)
                start, size = number, 0
            size += length
        yield range(start, numbers[-1] + 1)

    def best(self, query: str) -> list[int]:
        """A block scores for its own words, and for those of its page or section."""
        words = content_words(query)
        own, around = self._by_block.scores(words), self._by_part.scores(words)
        return heapq.nlargest(RANKS, own, key=lambda b: own[b] + around[self._part_of[b]])


def _part(place: Place) -> tuple[str, str, str]:
    document, passage = place.document, place.passage
    paged = document.format in ("pdf", "slides")
    return document.rollout, document.name, passage.locator if paged else passage.section


class _Choice:
    """The passages chosen so far, and the tokens left."""

    def __init__(self, places: list[Place], tokens: int) -> None:
        self.places, self.left = places, tokens
        self.numbers: set[int] = set()
        self._files: set[int] = set()

    def take(self, numbers: Sequence[int], limit: int | None = None) -> bool:
        """Add passages of one file, if all of them fit."""
        room = self.left if limit is None else min(limit, self.left)
        new = [number for number in dict.fromkeys(numbers) if number not in self.numbers]
        if not new:
            return True
        document = self.places[new[0]].document
        cost = 4 + (0 if id(document) in self._files else count_tokens(document.name) + 8)
        for number in new:
            cost += count_tokens(line(self.places[number])) + 1
            if cost > room:
                return False
        self.left -= cost
        self.numbers.update(new)
        self._files.add(id(document))
        return True

    def result(self) -> list[Place]:
        return [self.places[number] for number in sorted(self.numbers)]


def select_passages(
    corpus: Corpus, task: str, queries: Sequence[str], *, tokens: int
) -> list[Place]:
    """The passages most worth showing within `tokens`, in reading order; all, if they fit."""
    places = corpus.once(PassageIndex).places
    files = list(_files(corpus))
    everything = _Choice(places, tokens)
    if all(everything.take(numbers) for numbers in files):
        return everything.result()

    choice = _Choice(places, tokens)
    for numbers in files:
        choice.take(numbers, limit=tokens // (len(files) + 1))
    blocks = corpus.once(Blocks)
    ranked = [blocks.blocks[number] for number in _ranked(blocks, task, queries)]
    # What room is left shows how each file begins.
    for block in [*ranked, *(numbers[:5] for numbers in files[:RANKS])]:
        if not choice.take([*_header(places, block.start), *block]) and not choice.numbers:
            # A budget too small for the best block still gets what fits of it.
            for number in block:
                choice.take([number])
    return choice.result()


def _files(corpus: Corpus) -> Iterator[range]:
    start = 0
    for document in corpus:
        if document.passages:
            yield range(start, start + len(document.passages))
        start += len(document.passages)


def _ranked(blocks: Blocks, task: str, queries: Sequence[str]) -> list[int]:
    """Fuse the queries' rankings by reciprocal rank, since their scores are not comparable."""
    worth: defaultdict[int, float] = defaultdict(float)
    weighted = [(task, TASK_SHARE), *((q, (1 - TASK_SHARE) / len(queries)) for q in queries)]
    for query, weight in weighted:
        for rank, number in enumerate(blocks.best(query), 1):
            worth[number] += weight / rank
    return sorted(worth, key=lambda number: -worth[number])


def _header(places: list[Place], number: int) -> list[int]:
    """For a block that starts inside a table, the table's first rows and the line above them."""
    place = places[number]
    if place.passage.kind != "row":
        return []
    for table in place.document.tables:
        if table.rows and table.rows[0][0].passage <= place.index <= table.rows[-1][0].passage:
            top = table.rows[0][0].passage
            rows = range(
                top - (top > 0 and not table.is_sheet), min(top + HEADER_ROWS, place.index)
            )
            return [number - place.index + index for index in rows]
    return []
