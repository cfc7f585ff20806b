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
        self._templates: dict[int, tuple[Pattern, str, list[int]]] = {}
        self._above: dict[int, Cell] = {}

    def of(self, cell: Cell) -> Pattern:
        """The cell's pattern. Quickest when cells are given from the top down."""
        above, self._above[cell.column] = self._above.get(cell.column), cell
        if known := self._templates.get(cell.column):
            pattern, template, offsets = known
            if template.format(*[cell.row + offset for offset in offsets]) == cell.formula:
                return pattern
        formula = cell.formula
        key = _plain(relative(formula, cell.row, cell.column))
        if key not in self._known and above:
            formula = _anchored(cell, above)
            key = _plain(relative(formula, cell.row, cell.column))
        if key in self._known:
            self._templates[cell.column] = self._known[key], *_template(cell, formula)
        else:
            outline = _outline(formula)
            self._known[key] = Pattern(formula, cell.row, cell.column, parse(formula), outline)
        return self._known[key]


def _plain(formula: str) -> str:
    return _SPELLING.sub(r"\1", formula).upper()


def _outline(formula: str) -> str:
    return _plain(rewrite(formula, lambda reference: "@" * len(reference.corners)))


def _anchored(cell: Cell, above: Cell) -> str:
    """The formula with a `$` on each row that is the same as in a like formula above it.

    A program that writes `=B5/B10` and `=B6/B10` means what a person does by `=B5/B$10`.
    """
    if _outline(cell.formula) != _outline(above.formula):
        return cell.formula
    earlier = iter(parse(above.formula).references)

    def written(reference: Reference) -> str:
        pairs = zip(reference.corners, next(earlier).corners, strict=True)
        return ":".join(str(c._replace(fixed_row=c.fixed_row or c == old)) for c, old in pairs)

    return rewrite(cell.formula, written)


def _template(cell: Cell, anchored: str) -> tuple[str, list[int]]:
    """The cell's formula as a format string of the rows that move when it is copied down."""
    offsets, meant = [], iter(parse(anchored).references)

    def written(reference: Reference) -> str:
        pieces = []
        for corner, twin in zip(reference.corners, next(meant).corners, strict=True):
            if corner.row and not twin.fixed_row:
                offsets.append(corner.row - cell.row)
                pieces.append(f"{corner._replace(row=None)}\0")
            else:
                pieces.append(str(corner))
        return ":".join(pieces)

    text = rewrite(cell.formula, written)
    return text.replace("{", "{{").replace("}", "}}").replace("\0", "{}"), offsets
