"""Check the judge's ruling by code, and carry out the parts of it that hold."""

import re
from dataclasses import dataclass, field

from sverka.evidence.citations import as_figure, holds, stated_values
from sverka.evidence.corpus import Place
from sverka.evidence.testimony import Proof, examine
from sverka.language.numbers import find_numbers
from sverka.language.words import language_of
from sverka.protocols.verify.answers import Correction, Decision, Ruling
from sverka.protocols.verify.entries import ask
from sverka.protocols.verify.lineup import Lineup
from sverka.protocols.verify.plan import Plan, Step
from sverka.records.edit import Edit, Insert, Replace, SetCell
from sverka.records.finding import Finding
from sverka.records.result import OpenQuestion

# Smaller whole numbers are counts and clause numbers more often than figures.
SMALLEST_FIGURE = 13


@dataclass(slots=True)
class Hearing:
    """Applies one ruling to a plan, and collects what is wrong with the ruling."""

    plan: Plan
    lineup: Lineup
    may_rebuild: bool
    problems: list[str] = field(default_factory=list)
    has_base: bool = True

    def hear(self, ruling: Ruling) -> None:
        for decision in ruling.decisions:
            self._decide(decision)
        self._choose(ruling)
        for number, correction in enumerate(ruling.corrections, 1):
            if self.plan.base and self.has_base and (problem := self._correct(correction)):
                self.problems.append(f"Correction {number}: {problem}")
        for question in ruling.open:
            ask(question, "judge", self.lineup, self.plan)

    def _choose(self, ruling: Ruling) -> None:
        names = self.lineup.rollouts(ruling.base)
        if names and any(d.passages for d in self.lineup.corpus if d.rollout == names[0]):
            self.plan.choose(names[0], f"The judge's choice, as {ruling.base}: {ruling.reason}")
        elif ruling.base.strip().lower() == "none" and self.may_rebuild:
            self.plan.choose(None, "")
        else:
            self.has_base = False
            self.problems.append("The base must be the letter of a readable candidate")

    def _decide(self, decision: Decision) -> None:
        proof = examine(decision.evidence, self.lineup.corpus)
        self.problems += [f"{', '.join(decision.ids)}: {problem}" for problem in proof.problems]
        for subject in decision.ids:
            question = next((q for q in self.plan.open if q.id == subject), None)
            finding = self._finding(subject)
            if question:
                problem = self._decide_question(question, decision, proof)
            elif finding:
                problem = self._decide_finding(finding, decision, proof)
            else:
                problem = "there is no such finding or question"
            if problem:
                self.problems.append(f"{subject}: {problem}")

    def _decide_question(self, question: OpenQuestion, decision: Decision, proof: Proof) -> str:
        if decision.ruling != "overturn":
            return ""
        if proof.problems or not (proof.citations or question.role):
            return "closing a question that code raised takes evidence that holds"
        self.plan.open.remove(question)
        self.plan.notes.append(f"The judge closed “{question.question}”: {decision.reason}")
        return ""

    def _decide_finding(self, finding: Finding, decision: Decision, proof: Proof) -> str:
        if decision.ruling == "confirm":
            if not proof.problems:
                finding.evidence = [*finding.evidence, *proof.citations]
            return ""
        if not finding.is_fault:
            return ""
        if finding.binding:
            return "this is a proof by code, and it stands"
        if decision.ruling == "open":
            self._revise(finding, verdict="suspect", reason=f"Left open: {decision.reason}")
            return ""
        if finding.by == "code" and (lacking := _cannot_overturn(finding, proof, self.lineup)):
            return lacking
        cleared = proof.citations and not proof.problems
        self._revise(
            finding,
            verdict="supported" if cleared else "unchecked",
            reason=f"The judge overturned “{finding.reason}” {decision.reason}",
            evidence=proof.citations,
        )
        return ""

    def _revise(self, finding: Finding, **revised: object) -> None:
        if finding.by == "code":
            self.plan.overturned.append(finding)
        update = {**revised, "by": "model", "role": "judge", "fix": []}
        self.plan.findings[self.plan.findings.index(finding)] = finding.model_copy(update=update)

    def _finding(self, finding_id: str) -> Finding | None:
        return next((f for f in self.plan.findings if f.id == finding_id), None)

    def _correct(self, correction: Correction) -> str:
        """Add a correction to the plan, or say why not."""
        named = [self._finding(finding_id) for finding_id in correction.findings]
        faults = [f for f in named if f and f.is_fault and f.rollout == self.plan.base]
        if not faults:
            return "it must name a standing fault of the base"
        place = self.lineup.place(correction.at)
        if place is None or place.document.rollout != self.plan.base:
            return f"{correction.at} is not a passage of the base"
        edit = _edit(correction, place)
        if isinstance(edit, str):
            return edit
        proof = examine(correction.evidence, self.lineup.corpus)
        if proof.problems:
            return "; ".join(proof.problems)
        for citation in (c for f in named if f for c in f.evidence if c not in proof.citations):
            proof.citations.append(citation)
            proof.values += stated_values(citation, self.lineup.corpus)
        if not proof.citations:
            return "neither it nor its findings have evidence"
        if unproved := _unproved(correction, place, proof):
            return f"its evidence neither states nor computes {', '.join(unproved)}"
        self.plan.steps.append(Step(faults, [edit], proof))
        return ""


def ruling_problems(ruling: Ruling, plan: Plan, lineup: Lineup, may_rebuild: bool) -> list[str]:
    """What to send back for the one correction. The ruling is tried on a copy of the plan."""
    hearing = Hearing(plan.copy(), lineup, may_rebuild)
    hearing.hear(ruling)
    return hearing.problems


def _cannot_overturn(finding: Finding, proof: Proof, lineup: Lineup) -> str:
    if proof.problems or not proof.citations:
        return "overturning a finding of code's takes evidence that holds"
    number = as_figure(finding.value)
    document = lineup.corpus.get(finding.file, finding.rollout)
    place = Place(document, finding.passage) if document and finding.passage is not None else None
    is_amount = number and number.kind == "amount" and finding.verdict != "suspect"
    if number and is_amount and not proof.gives(number, place):
        return f"to overturn it, the evidence must state or compute {finding.value}"
    return ""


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
