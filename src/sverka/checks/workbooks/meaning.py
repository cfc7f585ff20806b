"""Formulas that follow their pattern, yet do not compute what their labels say."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from sverka.checks.workbooks.arithmetic import evaluate, terms
from sverka.checks.workbooks.flags import WRONG, Flag, flag, would_give
from sverka.checks.workbooks.labels import is_total
from sverka.checks.workbooks.sheets import MOST_COPIES, Sheet, Workbook, is_label, is_number
from sverka.documents.workbook.addresses import Area
from sverka.documents.workbook.equality import same
from sverka.documents.workbook.formulas import parse, rewrite, with_area
from sverka.language.cues import says
from sverka.records.document import Cell

LABEL, RATIOS = "wrong-label", "total-of-ratios"

_RATIO = {"=@/@", "=@/@-1", "=@/@*100", "=(@-@)/@", "=(@/@)", "=1-@/@"}


def wrong_labels(book: Workbook) -> Iterator[Flag]:
    """`Sales` fetches the row `Marketing` of another sheet, which has a row `Sales` too."""
    names = cache(_rows_by_label)
    for sheet in book:
        for pattern, cells in sheet.copies.items():
            references = pattern.parsed.references
            if (
                len(references) != 1
                or not pattern.outline.endswith("!@")
                or pattern.parsed.functions
            ):
                continue
            target = sheet.other(references[0].sheet)
            if target and target is not sheet and not pattern.parsed.numbers:
                for cell in filter(is_number, cells[:MOST_COPIES]):
                    yield from _wrong_label(sheet, cell, target, names(target), names(sheet))


def _rows_by_label(sheet: Sheet) -> dict[str, list[int]]:
    rows = defaultdict(list)
    for first, *rest in sheet.table.rows:
        if is_label(first) and any(map(is_number, rest)):
            rows[first.text.strip().casefold()].append(first.row)
    return dict(rows)


def _wrong_label(
    sheet: Sheet, cell: Cell, target: Sheet, there: dict[str, list[int]], here: dict[str, list[int]]
) -> Iterator[Flag]:
    row, column = parse(cell.formula).references[0].area[:2]
    own, fetched = sheet.label(cell.row, cell.column), target.label(row, column)
    rows = there.get(own.casefold(), [])
    # Only a mix-up of two items that both sheets list is certain to be no mere change of name.
    if len(rows) != 1 or rows == [row] or fetched.casefold() not in here or is_total(own + fetched):
        return
    right = target.at(rows[0], column)
    if right and is_number(right) and not same(right.value, cell.value):
        area = Area(right.row, column, right.row, column)
        formula = rewrite(cell.formula, lambda reference: with_area(reference, area))
        reason = f"It stands for “{own[:50]}” but fetches “{fetched[:50]}”. "
        reason += f"By its label it is {would_give(sheet, cell, formula)}."
        settled = len(here.get(own.casefold(), [])) == 1 and not cell.comment
        at, evidence = (cell.row, cell.column), [target.quote(right)]
        yield Flag(LABEL, sheet, *at, reason, WRONG, "suspect", evidence, formula * settled)


def totals_of_ratios(book: Workbook) -> Iterator[Flag]:
    """A row of totals that adds up or averages the ratios above it, whatever their weights."""
    for sheet in book:
        for pattern, cells in sheet.copies.items():
            if pattern.outline in ("=SUM(@@)", "=AVERAGE(@@)"):
                for cell in cells[:MOST_COPIES]:
                    if found := _total_of_ratios(sheet, cell):
                        yield found


def _total_of_ratios(sheet: Sheet, cell: Cell) -> Flag | None:
    reference = parse(cell.formula).references[0]
    area, label = reference.area, sheet.label(cell.row, cell.column)
    if reference.sheet or not area.left == area.right == cell.column or not is_total(label):
        return None
    ratios = sheet.within(area)
    pattern = sheet.pattern(ratios[-1]) if len(ratios) > 1 else None
    if not pattern or pattern.outline not in _RATIO:
        return None
    if any(sheet.pattern(ratio) is not pattern for ratio in ratios):
        return None
    formula = pattern.at(cell.row, cell.column)
    for operand in parse(formula).references:
        total = sheet.at(*operand.area[:2])
        added = terms(total.formula) if total and total.row == cell.row else None
        if not added:
            return None
    if same(evaluate(sheet, formula), cell.value, 1e-4):
        return None
    reason = "It takes the ratios above it as if each weighed the same. The ratio of the totals is "
    reason += f"{would_give(sheet, cell, formula)}."
    # A plain average may be what is wanted, if the words say so.
    words = f"{sheet.title(cell.row, cell.column)} {sheet.book.case.task}"
    meant = says("average", words) or cell.comment
    return flag(
        RATIOS, sheet, cell, reason, WRONG, cites=ratios[-1], formula="" if meant else formula
    )
