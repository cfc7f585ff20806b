"""Work out a workbook's formulas, and compare the results with those that it stores.

Two engines guard each other. A stored result is called stale only if both give the same other one,
and an error is a result only if the other engine has nothing better. The rest is `uncomputed`.
"""

import json
import math
import subprocess
import sys
from bisect import bisect_left
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from sverka.documents.workbook import engines
from sverka.documents.workbook.addresses import Area
from sverka.documents.workbook.dependents import Dependents, Key, Sheets
from sverka.documents.workbook.engines import Answer
from sverka.documents.workbook.equality import same
from sverka.documents.workbook.feed import RANGE_OF_CALLS, Feed
from sverka.documents.workbook.parts import Book
from sverka.documents.workbook.sheet import Grid
from sverka.records.document import Cell, Table

SECONDS = 20
"""Of processor time for each engine, and one more for every `FORMULAS_A_SECOND` formulas."""
FORMULAS_A_SECOND = 5_000
MAX_ARRAY_CELLS = 1_000_000
CIRCULAR = "#CIRC!"

FIRST, SECOND = "ironcalc", "formualizer"
STALE_BEYOND = 1e-6
"""Programs differ in the last digits of what they approximate."""
# Files store some operators as functions, which an engine knows only in a file.
_OPERATORS = {RANGE_OF_CALLS, "ANCHORARRAY", "SINGLE"}
_GAVE_UP = (["#ERROR!"], ["#N/IMPL!"], ["#SPILL!"])


def recalculate(book: Book, grids: dict[str, Grid]) -> None:
    """Give each formula its result and its state."""
    if any(grid.formulas for grid in grids.values()):
        with TemporaryDirectory(prefix="sverka-") as folder:
            _Recalculation(book, grids, Path(folder)).run()


class _Recalculation:
    def __init__(self, book: Book, grids: dict[str, Grid], folder: Path) -> None:
        self.folder = folder
        self.feed = Feed(book, Sheets((grid.table for grid in grids.values()), book.names()))
        self.cells = self.feed.cells
        formulas = [cell for grid in grids.values() for cell in grid.formulas]
        # Some libraries store a zero for every formula, and leave the rest to Excel.
        if book.calculates_on_opening and all(cell.value in (0, None) for cell in formulas):
            for cell in formulas:
                cell.value = None
        for name, grid in grids.items():
            filled = (cell for cell in array_cells(grid.table) if not cell.formula)
            self.cells |= {(name, cell.row, cell.column): cell for cell in filled}
            self.feed.add(grid)

    @cached_property
    def dependents(self) -> Dependents:
        return Dependents(self.feed.sheets)

    def run(self) -> None:
        functions = frozenset().union(*set(self.feed.calls.values())) - _OPERATORS
        request = {
            "cells": list(self.cells),
            "functions": sorted(functions - set(self.feed.sheets.defined)),
            "seconds": self.seconds,
        }
        (self.folder / "request").write_text(json.dumps(request))
        stored = {key: _as_answer(cell) for key, cell in self.cells.items()}
        by_hand = self.feed.book.calculates_by_hand
        first = second = self._ask(FIRST)
        if any(_is_in_doubt(value, first.get(key)) for key, value in stored.items()):
            second = self._ask(SECOND)
        for key, cell in self.cells.items():
            _settle(cell, stored[key], first.get(key), second.get(key))
            # With calculation switched off, LibreOffice shows a missing result as 0.
            if by_hand and stored[key] is None and not cell.state:
                cell.state = "stale"

    @property
    def seconds(self) -> int:
        return SECONDS + len(self.cells) // FORMULAS_A_SECOND

    def _ask(self, engine: str) -> dict[Key, Answer]:
        """An engine's results, without those that rest on anything it could not do."""
        self.feed.write(self.folder / "book.xlsx", respell=engine == FIRST)
        command = [sys.executable, "-P", engines.__file__, engine, "book.xlsx", "request", engine]
        try:
            # The limit that counts is on processor time, so that a busy machine changes nothing.
            subprocess.run(
                command, cwd=self.folder, input=b"", capture_output=True, timeout=10 * self.seconds
            )
            answer = json.loads((self.folder / engine).read_bytes())
        except (subprocess.TimeoutExpired, OSError, ValueError):
            return {}
        results = dict(zip(self.cells, answer["values"], strict=True))
        lacking = set(answer["lacking"])
        failed = self.feed.missing | {key for key, value in results.items() if _gave_up(value)}
        if engine == SECOND:
            failed |= {(name, *at) for name, own in self.feed.respelled.items() for at in own}
        else:
            failed |= self.feed.linked
        for key, calls in self.feed.calls.items():
            # A function that the formula defines for itself is unknown outside it.
            if calls & lacking and ("LAMBDA" not in calls or results[key] == ["#NAME?"]):
                failed.add(key)
            if engine == FIRST and RANGE_OF_CALLS in calls and results[key] == ["#VALUE!"]:
                failed.add(key)
        for key in self.dependents.reach(failed) if failed else ():
            results.pop(key, None)
        return results


def _is_in_doubt(stored: Answer, first: Answer) -> bool:
    """Whether the second engine's word could change anything."""
    if stored is not None:
        return not same(stored, first, STALE_BEYOND)
    return first is None or isinstance(first, list)


def _gave_up(value: Answer) -> bool:
    return value in _GAVE_UP or (type(value) is float and not math.isfinite(value))


def _as_answer(cell: Cell) -> Answer:
    assert cell.value is None or isinstance(cell.value, float | str | bool)
    return [str(cell.value)] if cell.state == "error" else cell.value


def _settle(cell: Cell, stored: Answer, first: Answer, second: Answer) -> None:
    if stored is not None:
        if same(stored, first, STALE_BEYOND) or same(stored, second, STALE_BEYOND):
            return
        if same(first, second) and first is not None and not isinstance(first, list):
            cell.stored, cell.value, cell.state = cell.value, first, "stale"
        else:
            cell.state = "uncomputed"
        return
    result = _better(first, second)
    if isinstance(result, list):
        cell.value, cell.state = result[0], "error"
    else:
        cell.value, cell.state = result, "uncomputed" if result is None else ""


def _better(first: Answer, second: Answer) -> Answer:
    """IronCalc's answer, which follows Excel more closely, unless it has none.

    An engine that meets something new says #VALUE! or #NAME?, so those need the other's word too.
    """
    if first in (["#NAME?"], [CIRCULAR]):
        return second if second == first or not isinstance(second, list) else None
    if first == ["#VALUE!"] and not isinstance(second, list):
        return None
    if first is None and isinstance(second, list):
        return None
    return second if first is None else first


def array_cells(table: Table) -> list[Cell]:
    """The cells that array formulas fill. A file with no stored results lacks them."""
    found: list[Cell] = []
    if not table.arrays:
        return found
    rows = {cells[0].row: cells for cells in table.rows}
    for area in (Area(*array) for array in table.arrays):
        if len(found) + area.size > MAX_ARRAY_CELLS:
            continue
        number_format = ""
        for row, column in area.spots():
            cells = rows.setdefault(row, [])
            index = bisect_left(cells, column, key=lambda cell: cell.column)
            if index == len(cells) or cells[index].column != column:
                cells.insert(index, Cell(row, column, None, "", number_format=number_format))
            found.append(cells[index])
            number_format = cells[index].number_format
    table.rows[:] = [rows[row] for row in sorted(rows)]
    return found
