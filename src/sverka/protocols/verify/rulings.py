"""Check the judge's ruling by code, and carry out the parts of it that hold."""

from dataclasses import dataclass, field

from sverka.evidence.citations import as_figure
from sverka.evidence.corpus import Place
from sverka.evidence.testimony import Proof, examine
from sverka.protocols.verify.answers import Decision, Ruling
from sverka.protocols.verify.corrections import add_correction
from sverka.protocols.verify.entries import ask
from sverka.protocols.verify.lineup import Lineup
from sverka.protocols.verify.plan import Plan
from sverka.records.citation import quotes_in
from sverka.records.finding import Finding
from sverka.records.result import OpenQuestion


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
        self._clear_dependents()
        self._choose(ruling)
        for number, correction in enumerate(ruling.corrections, 1):
            if (
                self.plan.base
                and self.has_base
                and (problem := add_correction(correction, self.plan, self.lineup))
            ):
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
        note = f"The judge closed a question that code raised: {decision.reason}"
        if not question.role and note not in self.plan.notes:
            self.plan.notes.append(note)
        return ""

    def _decide_finding(self, finding: Finding, decision: Decision, proof: Proof) -> str:
        if decision.ruling == "confirm":
            if not proof.problems:
                added = [c for c in proof.citations if c not in finding.evidence]
                finding.evidence = [*finding.evidence, *added]
            return ""
        if not finding.is_fault and finding.verdict != "unchecked":
            return ""
        if finding.binding:
            return "this is a proof by code, and it stands"
        if decision.ruling == "open":
            self._revise(finding, verdict="suspect", reason=f"Left open: {decision.reason}")
            return ""
        proof = self._witnessed(finding, proof)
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

    def _clear_dependents(self) -> None:
        """Code doubts a figure that is worked out from one it doubts. Both are cleared together."""
        doubted = [f for f in self.plan.findings if f.by == "code" and f.is_fault]
        cleared = {
            _spot(f) for f in self.plan.findings if f.role == "judge" and f.verdict == "supported"
        }
        while True:
            standing = {_spot(finding) for finding in doubted}
            following = [
                finding
                for finding in doubted
                if finding.verdict == "unsupported"
                and _inputs(finding) & cleared
                and not _inputs(finding) & (standing - cleared)
            ]
            if not following:
                return
            for finding in following:
                reason = "It is worked out from figures that the judge traced to the sources."
                self._revise(finding, verdict="supported", reason=reason)
                doubted.remove(finding)
                cleared.add(_spot(finding))

    def _witnessed(self, finding: Finding, proof: Proof) -> Proof:
        """The judge's evidence, with what investigators gave for the same words."""
        both = Proof(list(proof.citations), proof.problems, list(proof.values))
        for other in self.plan.findings:
            same = (other.rollout, other.file, other.passage) == (
                finding.rollout,
                finding.file,
                finding.passage,
            )
            if same and other.by == "model" and other.verdict in ("supported", "qualified"):
                both.borrow(other.evidence, self.lineup.corpus)
        return both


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


def _spot(finding: Finding) -> tuple[str, ...]:
    return finding.rollout, finding.file, finding.locator, finding.value


def _inputs(finding: Finding) -> set[tuple[str, ...]]:
    """The spots of the figures that it is computed from."""
    quotes = (q for c in finding.evidence if c.kind == "computation" for q in quotes_in(c))
    return {(quote.rollout, quote.file, quote.locator, quote.value) for quote in quotes}
