"""Read a workbook: each sheet as a table, and each row as a passage."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from sverka.documents import limits
from sverka.documents.package import core_properties, damaged, open_package
from sverka.documents.tables import add_properties
from sverka.documents.workbook.addresses import Spot, address
from sverka.documents.workbook.dates import from_serial
from sverka.documents.workbook.drawings import add_drawings
from sverka.documents.workbook.formats import Writer, is_date, writer
from sverka.documents.workbook.parts import Book
from sverka.documents.workbook.recalculate import recalculate
from sverka.documents.workbook.sheet import Grid, read_grid, sheet_xml
from sverka.records.document import Cell, Document, Gap, Passage, column_letters

NOT_COMPUTED = "(not computed)"
MOST_BLANKS = 12
"""Empty cells within a row are shown, so that columns can be counted, but only so many in a run."""


def read(document: Document, data: bytes) -> None:
    """Fill in the document from the bytes of a workbook."""
    with collector_paused():
        if is_package(data):
            _read_package(document, data)
        else:
            _read_values(document, data)


def is_package(data: bytes) -> bool:
    """True for xlsx and its kin, whatever the file is named. The others are read for values."""
    if not data.startswith(b"PK") and "EncryptedPackage".encode("utf-16-le") not in data:
        return False
    parts = open_package(data).NameToInfo
    return "content.xml" not in parts and "xl/workbook.bin" not in parts


def read_grids(book: Book, *, values: bool = True) -> dict[str, Grid]:
    """The sheets that hold cells, by name, with the results that the file stores."""
    grids, cells = {}, 0
    for sheet in (sheet for sheet in book.sheets if sheet.has_cells):
        try:
            xml = sheet_xml(book, sheet)
            cells += xml.count("</c>")
            limits.require(cells, limits.MAX_CELLS, "cells")
            grids[sheet.name] = read_grid(book, sheet, xml, values=values)
        except (ValueError, LookupError) as error:
            raise damaged(f"its sheet {sheet.name} cannot be read") from error
    return grids


def _read_package(document: Document, data: bytes) -> None:
    book = Book(data)
    grids = read_grids(book)
    recalculate(book, grids)
    for sheet in book.sheets:
        if grid := grids.get(sheet.name):
            _add_sheet(document, grid, book.comments(sheet), book.from_1904)
            if unknown := [cell for cell in grid.formulas if cell.value is None]:
                reason = f"No result is stored or could be worked out for {len(unknown):,} of the"
                reason += " sheet's formulas. Open the file in Excel and save it."
                document.gaps.append(Gap(document.locate(grid.table, unknown[0]), reason))
        add_drawings(document, book, sheet)
    document.names = book.names()
    document.passages += [
        Passage("names", f"{name}: {target}", "metadata") for name, target in document.names.items()
    ]
    add_properties(document, core_properties(book.archive))


def _read_values(document: Document, data: bytes) -> None:
    from sverka.documents.workbook.legacy import read_values

    grids, properties = read_values(data)
    for grid in grids:
        _add_sheet(document, grid, {}, False)
    add_properties(document, properties)
    reason = "Formulas, number formats and comments were not read. Save it as .xlsx for those."
    document.gaps.append(Gap("formulas", reason, minor=True))


@contextmanager
def collector_paused() -> Iterator[None]:
    """Cells form no cycles, and looking for some among a million doubles the time of reading."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()


def _add_sheet(document: Document, grid: Grid, comments: dict[Spot, str], from_1904: bool) -> None:
    """Give each cell its shown text, and add the sheet's table and passages."""
    table, passages, name = grid.table, document.passages, grid.table.name
    styles: dict[str, tuple[Writer, bool]] = {}
    commented = {row for row, _ in comments}
    for cells in table.rows:
        row, first, last = cells[0].row, cells[0].column, cells[-1].column
        index, start, texts = len(passages), 0, []
        sparse, previous = last - first >= len(cells), first - 1
        for cell in cells:
            if sparse:
                blanks, previous = min(cell.column - previous - 1, MOST_BLANKS), cell.column
                texts += [""] * blanks
                start += 3 * blanks
            value = cell.value
            if type(value) is float:
                code = cell.number_format
                if code not in styles:
                    styles[code] = writer(code, from_1904), is_date(code)
                write, dated = styles[code]
                text = write(value)
                if dated:
                    cell.value = from_serial(value, from_1904)
            else:
                text = value if type(value) is str else _other_text(cell)
            cell.text, cell.passage, cell.start = text, index, start
            start += len(text) + 3
            texts.append(text)
        locator = f"{name}!{column_letters(first)}{row}"
        if last != first:
            locator += f":{column_letters(last)}{row}"
        passage = Passage(locator, " | ".join(texts), "row", name)
        passage.hidden = table.hidden or row in grid.hidden_rows
        if row in commented:
            for cell in cells:
                cell.comment = comments.pop((row, cell.column), "")
            passage.remarks = tuple(cell.comment for cell in cells if cell.comment)
        passages.append(passage)
    # The comments that are left stand on empty cells.
    passages += [Passage(f"{name}!{address(*at)}", t, "note", name) for at, t in comments.items()]
    passages += [Passage(f"{name}!margin", text, "margin", name) for text in grid.margins]
    document.tables.append(table)


def _other_text(cell: Cell) -> str:
    if cell.value is None:
        return NOT_COMPUTED
    return str(cell.value).upper()
