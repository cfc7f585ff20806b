"""Formulas that search or filter a list, and do not see all of it."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import pairwise

from sverka.checks.workbooks.flags import DOUBTFUL, WRONG, Flag, listed
from sverka.checks.workbooks.labels import is_total
from sverka.checks.workbooks.ranges import SHORT
from sverka.checks.workbooks.sheets import MOST_COPIES, Sheet, Workbook, is_label
from sverka.documents.workbook.addresses import Area
from sverka.documents.workbook.calls import Call, Expression, nested
from sverka.documents.workbook.formulas import Reference, parse, rewrite, with_area
from sverka.documents.workbook.patterns import Pattern
from sverka.records.document import Cell

SLIDING, LOOSE = "sliding-range", "loose-lookup"

_SEARCHES = {"VLOOKUP", "XLOOKUP", "MATCH", "XMATCH", "FILTER", "SUMPRODUCT"} | {
    f"{name}IF{s}" for name in ("SUM", "COUNT", "AVERAGE", "MIN", "MAX") for s in ("", "S")
}
FEWEST_ROWS = 4


def short_lists(book: Workbook) -> Iterator[Flag]:
    """A range that starts under a list's header and ends while the list goes on."""
    rest = cache(partial(_rest, list(_lists(book))))
    for sheet in book:
        for pattern, cells in sheet.copies.items():
            searches = bool(_SEARCHES.intersection(pattern.parsed.functions))
            for cell in cells[:MOST_COPIES] if searches or pattern.outline == "=SUM(@@)" else ():
                found = _short(sheet, cell, searches, rest)
                if found is None:
                    break
                yield found


def _lists(book: Workbook) -> Iterator[tuple[Sheet, Area]]:
    """The ranges that the first and last copies of each formula read."""
    for sheet in book:
        for pattern, cells in sheet.copies.items():
            for cell in cells[:2] + cells[2:][-1:]:
                for written, area in pattern.areas(cell.row, cell.column):
                    if area.bottom > area.top and (target := sheet.other(written)):
                        yield target, area


def _rest(read: list[tuple[Sheet, Area]], sheet: Sheet, area: Area) -> list[Cell]:
    """The records right after a range, unless another range takes them up."""
    first, last = sheet.at(area.top, area.left), sheet.at(area.bottom, area.left)
    if not first or not last or not _starts_list(sheet, area):
        return []
    rest: list[Cell] = []
    while (cell := sheet.at(area.bottom + len(rest) + 1, area.left)) and _is_record(
        sheet, last, cell
    ):
        rest.append(cell)
    if not rest or any(
        other is sheet and area.top < part.top <= rest[-1].row and part.bottom > area.bottom
        for other, part in read
    ):
        return []
    return rest


def _starts_list(sheet: Sheet, area: Area) -> bool:
    """Whether the range starts at or right under a row of headers."""
    rows = (sheet.rows.get(row) for row in (area.top - 1, area.top))
    return any(cells and all(map(is_label, cells)) for cells in rows)


def _is_record(sheet: Sheet, known: Cell, cell: Cell) -> bool:
    row, model = sheet.rows[cell.row], sheet.rows[known.row]
    if type(cell.value) is not type(known.value) or sheet.pattern(cell) is not sheet.pattern(known):
        return False
    if all(map(is_label, row)) and not all(map(is_label, model)):
        return False
    return 2 * len(row) > len(model) and not any(is_label(c) and is_total(c.text) for c in row)


def _short(
    sheet: Sheet, cell: Cell, searches: bool, rest: Callable[[Sheet, Area], list[Cell]]
) -> Flag | None:
    missed: dict[Reference, tuple[Sheet, list[Cell]]] = {}
    ranges = [r for r in parse(cell.formula).references if r.area.bottom > r.area.top]
    for reference in ranges:
        area, target = reference.area, sheet.other(reference.sheet)
        # On its own sheet, a range that ends beside or just above the formula is a running one.
        near = target is sheet and area.top <= cell.row <= area.bottom + 1
        if target and not near and area.bottom - area.top >= FEWEST_ROWS - 1:
            records = rest(target, area)
            if records and len(records) <= (area.bottom - area.top + 1) * (1 if searches else 0.2):
                missed[reference] = target, records
    if not missed or not (searches or is_total(sheet.title(cell.row, cell.column))):
        return None
    reference, (target, records) = next(iter(missed.items()))
    end, area = records[-1].row, reference.area

    def whole(other: Reference) -> str:
        beside = other.sheet == reference.sheet and other.area[::2] == area[::2]
        return with_area(other, other.area._replace(bottom=end) if beside else other.area)

    formula = rewrite(cell.formula, whole)
    reason = f"It reads {target.name} down to row {area.bottom}, but the list goes on to row {end}."
    # With a condition of its own to select rows, a formula has no reason to stop early.
    conditional = any("IF" in name for name in _SEARCHES & set(parse(cell.formula).functions))
    settled = (
        conditional and len(missed) == len(ranges) and 5 * len(records) <= area.bottom - area.top
    )
    settled = settled and len({cells[-1].row for _, cells in missed.values()}) == 1
    stakes, evidence = WRONG if settled else DOUBTFUL, [target.quote(records[0])]
    return Flag(
        SHORT, sheet, cell.row, cell.column, reason, stakes, "suspect", evidence, formula * settled
    )


def sliding_ranges(book: Workbook) -> Iterator[Flag]:
    """A range without anchors covers a list in the first copy, and less of it in each next one."""
    for sheet in book:
        for pattern, cells in sheet.copies.items():
            if len(cells) > 1 and _SEARCHES.intersection(pattern.parsed.functions):
                yield from _sliding(sheet, pattern, cells)


def _sliding(sheet: Sheet, pattern: Pattern, cells: list[Cell]) -> Iterator[Flag]:
    first, loose = cells[0], {}
    for index, reference in enumerate(pattern.references(first.row, first.column)):
        area, target = reference.area, sheet.other(reference.sheet)
        moves = not any(corner.fixed_row or not corner.row for corner in reference.corners)
        if not target or not moves or area.bottom - area.top < 2:
            continue
        beside = target is sheet and area.top - 1 <= first.row <= area.bottom
        ended = target.at(area.bottom + 1, area.left) is None
        if not beside and ended and target.at(area.top, area.left) and _starts_list(target, area):
            loose[index] = target, area
    for cell in [c for c in cells if loose and c.row > first.row][:MOST_COPIES]:
        order = {r: n for n, r in enumerate(parse(cell.formula).references)}
        areas = {r: loose[n][1] if n in loose else r.area for r, n in order.items()}
        formula = rewrite(cell.formula, lambda r: with_area(r, areas[r]))  # noqa: B023
        target, area = next(iter(loose.values()))
        lost = range(area.top, min(area.top + cell.row - first.row, area.bottom + 1))
        reason = f"Its range has no anchors, so it slid off the list in {target.name}!{area} when "
        reason += f"it was copied down, and misses row {listed(list(map(str, lost)))}."
        evidence = [sheet.quote(first)]
        yield Flag(
            SLIDING, sheet, cell.row, cell.column, reason, WRONG, "suspect", evidence, formula
        )


def loose_lookups(book: Workbook) -> Iterator[Flag]:
    """Without FALSE, VLOOKUP takes its list to be sorted, and else returns any row at all."""
    for sheet in book:
        for pattern, cells in sheet.copies.items():
            if "VLOOKUP" not in pattern.parsed.functions:
                continue
            for table in _loose_tables(nested(pattern.formula[1:])):
                references = parse(table).references
                target = sheet.other(references[0].sheet) if len(references) == 1 else None
                if target and (key := _out_of_order(target, references[0].area)):
                    reason = (
                        f"It takes the nearest match, which needs a sorted list, but {key.text} in "
                    )
                    reason += f"{target.locator(key.row, key.column)} is out of order. "
                    reason += "Give FALSE as the last argument for an exact match."
                    for cell in cells[:MOST_COPIES]:
                        at, evidence = (cell.row, cell.column), [target.quote(key)]
                        yield Flag(LOOSE, sheet, *at, reason, WRONG, "suspect", evidence)


def _loose_tables(expression: Expression) -> Iterator[str]:
    for call in (piece for piece in expression if isinstance(piece, Call)):
        texts = ["".join(map(str, argument)).strip().upper() for argument in call.arguments]
        if call.name == "VLOOKUP" and len(texts) > 2 and texts[3:] in ([], ["TRUE"], ["1"]):
            yield from (piece for piece in call.arguments[1][:1] if isinstance(piece, str))
        for argument in call.arguments:
            yield from _loose_tables(argument)


def _out_of_order(sheet: Sheet, area: Area) -> Cell | None:
    keys = sheet.within(area._replace(right=area.left))
    # The range may take in the header.
    for before, key in pairwise(keys[bool(keys and all(map(is_label, sheet.rows[keys[0].row]))) :]):
        if isinstance(before.value, float) and isinstance(key.value, float):
            if key.value < before.value:
                return key
        elif is_label(before) and is_label(key) and key.text.casefold() < before.text.casefold():
            return key
    return None
