"""Formulas that read an empty cell, or take a deduction the wrong way round."""

import re
from collections.abc import Iterator

from sverka.checks.workbooks.arithmetic import terms
from sverka.checks.workbooks.flags import DOUBTFUL, WRONG, Flag, flag, would_give
from sverka.checks.workbooks.labels import DEDUCTION, NET
from sverka.checks.workbooks.sheets import MOST_COPIES, Sheet, Workbook, name_of
from sverka.documents.workbook.addresses import Area
from sverka.documents.workbook.formulas import Reference, parse, rewrite, with_area
from sverka.documents.workbook.patterns import Pattern
from sverka.language.cues import says
from sverka.records.document import Cell

EMPTY, SIGN = "empty-reference", "wrong-sign"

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


def wrong_signs(book: Workbook) -> Iterator[Flag]:
    """A net amount that its deductions raise: negative ones subtracted, positive ones added."""
    for sheet in book:
        for pattern, cells in sheet.copies.items():
            if re.fullmatch(r"=@(?:[+-]@)+", pattern.outline):
                for index in range(1, len(pattern.parsed.references)):
                    yield from _wrong_sign(sheet, cells[:MOST_COPIES], index)


def _wrong_sign(sheet: Sheet, cells: list[Cell], index: int) -> Iterator[Flag]:
    first = cells[0]
    references = parse(first.formula).references
    gross, taken = references[0].area[:2], references[index].area[:2]
    in_row = gross[0] == taken[0] == first.row
    if not in_row and not gross[1] == taken[1] == first.column:
        return
    words = sheet.header if in_row else sheet.label
    own, deduction = words(first.row, first.column), words(*taken)
    if not NET.search(own) or not DEDUCTION.search(deduction) or DEDUCTION.search(words(*gross)):
        return
    # Profit before a cost adds that cost back.
    if says("including", own) or re.search(
        r"ebitd?a|adjust|add.?back|\bvor\b|\bдо\b|前", own, re.I
    ):
        return
    effects = []
    for cell in cells:
        spot = parse(cell.formula).references[index].area[:2]
        amount, sign = sheet.at(*spot), (terms(cell.formula)).get(spot, 0)
        if amount and isinstance(amount.value, float) and amount.value * sign:
            effects.append((cell, amount, amount.value * sign))
    if not all(effect > 0 for _, _, effect in effects):
        return
    for cell, amount, _ in effects:
        start = parse(cell.formula).references[index].start
        before = cell.formula[:start].rstrip()
        subtracts = before.endswith("-")
        formula = before[:-1] + ("+" if subtracts else "-") + cell.formula[start:]
        # To add a cost is usual in a longer formula: it is refunded, or charged on.
        if not subtracts and len(references) > 2:
            return
        how = "subtracts a negative amount" if subtracts else "adds a positive amount"
        reason = f"It {how}, so “{deduction[:50]}” in {name_of(amount)} ({amount.text}) raises "
        reason += f"“{own[:50]}”. As a deduction it is {would_give(sheet, cell, formula)}."
        # One negative cost may be a reversal. A whole line of them is a sign convention.
        settled = len(effects) > 1 and subtracts
        yield flag(SIGN, sheet, cell, reason, WRONG, cites=amount, formula=formula * settled)
