"""Turn a correction that the judge lists into an edit, if its evidence allows it."""

import re

from sverka.evidence.citations import as_figure, holds
from sverka.evidence.corpus import Place
from sverka.evidence.testimony import Proof, examine
from sverka.language.numbers import find_numbers
from sverka.language.words import language_of
from sverka.protocols.verify.answers import Correction
from sverka.protocols.verify.lineup import Lineup
from sverka.protocols.verify.plan import Plan, Step
from sverka.records.edit import Edit, Insert, Replace, SetCell
from sverka.records.finding import Finding

# Smaller whole numbers are counts and clause numbers more often than figures.
SMALLEST_FIGURE = 13


def add_correction(correction: Correction, plan: Plan, lineup: Lineup) -> str:
    """Add it to the plan, or say why not."""
    named = [finding for finding in plan.findings if finding.id in correction.findings]
    own = [finding for finding in named if finding.rollout == plan.base]
    faults = [finding for finding in own if finding.is_fault or finding.verdict == "qualified"]
    if not faults and not correction.reason:
        return "it must name a standing fault of the base, or give its own reason and evidence"
    place = lineup.place(correction.at)
    if place is None or place.document.rollout != plan.base:
        return f"{correction.at} is not a passage of the base"
    edit = _edit(correction, place)
    if isinstance(edit, str):
        return edit
    proof = examine(correction.evidence, lineup.corpus)
    if proof.problems:
        return "; ".join(proof.problems)
    proof.borrow((citation for finding in named for citation in finding.evidence), lineup.corpus)
    if not proof.citations:
        return "neither it nor its findings have evidence"
    if unproved := _unproved(correction, place, proof):
        return f"its evidence neither states nor computes {', '.join(unproved)}"
    plan.steps.append(
        Step(faults or [plan.add(_own_finding(correction, place, proof))], [edit], proof)
    )
    return ""


def _own_finding(correction: Correction, place: Place, proof: Proof) -> Finding:
    """A fault that the judge was the first to see."""
    return Finding(
        rollout=place.document.rollout,
        file=place.document.name,
        locator=place.passage.locator,
        passage=place.index,
        text=correction.old or place.passage.text,
        verdict="refuted",
        check="judge",
        reason=correction.reason,
        evidence=proof.citations,
        by="model",
        role="judge",
    )


def _edit(correction: Correction, place: Place) -> Edit | str:
    """The typed edit, or what is wrong with it."""
    file, passage = place.document.name, place.passage
    if correction.action == "insert_after":
        return Insert(file=file, locator=passage.locator, passage=place.index, text=correction.new)
    if correction.action == "replace":
        if not correction.old or passage.text.count(correction.old) != 1:
            return f"“{correction.old}” must occur exactly once in {correction.at}"
        return Replace(
            file=file,
            locator=passage.locator,
            passage=place.index,
            start=passage.text.index(correction.old),
            old=correction.old,
            new=correction.new,
        )
    cell = correction.old.rpartition("!")[2].strip().upper()
    if place.document.format != "workbook" or not re.fullmatch(r"[A-Z]{1,3}[1-9]\d{0,6}", cell):
        return "set_cell needs a row of a workbook, and a cell such as F14 in `old`"
    locator = f"{passage.locator.rpartition('!')[0]}!{cell}"
    if correction.new.startswith("="):
        return SetCell(file=file, locator=locator, formula=correction.new)
    number = as_figure(correction.new)
    if number is None or number.kind == "date":
        return SetCell(file=file, locator=locator, value=correction.new)
    value = number.value / 100 if number.unit == "%" else number.value
    return SetCell(file=file, locator=locator, value=value)


def _unproved(correction: Correction, place: Place, proof: Proof) -> list[str]:
    """The figures that a correction brings in with no evidence. A formula is recalculated."""
    if correction.action == "set_cell" and correction.new.startswith("="):
        return []
    language = language_of(" ".join(p.text for p in place.document.passages[:50]))
    kept = correction.old if correction.action == "replace" else ""
    return [
        number.text
        for number in find_numbers(correction.new, language)
        if number.kind == "amount"
        and not (number.text.isdigit() and number.value < SMALLEST_FIGURE and not kept.isdigit())
        and not holds(kept, number.text)
        and not proof.gives(number, place)
    ]
