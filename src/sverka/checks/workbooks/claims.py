"""What the rollouts' workbooks say in the same cells, as rows of the table of claims.

Results are compared, never formulas. Cells that divide the rollouts the same way share a row.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time

from sverka.checks.claims.positions import claim_of
from sverka.checks.workbooks.alignment import Group, Member, groups, is_named
from sverka.checks.workbooks.findings import tainted
from sverka.checks.workbooks.flags import listed
from sverka.checks.workbooks.origin import origin_of
from sverka.checks.workbooks.request import answer_ranges, is_answer
from sverka.checks.workbooks.sheets import Sheet, is_label
from sverka.documents.workbook.addresses import address
from sverka.documents.workbook.dates import to_serial
from sverka.evidence.case import Case
from sverka.records.dispute import Dispute, Mention
from sverka.records.document import Cell

ANSWER, RESULT, SIDE = 1.0, 0.8, 0.4
MOST_CELLS = 20_000
"""Compared on one sheet."""
MOST_MENTIONS = 500

Result = float | str | bool | None


@dataclass(frozen=True, slots=True)
class Said:
    """One rollout's cell, which may be empty."""

    sheet: Sheet
    row: int
    column: int

    @property
    def cell(self) -> Cell | None:
        return self.sheet.at(self.row, self.column)


@dataclass(frozen=True, slots=True)
class Comparison:
    """One cell across rollouts. Those with the same number in `sides` agree."""

    said: list[Said]
    sides: tuple[int, ...]
    stakes: float


def cell_claims(case: Case) -> Iterator[Dispute]:
    rows: dict[Hashable, list[Comparison]] = defaultdict(list)
    for found in case.once(comparisons):
        sheets = tuple(said.sheet for said in found.said)
        rows[sheets, found.sides, found.stakes].append(found)
    for row in rows.values():
        for start in range(0, len(row), MOST_MENTIONS):
            yield _claim(row[start : start + MOST_MENTIONS])


def comparisons(case: Case) -> list[Comparison]:
    """Use through `case.once`."""
    if len(case.rollouts) < 2:
        return []
    return [found for group in groups(case) if len(group.members) > 1 for found in _compare(group)]


def _compare(group: Group) -> Iterator[Comparison]:
    places: dict[Hashable, dict[int, Said]] = defaultdict(dict)
    for index, member in enumerate(group.members):
        for cell in _results(member):
            key = member.key(cell.row, cell.column)
            if key and (key in places or len(places) < MOST_CELLS):
                places[key][index] = Said(member.sheet, cell.row, cell.column)
    for own in places.values():
        first = next(iter(own.values()))
        asked = is_answer(first.sheet, first.row, first.column)
        origin = origin_of(first.sheet)
        if asked or (origin and origin.sheet.at(first.row, first.column)):
            # Here an empty or untouched cell is a position too.
            for index, member in enumerate(group.members):
                if member.rows is None:
                    own.setdefault(index, Said(member.sheet, first.row, first.column))
        said = [own[index] for index in sorted(own) if not _is_unknown(own[index].cell)]
        sides = _sides([_result(s.cell) for s in said], asked)
        # To agree on workings that other rollouts do without is neither consensus nor dispute.
        if any(sides) or len(said) == len(first.sheet.book.case.rollouts) or (asked and said):
            is_note = all(is_label(s.cell) and len(_shown(s.cell)) > 40 for s in said if s.cell)
            stakes = ANSWER if asked else SIDE if is_note else _stakes(first.sheet)
            yield Comparison(said, sides, stakes)


def _results(member: Member) -> Iterator[Cell]:
    """The cells in which a rollout says something of its own, the answer first."""
    sheet, origin = member.sheet, origin_of(member.sheet)
    for own, area in sheet.book.once(answer_ranges):
        yield from sheet.within(area) if own is sheet else ()
    for cell in sheet:
        # Each new workbook has its own wording. In a given one, typed words may be the work.
        is_words = isinstance(cell.value, str) and not sheet.is_computed(cell) and not origin
        if not is_words and not (origin and origin.has(cell)):
            yield cell


def _stakes(sheet: Sheet) -> float:
    book = sheet.book
    if book.once(answer_ranges):
        return SIDE
    if any(map(is_named, book)):
        return RESULT if is_named(sheet) else SIDE
    return RESULT if origin_of(sheet) or sheet is next(iter(book)) else SIDE


def _is_unknown(cell: Cell | None) -> bool:
    return cell is not None and cell.value is None


def _result(cell: Cell | None) -> Result:
    """A value, whatever its type of cell: a date is its number, and empty text is nothing."""
    value = cell.value if cell else None
    if isinstance(value, datetime | date | time):
        return to_serial(value)
    if not isinstance(value, str):
        return value
    try:
        return float(value) if math.isfinite(float(value)) else value
    except ValueError:
        return value.strip() or None


def _sides(results: list[Result], asked: bool) -> tuple[int, ...]:
    return tuple(
        next(n for n, other in enumerate(results) if _agree(result, other, asked))
        for result in results
    )


def _agree(first: Result, second: Result, asked: bool) -> bool:
    """Outside the answer, the sign of a deduction and a percentage's scale are matters of layout.

    If they are used wrongly, the results that follow from them differ.
    """
    if type(first) is not float or type(second) is not float:
        return first == second
    if asked:
        return _rounds_to(first, second)
    return any(_rounds_to(first * factor, second) for factor in (1, -1, 100, 0.01, 1000, 0.001))


def _rounds_to(first: float, second: float) -> bool:
    """Equal, or one is the other rounded, to no fewer than three digits or to cents."""
    if math.isclose(first, second, rel_tol=1e-9, abs_tol=1e-9):
        return True
    return any(
        math.isclose(round(exact * (1 + 2**-51), places), short, rel_tol=1e-12)
        for exact, short in ((first, second), (second, first))
        for places in range(10)
        if short and (places >= 2 or abs(short) * 10**places >= 100)
    )


def _claim(row: list[Comparison]) -> Dispute:
    sides, lead = row[0].sides, row[0].said[0]
    names = [address(found.said[0].row, found.said[0].column) for found in row]
    label = f"{lead.sheet.name}!{listed(names)}"
    if title := lead.sheet.title(lead.row, lead.column):
        label += f" ({title}{', …' * (len(row) > 1)})"

    def show(side: int) -> str:
        texts = [_shown(found.said[side].cell) for found in row[:4]]
        return "; ".join(texts) + "; …" * (len(row) > 4)

    said = [(s, side) for found in row for s, side in zip(found.said, sides, strict=True)]
    # A result that a fault upstream explains is settled by that fault.
    said += [(cause, side) for s, side in said if any(sides) and (cause := _cause(s))]
    mentions = [(_mention(s), side) for s, side in dict.fromkeys(said)]
    return claim_of(label, row[0].stakes, mentions, show=show)


def _cause(said: Said) -> Said | None:
    book = said.sheet.book
    key = book.once(tainted).get((said.sheet.name, said.row, said.column))
    return Said(book.sheets[key[0]], *key[1:]) if key else None


def _shown(cell: Cell | None) -> str:
    return cell.text[:80] if cell and cell.text.strip() else "(empty)"


def _mention(said: Said) -> Mention:
    document, cell = said.sheet.book.document, said.cell
    return Mention(
        rollout=document.rollout,
        file=document.name,
        locator=said.sheet.locator(said.row, said.column),
        text=said.sheet.describe(said.row, said.column),
        passage=cell.passage if cell else None,
        start=cell.start if cell else None,
    )
