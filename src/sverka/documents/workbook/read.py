"""Read a workbook: each sheet as a table, and each row as a passage."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

from sverka.documents.package import core_properties, damaged
from sverka.documents.tables import add_properties
from sverka.documents.workbook.addresses import Spot, address
from sverka.documents.workbook.dates import from_serial
from sverka.documents.workbook.formats import Writer, is_date, writer
from sverka.documents.workbook.parts import Book
from sverka.documents.workbook.sheet import Grid, read_grid, sheet_xml
from sverka.records.document import Cell, Document, Passage, column_letters

NOT_COMPUTED = "(not computed)"


def read(document: Document, data: bytes) -> None:
    """Fill in the document from the bytes of a workbook."""
    with _collector_paused():
        book = Book(data)
        grids = read_grids(book)
        for sheet in book.sheets:
            if grid := grids.get(sheet.name):
                add_sheet(document, grid, book.comments(sheet), book.from_1904)
        document.names = book.names()
        add_properties(document, core_properties(book.archive))


def read_grids(book: Book) -> dict[str, Grid]:
    """The sheets that hold cells, by name."""
    try:
        return {s.name: read_grid(book, s, sheet_xml(book, s)) for s in book.sheets if s.has_cells}
    except (ValueError, LookupError) as error:
        raise damaged(f"a sheet cannot be read: {error}") from error


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Cells form no cycles, and looking for some among a million doubles the time of reading."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()


def add_sheet(document: Document, grid: Grid, comments: dict[Spot, str], from_1904: bool) -> None:
    """Give each cell its shown text, and add the sheet's table and passages."""
    table, passages, name = grid.table, document.passages, grid.table.name
    styles: dict[str, tuple[Writer, bool]] = {}
    commented = {row for row, _ in comments}
    for cells in table.rows:
        index, start, texts = len(passages), 0, []
        for cell in cells:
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
        row, first, last = cells[0].row, cells[0].column, cells[-1].column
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
