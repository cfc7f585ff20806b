"""Totals side by side that do not add up the same lines."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from sverka.checks.workbooks.arithmetic import terms
from sverka.checks.workbooks.flags import LATENT, WRONG, Flag, flag, listed, would_give
from sverka.checks.workbooks.labels import is_total
from sverka.checks.workbooks.lines import Line, Rule, lines
from sverka.checks.workbooks.ranges import SHORT, parts_of
from sverka.checks.workbooks.sheets import (
    MOST_COPIES,
    Workbook,
    is_label,
    is_number,
    is_year,
    name_of,
)
from sverka.documents.workbook.addresses import Spot, address
from sverka.records.document import Cell

UNEVEN = "uneven-totals"
MAJORITY = 6
_STATISTIC = re.compile(r"^=(?:AVERAGE|MEDIAN|MIN|MAX|COUNTA?|STDEV[.SP]*)\((?=[^()]*\)$)", re.I)

Reach = dict[int, int]
"""The lines that a total adds or subtracts, by number, with their signs."""


def uneven_totals(book: Workbook) -> Iterator[Flag]:
    """Which total is at fault is decided by the numbers, not by which formula is commoner."""
    for line in book.once(lines):
        reaches = {rule: reach(line, rule) for rule in set(line.rules) if rule}
        totals = [rule for rule in line.rules if rule and reaches[rule]]
        # Where every total has its own window, as in a table of cohorts, there is no pattern.
        if len(set(totals)) > max(3, 0.8 * len(totals)):
            continue
        for first, second in dict.fromkeys(pairwise(filter(None, line.rules))):
            if are_rivals(line, first, second):
                yield from _compare(line, {first: reaches[first], second: reaches[second]})


def reach(line: Line, rule: Rule) -> Reach:
    """Empty unless the rule adds up or averages cells at a right angle to the line."""
    cell = rule.cells[0]
    added = terms(_STATISTIC.sub("=SUM(", cell.formula))
    if any(line.along(*spot) != line.along(cell.row, cell.column) for spot in added):
        return {}
    return {line.across(*spot): sign for spot, sign in added.items()}


def are_rivals(line: Line, one: Rule, other: Rule) -> bool:
    """Whether two totals do the same with much the same lines."""
    first, second = reach(line, one), reach(line, other)
    shared, formulas = (
        first.keys() & second.keys(),
        [rule.cells[0].formula for rule in (one, other)],
    )
    if not shared or first == second or any(first[n] != second[n] for n in shared):
        return False
    if len({found[0].upper() if (found := _STATISTIC.match(f)) else "" for f in formulas}) > 1:
        return False
    sizes = sorted((len(first), len(second)))
    # A balance beside totals of flows just takes its last period.
    is_sum = (sizes[0] > 1 and sizes[1] > 2) or all(":" in formula for formula in formulas)
    return is_sum and 2 * len(shared) >= sizes[0]


def _compare(line: Line, reaches: dict[Rule, Reach]) -> Iterator[Flag]:
    first, second = reaches
    sides = [(first, second), (second, first)]
    lacking = {own: reaches[other].keys() - reaches[own].keys() for own, other in sides}
    cell = first.cells[0]
    twin = replace(cell, formula=line.expected(second, cell))
    if terms(cell.formula) and parts_of(line.sheet, cell) == parts_of(line.sheet, twin):
        return
    short = {
        own: [
            _short(line, cell, left_out, own, other)
            for cell in own.cells[:MOST_COPIES]
            if (left_out := _left_out(line, cell, lacking[own]))
        ]
        for own, other in sides
    }
    for own, other in sides:
        # A lone total that slipped by a line says nothing against the others.
        if short[own] and short[other] and len(other.cells) == 1 < len(own.cells):
            continue
        yield from short[own]
        # The narrower total will miss an entry. The wider one is in doubt unless it is the rule.
        is_rule = bool(short[other]) or len(own.cells) > MAJORITY * len(other.cells)
        for cell in own.cells[:MOST_COPIES]:
            spots = [_spot(line, cell, number) for number in sorted(lacking[own])]
            spots = [spot for spot in spots if not _is_heading(line, line.sheet.at(*spot))]
            if (spots or not is_rule) and (own.is_dense or other.is_dense):
                yield _latent(line, cell, spots, other)


def _spot(line: Line, cell: Cell, number: int) -> Spot:
    return (cell.row, number) if line.down else (number, cell.column)


def _left_out(line: Line, cell: Cell, numbers: set[int]) -> list[Cell]:
    """The amounts on these lines that the cell counts neither directly nor through a subtotal."""
    sheet = line.sheet
    found = [sheet.at(*_spot(line, cell, number)) for number in sorted(numbers)]
    amounts = [c for c in found if c and c is not cell and is_number(c) and c.value]
    amounts = [c for c in amounts if not _is_heading(line, c)]
    counted = parts_of(sheet, cell) if amounts else {}
    return [c for c in amounts if not any(spot in counted for spot in parts_of(sheet, c))]


def _is_heading(line: Line, cell: Cell | None) -> bool:
    """Words, or a year among years."""
    if cell is None or not is_year(cell):
        return is_label(cell)
    rows, columns = (1, 0) if line.down else (0, 1)
    around = (line.sheet.at(cell.row + rows * n, cell.column + columns * n) for n in (-1, 1))
    return all(is_year(other) for other in around if other and is_number(other))


def _short(line: Line, cell: Cell, left_out: list[Cell], own: Rule, other: Rule) -> Flag:
    sheet, expected, model = line.sheet, line.expected(other, cell), other.cells[0]
    names = listed([f"{name_of(c)} ({c.text})" for c in left_out])
    reason = f"It leaves out {names}, on a line that {name_of(model)} counts. "
    reason += f"Like that one, it would be {would_give(sheet, cell, expected)}."
    words = (sheet.header if line.down else sheet.label)(cell.row, cell.column)
    settled = is_total(words) and len(other.cells) > len(own.cells) and not cell.comment
    own_lines, others = reach(line, own).keys(), reach(line, other).keys()
    settled = settled and (
        own_lines < others or (len(own_lines) == len(others) and len(own.cells) == 1)
    )
    return flag(SHORT, sheet, cell, reason, WRONG, cites=model, formula=expected * settled)


def _latent(line: Line, cell: Cell, spots: list[Spot], other: Rule) -> Flag:
    model = other.cells[0]
    reason = f"It adds up other lines than {name_of(model)} ({model.formula[:80]}) does."
    if spots:
        reason += f" It does not read {listed([address(*spot) for spot in spots])}."
    reason += " That changes nothing with today's numbers, but may with others."
    found = flag(UNEVEN, line.sheet, cell, reason, LATENT, cites=model)
    # The ends of a range drift as lines are added, while to name cells one by one is a choice.
    if ":" not in cell.formula + model.formula:
        found.verdict = "qualified"
    return found
