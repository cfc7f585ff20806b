"""Store the results of formulas in the file, so that a viewer that cannot calculate shows them."""

from collections.abc import Container
from html import escape, unescape
from re import Match

from sverka.documents.tables import collector_paused
from sverka.documents.workbook.addresses import Spot
from sverka.documents.workbook.dependents import Dependents, Key, Sheets
from sverka.documents.workbook.formulas import as_stored
from sverka.documents.workbook.parts import Book
from sverka.documents.workbook.patch import Content, patch_sheet
from sverka.documents.workbook.read import read_grids
from sverka.documents.workbook.recalculate import CIRCULAR, array_cells, recalculate
from sverka.documents.workbook.sheet import FORMULA, Grid, sheet_xml
from sverka.records.document import Cell


@collector_paused()
def store_results(data: bytes, edited: set[Key]) -> bytes:
    """The workbook with every missing or outdated result stored. The same bytes if none is."""
    book = Book(data)
    tabs = [sheet for sheet in book.sheets if sheet.has_cells]
    if not any(FORMULA.search(sheet_xml(book, sheet)) for sheet in tabs):
        return data
    results, defined = _new_results(book, edited)
    for sheet in (sheet for sheet in tabs if results[sheet.name]):
        xml = patch_sheet(sheet_xml(book, sheet), results[sheet.name])
        book.put(sheet.part, _prefixed(xml, defined).encode())
    lost = any(new.value is None for own in results.values() for new in own.values())
    # With no calculation settings at all, Excel calculates on opening anyway.
    if lost and (settings := book.root.find("{*}calcPr")) is not None:
        settings.set("fullCalcOnLoad", "1")
        book.touch(settings)
    return book.save() if any(results.values()) else data


def _new_results(book: Book, edited: set[Key]) -> tuple[dict[str, dict[Spot, Content]], set[str]]:
    """The results that differ from the stored ones, and the workbook's defined names."""
    grids = read_grids(book, values=False)
    sheets = Sheets((grid.table for grid in grids.values()), book.names())
    outdated = Dependents(sheets).reach(edited) if edited else {}
    before = {}
    for name, grid in grids.items():
        for cell in _computed(grid):
            key = name, cell.row, cell.column
            before[key] = cell.value
            if key in outdated:
                cell.value, cell.state = None, ""
    recalculate(book, grids)
    results: dict[str, dict[Spot, Content]] = {name: {} for name in grids}
    for name, grid in grids.items():
        for cell in _computed(grid):
            value = None if cell.state == "error" and cell.value == CIRCULAR else cell.value
            old = before.get((name, cell.row, cell.column))
            if value != old or type(value) is not type(old):
                results[name][cell.row, cell.column] = Content(value, None, cell.state == "error")
    return results, set(sheets.defined)


def _computed(grid: Grid) -> list[Cell]:
    return grid.formulas + [cell for cell in array_cells(grid.table) if not cell.formula]


def _prefixed(xml: str, defined: Container[str]) -> str:
    """Libraries save XLOOKUP and its kin bare, and Excel would put #NAME? over our results."""

    def mend(match: Match[str]) -> str:
        text = unescape(match[2] or "")
        stored = as_stored(text, defined) if "(" in text else text
        return match[0] if stored == text else f"<f{match[1]}>{escape(stored, quote=False)}</f>"

    return FORMULA.sub(mend, xml)
