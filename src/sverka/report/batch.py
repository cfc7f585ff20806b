"""One summary of many cases, as a page and as a Markdown table."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from sverka.records.result import EXIT_CODES, Result, Status
from sverka.records.usage import Usage
from sverka.report.agenda import Agenda
from sverka.report.links import PAGE, address
from sverka.report.markdown import table, text
from sverka.report.pages import render
from sverka.report.wording import HEADLINES, count, money


@dataclass(frozen=True, slots=True)
class _Line:
    """All that is kept of a result, so that a batch need not fit in memory."""

    case: str
    status: Status
    summary: str
    changes: int
    left: int
    unchecked: int
    usage: Usage
    link: str


def write_batch(results: Iterable[Result], folder: Path) -> Path:
    """Write `summary.html` and `summary.md`, with the cases that need attention first."""
    folder.mkdir(parents=True, exist_ok=True)
    lines = [_line(result, folder) for result in results]
    lines.sort(key=lambda line: (-EXIT_CODES[line.status], line.status == "passed"))
    statuses = Counter(line.status for line in lines)
    page = folder / "summary.html"
    cost = _cost([line.usage for line in lines])
    page.write_text(render("batch.html", lines=lines, statuses=statuses, cost=cost), "utf-8")
    rows = (
        [
            f"[{text(line.case)}]({line.link})" if line.link else text(line.case),
            HEADLINES[line.status],
            str(line.changes),
            str(line.left),
            str(line.unchecked),
            money(line.usage.cost),
            text(line.summary, 300),
        ]
        for line in lines
    )
    blocks = [
        f"# {count(len(lines), 'case')}",
        "".join(f"{HEADLINES[status]}: {n:,}. " for status, n in statuses.items()) + cost,
        table(
            ["Case", "Outcome", "Corrected", "For a person", "Not checked", "Cost", "Summary"], rows
        ),
    ]
    (folder / "summary.md").write_text("\n\n".join(blocks) + "\n", "utf-8")
    return page


def _line(result: Result, folder: Path) -> _Line:
    agenda, report = Agenda(result), Path(result.run) / PAGE
    link = address(report, folder) if result.run and report.exists() else ""
    left = len(agenda.having("open")) + len(agenda.warnings)
    counts = len(agenda.having("made")), left, len(agenda.unchecked)
    return _Line(result.case, result.status, result.summary, *counts, result.usage, link)


def _cost(usages: list[Usage]) -> str:
    calls = sum(usage.model_calls for usage in usages)
    if not calls:
        return "No model was called."
    known = sum(usage.cost or 0.0 for usage in usages)
    cost = money(known)
    if unknown := sum(usage.cost is None for usage in usages):
        cost = f"unknown for {count(unknown, 'case')}" + f", {cost} for the rest" * bool(known)
    return f"{count(calls, 'model call')}; cost {cost}."
