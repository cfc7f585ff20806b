"""The sheet of an input workbook that a delivered sheet is an edited copy of."""

from dataclasses import dataclass
from itertools import islice

from sverka.checks.workbooks.sheets import Sheet, Workbook, given
from sverka.documents.workbook.equality import same
from sverka.records.document import Cell

SAMPLE = 400
KEPT = 0.5
"""The share of an input sheet's cells that its copy still has in place."""


@dataclass(frozen=True, slots=True)
class Origin:
    """An input sheet."""

    sheet: Sheet

    def has(self, cell: Cell) -> bool:
        """Whether a cell of the copy is as it was given."""
        old = self.sheet.at(cell.row, cell.column)
        if old is None or bool(old.formula) != bool(cell.formula):
            return False
        if cell.formula:
            return old.formula == cell.formula or _plain(old.formula) == _plain(cell.formula)
        return same(old.value, cell.value)


def origin_of(sheet: Sheet) -> Origin | None:
    return sheet.book.once(origins).get(sheet.name)


def origins(book: Workbook) -> dict[str, Origin]:
    """By the name of the delivered sheet."""
    found = {}
    for sheet in book:
        namesakes = (source.sheets.get(sheet.name) for source in book.case.once(given))
        shares = [(_kept(old, sheet), old) for old in namesakes if old and old.rows]
        if shares and (best := max(shares, key=lambda share: share[0]))[0] >= KEPT:
            found[sheet.name] = Origin(best[1])
    return found


def _kept(old: Sheet, new: Sheet) -> float:
    origin, sample = Origin(old), list(islice(old, SAMPLE))
    copies = (new.at(cell.row, cell.column) for cell in sample)
    return sum(copy is not None and origin.has(copy) for copy in copies) / len(sample)


def _plain(formula: str) -> str:
    """Programs that save a workbook respell its formulas."""
    return formula.replace(" ", "").replace("'", "").replace("()", "").upper()
