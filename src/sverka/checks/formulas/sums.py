"""Sums that leave an amount out, count it twice, or differ from the sums beside them."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from sverka.checks.formulas.arithmetic import terms
from sverka.checks.formulas.lines import Line, Rule
from sverka.checks.formulas.sheets import (
    MOST_COPIES,
    Flag,
    Sheet,
    is_label,
    is_number,
    is_year,
    name_of,
    names_of,
)
from sverka.documents.workbook.addresses import Area, Spot
from sverka.documents.workbook.equality import same
from sverka.records.document import Cell

SHORT, TWICE, TEXT, UNEVEN = "short-range", "counted-twice", "number-as-text", "uneven-totals"
DEEPEST = 3
"""So many levels of subtotals are looked through."""
MAJORITY = 6
"""A total that outnumbers its rival so many times is taken to be the rule."""

_STATISTIC = re.compile(r"^=(?:AVERAGE|MEDIAN|MIN|MAX|COUNTA?|STDEV[.SP]*)\((?=[^()]*\)$)", re.I)
_WRITTEN_NUMBER = re.compile(r"(?!(?:19|20)\d\d$)-?[$€£¥]?\d+(?:[,.\s]\d{3})*(?:[.,]\d+)?")


def faulty_sums(sheet: Sheet) -> Iterator[Flag]:
    """What a sum shows by itself, with no neighbour to compare."""
    for pattern, cells in sheet.copies.items():
        for cell in cells[:MOST_COPIES] if "SUM" in pattern.parsed.functions else ():
            if not (twice := _counted_twice(sheet, cell)):
                break
            yield Flag(TWICE, sheet, cell, f"It counts {names_of(twice)} twice.", twice[0])
        for cell in cells[:MOST_COPIES] if pattern.outline in ("=SUM(@@)", "=AVERAGE(@@)") else ():
            ((written, area),) = pattern.areas(cell.row, cell.column)
            if sheet.other(written) is not sheet:
                continue
            if left_out := _after_range(sheet, cell, area):
                reason = f"The range {area} stops before {names_of(left_out)}."
                yield Flag(SHORT, sheet, cell, reason, left_out[0])
            if skipped := list(filter(_is_written_number, sheet.within(area))):
                reason = f"It skips {names_of(skipped)}: a number stored as text is not counted."
                yield Flag(TEXT, sheet, cell, reason, skipped[0])


def _is_written_number(cell: Cell) -> bool:
    text = cell.value.strip() if isinstance(cell.value, str) else ""
    return bool(_WRITTEN_NUMBER.fullmatch(text) and text.strip("0.,$€£¥"))


def _after_range(sheet: Sheet, total: Cell, area: Area) -> list[Cell]:
    """The amounts between a column's range and its total, if they are like the last one in it."""
    last = sheet.at(area.bottom, area.right)
    if not last or not area.left == area.right == total.column or area.bottom >= total.row - 1:
        return []
    # A copy above or below makes it a moving window, or one total of several.
    neighbours = (sheet.at(total.row + step, total.column) for step in (-1, 1))
    if sheet.pattern(total) in map(sheet.pattern, neighbours):
        return []
    between = sheet.within(Area(area.bottom + 1, total.column, total.row - 1, total.column))
    is_alike = 2 * len(between) <= area.size and all(
        is_number(cell)
        and (sheet.pattern(cell), cell.number_format) == (sheet.pattern(last), last.number_format)
        and not same(cell.value, total.value)  # A typed total, which the formula checks.
        for cell in between
    )
    if not is_alike or not any(cell.value for cell in between):
        return []
    # A later formula that reads them has left them out by design.
    later = (c for c in sheet.columns[total.column] if c.formula and c.row > total.row)
    read = (terms(cell.formula) for cell in later)
    return [] if any((between[0].row, total.column) in spots for spots in read) else between


def _counted_twice(sheet: Sheet, cell: Cell) -> list[Cell]:
    added = terms(cell.formula)
    if not added or min(added.values()) < 0 or (cell.row, cell.column) in added:
        return []
    own = [found for spot in added if (found := sheet.at(*spot))]
    # The sum of running totals, or of overlapping windows, is another matter.
    if 2 * sum(len(terms(c.formula)) > 1 for c in own if c.formula) > len(own) > 4:
        return []
    repeated = (sheet.at(*spot) for spot, times in _parts(sheet, cell).items() if times > 1)
    return [c for c in repeated if c and is_number(c) and c.value]


def _parts(sheet: Sheet, cell: Cell, depth: int = DEEPEST) -> Counter[Spot]:
    """How often a cell counts each amount, looking through the subtotals of its own line."""
    added = terms(cell.formula) if cell.formula and depth else None
    if not added:
        return Counter([(cell.row, cell.column)])
    axis = 0 if all(row == cell.row for row, _ in added) else 1
    parts: Counter[Spot] = Counter()
    for term, times in added.items():
        found = sheet.at(*term)
        inner = terms(found.formula) if found and found.formula else None
        if found and inner and all(part[axis] == term[axis] for part in inner):
            parts.update({p: times * n for p, n in _parts(sheet, found, depth - 1).items()})
        else:
            parts[term] += times
    return parts


def reach(line: Line, rule: Rule) -> dict[int, int]:
    """The crossing lines that a rule adds up or averages, by number, with their signs."""
    cell = rule.cells[0]
    added = terms(_STATISTIC.sub("=SUM(", cell.formula))
    if any(line.along(*spot) != line.along(cell.row, cell.column) for spot in added):
        return {}
    return {line.across(*spot): sign for spot, sign in added.items()}


def uneven_totals(line: Line) -> Iterator[Flag]:
    """Totals side by side that add up different lines. The commoner one may be the wrong one."""
    reaches = {rule: reach(line, rule) for rule in set(line.rules) if rule}
    totals = [rule for rule in line.rules if rule and reaches[rule]]
    # Where every total has its own window, as in a table of cohorts, there is no pattern.
    if len(set(totals)) > max(3, 0.8 * len(totals)):
        return
    for pair in dict.fromkeys(pairwise(filter(None, line.rules))):
        if not _are_rivals(line, *pair, reaches):
            continue
        sides = [
            list(_uneven(line, own, other, reaches[other].keys() - reaches[own].keys()))
            for own, other in sorted((pair, pair[::-1]), key=lambda both: len(both[0].cells))
        ]
        # Where a side misses an amount, it is at fault. Otherwise either may be.
        short = next((side for side in sides if any(flag.check == SHORT for flag in side)), None)
        yield from short or sides[0] + sides[1]


def _are_rivals(line: Line, one: Rule, other: Rule, reaches: dict[Rule, dict[int, int]]) -> bool:
    """Whether two totals do the same with much the same lines, but count different amounts."""
    first, second, cell = reaches[one], reaches[other], one.cells[0]
    shared, formulas = first.keys() & second.keys(), (cell.formula, other.cells[0].formula)
    if first == second or len(shared) < max(2, min(len(first), len(second)) / 2):
        return False
    functions = {found[0].upper() if (found := _STATISTIC.match(f)) else "" for f in formulas}
    if len(functions) > 1 or any(first[n] != second[n] for n in shared):
        return False
    twin = replace(cell, formula=line.expected(other, cell))
    return not terms(cell.formula) or _parts(line.sheet, cell) != _parts(line.sheet, twin)


def _uneven(line: Line, own: Rule, other: Rule, lacking: set[int]) -> Iterator[Flag]:
    sheet, model = line.sheet, other.cells[0]
    # The ends of a range drift as lines are added, while to name cells one by one is a choice.
    has_drifted = ":" in own.cells[0].formula + model.formula and (own.is_dense or other.is_dense)
    for cell in own.cells[:MOST_COPIES]:
        spots = ((cell.row, n) if line.down else (n, cell.column) for n in sorted(lacking))
        skipped = [sheet.at(*spot) for spot in spots]
        skipped = [c for c in skipped if not (c and (c is cell or is_label(c) or is_year(c)))]
        counted = _parts(sheet, cell) if any(skipped) else {}
        amounts = [c for c in skipped if c and is_number(c) and c.value]
        if amounts := [c for c in amounts if not any(s in counted for s in _parts(sheet, c))]:
            reason = f"It leaves out {names_of(amounts)}, on a line that {name_of(model)} counts."
            yield Flag(SHORT, sheet, cell, reason, model)
        elif has_drifted and (skipped or len(own.cells) <= MAJORITY * len(other.cells)):
            reason = f"It adds up other lines than {name_of(model)} ({model.formula[:80]}) does. "
            yield Flag(UNEVEN, sheet, cell, f"{reason}Check which range is meant.", model)
