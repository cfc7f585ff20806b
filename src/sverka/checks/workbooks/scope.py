"""An edited workbook against the task and its input: what was left undone, and what overdone."""

import re
from collections.abc import Iterator

from sverka.checks.workbooks.flags import DOUBTFUL, LATENT, WRONG, Flag
from sverka.checks.workbooks.origin import Origin, origin_of, origins
from sverka.checks.workbooks.request import answer_ranges, is_answer, is_audit, is_to_keep
from sverka.checks.workbooks.sheets import Sheet, Workbook, name_of
from sverka.documents.workbook.addresses import Area
from sverka.documents.workbook.equality import same
from sverka.records.document import Cell

UNFILLED, UNASKED = "unfilled-answer", "unasked-change"


def unfilled_answers(book: Workbook) -> Iterator[Flag]:
    for sheet, area in book.once(answer_ranges):
        cells, origin = sheet.within(area), origin_of(sheet)
        if not cells and not (origin and origin.sheet.within(area)):
            reason = f"The task asks for the answer in {area}, which is empty."
            yield Flag(UNFILLED, sheet, area.top, area.left, reason, 1, "refuted")
        elif origin and _is_untouched(book):
            reason = (
                f"The task asks for the answer in {area}, but no cell of the input was changed."
            )
            yield Flag(UNFILLED, sheet, area.top, area.left, reason, WRONG)
        else:
            yield from _stops_early(sheet, area, cells)


def _is_untouched(book: Workbook) -> bool:
    return all(
        (origin := origin_of(sheet))
        and all(map(origin.has, sheet))
        and all(sheet.at(cell.row, cell.column) for cell in origin.sheet)
        for sheet in book
        if sheet.rows
    )


def _stops_early(sheet: Sheet, area: Area, cells: list[Cell]) -> Iterator[Flag]:
    """A formula that was not copied to the end, although the rows there have data like the rest."""
    if area.left != area.right or not cells or not cells[-1].formula:
        return
    last = cells[-1]
    pattern = sheet.pattern(last)
    assert pattern
    inputs = [
        a.left
        for name, a in pattern.areas(last.row, last.column)
        if not name and a[::2] == (last.row,) * 2
    ]
    for row in range(last.row + 1, area.bottom + 1):
        if inputs and all(sheet.at(row, column) for column in inputs):
            reason = f"The answer in {area} stops at {name_of(last)}, though this row has data too."
            yield Flag(
                UNFILLED, sheet, row, area.left, reason, WRONG, "suspect", [sheet.quote(last)]
            )


def unasked_changes(book: Workbook) -> Iterator[Flag]:
    """Given cells that were overwritten or cleared. What was only added does no harm."""
    for sheet in book:
        if (origin := origin_of(sheet)) and is_to_keep(book, origin.sheet.book):
            for old in origin.sheet:
                new = sheet.at(old.row, old.column)
                if not (new and origin.has(new)) and (found := _change(sheet, origin, old, new)):
                    yield found


def _change(sheet: Sheet, origin: Origin, old: Cell, new: Cell | None) -> Flag | None:
    task = sheet.book.case.task
    if is_answer(sheet, old.row, old.column) or (origin.sheet.is_computed(old) and not old.formula):
        return None
    if (not old.text.strip() and not old.formula) or (new and _is_equal(old, new)):
        return None
    if re.search(rf"(?<![A-Za-z]){name_of(old)}(?!\d)", task.replace("$", "")):
        return None
    was, now = old.formula or old.text, (new.formula or new.text) if new else "nothing"
    source = origin.sheet.book.document.name
    reason = f"In {source} it held {was[:80]}, and now it holds {now[:80]}. "
    label = sheet.label(old.row, old.column).casefold()
    hardened = bool(old.formula and new and not new.formula)
    may_be_asked = (
        is_audit(task) or old.state == "error" or (len(label) > 3 and label in task.casefold())
    )
    # With no place named for the answer, a new formula or new words may be the answer.
    if not sheet.book.once(answer_ranges) and new and (new.formula or isinstance(new.value, str)):
        may_be_asked = True
    evidence = [origin.sheet.quote(old)]
    if may_be_asked and not hardened:
        reason += "The task may have asked for that."
        return Flag(UNASKED, sheet, old.row, old.column, reason, LATENT, "qualified", evidence)
    reason += "The task does not ask for that."
    return Flag(UNASKED, sheet, old.row, old.column, reason, DOUBTFUL, "suspect", evidence)


def _is_equal(old: Cell, new: Cell) -> bool:
    """Whether the result is the same and no less live than it was."""
    equal = same(old.value, new.value) or old.text.strip() == new.text.strip() != ""
    if isinstance(old.value, float) and isinstance(new.value, float):
        equal = same(old.value, new.value)
    return equal and (bool(new.formula) or not old.formula)


def lost_sheets(book: Workbook) -> Iterator[Sheet]:
    """Each sheet of the input that its edited copy lacks."""
    for source in dict.fromkeys(origin.sheet.book for origin in book.once(origins).values()):
        if is_to_keep(book, source):
            yield from (sheet for sheet in source if sheet.rows and sheet.name not in book.sheets)
