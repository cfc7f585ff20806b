"""A formula that is copied across a sheet is tied once, and its tie is copied in the same way."""

import re

from sverka.claims.split import Claims
from sverka.claims.ties import BLANK, VALUE_VERBS, Tie, blanks_in, short

Spot = tuple[str, str, int, int]
"""A file, a sheet, a row and a column."""


class Copies:
    """Which calculated cells repeat the formula of an earlier one."""

    def __init__(self, claims: Claims) -> None:
        self._claims = claims
        self._spots: dict[str, Spot] = {
            id: (claims[id].file, claims[id].locator.sheet.casefold(), cell.row, cell.column)
            for id, cell in claims.cells.items()
            if id in claims.numbers and claims[id].locator.sheet
        }
        self._ids = {spot: id for id, spot in self._spots.items()}
        self.original: dict[str, str] = {}
        """For each copy, the first cell with its formula."""
        firsts: dict[tuple[str, str, str], str] = {}
        for id, (file, sheet, row, column) in self._spots.items():
            if formula := claims.cells[id].formula:
                from sverka.documents.workbook.formulas import relative

                first = firsts.setdefault((file, sheet, relative(formula, row, column)), id)
                if self._spots[first] != self._spots[id]:
                    self.original[id] = first

    def copied(self, tie: Tie, id: str) -> Tie | None:
        """The original's tie as it reads for a copy, if it rests on other cells alone."""
        from sverka.documents.workbook.formulas import shift

        first = self.original[id]
        rows, columns = (
            b - a for a, b in zip(self._spots[first][2:], self._spots[id][2:], strict=True)
        )
        if tie.verb == "formula":
            return tie.model_copy(update={"body": shift(tie.body, rows, columns)})
        if tie.verb not in VALUE_VERBS or tie.sql or not BLANK.search(tie.body) or "@" in tie.body:
            return None
        moved = {
            blank: self._moved(blank, first, rows, columns)
            for found in BLANK.finditer(tie.body)
            for blank in blanks_in(found)
        }
        if not any(moved.values()) or not moved.keys() <= self._spots.keys():
            return None

        def anew(found: re.Match[str]) -> str:
            # A cell with no figure counts as nothing, as it does in the sheet.
            ids = (moved[blank] for blank in blanks_in(found))
            return ", ".join(f"[{short(id)}]" if id else "0" for id in ids)

        return tie.model_copy(update={"body": BLANK.sub(anew, tie.body)})

    def _moved(self, blank: str, first: str, rows: int, columns: int) -> str:
        """Where a blank is for the copy. It stays put as far as the formula anchors it."""
        from sverka.documents.workbook.formulas import parse

        if blank not in self._spots:
            return ""
        file, sheet, row, column = self._spots[blank]
        for reference in parse(self._claims.cells[first].formula).references:
            on = reference.sheet.casefold() or self._spots[first][1]
            if on == sheet and reference.area.holds(row, column):
                corner = reference.corners[0]
                rows, columns = rows * (not corner.fixed_row), columns * (not corner.fixed_column)
                break
        return self._ids.get((file, sheet, row + rows, column + columns), "")
