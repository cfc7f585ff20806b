"""Tables that date their own figures: restated columns, and rows that are valid from a day."""

from collections.abc import Iterable, Iterator

from sverka.evidence.figures.figure import Figure
from sverka.evidence.figures.layout import Block, Row
from sverka.evidence.figures.reading import in_column, reading_of
from sverka.evidence.figures.wording import terms
from sverka.language.cues import says
from sverka.language.dates import find_dates
from sverka.records.document import Document

Day = tuple[int, int, int]
LONGEST_TABLE = 200


def restated_figures(documents: Iterable[Document]) -> Iterator[Figure]:
    for document in documents:
        for table in (t for t in document.tables if len(t.rows) <= LONGEST_TABLE):
            if any(says("restated", cell.text[:80]) for row in table.rows[:4] for cell in row[1:]):
                figures = (f for row in table.rows for f in reading_of(document).in_row(row))
                yield from (f for f in figures if f.period and says("restated", f.header))


def later_rows(figure: Figure) -> list[tuple[Day, Figure]]:
    """The same item's figures that take effect after this one, in order."""
    reading = reading_of(figure.place.document)
    block, row = reading.block_at(figure.place.index), reading.row_at(figure.place.index)
    if not (block and row and figure.column and (start := _valid_from(block, row))):
        return []
    later = [
        (day, other)
        for other in in_column(figure)
        if terms(other.label) == terms(figure.label)
        and (day := _valid_from(block, reading.row_at(other.place.index) or []))
        and day > start
    ]
    return sorted(later, key=lambda pair: pair[0])


def _valid_from(block: Block, row: Row) -> Day | None:
    cells = (cell for cell in row if says("valid from", block.header(cell.column)))
    days = (day for cell in cells for day in find_dates(cell.text) if day.year)
    return next((day.readings[0] for day in days), None)
