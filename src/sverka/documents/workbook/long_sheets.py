"""Sheets too long to hold, read a piece at a time."""

from collections.abc import Iterator
from functools import cache, lru_cache

from sverka.documents.limits import LONG_TABLE_CELLS, is_long
from sverka.documents.package import damaged, part_in_pieces
from sverka.documents.tables import exact_text
from sverka.documents.workbook.dates import from_serial
from sverka.documents.workbook.formats import duration_unit, is_date, writer
from sverka.documents.workbook.parts import Book, Sheet
from sverka.documents.workbook.sheet import Grid, is_usual, read_grid
from sverka.records.document import Cell
from sverka.records.errors import UnreadableError

PIECE_BYTES = 300_000
_SHORTEST_CELL = len('<c r="A1"><v>1</v></c>')
_CLOSING = "</sheetData></worksheet>"


def head_of(book: Book, sheet: Sheet) -> Grid | None:
    """The first rows of a long sheet. None for one that is to be read whole."""
    if book.archive.getinfo(sheet.part).file_size < LONG_TABLE_CELLS * _SHORTEST_CELL:
        return None
    with book.archive.open(sheet.part) as part:
        if b"<sheetData" not in part.read(PIECE_BYTES):
            return None
    pieces = _pieces(book, sheet)
    head = next(pieces).decode()
    if not is_usual(head):
        return None
    rows = cells = 0
    for piece in pieces:
        rows, cells = rows + piece.count(b"</row>"), cells + piece.count(b"</c>")
    if not is_long(rows, cells):
        return None
    grid = read_grid(book, sheet, head + _CLOSING)
    grid.table.more_rows = rows
    return grid if grid.table.rows else None


def later_rows(data: bytes, name: str) -> Iterator[list[list[str]]]:
    """The rows that follow the head of a long sheet, some thousands at a time."""
    book = Book(data)
    sheet = next(sheet for sheet in book.sheets if sheet.name == name)
    is_dated, elapsed, moment = cache(is_date), cache(duration_unit), lru_cache(1024)(from_serial)

    def text(cell: Cell) -> str:
        if type(cell.value) is float and (code := cell.number_format):
            if is_dated(code):
                cell.value = moment(cell.value, book.from_1904)
            elif unit := elapsed(code):
                cell.value = round(cell.value * unit[1], 9)
            elif code.startswith("000"):
                cell.text = writer(code)(cell.value)
        elif type(cell.value) is bool:
            return str(cell.value).upper()
        elif cell.value is None:
            raise UnreadableError("its formulas have no stored results. Save it again in Excel.")
        return exact_text(cell)

    def texts(cells: list[Cell]) -> list[str]:
        row = [""] * cells[-1].column
        for cell in cells:
            row[cell.column - 1] = cell.value if type(cell.value) is str else text(cell)
        return row

    pieces = _pieces(book, sheet)
    next(pieces)
    try:
        for piece in map(bytes.decode, pieces):
            if piece.endswith("</row>"):
                if not is_usual(piece):
                    raise ValueError("its rows are spelled in two ways")
                grid = read_grid(book, sheet, f"<sheetData>{piece}{_CLOSING}")
                yield list(map(texts, grid.table.rows))
            elif not piece.rstrip().endswith("</worksheet>"):
                raise ValueError("it is cut off")
    except (ValueError, LookupError) as error:
        raise damaged(f"its sheet {name} cannot be read") from error


def _pieces(book: Book, sheet: Sheet) -> Iterator[bytes]:
    return part_in_pieces(book.archive, sheet.part, b"</row>", PIECE_BYTES)
