"""Formulas that are copies of one another, so that each is parsed once however often it recurs."""

import re
from dataclasses import dataclass

from sverka.documents.workbook.addresses import Area
from sverka.documents.workbook.formulas import Parsed, Reference, parse, relative, rewrite, shift
from sverka.records.document import Cell

_SPELLING = re.compile(r"""("[^"]*"|'[^']*')|\s+|(?<=^=)\+""")


@dataclass(slots=True, eq=False)
class Pattern:
    """A formula as it stands in one cell, standing for all its copies."""

    formula: str
    row: int
    column: int
    parsed: Parsed
    outline: str
    """The formula without its addresses."""

    def at(self, row: int, column: int) -> str:
        """Its copy in another cell."""
        return shift(self.formula, row - self.row, column - self.column)

    def references(self, row: int, column: int) -> list[Reference]:
        """What its copy in another cell names. Positions in the text are the original's."""
        rows, columns = row - self.row, column - self.column
        return [
            Reference(sheet, tuple(corner.moved(rows, columns) for corner in corners), start, end)
            for sheet, corners, start, end in self.parsed.references
        ]

    def areas(self, row: int, column: int) -> list[tuple[str, Area]]:
        """The sheet, as written, and the area of each reference of a copy."""
        return [(reference.sheet, reference.area) for reference in self.references(row, column)]


class Patterns:
    """The patterns of one sheet."""

    def __init__(self) -> None:
        self._known: dict[str, Pattern] = {}
        self._above: dict[int, tuple[Pattern, str, list[int]]] = {}

    def of(self, cell: Cell) -> Pattern:
        """The cell's pattern. Quickest when cells are given from the top down."""
        if above := self._above.get(cell.column):
            pattern, template, offsets = above
            if template.format(*[cell.row + offset for offset in offsets]) == cell.formula:
                return pattern
        key = _plain(relative(cell.formula, cell.row, cell.column))
        if key in self._known:
            self._above[cell.column] = self._known[key], *_template(cell)
        else:
            outline = _plain(rewrite(cell.formula, lambda found: "@" * len(found.corners)))
            parsed = parse(cell.formula)
            self._known[key] = Pattern(cell.formula, cell.row, cell.column, parsed, outline)
        return self._known[key]


def _plain(formula: str) -> str:
    return _SPELLING.sub(r"\1", formula).upper()


def _template(cell: Cell) -> tuple[str, list[int]]:
    """The formula as a format string of the rows that move when it is copied down."""
    offsets = []

    def written(reference: Reference) -> str:
        pieces = []
        for corner in reference.corners:
            if corner.row and not corner.fixed_row:
                offsets.append(corner.row - cell.row)
                pieces.append(f"{corner._replace(row=None)}\0")
            else:
                pieces.append(str(corner))
        return ":".join(pieces)

    text = rewrite(cell.formula, written)
    return text.replace("{", "{{").replace("}", "}}").replace("\0", "{}"), offsets
