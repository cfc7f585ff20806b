"""Line up the cells of different rollouts: by address in copies of one input, else by label."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from sverka.checks.workbooks.origin import origin_of
from sverka.checks.workbooks.request import answer_ranges
from sverka.checks.workbooks.sheets import Sheet, delivered, is_label
from sverka.evidence.case import Case
from sverka.language.words import fold
from sverka.records.document import Cell

Names = dict[int, str]
"""The rows or columns that have a label of their own, by number."""


@dataclass(slots=True)
class Member:
    """One rollout's sheet, with the shared name of each of its rows and columns."""

    sheet: Sheet
    rows: dict[int, Hashable] | None = None
    columns: dict[int, Hashable] | None = None
    """None where they are lined up by number."""

    def key(self, row: int, column: int) -> tuple[Hashable, Hashable] | None:
        down = row if self.rows is None else self.rows.get(row)
        across = column if self.columns is None else self.columns.get(column)
        return None if down is None or across is None else (down, across)


@dataclass(slots=True)
class Group:
    """The same sheet in several rollouts."""

    labels: set[str]
    members: list[Member] = field(default_factory=list)


def groups(case: Case) -> list[Group]:
    found: list[Group] = []
    for book in case.once(delivered):
        for sheet in book:
            labels = set(_row_names(sheet).values())
            free = [
                g for g in found if all(_rollout(m.sheet) != _rollout(sheet) for m in g.members)
            ]
            best = max(free, key=lambda group: _likeness(group, sheet, labels), default=None)
            if best is None or _likeness(best, sheet, labels) < 0.5:
                found.append(best := Group(labels))
            best.members.append(Member(sheet))
    for group in found:
        sheets = [member.sheet for member in group.members]
        asked = any(own in sheets for s in sheets for own, _ in s.book.once(answer_ranges))
        if not asked and not all(map(origin_of, sheets)):
            fixed = is_named(sheets[0])
            rows = _shared([_row_names(sheet) for sheet in sheets], fixed)
            columns = _shared([_column_names(sheet) for sheet in sheets], fixed)
            for member, own_rows, own_columns in zip(group.members, rows, columns, strict=True):
                member.rows, member.columns = own_rows, own_columns
    return found


def is_named(sheet: Sheet) -> bool:
    """Whether the task speaks of this sheet, and so may have fixed its layout."""
    return len(sheet.name) > 1 and sheet.name.strip() in sheet.book.case.task


def _rollout(sheet: Sheet) -> str:
    return sheet.book.document.rollout


def _likeness(group: Group, sheet: Sheet, labels: set[str]) -> float:
    first = group.members[0].sheet
    shared = len(labels & group.labels) / max(len(labels | group.labels), 1)
    if first.name == sheet.name:
        return 1 + shared + (first.book.document.name == sheet.book.document.name)
    # A summary and the data under it may have the same labels.
    return 0 if first.name in sheet.book.sheets or sheet.name in first.book.sheets else shared


def _row_names(sheet: Sheet) -> Names:
    valued = (row for row in sheet.table.rows if len(row) > 1 and not all(map(is_label, row)))
    return _unique((row[0].row, row[0]) for row in valued if not isinstance(row[0].value, float))


def _column_names(sheet: Sheet) -> Names:
    """By the row of headers above the first row that holds a number or a formula."""
    headers: list[Cell] = []
    for row in sheet.table.rows:
        if len(headers) > 1 and not all(map(is_label, row)):
            break
        headers = row if len(row) >= len(headers) else headers
    return _unique((cell.column, cell) for cell in headers)


def _unique(cells: Iterator[tuple[int, Cell]]) -> Names:
    names = {number: " ".join(fold(cell.text).split()) for number, cell in cells}
    counts = Counter(names.values())
    return {number: name for number, name in names.items() if counts[name] == 1}


def _shared(sheets: list[Names], fixed: bool) -> list[dict[int, Hashable]]:
    """Equal labels match. In a layout that the task fixes, so do other words in the same place."""
    first = sheets[0]
    shared: list[dict[int, Hashable]] = []
    for names in sheets:
        own, known = set(names.values()), set(first.values())
        keys: dict[int, Hashable] = dict(names.items())
        for number, name in names.items() if fixed else ():
            if name not in known and number in first and first[number] not in own:
                keys[number] = first[number]
        shared.append(keys)
    return shared
