"""The labels around a table's cells."""

from bisect import bisect_left

from sverka.evidence.corpus import Place
from sverka.language.numbers import find_numbers
from sverka.records.document import Cell, Table


def row_at(place: Place) -> tuple[Table, list[Cell]] | None:
    """The table and the cells of a passage that is a row."""
    if place.passage.kind != "row":
        return None
    for table in place.document.tables:
        at = bisect_left(table.rows, place.index, key=lambda row: row[0].passage)
        if at < len(table.rows) and table.rows[at][0].passage == place.index:
            return table, table.rows[at]
    return None


def header_rows(table: Table) -> range:
    """The positions in `table.rows` of the rows that name its columns. Titles stand above them."""
    first = next((n for n, row in enumerate(table.rows[:20]) if len(row) > 1), 0)
    texts = (cell.text for cell in table.rows[first])
    is_data = any(n.kind == "amount" and n.text == t for t in texts for n in find_numbers(t))
    return range(first, first + (not is_data))


def header_of(table: Table, cell: Cell) -> str:
    """The header of a cell's column, or nothing."""
    above = (c for n in header_rows(table) for c in table.rows[n] if c.row < cell.row)
    return " ".join(c.text for c in above if c.column == cell.column)


def label_of(row: list[Cell]) -> str:
    """What names a row: its first cell."""
    return row[0].text
