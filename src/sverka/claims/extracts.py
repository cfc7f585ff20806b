"""The passages of large sources that one section of a document needs.

The hidden figures help to choose them. So that the choice does not give a figure away, no cell is
marked, and a row stands at no fixed place among its neighbours.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sverka.claims.matching import Matcher, Phrase, phrases_in
from sverka.claims.needs import Need, Needs, Span
from sverka.claims.split import Claims, Line
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.excerpts import Excerpt, show_sources
from sverka.evidence.layout import block_of, row_at
from sverka.evidence.overview import is_large
from sverka.evidence.table_names import source_tables
from sverka.language.words import content_words, count_tokens, sentences

STRETCH = 5
"""A table is shown in fixed stretches of about this many rows, whichever row of one is wanted."""
ROWS_A_FIGURE = 14
"""A table that prints some figures is likely to hold the inputs of others, and is shown whole."""
SPARE_SHARE = 0.6
"""Runners-up are added only while less than this share of the tokens is spent."""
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
    numbers, ledgers = sources.once(_numbers), sources.once(_ledger_rows)
    if all(number in shown or at in ledgers for at, number in enumerate(numbers)):
        return []
    phrases = [_without_formulas(t, claims) for line in lines for t in phrases_in(line)]
    if lines and lines[0] is claims.lines[0]:
        # What the task asks for may be missing from the document, and so from its words.
        phrases += (Phrase(set(content_words(task[a:b])), [], True) for a, b in sentences(task))
    matcher = Matcher(claims, sources, [figure.id for t in phrases for figure in t.figures])
    finder, places = Needs(matcher, phrases, ledgers), matcher.places
    needs = [need for need in finder.likely() if numbers[need.at] not in shown]
    choice = _Choice(sources, tokens, shown)
    for need in sorted(needs, reverse=True):
        choice.take(_stretch(places[need.at]), need.spans)
    for rows in _whole_tables(places, needs):
        choice.take(rows, ())
    # One call of a tool costs more than the passages that may save it.
    for need in finder.spare():
        if choice.left < tokens * (1 - SPARE_SHARE):
            break
        choice.take(_stretch(places[need.at]), need.spans)
    return choice.result()


def _numbers(sources: Corpus) -> list[int]:
    return [sources.number(place) for place in sources.places()]


def _ledger_rows(sources: Corpus) -> set[int]:
    """The positions of the rows of large tables. They are queried, and match values by chance."""
    rows = {
        sources.number(Place(table.document, cell.passage))
        for table in filter(is_large, sources.once(source_tables).values())
        for row in table.body
        for cell in (row if table.document.format == "json" else row[:1])
    }
    return {at for at, number in enumerate(sources.once(_numbers)) if number in rows}


def _without_formulas(phrase: Phrase, claims: Claims) -> Phrase:
    """A formula's result rests on other cells, and on no source."""
    typed = [f for f in phrase.figures if not (f.id in claims.cells and claims.cells[f.id].formula)]
    return phrase._replace(figures=typed)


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


def _whole_tables(places: list[Place], needs: list[Need]) -> Iterator[list[Place]]:
    """The short tables that many figures seem to come from, the most used first."""
    values: defaultdict[tuple[int, range], set[float]] = defaultdict(set)
    for need in needs:
        if rows := _body(places[need.at]):
            values[need.at - places[need.at].index, rows].add(need.value or -need.at)
    for (first, rows), used in sorted(values.items(), key=lambda pair: -len(pair[1])):
        if len(rows) <= min(LONGEST_WHOLE_TABLE, ROWS_A_FIGURE * len(used)):
            yield [places[first + index] for index in rows]
