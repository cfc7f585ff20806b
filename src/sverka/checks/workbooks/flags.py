"""What a check noticed about one cell, before it becomes a finding."""

from dataclasses import dataclass, field

from sverka.checks.workbooks.arithmetic import evaluate
from sverka.checks.workbooks.sheets import Sheet
from sverka.documents.workbook.formats import writer
from sverka.records.citation import Quote
from sverka.records.document import Cell
from sverka.records.finding import Verdict

# How much a fault weighs: it changes a result, it may, or it would once the data changes.
WRONG, DOUBTFUL, LATENT = 0.9, 0.6, 0.25


@dataclass(slots=True)
class Flag:
    """A verdict on a cell, which may be an empty one."""

    check: str
    sheet: Sheet
    row: int
    column: int
    reason: str
    stakes: float = DOUBTFUL
    verdict: Verdict = "suspect"
    evidence: list[Quote] = field(default_factory=list)
    formula: str = ""
    """What the cell should hold, given only where the evidence determines it."""


def flag(
    check: str,
    sheet: Sheet,
    cell: Cell,
    reason: str,
    stakes: float = DOUBTFUL,
    *,
    cites: Cell | None = None,
    formula: str = "",
) -> Flag:
    """A suspect cell. `cites` is the other cell of the sheet that shows it up."""
    evidence = [sheet.quote(cites)] if cites else []
    return Flag(check, sheet, cell.row, cell.column, reason, stakes, "suspect", evidence, formula)


def would_give(sheet: Sheet, cell: Cell, formula: str) -> str:
    """The formula and, where that can be worked out, its result in the cell's format."""
    result = evaluate(sheet, formula)
    shown = formula if len(formula) <= 120 else f"{formula[:119]}…"
    return shown if result is None else f"{shown}, which gives {writer(cell.number_format)(result)}"


def listed(names: list[str], most: int = 4) -> str:
    """A few names as a phrase."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
