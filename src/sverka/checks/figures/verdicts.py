"""From what a figure rests on to a verdict, with its reason and the value that is right."""

from collections.abc import Mapping

from sverka.checks.figures.directions import check_direction, check_points, said_sign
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
from sverka.evidence.figures.sources import SourceFigures
from sverka.evidence.versions import Status
from sverka.language.cues import says
from sverka.records.citation import Citation, Search

_PROOFS = ("arithmetic", "total")


def judge(trace: Trace, others: Mapping[Figure, Trace], case: Case, *, edited: bool) -> None:
    support = trace.support
    if support is None:
        _untraced(trace, case)
        # Once other figures have been corrected, this one may have rested on them.
        trace.stakes = (
            max(trace.stakes, 0.7) if edited and isinstance(trace.hint, Derived) else trace.stakes
        )
        return
    found = slips(support)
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


def _slipped(trace: Trace, found: list[Slip], right: Fact | None) -> None:
    support, claim, slip = trace.support, trace.figure, found[0]
    assert support
    plain = core(support)
    is_own = not isinstance(plain, Derived) or not slips(plain)
    trace.check = slip.check
    trace.reason = slip.reason if is_own else f"It is worked out from a wrong figure. {slip.reason}"
    trace.verdict = "refuted" if all(each.certain for each in found) else "suspect"
    trace.binding = trace.verdict == "refuted" and plain is claim and slip.check in _PROOFS
    evidence = [citation for each in found[:3] for citation in each.evidence]
    if plain is not claim and not any(each.is_deleted for each in found):
        evidence += cite(support)
    if right and trace.verdict == "refuted":
        evidence = cite(right) + _scale_note(right) + evidence
        _correct(trace, slip, right)
    trace.evidence = [c for i, c in enumerate(evidence) if c not in evidence[:i]]


def _correct(trace: Trace, slip: Slip, right: Fact) -> None:
    support, claim, stated = trace.support, trace.figure, core(right)
    assert support
    trace.correct = right
    if isinstance(stated, Figure):
        scaled = f", which is {show(stated.value)}" if stated.scale != stated.number.scale else ""
        trace.reason += f" The figure in {in_words(stated)} is {stated.number.text}{scaled}."
    elif slip.check not in _PROOFS or core(support) is not claim:
        trace.reason += f" It should be {in_words(right)} = {show(right.value)}."
    is_written = core(support) is claim
    if slip.check == "unit" and is_written and stated.unit != claim.unit:
        trace.right_unit = stated.unit
    factor = None if is_written else target_of(claim).factor(support)
    factor = factor or next(iter(factors(claim, right)), None)
    untraced = (
        leaf for leaf in leaves(right) if isinstance(leaf, Figure) and leaf.place.document.rollout
    )
    if factor and (slip.check == "stale" or all(f.is_computed or is_constant(f) for f in untraced)):
        trace.right = abs(right.value) * factor * (-1 if claim.value < 0 else 1)
        trace.turned = slip.turns if is_written else right.value * support.value < 0
        if is_written and slip.check == "miscalculation":
            trace.turned = said_sign(claim) * right.value < 0


def _scale_note(fact: Fact) -> list[Citation]:
    plain = core(fact)
    noted = isinstance(plain, Figure) and plain.scale != plain.number.scale
    return [plain.stated_at.quote()] if noted and plain.stated_at else []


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
    if claim.value in case.sources.once(SourceFigures).spelled:
        return False
    is_proposal = (
        says("proposal", claim.sentence.partition(claim.number.text)[0]) and significant(claim) < 4
    )
    return not is_proposal and not (claim.is_percent and claim.value == 100)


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
        trace.reason = "No source has these digits, but it may be a proposal, or given in words."
        trace.stakes = min(trace.stakes, 0.4)
