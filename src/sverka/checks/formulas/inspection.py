"""Run the checks of formulas over a result's workbooks."""

import re
from collections.abc import Iterator

from sverka.checks.formulas.lines import lines
from sverka.checks.formulas.patterns import broken_patterns, unanchored
from sverka.checks.formulas.sheets import Flag, Sheet, Workbook
from sverka.checks.formulas.sums import faulty_sums, uneven_totals
from sverka.claims.split import Claims
from sverka.documents.workbook.formats import general
from sverka.records.claim import Claim
from sverka.records.finding import Finding, finding_on

ERROR, STALE = "cell-error", "stale-result"
_CAUSES = {
    "#DIV/0!": "It, or a cell that it reads, divides by zero or by an empty cell.",
    "#REF!": "It, or a cell that it reads, refers to a cell or sheet that does not exist.",
    "#NAME?": "It, or a cell that it reads, uses a name or function that does not exist.",
    "#VALUE!": "An operand is of the wrong kind, such as text for a number.",
    "#N/A": "It, or a cell that it reads, looks for something that is not there.",
    "#CIRC!": "It depends on its own result.",
}


def workbook_faults(claims: Claims) -> Iterator[Finding]:
    """Refute each cell that shows an error, and doubt each that breaks a pattern."""
    by_cell = {id(cell): claims[key] for key, cell in reversed(claims.cells.items())}
    for document in (d for d in claims.documents if d.format == "workbook" and d.tables):
        for flag in flags(Workbook(document)):
            sheet, cell = flag.sheet, flag.cell
            claim = by_cell.get(id(cell)) or Claim(
                rollout=document.rollout,
                file=document.name,
                locator=sheet.locator(cell.row, cell.column),
                text=document.passages[cell.passage].text,
                value=cell.text,
            )
            yield finding_on(
                claim,
                "refuted" if flag.check == ERROR else "suspect",
                flag.check,
                flag.reason,
                evidence=[sheet.quote(c) for c in (cell, flag.beside) if c],
                binding=flag.check == ERROR,
            )


def flags(book: Workbook) -> list[Flag]:
    """One flag for each cell that a check noticed. The first check to notice it speaks."""
    varied = lines(book)
    found = [flag for sheet in book for flag in (*_wrong_results(sheet), *faulty_sums(sheet))]
    found += (flag for line in varied for flag in uneven_totals(line))
    found += (flag for line in varied for flag in broken_patterns(line))
    found += (flag for sheet in book for flag in unanchored(sheet))
    first: dict[int, Flag] = {}
    return [flag for flag in found if first.setdefault(id(flag.cell), flag) is flag]


def _wrong_results(sheet: Sheet) -> Iterator[Flag]:
    for cell in sheet:
        # `NA()` asks for its error, as charts need for a gap.
        is_asked = cell.value == "#N/A" and re.search(r"\bNA\(\)", cell.formula, re.I)
        if cell.state == "error" and not is_asked:
            reason = f"It shows {cell.text}. {_CAUSES.get(cell.text, '')}"
            yield Flag(ERROR, sheet, cell, reason.strip())
        elif cell.state == "stale":
            stored = general(cell.stored) if isinstance(cell.stored, float) else cell.stored
            reason = f"The formula gives {cell.text}, but the file stores {stored or 'no result'}, "
            reason += "which some viewers show. Recalculate the workbook and save it."
            yield Flag(STALE, sheet, cell, reason)
