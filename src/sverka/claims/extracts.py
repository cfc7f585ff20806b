"""The passages of large sources that one section of a document needs.

The hidden figures help to choose them. So that the choice does not give a figure away, no cell is
marked, and a row stands at no fixed place among its neighbours.
"""

from collections import defaultdict
from collections.abc import Sequence

from sverka.claims.needs import Needs, Span
from sverka.claims.split import Claims, Line
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.excerpts import Excerpt, show_sources
from sverka.evidence.layout import block_of, row_at
from sverka.evidence.overview import is_large, overview
from sverka.evidence.table_names import source_tables
from sverka.language.words import count_tokens

__all__ = ["extracts_for", "overview"]

STRETCH = 4
"""A table is shown in fixed stretches of about this many rows, whichever row of one is wanted."""
WHOLE_TABLE_ROWS = 3
"""A table in which this many rows hold figures is likely to hold the inputs of others too."""
LONGEST_WHOLE_TABLE = 60
LONGEST_WHOLE_PASSAGE = 250


def extracts_for(
    claims: Claims,
    lines: Sequence[Line],
    sources: Corpus,
    task: str,
    tokens: int,
    shown: set[int],
) -> list[Place]:
    """The passages that these lines seem to rest on, beyond those `shown`, within `tokens`."""
    ledgers = {
        cell.passage + sources.number(Place(table.document, 0))
        for table in sources.once(source_tables).values()
        if is_large(table)
        for row in table.body
        for cell in (row if table.document.format == "json" else row[:1])
    }
    numbers = [sources.number(place) for place in sources.places()]
    if all(number in shown or number in ledgers for number in numbers):
        return []
    finder = Needs(claims, lines, sources, {n for n, at in enumerate(numbers) if at in ledgers})
    needs = sorted((need for need in finder if numbers[need.at] not in shown), reverse=True)
    choice = _Choice(sources, tokens, shown)
    for need in needs:
        place = finder.places[need.at]
        choice.take(_stretch(place), need.spans)
    for rows in _whole_tables([finder.places[need.at] for need in needs if need.by_value]):
        choice.take(rows, ())
    return choice.result()


class _Choice:
    """The passages chosen so far, and the tokens left."""

    def __init__(self, sources: Corpus, tokens: int, shown: set[int]) -> None:
        self.sources, self.left, self.shown = sources, tokens, shown
        self.places: dict[int, Place] = {}
        self._paid: set[str] = set()

    def take(self, places: list[Place], spans: Sequence[Span]) -> None:
        """Add the passages, if all fit with their headings. A long one is cut to the `spans`."""
        new = {}
        for place in places:
            number, passage = self.sources.number(place), place.passage
            if spans and passage.kind != "row" and len(passage.text) > LONGEST_WHOLE_PASSAGE:
                before = getattr(self.places.get(number), "spans", ())
                place = Excerpt(place.document, place.index, tuple(sorted({*before, *spans})))
            if number not in self.shown:
                new[number] = place
        lines = set(show_sources(self.sources, new.values()).split("\n")) - self._paid
        if (cost := sum(count_tokens(line) + 1 for line in lines)) <= self.left:
            self.places |= new
            self._paid |= lines
            self.left -= cost

    def result(self) -> list[Place]:
        return [self.places[number] for number in sorted(self.places)]


def _body(place: Place) -> range:
    """The passages of the rows under the same header as this one. Empty for prose."""
    found = row_at(place)
    body = block_of(found[0], found[1][0]).body if found else []
    return range(body[0][0].passage, body[-1][0].passage + 1) if body else range(0)


def _stretch(place: Place) -> list[Place]:
    body = _body(place)
    if place.index not in body:
        return [place]
    count = max(1, len(body) // STRETCH)
    start = min((place.index - body.start) // STRETCH, count - 1) * STRETCH
    stop = len(body) if start == (count - 1) * STRETCH else start + STRETCH
    return [Place(place.document, index) for index in body[start:stop]]


def _whole_tables(places: list[Place]) -> list[list[Place]]:
    """The short tables that many of these rows stand in, the most used first."""
    rows: defaultdict[tuple[int, range], dict[int, Place]] = defaultdict(dict)
    for place in places:
        rows[id(place.document), _body(place)][place.index] = place
    return [
        [Place(next(iter(used.values())).document, index) for index in body]
        for (_, body), used in sorted(rows.items(), key=lambda pair: -len(pair[1]))
        if len(used) >= WHOLE_TABLE_ROWS and 0 < len(body) <= LONGEST_WHOLE_TABLE
    ]
