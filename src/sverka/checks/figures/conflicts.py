"""A figure that one source gives and another, of the same standing, contradicts."""

from collections.abc import Iterable

from sverka.checks.figures import sums
from sverka.checks.figures.trace import Trace
from sverka.evidence.figures.derived import core, in_words
from sverka.evidence.figures.figure import Figure
from sverka.evidence.figures.sources import SourceFigures


def check_conflict(trace: Trace, others: Iterable[Figure], sources: SourceFigures) -> None:
    fact = core(trace.support) if trace.support and trace.verdict == "supported" else None
    if (
        not isinstance(fact, Figure)
        or fact.place.document.rollout
        or not fact.place.document.sha256
    ):
        return
    rival = sources.supersession.rival(fact)
    # A rollout that gives both figures has told its reader already.
    if rival and not any(abs(f.value - rival.value) <= f.precision / 2 for f in others):
        trace.verdict, trace.check = "suspect", "conflict"
        trace.reason += f" But {in_words(rival)} gives {rival.number.text}, and neither governs."
        trace.evidence.append(rival.quote())
    elif not fact.is_computed and fact.place.document.format != "pdf" and (slip := sums.flaw(fact)):
        trace.verdict, trace.check = "suspect", "conflict"
        trace.reason += f" But that total is not right. {slip.reason}"
        trace.evidence += slip.evidence
