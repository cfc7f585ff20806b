"""An evaluation as tables: for a terminal, in Markdown, and on a page with a chart."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from sverka.evaluation.evaluation import Evaluation
from sverka.evaluation.intervals import MEAN, Figure
from sverka.evaluation.metrics import MAIN, METRICS, Row
from sverka.records.result import Result
from sverka.report import files, markdown
from sverka.report.links import PAGE, address
from sverka.report.pages import render
from sverka.report.wording import columns, count, duration, money, tokens

ORACLE = "oracle"
"""It knows the labels, so it is a ceiling and no rival."""


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    words: int
    """How many columns hold words. The rest hold figures."""


@dataclass(frozen=True, slots=True)
class Chart:
    set: str
    title: str
    figures: list[Figure]


def plain_text(found: Evaluation) -> str:
    return "\n\n".join(
        f"{table.title}\n{columns([table.header, *table.rows], table.words)}"
        for table in _tables(found)
    )


def write_reports(result: Result, folder: Path) -> None:
    if not (found := Evaluation.within(result)):
        files.write_reports(result, folder)
        return
    tables = list(_tables(found))
    misses = [(row, _link(row, folder)) for row in found.rows if _is_miss(row, found.subject)]
    page = render(
        "evaluation.html",
        result=result,
        subject=found.subject,
        winners=list(_winners(found)),
        charts=list(_charts(found)),
        tables=tables,
        misses=misses,
        metrics=[METRICS[name] for name in METRICS if any(f.metric == name for f in found.figures)],
    )
    (folder / PAGE).write_text(page, encoding="utf-8")
    blocks = [
        f"# {markdown.text(result.case)}",
        *map(markdown.text, (*_winners(found), result.summary)),
    ]
    for table in tables:
        rows = ([markdown.text(cell) for cell in row] for row in table.rows)
        blocks += [f"## {markdown.text(table.title)}", markdown.table(table.header, rows)]
    blocks += map(markdown.text, result.notes)
    (folder / "report.md").write_text("\n\n".join(blocks) + "\n", encoding="utf-8")


def _tables(found: Evaluation) -> Iterator[Table]:
    header = ["Metric", "Method", "Figure", "95% interval", "Count", f"{found.subject} minus it"]
    for name, figures in groupby(found.figures, lambda figure: figure.set):
        rows = [
            [METRICS[metric].title if n == 0 else "", *_cells(figure)]
            for metric, own in groupby(figures, lambda figure: figure.metric)
            for n, figure in enumerate(own)
        ]
        width = len(header) if any(row[-1] for row in rows) else -1
        yield Table(_title(found, name), header[:width], [row[:width] for row in rows], 2)
    rows = [
        [
            spent.method,
            f"{spent.unfinished} of {spent.cases}",
            f"{spent.usage.model_calls:,}",
            tokens(spent.usage.tokens),
            money(spent.usage.cost),
            duration(spent.seconds),
        ]
        for spent in found.spending
    ]
    yield Table(
        "Spent in all", ["Method", "Unfinished", "Calls", "Tokens", "Cost", "Time"], rows, 1
    )


def _cells(figure: Figure) -> list[str]:
    is_rate, lead = bool(METRICS[figure.metric].better), figure.lead
    counted = f"{round(figure.count, 1):g} of {figure.of:g}"
    return [
        figure.method,
        f"{figure.value:.1f}{'%' if is_rate else ''}",
        f"{figure.low:.1f} to {figure.high:.1f}",
        counted if is_rate and figure.set != MEAN else "",
        f"{lead.value:+.1f} ({lead.low:+.1f} to {lead.high:+.1f})" if lead else "",
    ]


def _title(found: Evaluation, name: str) -> str:
    cases = {(row.set, row.case) for row in found.rows if name in (row.set, MEAN)}
    sets = count(len({own for own, _ in cases}), "set")
    return f"{name or f'Mean of {sets}'}: {count(len(cases), 'case')}"


def _winners(found: Evaluation) -> Iterator[str]:
    """Who leads on each main metric, and whether chance could explain it."""
    for metric in MAIN:
        if not (ours := found.overall(metric)):
            continue
        better, title = METRICS[metric].better, METRICS[metric].title
        rivals = [f for f in found.figures if (f.set, f.metric) == (ours.set, metric) and f.lead]
        rivals = [f for f in rivals if f.method != ORACLE]
        if (best := max(rivals, key=lambda f: f.value * better, default=None)) and best.lead:
            lead, names = best.lead, [found.subject, best.method]
            first, second = names if lead.value * better > 0 else names[::-1]
            doubt = ", which may be chance" if lead.low <= 0 <= lead.high else ""
            if lead.value:
                yield f"{title}: {first} beats {second} by {abs(lead.value):.1f} points{doubt}."
            else:
                yield f"{title}: {names[0]} is level with {names[1]}."


def _charts(found: Evaluation) -> Iterator[Chart]:
    """The mean comes first."""
    ordered = sorted(found.figures, key=lambda figure: figure.set != MEAN)
    for (name, metric), own in groupby(ordered, lambda figure: (figure.set, figure.metric)):
        if metric in MAIN:
            yield Chart(_title(found, name), METRICS[metric].title, list(own))


def _is_miss(row: Row, subject: str) -> bool:
    return not row.finished or (row.method == subject and row.score == 0)


def _link(row: Row, folder: Path) -> str:
    return address(Path(row.run) / PAGE, folder) if row.run else ""
