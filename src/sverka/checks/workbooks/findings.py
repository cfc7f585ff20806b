"""Run the checks over a workbook, and turn what they notice into findings, one for each cell."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from sverka.checks.workbooks import (
    departures,
    faults,
    lookups,
    meaning,
    operands,
    ranges,
    scope,
    signs,
    totals,
    typed,
)
from sverka.checks.workbooks.flags import LATENT, Flag
from sverka.checks.workbooks.origin import origin_of
from sverka.checks.workbooks.request import is_answer, is_audit
from sverka.checks.workbooks.sheets import Workbook, delivered
from sverka.documents.workbook.dependents import Dependents, Key
from sverka.evidence.case import Case
from sverka.records.edit import SetCell
from sverka.records.finding import FAULTS, Finding

MOST_FINDINGS = 300
"""Of one check in one workbook. The last of them says how many more there are."""

# Where several notice the same cell, the first speaks: a cause comes before its effects.
_DETECTORS: list[Callable[[Workbook], Iterable[Flag]]] = [
    scope.unfilled_answers,
    ranges.counted_twice,
    totals.uneven_totals,
    ranges.short_ranges,
    lookups.sliding_ranges,
    lookups.short_lists,
    signs.wrong_signs,
    meaning.wrong_labels,
    meaning.totals_of_ratios,
    lookups.loose_lookups,
    departures.broken_patterns,
    operands.empty_references,
    typed.typed_numbers,
    scope.unasked_changes,
    faults.errors,
    typed.missing_formulas,
    ranges.numbers_as_text,
    faults.failed_checks,
    faults.stale_results,
    faults.uncomputed,
]


def flags(book: Workbook) -> dict[Key, Flag]:
    """The weightiest flag of each cell. Use through `book.once`."""
    found: dict[Key, Flag] = {}
    for detector in _DETECTORS:
        for new in map(_unless_given, detector(book)):
            key = new.sheet.name, new.row, new.column
            old = found.get(key)
            if old is None or _weight(new) > _weight(old):
                found[key] = new
            elif old.formula and new.formula and not _alike(old.formula, new.formula):
                # Its row and its column each want another formula.
                old.formula = "" if old.check == new.check != ranges.SHORT else old.formula
    return found


def tainted(book: Workbook) -> dict[Key, Key]:
    """Each cell whose result a fault may change, and that fault's cell. Use through `book.once`."""
    found = book.once(flags).items()
    faulty = [key for key, own in found if own.verdict in FAULTS and own.stakes > LATENT]
    return Dependents(book.resolver).reach(faulty) if faulty else {}


def _alike(first: str, second: str) -> bool:
    return first.replace("$", "") == second.replace("$", "")


def _weight(found: Flag) -> tuple[bool, bool, bool]:
    mends = bool(found.formula) and found.check != faults.STALE
    return found.verdict in FAULTS, mends, found.stakes > LATENT


def _unless_given(found: Flag) -> Flag:
    """A fault that came with the input is not the rollout's, unless it was asked to find faults."""
    sheet = found.sheet
    origin, cell = origin_of(sheet), sheet.at(found.row, found.column)
    if (
        origin is None
        or found.verdict not in FAULTS
        or found.check in (scope.UNFILLED, scope.UNASKED)
    ):
        return found
    old = origin.sheet.at(found.row, found.column)
    if cell is None:
        was_so = old is None
    else:
        by_result = found.check in (faults.ERROR, faults.FAILED, faults.STALE)
        was_so = old is not None and origin.has(cell) and (not by_result or old.text == cell.text)
    if not was_so or is_audit(sheet.book.case.task) or is_answer(sheet, found.row, found.column):
        return found
    reason = f"{found.reason} It was so in {origin.sheet.book.document.name} already."
    return replace(found, verdict="qualified", stakes=LATENT, reason=reason, formula="")


def findings_of(check: str, case: Case) -> Iterator[Finding]:
    """What one check finds in every delivered workbook."""
    for book in case.once(delivered):
        own = [found for found in book.once(flags).values() if found.check == check]
        own.sort(key=lambda found: (found.verdict not in FAULTS, -found.stakes))
        findings = list(map(_finding, own[:MOST_FINDINGS]))
        if len(own) > MOST_FINDINGS:
            more = len(own) - MOST_FINDINGS
            findings[-1].reason += f" {more:,} more cells like this one are not listed."
        yield from findings
        for sheet in scope.lost_sheets(book) if check == scope.UNASKED else ():
            yield Finding(
                rollout=book.document.rollout,
                file=book.document.name,
                text=f"The sheet {sheet.name}",
                verdict="suspect",
                check=check,
                reason=f"It is in {sheet.book.document.name}, and nobody asked to drop it.",
                evidence=[sheet.quote(sheet.table.rows[0][0])],
            )


def _finding(found: Flag) -> Finding:
    sheet, document = found.sheet, found.sheet.book.document
    cell, locator = sheet.at(found.row, found.column), sheet.locator(found.row, found.column)
    fix = SetCell(file=document.name, locator=locator, formula=found.formula)
    return Finding(
        rollout=document.rollout,
        file=document.name,
        locator=locator,
        text=sheet.describe(found.row, found.column),
        verdict=found.verdict,
        check=found.check,
        reason=found.reason,
        evidence=[*([sheet.quote(cell)] if cell else []), *found.evidence],
        binding=found.verdict == "refuted" and found.check == faults.ERROR,
        stakes=found.stakes,
        value=cell.formula or cell.text if cell else "",
        passage=cell.passage if cell else None,
        start=cell.start if cell and not cell.formula else None,
        fix=[fix] if found.formula else [],
    )
