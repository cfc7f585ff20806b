"""From what a figure rests on to a verdict, with its reason and the value that is right."""

from collections.abc import Mapping

from sverka.checks.figures.directions import check_direction, check_points
from sverka.checks.figures.scope import is_minor
from sverka.checks.figures.trace import Trace
from sverka.checks.figures.working import is_constant
from sverka.evidence.case import Case
from sverka.evidence.figures.derived import (
    Derived,
    Slip,
    cite,
    core,
    in_words,
    leaves,
    mended,
    show,
    slips,
)
from sverka.evidence.figures.figure import Fact, Figure
from sverka.evidence.figures.matching import factors, significant, target_of
from sverka.evidence.figures.reading import reading_of
from sverka.evidence.figures.sources import SourceFigures
from sverka.evidence.versions import Status
from sverka.language.cues import says
from sverka.records.citation import Citation, Search


def judge(trace: Trace, others: Mapping[Figure, Trace], case: Case) -> None:
    support = trace.support
    if support is None:
        _untraced(trace, case)
        return
    found = [slip for slip in slips(support) if not _is_history(trace.figure, slip)]
    right = mended(support) if found else support
    if found and not (right and _still_holds(trace, right)):
        _slipped(trace, found, right)
        return
    trace.support = support = right or support
    own = [others[leaf] for leaf in leaves(support) if isinstance(leaf, Figure) and leaf in others]
    if unsound := [other for other in own if other.is_claim and other is not trace]:
        _rests_on(trace, unsound, case)
        return
    plain = core(support)
    trace.verdict = "supported"
    if isinstance(plain, Figure):
        trace.reason = f"It is in {in_words(plain)}."
    else:
        trace.check, trace.reason = "derived-figure", f"It is {in_words(plain)}."
    trace.evidence = _evidence(support)
    version = case.sources.once(SourceFigures).supersession.versions.of(plain.place)
    if version and version.status == Status.DRAFT and not slips(support):
        trace.verdict = "qualified"
        trace.reason += " That file is a draft, and no final one says otherwise."
    check_direction(trace)
    check_points(trace)


def _evidence(fact: Fact) -> list[Citation]:
    """Text that a tracked change deleted can be quoted, but is no input for a computation."""
    deleted = [slip for slip in slips(fact) if slip.is_deleted]
    return [citation for slip in deleted for citation in slip.evidence] or cite(fact)


def _still_holds(trace: Trace, right: Fact) -> bool:
    """A share may come out the same from the final figures as from the draft's."""
    assert trace.support
    same_way = right.value * trace.support.value >= 0
    return same_way and target_of(trace.figure).factor(right) is not None


def _is_history(claim: Figure, slip: Slip) -> bool:
    """Whether the rollout gives the former value as the former one, or for the time it held."""
    if slip.check == "financial-year":
        return bool(says("calendar", f"{claim.sentence} {claim.header} {claim.context}"))
    if slip.check != "version":
        return False
    words = f"{claim.label} | {claim.header}" if claim.column else claim.sentence
    if says("former", words) or says("withdrawn", words):
        return True
    period = claim.period
    if slip.since and period and (claim.period_stated or period.months < 12):
        return (period.year, period.first, 1) < slip.since
    figures = reading_of(claim.place.document).figures(claim.place.index)
    beside = (figure for figure in figures if figure is not claim and figure.row == claim.row)
    return bool(
        slip.right and any(f.number.matches(slip.right.value) for f in beside if slip.right)
    )


def _slipped(trace: Trace, found: list[Slip], right: Fact | None) -> None:
    support, claim, slip = trace.support, trace.figure, found[0]
    assert support
    is_own = not isinstance(core(support), Derived)
    trace.check, trace.reason = slip.check, slip.reason
    if not is_own:
        trace.reason = f"It is {in_words(support)}, which rests on a wrong figure. {slip.reason}"
    trace.evidence = [citation for each in found[:3] for citation in each.evidence]
    if core(support) is not claim and not any(each.is_deleted for each in found):
        trace.evidence += [c for c in cite(support) if c not in trace.evidence]
    trace.verdict = "refuted" if all(each.certain for each in found) else "suspect"
    trace.binding = trace.verdict == "refuted" and is_own and slip.check == "arithmetic"
    if right is None or trace.verdict == "suspect":
        return
    factor = target_of(claim).factor(support) if core(support) is not claim else None
    factor = factor or next(iter(factors(claim, right)), None)
    trace.correct = right
    trace.evidence += [c for c in cite(right) if c not in trace.evidence]
    stated = core(right)
    if isinstance(stated, Figure):
        trace.reason += f" {_capital(in_words(stated))} gives {stated.number.text}."
    else:
        trace.reason += f" It should be {in_words(right)} = {show(right.value)}."
    if slip.check == "unit" and is_own:
        trace.right_unit = right.unit
    if factor and not any(
        leaf.place.document.rollout and not leaf.is_computed and not _is_constant(leaf)
        for leaf in leaves(right)
    ):
        trace.right = abs(right.value) * factor * (-1 if claim.value < 0 else 1)
        trace.turned = core(support) is not claim and right.value * support.value < 0


def _is_constant(fact: Fact) -> bool:
    return isinstance(fact, Figure) and is_constant(fact)


def _capital(text: str) -> str:
    return text.replace("the task", "The task", 1) if text.startswith("the task") else text


def _rests_on(trace: Trace, unsound: list[Trace], case: Case) -> None:
    assert trace.support
    first = unsound[0]
    doubted = any(_is_unsupported(other, case) for other in unsound)
    trace.verdict, trace.check = "unsupported" if doubted else "unchecked", "derived-figure"
    trace.reason = (
        f"It is {in_words(trace.support)}, but {first.figure.number.text} was not found "
        "in the sources."
    )
    trace.stakes, trace.evidence = min(trace.stakes, 0.5), _evidence(trace.support)


def _is_unsupported(trace: Trace, case: Case) -> bool:
    claim = trace.figure
    if trace.hint or not len(case.sources) or is_minor(claim) or not claim.value:
        return False
    return not says("proposal", claim.sentence) and not (claim.is_percent and claim.value == 100)


def _untraced(trace: Trace, case: Case) -> None:
    if _is_unsupported(trace, case):
        trace.verdict = "unsupported"
        trace.reason = "No source gives it under these words, and it follows from none that do."
        number, index = trace.figure.number, case.sources.once(SourceFigures).index
        if index.with_digits(number.numeral.value, 0) == set() and significant(trace.figure) > 2:
            trace.evidence = [Search(query=number.part(number.digits))]
    elif trace.hint:
        trace.reason = f"It matches {in_words(trace.hint)}, but that may be chance."
    elif not len(case.sources):
        trace.reason = "There are no sources to trace it to."
    else:
        trace.reason = "It is a small count, a round figure or a proposal, which no source states."
        trace.stakes = min(trace.stakes, 0.4)
