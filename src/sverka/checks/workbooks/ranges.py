"""Ranges that stop short of their data, slide off it, or count it twice."""

import re
from collections import Counter
from collections.abc import Iterator

from sverka.checks.workbooks.arithmetic import terms
from sverka.checks.workbooks.flags import DOUBTFUL, WRONG, Flag, flag, listed, would_give
from sverka.checks.workbooks.labels import ASIDE, is_bare_total, is_series, is_total
from sverka.checks.workbooks.sheets import (
    MOST_COPIES,
    Sheet,
    Workbook,
    is_number,
    is_percent,
    is_year,
    name_of,
)
from sverka.documents.workbook.addresses import Area, Spot
from sverka.documents.workbook.equality import same
from sverka.documents.workbook.formulas import Reference, parse, rewrite, with_area
from sverka.documents.workbook.patterns import Pattern
from sverka.language.cues import says
from sverka.records.document import Cell

SHORT, TWICE, TEXT = "short-range", "counted-twice", "number-as-text"

_AGGREGATES = {"SUM", "SUBTOTAL", "AVERAGE", "MIN", "MAX", "MEDIAN", "COUNT", "COUNTA"}

DEEPEST = 3
_MEASURES = "total", "average", "share", "price", "plan", "change", "count"
_WRITTEN = re.compile(r"-?[$€£¥]?\d+(?:[,.\s]\d{3})*(?:[.,]\d+)?(?:\s?[€₽])?")
_YEAR = re.compile(r"(?:19|20)\d\d")


def short_ranges(book: Workbook) -> Iterator[Flag]:
    """A total at the end of a run of amounts that leaves some of them out."""
    for sheet in book:
        for pattern, cells in sheet.copies.items():
            if _AGGREGATES.intersection(pattern.parsed.functions):
                for cell in cells[:MOST_COPIES]:
                    yield from _short(sheet, cell, pattern)


def _short(sheet: Sheet, cell: Cell, pattern: Pattern) -> Iterator[Flag]:
    for reference in parse(cell.formula).references:
        area = reference.area
        down = area.left == area.right == cell.column and area.bottom < cell.row
        across = area.top == area.bottom == cell.row and area.right < cell.column
        if sheet.other(reference.sheet) is not sheet or area.size < 2 or not (down or across):
            continue
        # A copy further along makes it a moving window, or one total of several.
        after = sheet.at(cell.row + down, cell.column + across)
        before = sheet.at(cell.row - down, cell.column - across)
        if pattern in (sheet.pattern(after), sheet.pattern(before)):
            continue
        words = (sheet.label if down else sheet.header)(cell.row, cell.column)
        left_out = _run_after(sheet, cell, area, down)
        settled = is_total(words) and bool(left_out or down)
        if across and not left_out and is_bare_total(words):
            left_out = _columns_after(sheet, cell, area)
            settled = not left_out
        if is_bare_total(words) and "SUM" in pattern.parsed.functions:
            left_out = _run_before(sheet, area, down) + left_out
        if left_out and 2 * len(left_out) <= area.size and _unused(sheet, left_out, area, down):
            yield _flag_short(sheet, cell, reference, left_out, settled)


def _run_after(sheet: Sheet, total: Cell, area: Area, down: bool) -> list[Cell]:
    """The amounts between the range and its total, if all of them continue the range."""
    last = sheet.at(area.bottom, area.right)
    gap = Area(area.bottom + down, area.right + (not down), total.row, total.column)
    between = [cell for cell in sheet.within(gap) if cell is not total]
    if last is None or not all(_continues(sheet, last, cell, down) for cell in between):
        return []
    # An amount that equals the sum is the typed total which the formula checks.
    items = (c for c in between if c.formula or not same(c.value, total.value))
    return between if any(cell.value for cell in items) else []


def _columns_after(sheet: Sheet, total: Cell, area: Area) -> list[Cell]:
    """Typed amounts between a range and its total, under headers that name no other measure."""
    last = sheet.at(area.bottom, area.right)
    between = sheet.within(Area(total.row, area.right + 1, total.row, total.column - 1))
    for cell in between:
        words = sheet.header(cell.row, cell.column)
        if (
            not last
            or not is_number(cell)
            or cell.formula
            or cell.number_format != last.number_format
        ):
            return []
        if ASIDE.search(words) or any(says(kind, words) for kind in _MEASURES):
            return []
    return between if any(cell.value for cell in between) else []


def _run_before(sheet: Sheet, area: Area, down: bool) -> list[Cell]:
    """The amount between the header and the range."""
    first = sheet.at(area.top, area.left)
    cell = sheet.at(area.top - down, area.left - (not down))
    earlier = sheet.at(area.top - 2 * down, area.left - 2 * (not down))
    if not first or not cell or not cell.value or not earlier or is_number(earlier):
        return []
    named = not down or bool(sheet.label(cell.row, cell.column))
    named = named and cell.number_format == first.number_format
    return [cell] if named and not is_year(cell) and _continues(sheet, first, cell, down) else []


def _continues(sheet: Sheet, known: Cell, cell: Cell, down: bool) -> bool:
    """Whether a cell is an item like the known one."""
    if not is_number(cell) or not is_number(known):
        return False
    if is_percent(cell) != is_percent(known):
        return False
    if any(not r.sheet and _in_line(r.area, cell, down) for r in parse(cell.formula).references):
        return False
    if not down:
        return is_series(sheet, known, cell)
    words = sheet.label(cell.row, cell.column)
    return not is_total(words) and not ASIDE.search(words)


def _in_line(area: Area, cell: Cell, down: bool) -> bool:
    return area.left <= cell.column <= area.right if down else area.top <= cell.row <= area.bottom


def _unused(sheet: Sheet, cells: list[Cell], area: Area, down: bool) -> bool:
    """Whether no formula of their line reads them by themselves, as if left out by design."""
    line = sheet.columns[cells[0].column] if down else sheet.rows[cells[0].row]
    return not any(
        reference.area.holds(cell.row, cell.column) and not reference.area.holds(*area[:2])
        for other in line
        if other.formula
        for reference in parse(other.formula).references
        if sheet.other(reference.sheet) is sheet
        for cell in cells
    )


def _flag_short(
    sheet: Sheet, cell: Cell, reference: Reference, left_out: list[Cell], settled: bool
) -> Flag:
    area, first, last = reference.area, left_out[0], left_out[-1]
    whole = Area(
        min(area.top, first.row),
        min(area.left, first.column),
        max(area.bottom, last.row),
        max(area.right, last.column),
    )
    formula = rewrite(cell.formula, lambda r: with_area(r, whole if r == reference else r.area))
    names = [f"{name_of(c)} ({_described(sheet, c)})" for c in left_out]
    reason = f"The range {area} leaves out {listed(names)}. "
    reason += f"In full it is {would_give(sheet, cell, formula)}."
    alone = sum(r.area.size > 1 for r in parse(cell.formula).references) == 1
    # A range that starts on a heading or a subtotal may have slipped as a whole.
    start = sheet.at(area.top, area.left)
    is_item = (
        not start
        or not is_number(start)
        or _continues(sheet, first, start, area.left == area.right)
    )
    settled = settled and is_item and not (start and is_year(start))
    settled = settled and alone and not any(c.comment for c in (cell, *left_out))
    stakes = WRONG if settled else DOUBTFUL
    return flag(SHORT, sheet, cell, reason, stakes, cites=first, formula=formula * settled)


def _described(sheet: Sheet, cell: Cell) -> str:
    return ": ".join(filter(None, [sheet.title(cell.row, cell.column), cell.text]))


def parts_of(sheet: Sheet, cell: Cell, depth: int = DEEPEST) -> Counter[Spot]:
    """How often a cell counts each amount, looking through the subtotals of its own line."""
    spot = cell.row, cell.column
    added = terms(cell.formula) if cell.formula and depth else None
    if not added:
        return Counter([spot])
    axis = 0 if all(row == cell.row for row, _ in added) else 1
    parts: Counter[Spot] = Counter()
    for term, times in added.items():
        found = sheet.at(*term)
        inner = terms(found.formula) if found and found.formula else None
        if found and inner and all(part[axis] == term[axis] for part in inner):
            parts.update({p: times * n for p, n in parts_of(sheet, found, depth - 1).items()})
        else:
            parts[term] += times
    return parts


def counted_twice(book: Workbook) -> Iterator[Flag]:
    """A total that holds an amount both directly and through a subtotal, or through two."""
    for sheet in book:
        for pattern, cells in sheet.copies.items():
            if "SUM" in pattern.parsed.functions or is_total(_words(sheet, cells[0])):
                for cell in cells[:MOST_COPIES]:
                    if not (found := _twice(sheet, cell)):
                        break
                    yield found


def _words(sheet: Sheet, cell: Cell) -> str:
    return sheet.title(cell.row, cell.column)


def _twice(sheet: Sheet, cell: Cell) -> Flag | None:
    added = terms(cell.formula)
    if not added or min(added.values()) < 0 or (cell.row, cell.column) in added:
        return None
    own = [found for spot in added if (found := sheet.at(*spot))]
    # The sum of a running total, or of overlapping windows, is another matter.
    subtotals = [c for c in own if c.formula and len(terms(c.formula)) > 1]
    if 2 * len(subtotals) > len(own) > 4:
        return None
    parts = parts_of(sheet, cell)
    repeated = [c for spot, n in parts.items() if n > 1 and (c := sheet.at(*spot)) and c.value]
    if not (repeated := [c for c in repeated if is_number(c)]):
        return None
    inside = {spot for c in subtotals for spot in parts_of(sheet, c)}
    inside |= {spot for c in subtotals for spot in terms(c.formula)}
    outer = [c for c in own if (c.row, c.column) not in inside and is_number(c)]
    once: Counter[Spot] = sum((parts_of(sheet, c) for c in outer), Counter())
    formula = "=" + "+".join(map(name_of, outer))
    reason = f"It counts {listed([name_of(c) for c in repeated])} twice."
    settled = bool(subtotals) and 0 < len(outer) <= 30 and max(once.values()) == 1
    if settled:
        reason += f" With each amount once it is {would_give(sheet, cell, formula)}."
    settled = settled and is_total(_words(sheet, cell))
    cites = subtotals[0] if subtotals else repeated[0]
    return flag(TWICE, sheet, cell, reason, WRONG, cites=cites, formula=formula * settled)


def numbers_as_text(book: Workbook) -> Iterator[Flag]:
    """A sum skips text, however much it looks like a number."""
    for sheet in book:
        for pattern, cells in sheet.copies.items():
            if pattern.outline not in ("=SUM(@@)", "=AVERAGE(@@)"):
                continue
            for cell in cells[:MOST_COPIES]:
                ((written, area),) = pattern.areas(cell.row, cell.column)
                target = sheet.other(written)
                skipped = list(filter(_is_written_number, target.within(area))) if target else []
                if target and skipped:
                    names = listed([f"{name_of(c)} ({c.text})" for c in skipped])
                    reason = f"It skips {names}: a number that is stored as text is not counted."
                    evidence = [target.quote(skipped[0])]
                    yield Flag(
                        TEXT, sheet, cell.row, cell.column, reason, WRONG, "suspect", evidence
                    )


def _is_written_number(cell: Cell) -> bool:
    if type(cell.value) is not str or not _WRITTEN.fullmatch(cell.value.strip()):
        return False
    return bool(cell.value.strip("0., $€£₽¥")) and not _YEAR.fullmatch(cell.value.strip())
