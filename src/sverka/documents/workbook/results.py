"""Store the results of formulas in the file, so that a viewer that cannot calculate shows them."""

from collections.abc import Container
from html import escape, unescape
from re import Match

from sverka.documents.workbook.addresses import Spot
from sverka.documents.workbook.dependents import Dependents, Key, Sheets
from sverka.documents.workbook.formulas import as_stored
from sverka.documents.workbook.parts import Book
from sverka.documents.workbook.patch import Content, patch_sheet
from sverka.documents.workbook.read import read_grids
from sverka.documents.workbook.recalculate import CIRCULAR, recalculate
from sverka.documents.workbook.sheet import FORMULA, sheet_xml


def store_results(data: bytes, edited: set[Key]) -> bytes:
    """The workbook with every missing or outdated result stored. The same bytes if none is."""
    book = Book(data)
    grids = read_grids(book)
    sheets = Sheets((grid.table for grid in grids.values()), book.names())
    outdated = Dependents(sheets).reach(edited) if edited else {}
    before = {}
    for name, grid in grids.items():
        for cell in (cell for row in grid.table.rows for cell in row):
            key = name, cell.row, cell.column
            before[key] = cell.value
            if key in outdated and (cell.formula or key not in edited):
                cell.value, cell.state = None, ""
    recalculate(book, grids)

    changed = lost = False
    for sheet in (sheet for sheet in book.sheets if sheet.has_cells):
        results: dict[Spot, Content] = {}
        for cell in (cell for row in grids[sheet.name].table.rows for cell in row):
            value = None if cell.state == "error" and cell.value == CIRCULAR else cell.value
            old = before.get((sheet.name, cell.row, cell.column))
            if value != old or type(value) is not type(old):
                results[cell.row, cell.column] = Content(value, None, cell.state == "error")
                lost |= value is None
        if results:
            xml = _prefixed(patch_sheet(sheet_xml(book, sheet), results), sheets.defined)
            book.put(sheet.part, xml.encode())
            changed = True
    # With no calculation settings at all, Excel calculates on opening anyway.
    if lost and (settings := book.root.find("{*}calcPr")) is not None:
        settings.set("fullCalcOnLoad", "1")
        book.touch(settings)
    return book.save() if changed else data


def _prefixed(xml: str, defined: Container[str]) -> str:
    """Libraries save XLOOKUP and its kin bare, and Excel would put #NAME? over our results."""

    def mend(match: Match[str]) -> str:
        text = unescape(match[2] or "")
        stored = as_stored(text, defined) if "(" in text else text
        return match[0] if stored == text else f"<f{match[1]}>{escape(stored, quote=False)}</f>"

    return FORMULA.sub(mend, xml)
