"""Formulas that read an empty cell."""

import re
from collections.abc import Iterator

from sverka.checks.workbooks.flags import DOUBTFUL, WRONG, Flag, flag, would_give
from sverka.checks.workbooks.sheets import MOST_COPIES, Sheet, Workbook, name_of
from sverka.documents.workbook.addresses import Area
from sverka.documents.workbook.formulas import Reference, parse, rewrite, with_area
from sverka.documents.workbook.patterns import Pattern
from sverka.records.document import Cell

EMPTY = "empty-reference"

_PLAIN = {"ROUND", "ROUNDUP", "ROUNDDOWN", "ABS", "SUM", "IFERROR"}


def empty_references(book: Workbook) -> Iterator[Flag]:
    """An empty factor makes a result zero. An empty term of a sum, or a blank form, is usual."""
    for sheet in book:
        for pattern, cells in sheet.copies.items():
            if _PLAIN.issuperset(pattern.parsed.functions) and "&" not in pattern.outline:
                for index in range(len(pattern.parsed.references)):
                    yield from _empty(sheet, pattern, cells[:MOST_COPIES], index)


def _empty(sheet: Sheet, pattern: Pattern, cells: list[Cell], index: int) -> Iterator[Flag]:
    reference = pattern.parsed.references[index]
    target = sheet.other(reference.sheet)
    is_link = len(pattern.parsed.references) == 1 and not re.search(r"[*/+(-]", pattern.outline)
    is_factor = bool(re.search(r"[*/]", pattern.outline))
    if target is None or reference.area.size > 1 or not (is_link or is_factor):
        return
    areas = [pattern.areas(cell.row, cell.column)[index][1] for cell in cells]
    filled = [target.at(*area[:2]) is not None for area in areas]
    # A rate that was copied without anchors is found by the first copy alone.
    slid = is_factor and filled[0] and not any(filled[1:])
    for cell, area, found in zip(cells, areas, filled, strict=True):
        references = parse(cell.formula).references
        if found or not _others_filled(sheet, references, index):
            continue
        where = f"{target.name}!{area}" if reference.sheet else str(area)
        if slid and len(references) > 1 and _is_outside(target, area, cell):
            formula = _reading(cell.formula, references[index], areas[0])
            reason = (
                f"It reads the empty cell {where}, where {name_of(cells[0])} reads {areas[0]}. "
            )
            reason += f"With that reference anchored it is {would_give(sheet, cell, formula)}."
            yield flag(EMPTY, sheet, cell, reason, WRONG, cites=cells[0], formula=formula)
        elif not any(filled) and (is_factor or _is_beyond(target, area)):
            reason = f"It reads {where}, which is empty."
            yield flag(EMPTY, sheet, cell, reason, DOUBTFUL)


def _others_filled(sheet: Sheet, references: tuple[Reference, ...], index: int) -> bool:
    """Whether everything else that the formula reads holds an amount."""
    if len(references) == 1:
        return bool(references[0].sheet)
    others = [r for r in references if r.area != references[index].area]
    return bool(others) and all(
        (target := sheet.other(r.sheet)) and any(cell.value for cell in target.within(r.area))
        for r in others
    )


def _is_outside(sheet: Sheet, area: Area, reader: Cell) -> bool:
    """Whether an empty cell is no place for an input, since no label or no header names it."""
    if area.top == reader.row or area.left == reader.column:
        return not sheet.label(area.top, area.left) or not sheet.header(area.top, area.left)
    return area.top not in sheet.rows or not sheet.header(area.top, area.left)


def _is_beyond(sheet: Sheet, area: Area) -> bool:
    """Whether a cell lies past the last row or column of a sheet, where no form has a field."""
    return area.top > max(sheet.rows, default=0) or area.left > max(sheet.columns, default=0)


def _reading(formula: str, old: Reference, area: Area) -> str:
    return rewrite(formula, lambda r: with_area(r, area if r == old else r.area))
