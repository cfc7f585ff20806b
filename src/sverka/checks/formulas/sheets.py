"""Workbooks as the checks walk them: cells by address, by line and by pattern."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from sverka.documents.workbook.addresses import Area, Spot, address
from sverka.documents.workbook.dependents import Sheets
from sverka.documents.workbook.patterns import Pattern, Patterns
from sverka.evidence.corpus import Place
from sverka.records.citation import Quote
from sverka.records.document import Cell, Document, Table
from sverka.records.wording import first_few

MOST_COPIES = 300
"""Of one formula that are looked at one by one. More would only repeat the same finding."""

ROW, COLUMN = attrgetter("row"), attrgetter("column")


def is_number(cell: Cell | None) -> bool:
    return cell is not None and type(cell.value) is float


def is_typed(cell: Cell | None) -> bool:
    return cell is not None and is_number(cell) and not cell.formula


def is_percent(cell: Cell) -> bool:
    return "%" in cell.number_format


def is_year(cell: Cell) -> bool:
    return isinstance(cell.value, float) and cell.text.isdigit() and 1900 < cell.value < 2100


def is_label(cell: Cell | None) -> bool:
    """Typed words. A dash or a dot that stands for nothing is not a label."""
    if cell is None or cell.formula or type(cell.value) is not str:
        return False
    return any(map(str.isalpha, cell.value))


def name_of(cell: Cell) -> str:
    return address(cell.row, cell.column)


def names_of(cells: list[Cell]) -> str:
    """The addresses and values of a few cells."""
    return first_few([f"{name_of(cell)} ({cell.text})" for cell in cells])


@dataclass(frozen=True, slots=True)
class Flag:
    """What a check noticed about one cell."""

    check: str
    sheet: "Sheet"
    cell: Cell
    reason: str
    beside: Cell | None = None
    """Another cell of the sheet that shows it up."""


class Sheet:
    """One sheet of a workbook."""

    def __init__(self, book: "Workbook", table: Table) -> None:
        self.book, self.table, self.name = book, table, table.name
        self.rows = {cells[0].row: cells for cells in table.rows}

    def __iter__(self) -> Iterator[Cell]:
        return (cell for cells in self.table.rows for cell in cells)

    @cached_property
    def columns(self) -> dict[int, list[Cell]]:
        columns = defaultdict(list)
        for cell in self:
            columns[cell.column].append(cell)
        return dict(sorted(columns.items()))

    @cached_property
    def formulas(self) -> list[Cell]:
        return [cell for cells in self.table.rows for cell in cells if cell.formula]

    @cached_property
    def copies(self) -> dict[Pattern, list[Cell]]:
        """The cells of each pattern, in reading order."""
        patterns, copies = Patterns(), defaultdict(list)
        for cell in self.formulas:
            copies[patterns.of(cell)].append(cell)
        return dict(copies)

    @cached_property
    def _patterns(self) -> dict[int, Pattern]:
        return {id(cell): pattern for pattern, cells in self.copies.items() for cell in cells}

    @cached_property
    def spilled(self) -> set[Spot]:
        """The cells that array formulas fill."""
        return {(c.row, c.column) for area in self.table.arrays for c in self.within(Area(*area))}

    def pattern(self, cell: Cell | None) -> Pattern | None:
        return self._patterns.get(id(cell))

    def is_computed(self, cell: Cell) -> bool:
        return bool(cell.formula) or (cell.row, cell.column) in self.spilled

    def at(self, row: int, column: int) -> Cell | None:
        cells = self.rows.get(row)
        if not cells:
            return None
        index = column - cells[0].column
        if not (0 <= index < len(cells) and cells[index].column == column):
            index = bisect_left(cells, column, key=COLUMN)
        return cells[index] if index < len(cells) and cells[index].column == column else None

    def within(self, area: Area) -> list[Cell]:
        """The cells of an area that hold something."""
        if area.top == area.bottom:
            return _between(self.rows.get(area.top, []), area.left, area.right, COLUMN)
        if area.left == area.right:
            return _between(self.columns.get(area.left, []), area.top, area.bottom, ROW)
        columns = (cells for n, cells in self.columns.items() if area.left <= n <= area.right)
        return [cell for cells in columns for cell in _between(cells, area.top, area.bottom, ROW)]

    def locator(self, row: int, column: int) -> str:
        return f"{self.name}!{address(row, column)}"

    def quote(self, cell: Cell) -> Quote:
        """Cite a cell's formula, or else what it shows."""
        place = Place(self.book.document, cell.passage)
        return place.quote(
            locator=self.locator(cell.row, cell.column), words=cell.formula or cell.text
        )

    def other(self, written: str) -> "Sheet | None":
        """The one sheet that a reference on this sheet means."""
        if not written:
            return self
        names = self.book.resolver.named(written)
        return self.book.sheets[names[0]] if len(names) == 1 else None


class Workbook:
    """The sheets of one file."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.resolver = Sheets(document.tables, document.names)
        self.sheets = {name: Sheet(self, table) for name, table in self.resolver.tables.items()}

    def __iter__(self) -> Iterator[Sheet]:
        return iter(self.sheets.values())


def _between(cells: list[Cell], first: int, last: int, key: "attrgetter[int]") -> list[Cell]:
    return cells[bisect_left(cells, first, key=key) : bisect_right(cells, last, key=key)]
