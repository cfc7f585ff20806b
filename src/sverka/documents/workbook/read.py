"""Read a workbook: each sheet as a table, and each row as a passage."""

from bisect import bisect_left, bisect_right
from operator import attrgetter

from sverka.documents import limits
from sverka.documents.package import core_properties, damaged, open_package
from sverka.documents.symbols import name_unknown_glyphs
from sverka.documents.tables import SEPARATOR, add_properties, collector_paused, is_label, mark_long
from sverka.documents.workbook.addresses import Spot, address
from sverka.documents.workbook.dates import from_serial
from sverka.documents.workbook.drawings import add_drawings
from sverka.documents.workbook.formats import Writer, duration_unit, is_date, writer
from sverka.documents.workbook.long_sheets import head_of
from sverka.documents.workbook.looks import Looks, Runs, live_and_struck
from sverka.documents.workbook.parts import Book
from sverka.documents.workbook.recalculate import recalculate
from sverka.documents.workbook.sheet import Grid, read_grid, sheet_xml
from sverka.records.document import Cell, Document, Gap, Passage, Table, column_letters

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


def read_grids(book: Book, *, values: bool = True, heads: bool = False) -> dict[str, Grid]:
    """The sheets that hold cells, by name, with the results that the file stores.

    With `heads`, a long sheet gives only its first rows.
    """
    grids, cells = {}, 0
    for sheet in (sheet for sheet in book.sheets if sheet.has_cells):
        try:
            if heads and (head := head_of(book, sheet)):
                grids[sheet.name] = head
                continue
            xml = sheet_xml(book, sheet)
            cells += xml.count("</c>")
            limits.require(cells, limits.MAX_CELLS, "cells")
            grids[sheet.name] = read_grid(book, sheet, xml, values=values)
        except (ValueError, LookupError) as error:
            raise damaged(f"its sheet {sheet.name} cannot be read") from error
    return grids


def _read_package(document: Document, data: bytes) -> None:
    book = Book(data)
    # The work under check is read whole, since each of its cells is a claim.
    grids = read_grids(book, heads=not document.rollout)
    # A formula over a sheet that is not all here would come out wrong, so stored results stand.
    if not any(grid.table.more_rows for grid in grids.values()):
        recalculate(book, grids)
    looks = Looks(book)
    for sheet in book.sheets:
        if grid := grids.get(sheet.name):
            has_looks, more_rows = grid.has_runs or looks.are_used, grid.table.more_rows
            xml = sheet_xml(book, sheet) if has_looks and not more_rows else ""
            _add_sheet(document, grid, book.comments(sheet), book.from_1904, looks.of_sheet(xml))
            for area in looks.struck_by_condition(xml):
                reason = "A conditional format may strike these cells out. Look at them in Excel."
                document.gaps.append(Gap(f"{sheet.name}!{area}", reason))
            if more_rows:
                mark_long(document, grid.table, more_rows)
            if more_rows and has_looks:
                reason = "In a sheet this long, struck-out cells are read as live. Delete them."
                document.gaps.append(Gap(sheet.name, reason))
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
    name_unknown_glyphs(document)


def _read_values(document: Document, data: bytes) -> None:
    """LibreOffice shows all of an xls, xlsb or ods file. Without it, only values can be had."""
    from sverka.documents import converted
    from sverka.documents.workbook.legacy import read_values

    # This refuses a damaged, encrypted or oversized file at once, and with its cause.
    grids, properties = read_values(data)
    if converted.libreoffice():
        converted.read(document, data)
        return
    for grid in grids:
        _add_sheet(document, grid, {}, False, {})
    add_properties(document, properties)
    name_unknown_glyphs(document)
    reason = (
        "Only values were read: no formulas, number formats, struck-out text, charts or comments. "
        "Install LibreOffice, or save the file as .xlsx."
    )
    document.gaps.append(Gap("formulas", reason, minor=True))


def _add_sheet(
    document: Document,
    grid: Grid,
    comments: dict[Spot, str],
    from_1904: bool,
    looks: dict[Spot, Runs],
) -> None:
    """Add the sheet's table, and a passage for each row."""
    table, passages, name = grid.table, document.passages, grid.table.name
    _write_texts(table, from_1904)
    places = {row[0].row: _locator(name, row) for row in table.rows} if looks else {}
    struck = _apply_looks(table, looks) if looks else {}
    rows = {cells[0].row: cells for cells in table.rows}
    _repeat_labels(table, rows)
    commented = {row for row, _ in comments}
    for row in sorted({*rows, *struck}) if struck else rows:
        cells = rows.get(row, [])
        locator = _locator(name, cells) if cells else places[row]
        passage = Passage(locator, _row_text(cells, len(passages)), "row", name)
        passage.hidden = table.hidden or row in grid.hidden_rows
        if row in struck:
            passage.deleted, passage.revised = SEPARATOR.join(struck[row]), True
        if row in commented:
            for cell in cells:
                cell.comment = comments.pop((row, cell.column), "")
            passage.remarks = tuple(cell.comment for cell in cells if cell.comment)
        passages.append(passage)
    # The comments that are left stand on empty cells.
    passages += [Passage(f"{name}!{address(*at)}", t, "note", name) for at, t in comments.items()]
    passages += [Passage(f"{name}!margin", text, "margin", name) for text in grid.margins]
    document.tables.append(table)


def _write_texts(table: Table, from_1904: bool) -> None:
    """Give each cell its shown text. A count of days becomes a date, or the hours shown."""
    styles: dict[str, tuple[Writer, bool, tuple[str, int] | None]] = {}
    for cells in table.rows:
        for cell in cells:
            value, code = cell.value, cell.number_format
            if type(value) is not float:
                cell.text = value if type(value) is str else _other_text(cell)
                continue
            if code not in styles:
                styles[code] = writer(code, from_1904), is_date(code), duration_unit(code)
            write, dated, elapsed = styles[code]
            cell.text = write(value)
            if dated:
                cell.value = from_serial(value, from_1904)
            elif elapsed:
                cell.value = round(value * elapsed[1], 9)


def _apply_looks(table: Table, looks: dict[Spot, Runs]) -> dict[int, list[str]]:
    """Take struck text out of the cells, and return it by row."""
    struck: dict[int, list[str]] = {}
    for cells in table.rows:
        for cell in [cell for cell in cells if (cell.row, cell.column) in looks]:
            cell.text, deleted = live_and_struck(cell.text, looks[cell.row, cell.column])
            if isinstance(cell.value, str):
                cell.value = cell.text
            if deleted:
                struck.setdefault(cell.row, []).append(deleted)
                if not cell.text.strip():
                    cells.remove(cell)
    table.rows[:] = filter(None, table.rows)
    return struck


def _repeat_labels(table: Table, rows: dict[int, list[Cell]]) -> None:
    """Show a label that is merged downwards in each row that it covers."""
    numbers, column_of = list(rows), attrgetter("column")
    for top, left, bottom, _ in table.merged:
        above = rows.get(top, []) if bottom > top else []
        label = next((cell for cell in above if cell.column == left), None)
        if label is None or not is_label(label.text, label is above[0]):
            continue
        for row in numbers[bisect_right(numbers, top) : bisect_right(numbers, bottom)]:
            cells, copy = rows[row], Cell(row, left, label.value, label.text)
            at = bisect_left(cells, left, key=column_of)
            # A value that the merge hides is not seen.
            cells[at : at + (at < len(cells) and cells[at].column == left)] = [copy]


def _locator(sheet: str, cells: list[Cell]) -> str:
    row, first, last = cells[0].row, cells[0].column, cells[-1].column
    locator = f"{sheet}!{column_letters(first)}{row}"
    return locator if last == first else f"{locator}:{column_letters(last)}{row}"


def _row_text(cells: list[Cell], passage: int) -> str:
    """The cells joined. Each is told where it stands in the passage."""
    start, texts = 0, []
    previous = cells[0].column - 1 if cells else 0
    for cell in cells:
        if blanks := cell.column - previous - 1:
            texts += [""] * min(blanks, MOST_BLANKS)
            start += 3 * min(blanks, MOST_BLANKS)
        cell.passage, cell.start, previous = passage, start, cell.column
        start += len(cell.text) + 3
        texts.append(cell.text)
    return SEPARATOR.join(texts)


def _other_text(cell: Cell) -> str:
    if cell.value is None:
        return NOT_COMPUTED
    return str(cell.value).upper()
