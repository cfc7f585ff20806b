"""A table's cells with the labels that they stand under."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from sverka.evidence.corpus import Place
from sverka.evidence.layout import header_of, header_rows
from sverka.evidence.numbers import language_in
from sverka.language.numbers import Number, find_numbers
from sverka.language.units import stated_measure
from sverka.language.words import fold
from sverka.records.citation import Quote
from sverka.records.document import Cell, Document, Table


def plain(label: str) -> str:
    """A label without differences of case and spacing."""
    return " ".join(fold(label).replace("_", " ").split()).rstrip(":")


@dataclass(frozen=True, slots=True)
class Row:
    """A row below the headers."""

    cells: list[Cell]
    label: str
    """Its first cell in plain form, or nothing if that cell is empty."""
    group: str
    """The nearest row above that holds nothing but a label."""


class Grid:
    """One table of a document."""

    def __init__(self, document: Document, table: Table) -> None:
        self.document, self.table = document, table
        self.header_rows = header_rows(table)
        self._headers: dict[int, str] = {}

    @cached_property
    def first_column(self) -> int:
        return min((cells[0].column for cells in self.table.rows), default=1)

    @cached_property
    def caption(self) -> str:
        """All that stands above the headers: the section, the caption and any rows of titles."""
        rows = self.table.rows
        section = self.document.passages[rows[0][0].passage].section if rows else ""
        titles = (cell.text for cells in rows[: self.header_rows.start] for cell in cells)
        return "\n".join([section, self.table.caption, *titles])

    def rows(self) -> Iterator[Row]:
        group = ""
        for cells in self.table.rows[self.header_rows.stop :]:
            label = plain(cells[0].text) if cells[0].column == self.first_column else ""
            if len(cells) == 1:
                group = label
            else:
                yield Row(cells, label, group)

    def header(self, cell: Cell) -> str:
        """The header above a cell of one of `rows`."""
        if cell.column not in self._headers:
            self._headers[cell.column] = header_of(self.table, cell)
        return self._headers[cell.column]

    def amount(self, cell: Cell) -> Number | None:
        """The cell's amount, if it holds that and no other words or digits."""
        numbers = find_numbers(cell.text, language_in(self.document))
        if len(numbers) != 1 or numbers[0].kind != "amount":
            return None
        rest = cell.text[: numbers[0].start] + cell.text[numbers[0].end :]
        return None if rest.strip() else numbers[0]

    def measured(self, label: Cell, cell: Cell, number: Number) -> Number:
        """A cell's number with the scale, currency and unit that the nearest labels state."""
        around = (label.text, self.header(cell), self.header(label), self.caption)
        stated = list(map(stated_measure, around))
        unit = number.unit or next((m.unit for m in stated if m.unit), "")
        currency = number.currency or next((m.currency for m in stated if m.currency), "")
        scale = next((m.scale for m in stated if m.scale), 1)
        factor = scale if number.scale == 1 and number.kind == "amount" and unit != "%" else 1
        return replace(
            number,
            value=number.value * factor,
            other=number.other and number.other * factor,
            precision=number.precision * factor,
            scale=number.scale * factor,
            currency=currency,
            unit=unit,
        )

    def quote(self, cell: Cell) -> Quote:
        place = Place(self.document, cell.passage)
        quote = place.quote(cell.text, locator=self.document.locate(self.table, cell))
        quote.header, quote.start = self.header(cell), cell.start
        return quote
