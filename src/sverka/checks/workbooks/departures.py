"""A formula that departs from the rule of its row or column."""

import re
from collections.abc import Iterator
from itertools import groupby

from sverka.checks.workbooks.arithmetic import evaluate
from sverka.checks.workbooks.flags import DOUBTFUL, WRONG, Flag, flag, would_give
from sverka.checks.workbooks.labels import is_total
from sverka.checks.workbooks.lines import Line, Rule, lines
from sverka.checks.workbooks.sheets import Sheet, Workbook, is_label, name_of
from sverka.checks.workbooks.totals import are_rivals, reach
from sverka.documents.workbook.formulas import parse
from sverka.documents.workbook.recalculate import same
from sverka.records.document import Cell

BROKEN = "broken-pattern"

_TEXT = re.compile(r'"[^"]*"')
_OPERAND = re.compile(r"(?:(?:'[^']+'|[\w.]+)!)?@|\d[\d.]*%?")


def broken_patterns(book: Workbook) -> Iterator[Flag]:
    for line in book.once(lines):
        placed = [(rule, cell) for rule, cell in zip(line.rules, line.cells, strict=True) if rule]
        runs = [(rule, [c for _, c in run]) for rule, run in groupby(placed, lambda p: p[0])]
        for index, (own, cells) in enumerate(runs):
            around = [runs[n][0] for n in (index - 1, index + 1) if 0 <= n < len(runs)]
            usual = max(around, key=lambda rule: len(rule.cells), default=own)
            if len(usual.cells) > len(own.cells) and not are_rivals(
                reach(line, own), reach(line, usual)
            ):
                inside = around == [usual, usual]
                for cell in cells:
                    if found := _departure(line, cell, usual, inside, len(cells) == 1):
                        yield found


def _departure(line: Line, cell: Cell, usual: Rule, inside: bool, alone: bool) -> Flag | None:
    sheet, expected, model = line.sheet, line.expected(usual, cell), usual.cells[0]
    own, other = sheet.pattern(cell), sheet.pattern(model)
    assert own and other
    chained = line.reads_itself(model)
    if line.reads_itself(cell) != chained or (chained and cell is line.cells[0]):
        return None
    if not fits(sheet, cell, expected) or _names_its_source(sheet, cell):
        return None
    is_held = any(sheet.pattern(neighbour) is own for neighbour in line.beside(cell))
    is_twin = own.outline == other.outline
    if is_held and not (inside and is_twin):
        return None
    if not is_twin and _TEXT.sub("", own.outline) == _TEXT.sub("", other.outline):
        return None
    if not inside and (len(usual.cells) < 3 or is_total(line.words(cell))):
        return None
    read, wanted = ({r[:1] + r.area for r in parse(f).references} for f in (cell.formula, expected))
    if not is_twin and 2 * len(read & wanted) < max(len(read), len(wanted)):
        return None
    result = evaluate(sheet, expected)
    if (read == wanted and is_twin and result is None) or (cell.value and same(result, cell.value)):
        return None
    count = len(usual.cells)
    reason = f"{count} other formulas of its {line.name}, such as {name_of(model)}, follow one "
    reason += f"rule, by which it would be {would_give(sheet, cell, expected)}."
    settled = inside and alone and not is_held and not cell.comment and count > 2
    settled = settled and _is_slip(line, cell, usual, expected)
    stakes = WRONG if inside else DOUBTFUL
    return flag(BROKEN, sheet, cell, reason, stakes, cites=model, formula=expected * settled)


def fits(sheet: Sheet, cell: Cell, formula: str) -> bool:
    """Whether a formula could stand in a cell: it reads something, and neither itself nor words."""
    parsed, found = parse(formula), False
    for reference in parsed.references:
        target, area = sheet.other(reference.sheet), reference.area
        if target is sheet and area.holds(cell.row, cell.column):
            return False
        operand = target.at(area.top, area.left) if target and area.size == 1 else None
        if is_label(operand) and not parsed.functions and "&" not in formula:
            return False
        found = found or bool(operand) or (area.size > 1 and bool(target and target.within(area)))
    return found and "#REF!" not in formula


def _names_its_source(sheet: Sheet, cell: Cell) -> bool:
    """Whether it only fetches a cell that has its own label and header, wherever that stands."""
    references = parse(cell.formula).references
    if len(references) != 1 or not (target := sheet.other(references[0].sheet)):
        return False
    spot, there = (cell.row, cell.column), references[0].area[:2]
    if target is sheet and (spot[0] == there[0] or spot[1] == there[1]):
        return False
    return bool(sheet.label(*spot)) and sheet.title(*spot) == target.title(*there)


def _is_slip(line: Line, cell: Cell, usual: Rule, expected: str) -> bool:
    """Whether it reads a neighbour's cell, or has a number in place of a reference.

    Another rate, an added term or another input may all be meant.
    """
    own, other = line.sheet.pattern(cell), line.sheet.pattern(usual.cells[0])
    assert own and other
    read, wanted = parse(cell.formula).references, parse(expected).references
    if own.outline != other.outline:
        alike = _OPERAND.sub("@", own.outline) == _OPERAND.sub("@", other.outline)
        return alike and {r.area for r in read} < {r.area for r in wanted}
    moves = iter(moves for moves, _ in usual.steps)
    for found, right in zip(read, wanted, strict=True):
        travels = [next(moves) for _ in right.corners]
        if found.area != right.area:
            target = line.sheet.other(found.sheet)
            in_line = line.across(*found.area[:2]) == line.across(*right.area[:2])
            if not (all(travels) and in_line) and (not target or target.within(found.area)):
                return False
    return True
