"""Work out a workbook's formulas, and compare the results with those that it stores.

Two engines guard each other. A stored result is called stale only if both give the same other one,
and an error is a result only if the other engine has nothing better. The rest is `uncomputed`.
"""

import json
import math
import subprocess
import sys
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from sverka.documents.package import rewrite_package
from sverka.documents.workbook import engines
from sverka.documents.workbook.addresses import Area, Spot
from sverka.documents.workbook.dependents import Dependents, Key, Sheets
from sverka.documents.workbook.engines import Answer
from sverka.documents.workbook.formulas import OTHER_FILE, parse
from sverka.documents.workbook.parts import Book
from sverka.documents.workbook.patch import Content, patch_sheet
from sverka.documents.workbook.sheet import Grid, sheet_xml
from sverka.records.document import Cell, Table

SECONDS = 20
"""Of processor time for each engine, and one more for every `FORMULAS_A_SECOND` formulas."""
FORMULAS_A_SECOND = 5_000
MAX_ARRAY_CELLS = 1_000_000
CIRCULAR = "#CIRC!"

_CLOCK = {"NOW", "TODAY"}
_OUTSIDE = {"RAND", "RANDBETWEEN", "RANDARRAY", "CELL", "INFO", "TABLE", "GETPIVOTDATA"}
_GAVE_UP = (["#ERROR!"], ["#N/IMPL!"], ["#SPILL!"])


def recalculate(book: Book, data: bytes, grids: dict[str, Grid]) -> None:
    """Give each formula its result and its state."""
    if any(grid.formulas for grid in grids.values()):
        with TemporaryDirectory(prefix="sverka-") as folder:
            _Recalculation(book, grids, Path(folder)).run(data)


def same(first: object, second: object) -> bool:
    """Whether two results are equal, but for floating point and where an iteration stopped."""
    if type(first) is float and type(second) is float:
        return math.isclose(first, second, rel_tol=1e-9, abs_tol=1e-7)
    return type(first) is type(second) and first == second


class _Recalculation:
    def __init__(self, book: Book, grids: dict[str, Grid], folder: Path) -> None:
        self.book, self.grids, self.folder = book, grids, folder
        self.sheets = Sheets((grid.table for grid in grids.values()), book.names())
        self.cells: dict[Key, Cell] = {}
        self.calls: dict[Key, frozenset[str]] = {}
        self.missing: set[Key] = set()
        """Formulas that nobody can work out, and that have no stored result to go on with."""
        for name, grid in grids.items():
            self.cells |= {(name, cell.row, cell.column): cell for cell in grid.formulas}
            self.cells |= {(name, cell.row, cell.column): cell for cell in _array_cells(grid.table)}

    @cached_property
    def dependents(self) -> Dependents:
        return Dependents(self.sheets)

    def run(self, data: bytes) -> None:
        self._write_request(data)
        stored = {key: _as_answer(cell) for key, cell in self.cells.items()}
        if None in stored.values():
            with self._start("ironcalc") as one, self._start("formualizer") as two:
                first, second = self._results(*one), self._results(*two)
        else:
            with self._start("ironcalc") as one:
                first = second = self._results(*one)
            if not all(same(first.get(key), value) for key, value in stored.items()):
                with self._start("formualizer") as two:
                    second = self._results(*two)
        for key, cell in self.cells.items():
            _settle(cell, stored[key], first.get(key), second.get(key))

    def _write_request(self, data: bytes) -> None:
        """The engines get a copy in which whatever they cannot know is its stored result."""
        pinned: dict[str, dict[Spot, Content]] = {name: {} for name in self.grids}
        for key, cell in list(self.cells.items()):
            formulas = self.sheets.expanded(cell.formula)
            calls = frozenset(name for text in formulas for name in _functions(text))
            passing = calls & _CLOCK or any(OTHER_FILE.search(text) for text in formulas)
            if calls & _OUTSIDE or (passing and cell.value is not None):
                pinned[key[0]][key[1:]] = Content(cell.value, "", cell.state == "error")
                if cell.value is None:
                    self.missing.add(key)
                cell.state = "uncomputed"
                del self.cells[key]
            elif calls:
                self.calls[key] = calls
        parts = {
            sheet.part: patch_sheet(sheet_xml(self.book, sheet), pinned[sheet.name]).encode()
            for sheet in self.book.sheets
            if pinned.get(sheet.name)
        }
        path = self.folder / "book.xlsx"
        path.write_bytes(rewrite_package(data, parts) if parts else data)
        request = {
            "path": str(path),
            "cells": list(self.cells),
            "functions": sorted(frozenset().union(*self.calls.values()) - set(self.sheets.defined)),
            "seconds": self.seconds,
        }
        (self.folder / "request").write_text(json.dumps(request))

    @property
    def seconds(self) -> int:
        return SECONDS + len(self.cells) // FORMULAS_A_SECOND

    @contextmanager
    def _start(self, engine: str) -> Iterator[tuple["subprocess.Popen[bytes]", Path]]:
        answer, nowhere = self.folder / engine, subprocess.DEVNULL
        command = [sys.executable, "-P", engines.__file__, engine, "request", str(answer)]
        with subprocess.Popen(
            command, cwd=self.folder, stdin=nowhere, stdout=nowhere, stderr=nowhere
        ) as process:
            try:
                yield process, answer
            finally:
                process.kill()

    def _results(self, process: "subprocess.Popen[bytes]", path: Path) -> dict[Key, Answer]:
        """An engine's results, without those that rest on anything it could not do."""
        try:
            # The limit that counts is on processor time, so that a busy machine changes nothing.
            process.wait(10 * self.seconds)
            answer = json.loads(path.read_bytes())
        except (subprocess.TimeoutExpired, OSError, ValueError):
            return {}
        results = dict(zip(self.cells, answer["values"], strict=True))
        lacking = set(answer["lacking"])
        failed = self.missing | {key for key, value in results.items() if _gave_up(value)}
        for key, calls in self.calls.items() if lacking else ():
            # A function that the formula defines for itself is unknown outside it.
            if calls & lacking and ("LAMBDA" not in calls or results[key] == ["#NAME?"]):
                failed.add(key)
        for key in self.dependents.reach(failed) if failed else ():
            results.pop(key, None)
        return results


def _functions(formula: str) -> tuple[str, ...]:
    return parse(formula).functions if "(" in formula else ()


def _gave_up(value: Answer) -> bool:
    return value in _GAVE_UP or (type(value) is float and not math.isfinite(value))


def _as_answer(cell: Cell) -> Answer:
    assert cell.value is None or isinstance(cell.value, float | str | bool)
    return [str(cell.value)] if cell.state == "error" else cell.value


def _settle(cell: Cell, stored: Answer, first: Answer, second: Answer) -> None:
    if stored is not None:
        if same(stored, first) or same(stored, second):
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
    """IronCalc's answer, which follows Excel more closely, unless it has none."""
    if first in (["#NAME?"], [CIRCULAR]):
        return second if second == first or not isinstance(second, list) else None
    if first is None and isinstance(second, list):
        return None
    return second if first is None else first


def _array_cells(table: Table) -> list[Cell]:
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
