"""Find the columns of a table that has only positions: in a PDF, or laid out with spaces."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

MOST_COLUMNS = 100
"""A line with more gaps than this is no row of a table."""


class Span(NamedTuple):
    """Words that stand together on a line."""

    left: float
    right: float
    text: str


@dataclass(slots=True)
class Grid:
    """Cells by row and column, and those that span columns, as in `Table.merged`."""

    rows: list[list[str]]
    merged: list[tuple[int, int, int, int]]


Column = tuple[float, float]


def overlap(span: Span, column: Column) -> float:
    """The width that they share. Less than zero, it is the distance between them."""
    return min(span.right, column[1]) - max(span.left, column[0])


def find_columns(rows: Sequence[Sequence[Span]]) -> list[Column]:
    """The fullest rows set the columns. A span across two of them never joins them."""
    columns: list[Column] = []
    for row in sorted(rows, key=len, reverse=True):
        hits = [[n for n, c in enumerate(columns) if overlap(span, c) > 0] for span in row]
        for span, hit in zip(row, hits, strict=True):
            if not hit:
                columns.append((span.left, span.right))
            elif len(hit) == 1 and hits.count(hit) == 1:
                left, right = columns[hit[0]]
                columns[hit[0]] = (min(left, span.left), max(right, span.right))
        columns.sort()
    return columns


def arrange(rows: Sequence[Sequence[Span]], columns: Sequence[Column] = ()) -> Grid:
    """Put each span in the column that it overlaps most, or else in the nearest."""
    if not columns and len({len(row) for row in rows}) == 1:
        return Grid([[span.text for span in row] for row in rows], [])
    columns = columns or find_columns(rows)
    grid = Grid([], [])
    for number, row in enumerate(rows, 1):
        cells = [""] * len(columns)
        for span in row:
            shares = [overlap(span, column) for column in columns]
            hit = [n for n, share in enumerate(shares) if share > 0 and not cells[n]]
            at = hit[0] if hit else shares.index(max(shares))
            cells[at] = f"{cells[at]} {span.text}".lstrip()
            if len(hit) > 1 and at:
                grid.merged.append((number, at + 1, number, hit[-1] + 1))
        grid.rows.append(cells)
    return grid
