"""The labels around a table's cells, and the separate tables that one sheet may hold."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from sverka.evidence.corpus import Place
from sverka.language.numbers import find_numbers
from sverka.records.document import Cell, Table

Row = list[Cell]
MOST_TITLES = 20
MOST_HEADERS = 3


@dataclass(slots=True)
class Block:
    """Rows under one header: a whole table, or one of several on a sheet."""

    titles: list[Row]
    headers: list[Row]
    body: list[Row]

    @property
    def first(self) -> Cell:
        return (self.titles or self.headers or self.body)[0][0]


def row_at(place: Place) -> tuple[Table, Row] | None:
    """The table and the cells of a passage that is a row."""
    if place.passage.kind != "row":
        return None
    tables = place.document.tables
    # Tables stand in reading order, except for nested ones and empty sheets.
    after = bisect_right(tables, place.index, key=lambda t: t.rows[0][0].passage if t.rows else 0)
    for candidates in (tables[after - 1 : after], tables):
        for table in candidates:
            at = bisect_left(table.rows, place.index, key=lambda row: row[0].passage)
            if at < len(table.rows) and table.rows[at][0].passage == place.index:
                return table, table.rows[at]
    return None


def cell_at(row: Row, offset: int) -> Cell:
    """The cell that holds a position in its row's text."""
    return next((cell for cell in reversed(row) if cell.start <= offset), row[0])


def header_rows(table: Table) -> range:
    """The positions in `table.rows` of the rows that name its columns. Titles stand above them."""
    return _header_range(table.rows)


def header_of(table: Table, cell: Cell) -> str:
    """The header of a cell's column, or nothing."""
    headers = [row for row in block_of(table, cell).headers if row[0].row < cell.row]
    return column_header(table, headers, cell.column)


def label_of(row: Row) -> str:
    """What names a row: its first cell."""
    return row[0].text


def column_header(table: Table, headers: list[Row], column: int) -> str:
    """The words above a column, with those of a cell that is merged across it."""
    words = []
    for row in headers:
        merged = table.merged if len(headers) > 1 else []
        spans = (
            left for top, left, _, right in merged if top == row[0].row and left < column <= right
        )
        start = next(spans, column)
        words += [cell.text for cell in row if cell.column == start]
    return " ".join(dict.fromkeys(words))


def blocks_of(table: Table) -> list[Block]:
    """The tables that stand one under another in it, parted by empty rows."""
    if not isinstance(table.layout, list):
        table.layout = list(_blocks(table.rows))
    return table.layout


def block_of(table: Table, cell: Cell) -> Block:
    """The block that holds a cell."""
    blocks = blocks_of(table)
    return blocks[max(0, bisect_right(blocks, cell.row, key=lambda block: block.first.row) - 1)]


def side_by_side(block: Block) -> Iterator[Block]:
    """A block's tables from left to right. An empty column parts two that each have labels."""
    rows = block.headers + block.body
    used = sorted({cell.column for row in rows for cell in row})
    starts = used[:1]
    for at, (left, right) in enumerate(pairwise(used), 1):
        if right > left + 1 and left > starts[-1] and at + 1 < len(used):
            labels = [cell for row in block.body[:50] for cell in row if cell.column == right]
            if labels and not any(map(is_amount, labels)):
                starts.append(right)
    if len(starts) < 2:
        yield block
        return
    for start, stop in pairwise([*starts, used[-1] + 1]):
        part = [cells for row in rows if (cells := [c for c in row if start <= c.column < stop])]
        yield _block(part)


def is_amount(cell: Cell) -> bool:
    """Whether a cell holds one quantity and nothing else."""
    return len(cell.text) < 40 and _is_amount(cell.text)


@lru_cache(maxsize=1 << 14)
def _is_amount(text: str) -> bool:
    return any(n.kind == "amount" and n.text == text for n in find_numbers(text))


def _blocks(rows: list[Row]) -> Iterator[Block]:
    start = 0
    for at in range(1, len(rows)):
        if rows[at][0].row > rows[at - 1][0].row + 1 and _starts_table(rows, start, at):
            yield _block(rows[start:at])
            start = at
    if rows:
        yield _block(rows[start:])


def _starts_table(rows: list[Row], start: int, at: int) -> bool:
    """Whether the rows after an empty one have a header of their own."""
    above = [row for row in rows[max(start, at - 5) : at] if len(row) > 1]
    below = rows[at : at + MOST_TITLES]
    headers = _header_range(below)
    if not above or not headers or headers.stop >= len(below):
        return False
    header = below[headers.start]
    named = {cell.column for cell in header}
    if len(header) < 2 or len(below[headers.stop]) < 2:
        return False
    over_amounts = any(is_amount(c) and c.column in named for row in above for c in row)
    return over_amounts or any(map(is_amount, below[headers.stop]))


def _block(rows: list[Row]) -> Block:
    headers = _header_range(rows)
    return Block(rows[: headers.start], rows[headers.start : headers.stop], rows[headers.stop :])


def _header_range(rows: list[Row]) -> range:
    top = rows[:MOST_TITLES]
    widest = max(map(len, top), default=0)
    first = next((n for n, row in enumerate(top) if len(row) > 1), 0)
    for at, row in enumerate(top[first:-1], first):
        # "Prepared by | A. Name" above a wide table is a title, as the empty row after it shows.
        if len(row) > 2 or widest < 3:
            break
        following = top[at + 1]
        if following[0].row > row[0].row + 1 and len(following) > 2 and _is_words(following):
            first = at + 1
    if not top or not _is_words(top[first]):
        return range(first, first)
    stop = first + 1
    while stop < min(len(top) - 1, first + MOST_HEADERS) and _is_subheader(top, stop):
        stop += 1
    return range(first, stop)


def _is_subheader(rows: list[Row], at: int) -> bool:
    """A second row of words, under a header that leaves some of its columns unnamed."""
    upper, row = rows[at - 1], rows[at]
    named = {cell.column for cell in upper}
    amounts = {cell.column for below in rows[at + 1 : at + 4] for cell in below if is_amount(cell)}
    unnamed = any(c.column in amounts and c.column not in named for c in row)
    unlabelled = row[0].column > rows[at + 1][0].column and row[0].column in amounts
    return len(row) > 1 and (unnamed or unlabelled) and _is_words(row)


def _is_words(row: Row) -> bool:
    return not any(map(is_amount, row))
