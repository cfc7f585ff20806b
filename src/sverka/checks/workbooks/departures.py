"""A formula that departs from the rule of its row or column."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sverka.checks.workbooks.arithmetic import evaluate, terms
from sverka.checks.workbooks.flags import DOUBTFUL, LATENT, WRONG, Flag, flag, would_give
from sverka.checks.workbooks.labels import is_total
from sverka.checks.workbooks.lines import Line, Rule, lines
from sverka.checks.workbooks.ranges import parts_of
from sverka.checks.workbooks.sheets import Sheet, Workbook, is_label, is_number, is_percent, name_of
from sverka.checks.workbooks.totals import are_rivals, reach
from sverka.documents.workbook.addresses import Area
from sverka.documents.workbook.equality import same
from sverka.documents.workbook.formulas import parse
from sverka.records.document import Cell

BROKEN = "broken-pattern"

_CONSTANT = re.compile(r'"[^"]*"|\d[\d.]*%?')
_OPERAND = re.compile(r"(?:(?:'[^']+'|[\w.]+)!)?@|\d[\d.]*%?")


def broken_patterns(book: Workbook) -> Iterator[Flag]:
    for line in book.once(lines):
        for own, cells, around in line.runs():
            usual = max(filter(None, around), key=lambda rule: len(rule.cells), default=None)
            if not own or not usual or not _is_outnumbered(line, own, usual):
                continue
            reaches = reach(line, own), reach(line, usual)
            if not are_rivals(line, own, usual) and not (reaches[0] and reaches[0] == reaches[1]):
                for cell in cells:
                    if found := _departure(line, cell, own, usual, around == [usual, usual]):
                        yield found


def _is_outnumbered(line: Line, own: Rule, usual: Rule) -> bool:
    """Two groups of one size are both in doubt, if one reference is a line or two off."""
    # Rules that take turns are of two kinds of cell.
    if not usual.is_dense and not own.is_dense:
        return False
    if len(own.cells) != len(usual.cells):
        return len(own.cells) < len(usual.cells)
    cell = own.cells[0]
    is_link = not parse(cell.formula).functions and len(parse(cell.formula).references) == 1
    return len(own.cells) > 1 and not is_link and _is_near_miss(line, cell, usual)


def _is_near_miss(line: Line, cell: Cell, usual: Rule) -> bool:
    """Whether it is the rule's formula but for addresses that are a step or two along the line."""
    if _outline(line.sheet, cell) != _outline(line.sheet, usual.cells[0]):
        return False
    read, due = (parse(f).references for f in (cell.formula, line.expected(usual, cell)))
    pairs = [(a.area, b.area) for a, b in zip(read, due, strict=False) if a.area != b.area]
    steps = [abs(m - n) for found, right in pairs for m, n in zip(found, right, strict=True)]
    is_range = all(found.size > 1 for found, _ in pairs)
    in_line = all(line.across(*a[:2]) == line.across(*b[:2]) for a, b in pairs)
    return bool(pairs) and max(steps) <= 2 and (is_range or in_line)


def _departure(line: Line, cell: Cell, own: Rule, usual: Rule, inside: bool) -> Flag | None:
    sheet, expected, model = line.sheet, line.expected(usual, cell), usual.cells[0]
    if not _is_comparable(line, cell, usual, inside) or not fits(sheet, cell, expected):
        return None
    read, due = _read(cell.formula), _read(expected)
    outlines = [_outline(sheet, c) for c in (cell, model)]
    if read - due and _is_void(sheet, due - read) and not _is_void(sheet, read - due):
        return None
    if (
        outlines[0] != outlines[1]
        and not line.reads_itself(cell)
        and 2 * len(read & due) < max(len(read), len(due))
    ):
        return None
    result = evaluate(sheet, expected)
    is_latent = same(result, cell.value)
    if is_latent and (read == due or _is_equivalent(sheet, cell, expected)):
        return None
    if is_latent and not inside and outlines[0] != outlines[1]:
        return None
    count, alone = len(usual.cells), len(own.cells) == 1
    reason = f"{count} other formulas of its {line.name}, such as {name_of(model)}, follow one "
    reason += f"rule, by which it would be {would_give(sheet, cell, expected)}."
    settled = inside and alone and not _is_held(line, cell) and not cell.comment and count > 2
    settled = settled and _is_slip(line, cell, usual, expected)
    settled = settled and not is_latent
    stakes = LATENT if is_latent else WRONG if inside else DOUBTFUL
    found = flag(BROKEN, sheet, cell, reason, stakes, cites=model, formula=expected * settled)
    is_cent = result and isinstance(cell.value, float) and 0 < abs(cell.value - result) < 0.015
    # A variance is often turned round for costs, so that a plus is always good news.
    is_turned = not alone and read == due and outlines[0] == outlines[1]
    if (
        (is_cent and read == due and same(result, cell.value, 0.002))
        or is_turned
        or _may_be_meant(line, cell, usual, inside)
    ):
        found.verdict, found.stakes, found.formula = "qualified", LATENT, ""
    return found


def _may_be_meant(line: Line, cell: Cell, usual: Rule, inside: bool) -> bool:
    """Whether it departs as people do on purpose: for another kind of item, or a last period."""
    read, due = _read(cell.formula), _read(line.expected(usual, cell))
    own, other = _outline(line.sheet, cell), _outline(line.sheet, usual.cells[0])
    if read == due and own != other and _CONSTANT.sub("", own) == _CONSTANT.sub("", other):
        # Items may each have their own rate. One odd rate among equal ones is another matter.
        strays = len(line.cells) - len(usual.cells) - line.reads_itself(line.cells[-1])
        is_odd = (
            inside and strays <= 1 + len(usual.cells) // 20 and not line.is_set_apart(cell, usual)
        )
        return not is_odd or parse(own).numbers == parse(other).numbers
    if _is_near_miss(line, cell, usual) and all(area.size > 1 for _, area in read ^ due):
        return False
    return line.is_set_apart(cell, usual) or (not inside and read > due)


def _is_equivalent(sheet: Sheet, cell: Cell, formula: str) -> bool:
    """Whether it gets the same result by another road, rather than by what is empty today."""
    read, due = _read(cell.formula), _read(formula)
    if parts_of(sheet, cell) == parts_of(sheet, replace(cell, formula=formula)) and terms(formula):
        return True
    differing = (target.within(a) for name, a in read ^ due if (target := sheet.other(name)))
    return any(other.formula and other.value for cells in differing for other in cells)


def _is_void(sheet: Sheet, places: set[tuple[str, Area]]) -> bool:
    """A formula that reads an amount where the rule would read nothing has its reason."""
    found = (target.within(area) for name, area in places if (target := sheet.other(name)))
    return bool(places) and not any(found)


def _read(formula: str) -> set[tuple[str, Area]]:
    return {(reference.sheet, reference.area) for reference in parse(formula).references}


def _outline(sheet: Sheet, cell: Cell) -> str:
    pattern = sheet.pattern(cell)
    return pattern.outline if pattern else ""


def _is_held(line: Line, cell: Cell) -> bool:
    """Whether it follows a pattern of the line that crosses this one."""
    return any(line.sheet.pattern(c) is line.sheet.pattern(cell) for c in line.beside(cell))


def _is_comparable(line: Line, cell: Cell, usual: Rule, inside: bool) -> bool:
    """Whether the cell has the same job as the rule's, and is no total, seed or other measure."""
    sheet, model = line.sheet, usual.cells[0]
    if is_percent(cell) != is_percent(model):
        return False
    chained = line.reads_itself(model)
    if inside and not chained and _is_stray_total(line, cell, usual):
        return True
    if line.reads_itself(cell) != chained or (
        chained and (cell is line.cells[0] or not usual.is_dense)
    ):
        return False
    if chained and not inside and not _is_near_miss(line, cell, usual):
        return False
    # Each cell of a summary fetches its own source, and some of those may happen to be in a row.
    is_link = not re.search(r"[-+*/(&]", _outline(sheet, model))
    if (is_link and not usual.is_dense) or ("$" in cell.formula and is_link):
        return False
    if not any(moves for moves, _ in usual.steps) or _names_its_source(sheet, cell):
        return False
    is_twin = _outline(sheet, cell) == _outline(sheet, model)
    if _is_held(line, cell) and not (inside and is_twin) and not _is_near_miss(line, cell, usual):
        return False
    return inside or ((is_twin or len(usual.cells) > 2) and not is_total(line.words(cell)))


def _is_stray_total(line: Line, cell: Cell, usual: Rule) -> bool:
    """A total of the column, left in a row that is an item like those around it."""
    sheet = line.sheet
    if not line.down or not line.reads_itself(cell) or not usual.is_dense:
        return False
    own, above = sheet.rows[cell.row], sheet.rows.get(cell.row - 1, [])
    typed = [{c.column for c in row if is_number(c) and not c.formula} for row in (own, above)]
    return bool(typed[0]) and typed[0] == typed[1] and not is_total(line.words(cell))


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
    """Whether it reads a neighbour's cell, lost an anchor, or has a number for a reference.

    Another rate, an added term or another input may all be meant.
    """
    sheet = line.sheet
    own, other = _outline(sheet, cell), _outline(sheet, usual.cells[0])
    read, wanted = parse(cell.formula).references, parse(expected).references
    if own != other:
        alike = _OPERAND.sub("@", own) == _OPERAND.sub("@", other)
        return alike and {r.area for r in read} < {r.area for r in wanted}
    moves = iter(moves for moves, _ in usual.steps)
    for found, right in zip(read, wanted, strict=True):
        travels = all([next(moves) for _ in right.corners])  # noqa: C419
        if found.area == right.area:
            continue
        target = sheet.other(found.sheet)
        if not target or line.across(*found.area[:2]) != line.across(*right.area[:2]):
            return False
        # A lone reference to another row may fetch just what its label says.
        if travels and len(read) == 1 and found.sheet:
            return False
        if not travels and (target.within(found.area) or found.corners[0].fixed_row):
            return False
    return True
