"""Which formulas a cell flows into."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from sverka.documents.workbook.addresses import Area
from sverka.documents.workbook.formulas import parse
from sverka.records.document import Table

Key = tuple[str, int, int]
"""A sheet's name, a row and a column."""

# An area is filed under each of its rows if it has this few, and else under each of its columns.
_FEW_ROWS = 16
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

    def reach(self, cells: Iterable[Key]) -> set[Key]:
        """These cells, and every formula that may depend on one of them."""
        reached = set(cells)
        if not reached:
            return reached
        reached.update(self._anywhere)
        filed: dict[Key, list[Area]] = defaultdict(list)
        for sheet, area in self._readers:
            if area.bottom - area.top < _FEW_ROWS and area.size > 1:
                for row in range(area.top, area.bottom + 1):
                    filed[sheet, row, 0].append(area)
            elif area.size > 1:
                for column in range(area.left, area.right + 1):
                    filed[sheet, 0, column].append(area)
        waiting, fired = list(reached), set()
        while waiting:
            sheet, row, column = key = waiting.pop()
            hit = [Area(row, column, row, column)]
            for line in (sheet, row, 0), (sheet, 0, column):
                if areas := filed.get(line):
                    hit += [area for area in areas if area.holds(row, column)]
                    filed[line] = [area for area in areas if not area.holds(row, column)]
            places = {(sheet, area) for area in hit} - fired
            fired |= places
            found = {reader for place in places for reader in self._readers.get(place, ())}
            if key in self._filled:
                found.update((sheet, *spot) for spot in self._filled[key].spots())
            waiting += found - reached
            reached |= found
        return reached
