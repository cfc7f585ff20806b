"""Which rows of a table are titles, headers and data, and which blocks it falls into."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from sverka.language.cues import says
from sverka.language.numbers import find_numbers
from sverka.language.periods import find_periods
from sverka.language.units import Measure, stated_measure
from sverka.records.document import Cell, Table

MOST_HEADER_ROWS = 4
MOST_TITLES = 6
_PLAIN = re.compile(r"-?\d+(?:[.,]\d+)?|\$? ?\(?[1-9]\d{0,2}(?:,\d{3})+\)?")
_CODE_OR_DAY = re.compile(r"[^\W\d]+[-/#]\d|\d{4}-\d\d-\d|\d\d?[./]\d\d?[./](?:19|20)\d\d")
_YEAR = re.compile(r"(?:19|20)\d\d")

Row = list[Cell]


@dataclass(slots=True, eq=False)
class Block:
    """Rows under one set of headers."""

    table: Table
    titles: list[Row] = field(default_factory=list)
    header_rows: list[Row] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    subheadings: dict[int, Cell] = field(default_factory=dict)
    """For each data row's number, the lone label above it, such as "Current assets"."""
    headers: dict[int, list[Cell]] = field(default_factory=dict)
    """For each column, its header cells from the top down."""

    def header(self, column: int) -> str:
        return " ".join(cell.text for cell in self.headers.get(column, ()))

    def labels(self, row: Row, cell: Cell) -> list[Cell]:
        """The cells that name a figure's row. An empty column parts two tables side by side."""
        found: list[Cell] = []
        for other in reversed(row[: row.index(cell)]):
            gap = range(other.column + 1, (found[0] if found else cell).column)
            if found and any(column not in self.headers for column in gap):
                break
            if not is_amount(other):
                found.insert(0, other)
        return found


def is_amount(cell: Cell) -> bool:
    """Whether the cell holds one number and nothing else. What may be a year does not count."""
    if isinstance(cell.value, str) and not _PLAIN.fullmatch(cell.text):
        return not _CODE_OR_DAY.match(cell.text) and _is_written_amount(cell.text)
    return isinstance(cell.value, float | str) and not _YEAR.fullmatch(cell.text)


def is_total(row: Row) -> bool:
    """Whether the row's label calls it a total."""
    return any(
        len(c.text) < 60 and says("total", c.text)
        for c in row[:2]
        if c.text[:1].isalpha() or c.text[:1] == "*"
    )


@lru_cache(maxsize=1 << 14)
def _is_written_amount(text: str) -> bool:
    if len(text) > 60 or not re.search(r"\d", text):
        return False
    text = re.sub(r"(?<=\S)\s?\(\w\)$|[*†‡_`]", "", " ".join(text.split())).strip()
    numbers = find_numbers(text, "ru")
    if len(numbers) != 1 or numbers[0].kind != "amount" or _is_measure(text):
        return False
    return not re.search(r"\w", text.replace(numbers[0].text, ""))


def _is_measure(text: str) -> bool:
    return stated_measure(text) != Measure() and not re.search("[1-9]", text)


def blocks_of(table: Table) -> list[Block]:
    """A new block starts at each run of titles and headers that has data under it."""
    blocks = [Block(table)]
    waiting: list[Row] = []
    for row in table.rows:
        if not any(map(is_amount, row)):
            waiting.append(row)
            continue
        if waiting:
            _place_rows(blocks, waiting, row)
            waiting = []
        blocks[-1].rows.append(row)
    if not blocks[0].rows and waiting:
        _place_rows(blocks, waiting, waiting[-1])
    else:
        blocks[-1].rows += waiting
    for block in blocks:
        _find_headers(block)
        _find_subheadings(block)
    return blocks


def _place_rows(blocks: list[Block], rows: list[Row], following: Row) -> None:
    """Sort out the rows without amounts that stand above a row of data."""
    block = blocks[-1]
    margin = min(following[0].column, *(row[0].column for row in rows))
    start = _header_start(rows, margin, block.rows[-1] if block.rows else None)
    if start is None:
        lone = not block.rows and len(rows[0]) == 1
        block.titles += rows[:1] if lone else []
        block.rows += rows[lone:]
        return
    end = start + 1
    while end < min(len(rows), start + MOST_HEADER_ROWS):
        if not _continues_header(rows[end - 1], rows[end], following, margin):
            break
        end += 1
    titles = rows[:start]
    if block.rows:
        # A title under the last block's data may be its footnote, and the sheet's title holds on.
        block.rows += titles[:-2]
        block = Block(block.table, blocks[0].titles[:2] + titles[-2:])
        blocks.append(block)
    else:
        block.titles = titles
    block.header_rows, block.rows = rows[start:end], rows[end:]


def _header_start(rows: list[Row], margin: int, last_data: Row | None) -> int | None:
    start = None
    above = last_data
    for index, row in enumerate(rows[: MOST_TITLES + MOST_HEADER_ROWS]):
        apart = above is None or row[0].row > above[0].row + 1
        titled = index > 0 and len(rows[index - 1]) == 1 and start is None
        spans = len(row) > 1 or row[0].column > margin
        worded = any(re.search(r"\w", cell.text) for cell in row if cell.column > margin)
        of_periods = all(find_periods(cell.text) for cell in row if cell.column > margin)
        follows_text = start is not None and len(row) > len(rows[index - 1]) == 2 and index > 1
        fresh = (
            apart or follows_text or (start is None and (titled or (of_periods and len(row) > 2)))
        )
        if spans and worded and fresh:
            start = index
        above = row
    return start


def _continues_header(above: Row, row: Row, data: Row, margin: int) -> bool:
    """A header goes on under a row that leaves columns unnamed, or with periods and units."""
    cells = [cell for cell in row if cell.column > margin]
    if not cells:
        return _is_measure(row[0].text)
    if any(n.currency and n.value for cell in cells for n in find_numbers(cell.text)):
        return False
    if above[0].column > margin or len(above) < min(len(row), len(data)) or row[0].column > margin:
        return True
    return all(find_periods(c.text) or _is_measure(c.text) for c in cells) and len(cells) > 1


def _find_headers(block: Block) -> None:
    merged = {(row, first): last for row, first, _, last in block.table.merged}
    width = max((row[-1].column for row in block.header_rows + block.rows[:5]), default=0)
    margin = min((row[0].column for row in block.header_rows + block.rows[:5]), default=1)
    for row in block.header_rows:
        # "(in thousands)" is centred over all the columns, but lands in one of them.
        centred = not block.table.is_sheet and stated_measure(row[0].text).scale
        if len(row) == 1 and (row[0].column == margin or centred):
            block.titles.append(row)
            continue
        # Formats that cannot merge cells leave the rest of an upper header's columns empty.
        spreads = row is not block.header_rows[-1] and not block.table.is_sheet
        spreads = spreads and not any((cell.row, cell.column) in merged for cell in row)
        upper = [cell for cell in row if cell.column > margin]
        for cell, following in zip(row, [*(c.column for c in row[1:]), width + 1], strict=True):
            first, last = cell.column, merged.get((cell.row, cell.column), cell.column)
            if spreads and cell.column > margin:
                first, last = margin + 1 if len(upper) == 1 else first, following - 1
            for column in range(first, min(last, width) + 1):
                block.headers.setdefault(column, []).append(cell)


def _find_subheadings(block: Block) -> None:
    current = None
    for row in block.rows:
        if len(row) == 1:
            current = None if is_amount(row[0]) else row[0]
        elif current:
            block.subheadings[row[0].row] = current
