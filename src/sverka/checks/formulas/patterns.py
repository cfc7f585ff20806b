"""Cells that break the pattern of their row or column: another formula, or a typed number."""

from collections.abc import Iterator

from sverka.checks.formulas.arithmetic import evaluate, would_give
from sverka.checks.formulas.lines import Line, Rule
from sverka.checks.formulas.sheets import (
    MOST_COPIES,
    Flag,
    Sheet,
    is_label,
    is_percent,
    is_typed,
    name_of,
)
from sverka.checks.formulas.sums import reach
from sverka.documents.workbook.addresses import Area
from sverka.documents.workbook.equality import same
from sverka.documents.workbook.formats import writer
from sverka.documents.workbook.formulas import parse
from sverka.records.document import Cell

BROKEN, TYPED, SLID = "broken-pattern", "typed-number", "unanchored"
_SEARCHES = {"VLOOKUP", "XLOOKUP", "MATCH", "SUMIF", "SUMIFS", "COUNTIF", "COUNTIFS", "AVERAGEIF"}


def broken_patterns(line: Line) -> Iterator[Flag]:
    """Each short run of cells that stands beside a longer run of copies, and does the same job."""
    for own, cells, around in line.runs():
        usual = max(filter(None, around), key=lambda rule: len(rule.cells), default=None)
        if not usual or len(usual.cells) <= len(own.cells if own else cells):
            continue
        is_inside, model = around == [usual, usual], usual.cells[0]
        for cell in cells:
            expected = line.expected(usual, cell)
            if is_percent(cell) != is_percent(model) or not _fits(line.sheet, cell, expected):
                continue
            if own and _departs(line, cell, own, usual, is_inside):
                check, what = BROKEN, f"It holds {cell.formula[:120]}"
            elif not own and _overwrites(line, cell, usual, is_inside, len(cells)):
                check, what = TYPED, "It is a typed number"
            else:
                continue
            reason = f"{what}, but {len(usual.cells)} cells of its {line.name}, such as "
            reason += f"{name_of(model)}, share one formula. "
            reason += f"Here that is {would_give(line.sheet, cell, expected)}."
            yield Flag(check, line.sheet, cell, reason, model)


def _departs(line: Line, cell: Cell, own: Rule, usual: Rule, is_inside: bool) -> bool:
    """Whether a formula is a near miss of the usual one, and no total, start or other measure."""
    sheet, model, expected = line.sheet, usual.cells[0], line.expected(usual, cell)
    is_chain = line.reads_itself(model)
    if not usual.is_dense or line.reads_itself(cell) != is_chain or (is_chain and not is_inside):
        return False
    # A total that adds up all that the usual one does is no slip, however it is written.
    if (lines := reach(line, usual)) and lines.items() <= reach(line, own).items():
        return False
    read, due = _reads(cell.formula), _reads(expected)
    # Several cells that treat the same inputs in another way are another kind of item.
    if read == due and (len(own.cells) > 1 or same(evaluate(sheet, expected), cell.value)):
        return False
    outlines = {pattern.outline for c in (cell, model) if (pattern := sheet.pattern(c))}
    if len(outlines) > 1 and 2 * len(read & due) < max(len(read), len(due)):
        return False
    # Each cell of a summary fetches its own source, and some of those happen to lie in a row.
    if len(due) == 1 and not parse(expected).functions and not is_inside:
        return False
    follows_crossing = any(sheet.pattern(c) is sheet.pattern(cell) for c in line.beside(cell))
    if follows_crossing:
        return is_inside and len(outlines) == 1
    return is_inside or len(usual.cells) > 2


def _overwrites(line: Line, cell: Cell, usual: Rule, is_inside: bool, run: int) -> bool:
    """Whether a typed number stands where the formula belongs, and is no input."""
    sheet, expected = line.sheet, line.expected(usual, cell)
    is_lone = is_inside and run == 1 and usual.is_dense
    # A chain starts from a typed number, and subtotals stand among typed ones.
    if line.reads_itself(usual.cells[0]) and not is_lone:
        return False
    result = evaluate(sheet, expected)
    # A typed number that the formula would give too is right for today's inputs.
    shown = "" if result is None else writer(cell.number_format)(result)
    if (not cell.value and not result) or shown == cell.text:
        return False
    # Among other typed numbers, it belongs to a line of inputs that crosses this one.
    read = _reads(expected)
    is_input = any(
        is_typed(other) and not any(a.holds(other.row, other.column) for _, a in read)
        for other in line.beside(cell)
    )
    if is_input and not (is_lone and len(usual.cells) > 3):
        return False
    is_near = bool(result and isinstance(cell.value, float) and 0.5 < cell.value / result < 2)
    return usual.is_dense and (is_inside or (is_near and run == 1 and len(usual.cells) > 2))


def unanchored(sheet: Sheet) -> Iterator[Flag]:
    """Copies of a formula whose rate or list lacks its dollar signs, and so slides off its data."""
    for pattern, copies in sheet.copies.items():
        first, *later = copies[:MOST_COPIES]
        is_product = not pattern.parsed.functions and "*" in pattern.outline
        is_search = bool(_SEARCHES.intersection(pattern.parsed.functions))
        if not later or not (is_product or is_search):
            continue
        areas = zip(*(pattern.areas(c.row, c.column) for c in (first, *later)), strict=True)
        for (name, start), *moved in areas:
            target = sheet.other(name)
            if not target or (name, start) in moved or not target.within(start):
                continue
            if start.size == 1:
                slid = is_product and not any(target.within(area) for _, area in moved)
            else:
                # The first copy ends where the list does, and the others reach past it.
                end = Area(start.bottom + 1, start.left, moved[-1][1].bottom, start.right)
                slid = is_search and start.top < min(moved[0][1].top, start.bottom)
                slid = slid and not target.within(end)
            for cell, (_, area) in zip(later, moved, strict=True) if slid else ():
                reason = f"It reads {area}, where {name_of(first)} reads {start}. "
                yield Flag(SLID, sheet, cell, f"{reason}The reference may need a $.", first)


def _fits(sheet: Sheet, cell: Cell, formula: str) -> bool:
    """Whether a formula could stand in a cell: it reads something, and neither itself nor words."""
    parsed, reads_something = parse(formula), False
    for reference in parsed.references:
        target, area = sheet.other(reference.sheet), reference.area
        if target is sheet and area.holds(cell.row, cell.column):
            return False
        operands = target.within(area) if target else []
        if not parsed.functions and "&" not in formula and any(map(is_label, operands)):
            return False
        reads_something = reads_something or bool(operands)
    return reads_something and "#REF!" not in formula


def _reads(formula: str) -> set[tuple[str, Area]]:
    return {(reference.sheet, reference.area) for reference in parse(formula).references}
