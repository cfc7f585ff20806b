"""The values of xls, xlsb and ods workbooks. Their formulas and number formats are not read."""

import io
from datetime import timedelta
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from sverka.documents import limits
from sverka.documents.package import damaged
from sverka.documents.workbook.sheet import Grid
from sverka.records.document import Cell, Table
from sverka.records.errors import UnreadableError


def read_values(data: bytes) -> tuple[list[Grid], dict[str, str]]:
    """The sheets and the document's properties."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        grids = []
        for tab in book.sheets_metadata:
            if tab.typ == SheetTypeEnum.WorkSheet:
                # Merged cells are not read from ods.
                merges = not data.startswith(b"PK") or b"workbook.bin" in data
                sheet = book.get_sheet_by_name(tab.name, load_merged_cells=merges)
                grids.append(_grid(sheet, sheet.merged_cell_ranges if merges else []))
                grids[-1].table.hidden = tab.visible != SheetVisibleEnum.Visible
        names = "title", "subject", "description", "keywords", "category", "created", "modified"
        return grids, {name: str(getattr(book.workbook_properties, name) or "") for name in names}
    except PasswordError as error:
        raise UnreadableError("The file is encrypted. Save a copy without its password.") from error
    except BaseException as error:
        # A panic in Rust arrives as an exception that has no importable class.
        if isinstance(error, CalamineError) or type(error).__name__ == "PanicException":
            raise damaged("it is not a complete workbook") from error
        raise


def _grid(sheet: CalamineSheet, merged: list[Any]) -> Grid:
    limits.require(sheet.height * sheet.width, 4 * limits.MAX_CELLS, "cells in a sheet's used area")
    table = Table(sheet.name, [], is_sheet=True)
    top, left = sheet.start or (0, 0)
    rows: list[Any] = sheet.to_python(preserve_errors=True)
    for row, values in enumerate(rows, top + 1):
        cells = []
        for column, value in enumerate(values, left + 1):
            if isinstance(value, CellError):
                cells.append(Cell(row, column, value.value, "", state="error"))
            elif isinstance(value, timedelta):
                days = value / timedelta(days=1)
                cells.append(Cell(row, column, days, "", number_format="[h]:mm:ss"))
            elif value != "":
                cells.append(Cell(row, column, float(value) if type(value) is int else value, ""))
        if cells:
            table.rows.append(cells)
    table.merged = [(a + 1, b + 1, c + 1, d + 1) for (a, b), (c, d) in merged]
    return Grid(table)
