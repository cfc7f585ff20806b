"""Compare the currency that a rollout names with the one that its figures have in the sources."""

from collections.abc import Iterator

from sverka.checks.figures.naming import is_long
from sverka.checks.figures.trace import Trace
from sverka.evidence.figures.derived import Derived, core, leaves
from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.measures import NOTES_READ
from sverka.evidence.figures.sources import SourceFigures
from sverka.language.cues import says
from sverka.language.units import currency_pattern, may_mean, stated_measure
from sverka.language.words import content_words
from sverka.records.citation import Citation
from sverka.records.document import Document


def _facts(trace: Trace) -> Iterator[Fact]:
    """The source figures that a figure is, or should have been."""
    for fact in (trace.correct, trace.support, *trace.matches):
        if (
            fact
            and not isinstance(plain := core(fact), Derived)
            and not plain.place.document.rollout
        ):
            yield plain


def check_currency(trace: Trace, sources: SourceFigures, task: str) -> None:
    claim, rests_on = trace.figure, trace.correct or trace.support
    if not rests_on or not claim.currency:
        return
    facts = list(_facts(trace)) or [
        leaf for leaf in leaves(rests_on) if not leaf.place.document.rollout
    ]
    if any(
        says("exchange", f"{fact.sentence} {fact.header} {fact.context[:200]}")
        for fact in leaves(rests_on)
    ):
        return
    if isinstance(core(rests_on), Derived) and any(_may_be_rate(leaf) for leaf in leaves(rests_on)):
        return
    named = {fact.currency: fact for fact in facts if fact.currency}
    if not named:
        shared = (sources.currency_by_figures(fact.place.document) for fact in facts)
        named = {fact.currency: fact for fact in shared if fact}
    written = claim.number.part(claim.number.currency_span)
    if facts and not named:
        _check_declared(trace, facts[0].place.document, sources, task)
    if len(named) != 1 or claim.currency in named:
        return
    ((currency, fact),) = named.items()
    # A long report in one currency may have bonds or subsidiaries in another.
    if is_long(fact) and any(written in passage.text for passage in fact.place.document.passages):
        return
    theirs = fact.number.part(fact.number.currency_span) if isinstance(fact, Figure) else ""
    if may_mean(theirs, claim.currency) or (
        currency != "USD" and may_mean(written or _stated_sign(claim), currency)
    ):
        return
    evidence: list[Citation] = [fact.quote()] if isinstance(fact, Figure) else []
    evidence += [fact.stated_at.quote()] if fact.stated_at else []
    reason = f"It is in {claim.currency}, but {fact.place.document.name} has it in {currency}."
    if not fact.place.document.sha256:
        evidence = []
    if trace.verdict in ("supported", "qualified"):
        trace.verdict, trace.check, trace.reason = "refuted", "currency", reason
        trace.evidence = [c for c in evidence if c not in trace.evidence] + trace.evidence
    elif trace.verdict == "refuted":
        trace.reason += f" {reason}"
        trace.evidence += [c for c in evidence if c not in trace.evidence]
    else:
        return
    # If the task asks for that currency, the amount needs converting and not another sign.
    if stated_measure(task).currency == claim.currency:
        trace.right = None
    else:
        trace.right_currency = currency


def _check_declared(trace: Trace, source: Document, sources: SourceFigures, task: str) -> None:
    """The figure's own file names no currency, and a table beside it declares another."""
    claim, declared = trace.figure, sources.declared_currency
    if not (declared and declared.place) or trace.verdict not in ("supported", "refuted"):
        return
    currency, note = declared.measure.currency, declared.place
    written = claim.number.part(claim.number.currency_span) or _stated_sign(claim)
    text = " ".join(passage.text for passage in source.passages[:NOTES_READ])
    if (
        claim.currency in (currency, stated_measure(task).currency)
        or may_mean(declared.measure.currency_text, claim.currency)
        or (currency != "USD" and may_mean(written, currency))
        or currency_pattern().search(text)
    ):
        return
    reason = f"It is in {claim.currency}, but {note.document.name} has its amounts in {currency}."
    # A file that speaks of "the ledger currency" points at the setting of that name.
    label = content_words(note.passage.text.partition(" | ")[0])
    is_meant = len(label) > 1 and set(label) <= set(content_words(text))
    if trace.verdict == "supported":
        trace.verdict = "refuted" if is_meant else "suspect"
        trace.check, trace.reason = "currency", reason
    else:
        trace.reason += f" {reason}"
    trace.evidence = [note.quote(), *trace.evidence]
    trace.right_currency = currency if is_meant else ""


def _may_be_rate(fact: Fact) -> bool:
    """A bare number with several decimals, by which an amount may have been converted."""
    return (
        isinstance(fact, Figure)
        and not fact.unit
        and fact.scale == 1
        and fact.number.numeral.decimals > 1
        and abs(fact.value) < 1000
    )


def _stated_sign(claim: Figure) -> str:
    return stated_measure(claim.stated_at.passage.text).currency_text if claim.stated_at else ""
