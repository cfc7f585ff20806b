"""The checks on figures. They share one tracing of each rollout."""

from collections.abc import Iterator
from functools import partial

from sverka.checks.check import Check
from sverka.checks.figures.fixes import fix
from sverka.checks.figures.scope import MOST_FIGURES, rows_left_out
from sverka.checks.figures.trace import Trace
from sverka.checks.figures.tracing import traces
from sverka.evidence.case import Case
from sverka.records.finding import Finding

_EXPLANATIONS = {
    "figure": "Each figure stands in a source, under the same label and period.",
    "derived-figure": "A figure that no source states follows from figures that they do state.",
    "version": "No figure comes from a draft, a superseded version or a term that was amended.",
    "conflict": "No figure is contradicted by another source that stands as high as its own.",
    "currency": "Each amount has the currency that it has in the sources.",
    "scale": "No figure is off by a power of ten, as when thousands are taken for millions.",
    "unit": "Each quantity has the unit that it has in the sources, or is converted.",
    "sign": "A rise is not called a fall, nor a loss a profit.",
    "period": "No figure is taken from another year, quarter or month.",
    "financial-year": "A financial year is not added up from the calendar year's months.",
    "void-rows": "A total over a table leaves out the rows that are cancelled or repeated.",
    "row": "No figure is taken from the wrong row of a table.",
    "column": "No figure is taken from the wrong column of a table.",
    "place": "No figure is taken from the sheet or the file of another site or unit.",
    "transposed-digits": "No figure has two digits in each other's places.",
    "mismatch": "No figure differs from the one that the sources give under the same words.",
    "arithmetic": "Arithmetic that is written out gives the result that it claims.",
    "total": "A total in a table is the sum of its parts.",
    "miscalculation": "A change, or a computed column, follows from the figures beside it.",
    "stale": "After a correction, the figures that were worked out from it are corrected too.",
    "points": "A change in percentage points is not given in percent, nor the other way round.",
}


def _findings(check: str, case: Case) -> Iterator[Finding]:
    for found in case.once(traces).values():
        yield from (_finding(trace) for trace in found if trace.is_claim and trace.check == check)
    for rollout in case.rollouts if check == "figure" else ():
        for document in rollout.documents:
            if rows := rows_left_out(case, document):
                yield Finding(
                    rollout=rollout.name,
                    file=document.name,
                    text=f"The figures of {rows:,} more rows",
                    verdict="unchecked",
                    check=check,
                    reason=f"Only the first {MOST_FIGURES:,} figures of a file are traced.",
                )


def _finding(trace: Trace) -> Finding:
    figure = trace.figure
    in_prose = not figure.column and figure.sentence
    return Finding(
        rollout=figure.place.document.rollout,
        file=figure.place.document.name,
        locator=figure.locator,
        text=figure.sentence if in_prose else f"{figure.name}: {figure.number.text}".lstrip(": "),
        verdict=trace.verdict,
        check=trace.check,
        reason=trace.reason,
        evidence=trace.evidence,
        binding=trace.binding,
        stakes=trace.stakes,
        value=figure.number.text,
        passage=figure.place.index,
        start=figure.number.start,
        fix=fix(trace) if trace.verdict in ("refuted", "suspect") else [],
    )


CHECKS = [Check(name, text, partial(_findings, name)) for name, text in _EXPLANATIONS.items()]
