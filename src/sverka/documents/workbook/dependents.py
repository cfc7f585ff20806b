"""Which formulas a cell flows into."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from sverka.documents.workbook.addresses import Area
from sverka.documents.workbook.formulas import parse
from sverka.records.document import Table

Key = tuple[str, int, int]
"""A sheet's name, a row and a column."""

_FEW_ROWS = 16
_BAND = 64
_ANYWHERE = "INDIRECT", "OFFSET"


class Sheets:
    """Resolves what a formula reads, through defined names and whatever the case of a sheet."""

    def __init__(self, tables: Iterable[Table], names: Mapping[str, str]) -> None:
        self.tables = {table.name: table for table in tables if table.is_sheet}
        self._order = {name.casefold(): index for index, name in enumerate(self.tables)}
        self._names = list(self.tables)
        self.defined: dict[str, list[str]] = defaultdict(list)
        for name, formula in names.items():
            self.defined[name.rpartition("!")[2].upper()].append(formula)
        self.ranges = {
            name
            for name, formulas in self.defined.items()
            if any(r.area.size > 1 for formula in formulas for r in parse(formula).references)
        }

    def named(self, written: str) -> list[str]:
        """The sheets that a reference means: none, one, or all of a run such as `Jan:Dec`."""
        first, _, last = written.casefold().partition(":")
        if first not in self._order or (last or first) not in self._order:
            return []
        return self._names[self._order[first] : self._order[last or first] + 1]

    def expanded(self, formula: str) -> list[str]:
        """The formula, and the definition of every name that it uses."""
        formulas = [formula]
        if self.defined:
            for text in formulas:
                parsed = parse(text)
                for name in (*parsed.names, *parsed.functions):
                    formulas += [f for f in self.defined.get(name, ()) if f not in formulas]
        return formulas

    def inputs(self, sheet: str, formula: str) -> Iterator[tuple[str, Area]]:
        """Each area that a formula on this sheet reads."""
        for text in self.expanded(formula):
            for reference in parse(text).references:
                for name in self.named(reference.sheet) if reference.sheet else [sheet]:
                    yield name, reference.area


class Dependents:
    """The workbook's formulas, filed under what they read."""

    def __init__(self, sheets: Sheets) -> None:
        self._readers: dict[tuple[str, Area], list[Key]] = defaultdict(list)
        self._anywhere: list[Key] = []
        self._filled: dict[Key, Area] = {}
        for name, table in sheets.tables.items():
            self._filled |= {(name, area[0], area[1]): Area(*area) for area in table.arrays}
            for cell in (cell for row in table.rows for cell in row if cell.formula):
                key = name, cell.row, cell.column
                for place in sheets.inputs(name, cell.formula):
                    self._readers[place].append(key)
                if any(function in _ANYWHERE for function in parse(cell.formula).functions):
                    self._anywhere.append(key)

    def reach(self, cells: Iterable[Key]) -> dict[Key, Key]:
        """These cells, and every formula that may depend on one, each with a cell that it does."""
        reached = {cell: cell for cell in cells}
        if not reached:
            return reached
        reached = {key: key for key in self._anywhere} | reached
        filed: dict[Key, list[Area]] = defaultdict(list)
        for sheet, area in self._readers:
            for bucket in _buckets(area) if area.size > 1 else ():
                filed[sheet, *bucket].append(area)
        waiting, fired = list(reached), set()
        while waiting:
            sheet, row, column = key = waiting.pop()
            hit = [Area(row, column, row, column)]
            for place in (sheet, row, 0), (sheet, 0, column), (sheet, -1 - row // _BAND, column):
                if areas := filed.get(place):
                    hit += [area for area in areas if area.holds(row, column)]
                    filed[place] = [area for area in areas if not area.holds(row, column)]
            places = [(sheet, area) for area in hit if (sheet, area) not in fired]
            fired.update(places)
            found = [reader for place in places for reader in self._readers.get(place, ())]
            if key in self._filled:
                found += [(sheet, *spot) for spot in self._filled[key].spots()]
            for reader in found:
                if reader not in reached:
                    reached[reader] = reached[key]
                    waiting.append(reader)
        return reached


def _buckets(area: Area) -> list[tuple[int, int]]:
    """Where an area is filed: under its rows, under bands of its columns, or under its columns."""
    if area.bottom - area.top < _FEW_ROWS:
        return [(row, 0) for row in range(area.top, area.bottom + 1)]
    bands = range(area.top // _BAND, area.bottom // _BAND + 1)
    buckets = [-1 - band for band in bands] if len(bands) <= _FEW_ROWS else [0]
    return [(bucket, column) for bucket in buckets for column in range(area.left, area.right + 1)]
