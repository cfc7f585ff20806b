"""The formulas in which nothing was found, so that coverage says what was looked at."""

from collections import defaultdict
from collections.abc import Iterator

from sverka.checks.workbooks.claims import comparisons
from sverka.checks.workbooks.findings import flags, tainted
from sverka.checks.workbooks.sheets import Sheet, Workbook, delivered
from sverka.documents.workbook.addresses import Area
from sverka.documents.workbook.dependents import Key
from sverka.evidence.case import Case
from sverka.records.document import Cell
from sverka.records.finding import Finding

SOUND = "formula"
MOST_FINDINGS = 2_000


def sound_formulas(case: Case) -> Iterator[Finding]:
    """One finding for each formula and its copies.

    A formula that rests on a fault, or whose result other rollouts dispute, is not vouched for.
    """
    disputed: dict[Workbook, set[Key]] = defaultdict(set)
    for found in case.once(comparisons):
        for said in found.said if any(found.sides) else ():
            disputed[said.sheet.book].add((said.sheet.name, said.row, said.column))
    for book in case.once(delivered):
        flagged = book.once(flags)
        doubted = disputed[book] | flagged.keys() | book.once(tainted).keys()
        for sheet in book:
            for cells in list(sheet.copies.values())[:MOST_FINDINGS]:
                sound = [
                    c for c in cells if not c.state and (sheet.name, c.row, c.column) not in doubted
                ]
                if sound:
                    yield _finding(sheet, sound)


def _finding(sheet: Sheet, cells: list[Cell]) -> Finding:
    first, last, document = cells[0], cells[-1], sheet.book.document
    area = Area(first.row, first.column, last.row, last.column)
    locator = sheet.locator(first.row, first.column)
    reason = "It was recalculated, and breaks no pattern."
    if len(cells) > 1:
        reason = f"It and its {len(cells) - 1:,} copies were recalculated, and break no pattern."
    return Finding(
        rollout=document.rollout,
        file=document.name,
        locator=f"{sheet.name}!{area}" if area.size == len(cells) else locator,
        text=sheet.describe(first.row, first.column),
        verdict="supported",
        check=SOUND,
        reason=reason,
        evidence=[sheet.quote(first)],
        stakes=0.3,
        passage=first.passage,
    )
