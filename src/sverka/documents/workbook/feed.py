"""The copies of a workbook that the engines are given."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import ZipFile

from sverka.documents.package import read_part
from sverka.documents.workbook.addresses import Area, Spot
from sverka.documents.workbook.arrays import intersected, spelled_out
from sverka.documents.workbook.dependents import Key, Sheets
from sverka.documents.workbook.formulas import (
    OTHER_FILE,
    Reference,
    as_stored,
    parse,
    rewrite,
    shift,
)
from sverka.documents.workbook.parts import Book
from sverka.documents.workbook.patch import Content, patch_sheet, unshared
from sverka.documents.workbook.patterns import Pattern, Patterns
from sverka.documents.workbook.sheet import Grid, sheet_xml
from sverka.records.document import Cell, column_letters

RANGE_OF_CALLS = ":"
"""Stands among a formula's functions for a range such as `A1:INDEX(A:A,5)`."""

LARGE = 2_000_000
"""Characters of a sheet, beyond which the columns that no formula reads are left out."""

_CLOCK = {"NOW", "TODAY"}
_ROAMING = {"INDIRECT", "OFFSET", "LOOKUP", RANGE_OF_CALLS}
_OUTSIDE = {"RAND", "RANDBETWEEN", "RANDARRAY", "CELL", "INFO", "TABLE", "GETPIVOTDATA"}
# IronCalc takes a styled empty cell, as openpyxl writes it, for a zero.
_EMPTY = re.compile(r'<c r="[A-Z]+\d+"[^>/]*+(?:/>|>(?:<v ?/>|<v></v>)?</c>)')
_RUN_OF_SHEETS = re.compile(r"(?<=[(,])\s*('[^':]+:[^':]+'|[\w.]+:[\w.]+)!([$\w:]+)(?=\s*[,)])")
_COUNTS_BLANKS = re.compile(r'ROWS\(|BLANK\(|(?<![<>])=""')


@dataclass(slots=True)
class Feed:
    """What is to be worked out, and how the engines' copies differ from the workbook."""

    book: Book
    sheets: Sheets
    cells: dict[Key, Cell] = field(default_factory=dict)
    calls: dict[Key, frozenset[str]] = field(default_factory=dict)
    missing: set[Key] = field(default_factory=set)
    """Formulas that nobody can work out, and that have no stored result to go on with."""
    linked: set[Key] = field(default_factory=set)
    """Formulas that read the workbook's own copy of another file's cells."""
    pinned: dict[str, dict[Spot, Content]] = field(default_factory=lambda: defaultdict(dict))
    """For both engines: stored results that they cannot know, and implicit intersections."""
    respelled: dict[str, dict[Spot, Content]] = field(default_factory=lambda: defaultdict(dict))

    used: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    """The columns of each sheet that formulas fill or read."""
    roams: bool = False
    """Whether some formula may read any column at all."""

    def add(self, grid: Grid) -> None:
        name, patterns = grid.table.name, Patterns()
        arrays = {area[:2]: Area(*area) for area in grid.table.arrays}
        copies: dict[tuple[Pattern, bool], list[Cell]] = defaultdict(list)
        for cell in grid.formulas:
            copies[patterns.of(cell), (cell.row, cell.column) in arrays].append(cell)
        for (pattern, is_array), cells in copies.items():
            formulas = self.sheets.expanded(pattern.formula)
            calls = frozenset(name for text in formulas for name in _functions(text))
            linked = any(OTHER_FILE.search(text) for text in formulas)
            spelled = self._spelled(pattern.formula, is_array) if calls else pattern.formula
            has_range = ":" in pattern.formula and not is_array
            narrows = has_range and intersected(pattern.formula, 1, 1) != pattern.formula
            self._note_use(name, pattern, {cell.column for cell in cells}, calls)
            for cell in cells:
                key, spot = (name, cell.row, cell.column), (cell.row, cell.column)
                if calls & _OUTSIDE or ((linked or calls & _CLOCK) and cell.value is not None):
                    self._pin(key, cell)
                    continue
                self.cells[key] = cell
                if linked:
                    self.linked.add(key)
                if narrows and spelled == pattern.formula:
                    narrowed = as_stored(intersected(cell.formula, *spot), self.sheets.defined)
                    self.pinned[name][spot] = Content(None, narrowed)
                elif spelled != pattern.formula:
                    moved = shift(spelled, cell.row - pattern.row, cell.column - pattern.column)
                    stored = as_stored(moved, self.sheets.defined)
                    area = arrays.get(spot) or Area(*spot, *spot)
                    self.respelled[name][spot] = Content(None, stored, array=area)
                if calls:
                    self.calls[key] = (
                        calls - {"AGGREGATE"} if "AGGREGATE(" not in spelled else calls
                    )

    def _note_use(self, sheet: str, pattern: Pattern, own: set[int], calls: frozenset[str]) -> None:
        # SUMIF stretches the range that it adds to the size of the one that it tests.
        ranges = pattern.parsed.references if calls & {"SUMIF", "AVERAGEIF"} else ()
        stretches = any(r.area.left != r.area.right for r in ranges)
        # Brackets with no name before them mean the table that the formula stands in.
        if self.roams or calls & _ROAMING or stretches or re.search(r"(?<!\w)\[", pattern.formula):
            self.roams = True
            return
        self.used[sheet] |= own
        for column in own:
            for name, area in self.sheets.inputs(sheet, pattern.at(pattern.row, column)):
                self.used[name].update(range(area.left, area.right + 1))

    def _pin(self, key: Key, cell: Cell) -> None:
        self.pinned[key[0]][key[1:]] = Content(cell.value, "", cell.state == "error")
        if cell.value is None:
            self.missing.add(key)
        if cell.state != "error":
            cell.state = "uncomputed"

    def _spelled(self, formula: str, is_array: bool) -> str:
        def each_sheet(match: re.Match[str]) -> str:
            names = self.sheets.named(match[1].strip("'"))
            return ",".join(f"'{name}'!{match[2]}" for name in names) or match[0]

        listed = _RUN_OF_SHEETS.sub(each_sheet, formula) if "!" in formula else formula
        spelled = spelled_out(listed, is_array, self.sheets.ranges)
        if spelled == listed or _COUNTS_BLANKS.search(formula):
            return spelled
        # Going through a million empty rows one by one would take a second for each formula.
        last = max(table.rows[-1][0].row for table in self.sheets.tables.values() if table.rows)

        def in_use(reference: Reference) -> str:
            corners = reference.corners
            if corners[0].row is None:
                ends = zip(corners, (1, last), strict=True)
                corners = tuple(corner._replace(row=row, fixed_row=True) for corner, row in ends)
            return ":".join(map(str, corners))

        return rewrite(spelled, in_use)

    def _in_use(self, sheet: str, xml: str) -> str:
        """Loading cells is most of an engine's work."""
        if self.roams or len(xml) < LARGE or self.sheets.tables[sheet].arrays:
            return xml
        if len(self.used[sheet]) > 200:
            return xml
        kept = "|".join(map(column_letters, self.used[sheet]))
        return re.sub(rf'(?:<c r="(?!(?:{kept})\d)[^>/]*+(?:/>|>.*?</c>))+', "", xml, flags=re.S)

    def write(self, path: Path, *, respell: bool) -> None:
        """Write an engine's copy, uncompressed since it is read at once."""
        sheets = {sheet.part: sheet for sheet in self.book.sheets if sheet.has_cells}
        with ZipFile(path, "w") as copy:
            for part in self.book.archive.NameToInfo:
                if part not in sheets:
                    copy.writestr(part, read_part(self.book.archive, part))
                    continue
                name = sheets[part].name
                changes = self.pinned[name] | (self.respelled[name] if respell else {})
                xml = _EMPTY.sub("", self._in_use(name, sheet_xml(self.book, sheets[part])))
                if changes:
                    xml = patch_sheet(unshared(xml, set(changes)), changes)
                copy.writestr(part, xml)


def _functions(formula: str) -> tuple[str, ...]:
    if "(" not in formula:
        return ()
    joins = re.search(r"\):|:[A-Za-z]+\(", formula)
    return (*parse(formula).functions, *([RANGE_OF_CALLS] if joins else []))
