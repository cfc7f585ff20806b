"""Apply a person's decisions to a tie-out, so that all that rests on them is worked out again."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from sverka.claims.causes import link_causes
from sverka.claims.decision_keys import Undecided, typed_number
from sverka.claims.inputs import quantity_of
from sverka.claims.prove import Proof, Prover
from sverka.claims.ties import Tie
from sverka.claims.verdicts import Verdicts, omissions
from sverka.claims.working import Worked
from sverka.records.decision import Decision
from sverka.records.edit import Replace
from sverka.records.finding import Finding, finding_on
from sverka.records.result import OpenQuestion

PERSON = {"by": "person", "basis": "person", "role": "", "skill": "", "binding": False}
_TIE = Tie(verb="=", role="person")


@dataclass(slots=True)
class Decided:
    """A tie-out with the decisions that still stand."""

    verdicts: Verdicts
    findings: list[Finding]
    questions: list[OpenQuestion]
    decisions: list[Decision] = field(default_factory=list)
    accepted: set[str] = field(default_factory=set)
    """The findings whose corrections a person stands behind."""


def apply_decisions(before: Undecided, stored: Iterable[Decision]) -> Decided:
    """The findings as they are with each decision whose words and evidence have not changed."""
    decisions = before.standing(stored)
    if not decisions:
        return Decided(before.verdicts, list(before.findings.values()), before.questions)
    plan = _Plan(before, decisions)
    old = before.verdicts.prover
    coded = {id: f for id, f in before.verdicts.coded.items() if id not in plan.proofs}
    coded |= {id: f.model_copy(update={"binding": True}) for id, f in plan.findings.items()}
    prover = Prover(old.claims, old.sources, old.ties, settled=plan.proofs)
    verdicts = Verdicts(prover, coded, plan.accepted)
    fresh = {f.id: f for f in (*(verdicts[c.id] for c in old.claims), *omissions(verdicts))}
    findings = []
    for id, was in before.findings.items():
        now = fresh.get(id, was) if id in old.claims.all else plan.findings.get(id, fresh.get(id))
        now = now or was
        if id in plan.findings or id in plan.reasons:
            for name, value in (PERSON | {"reason": plan.reasons.get(id, now.reason)}).items():
                setattr(now, name, value)
        now.leads = [] if now.holds else was.leads
        findings.append(now)
    link_causes(verdicts, findings)
    for decision in decisions:
        decision.covers = [c for c in decision.covers if fresh[c].holds or verdicts.is_confirmed(c)]
    return Decided(verdicts, findings, plan.questions, decisions, plan.accepted)


class _Plan:
    """What the decisions come to: proofs and findings that stand in for those of the ties."""

    def __init__(self, before: Undecided, decisions: list[Decision]) -> None:
        self.before, self.claims = before, before.verdicts.claims
        self.proofs: dict[str, Proof] = {}
        self.findings: dict[str, Finding] = {}
        self.reasons: dict[str, str] = {}
        self.accepted: set[str] = set()
        self.questions = [question.model_copy() for question in before.questions]
        self._followers: defaultdict[str, list[str]] = defaultdict(list)
        # A finding's own decision outweighs the one that was made about its cause.
        self._own = {decision.finding for decision in decisions}
        for finding in before.findings.values():
            if finding.cause and finding.is_fault and finding.id not in self._own:
                self._followers[finding.cause].append(finding.id)
        for decision in decisions:
            self._add(decision)
        settled = self.proofs.keys() | self.findings.keys() | self.accepted
        for question in self.questions:
            if not question.answer and settled.issuperset(question.claims):
                question.answer = "Settled by a decision on its figures."

    def _add(self, decision: Decision) -> None:
        id = decision.finding
        decision.covers = self._followers[id]
        if decision.action == "answer":
            self._answer(decision)
        elif decision.action == "accept":
            self._accept(id)
        elif decision.action == "set":
            written = self.before.findings[id].value
            repeats = (o for o in self._alike(id) if self.before.findings[o].value == written)
            for each in (id, *filter(self.before.takes_a_value, repeats)):
                self._set(each, decision.value, _told(decision, "Set"))
        elif decision.action == "tie":
            self._keep(id, _told(decision, "Tied to its source"))
            self.findings[id].verdict = "supported"
            self.findings[id].evidence = [decision.source] if decision.source else []
        else:
            for each in (id, *self._alike(id)):
                self._keep(each, _told(decision, "Kept as written"))

    def _alike(self, id: str) -> list[str]:
        """The followers that repeat a fault. Those that are worked out from it mend themselves."""
        verdicts = self.before.verdicts
        return [
            other
            for other in self._followers[id]
            if verdicts.prover.ties.find(other, "bad")
            or not (verdicts.wrong_inputs(other) or verdicts.prover[other].waits_on)
        ]

    def _accept(self, id: str) -> None:
        for each in (id, *self._alike(id)):
            finding = self.before.findings[each]
            if each == id or finding.fix or each in self.claims.cells:
                self.accepted.add(each)
            if finding.derived and not finding.fix and self.before.takes_a_value(each):
                self._set(each, finding.derived, finding.reason)

    def _keep(self, id: str, reason: str) -> None:
        """The author's words stand, and a figure is taken as written wherever it is used."""
        was = self.before.findings[id]
        claim = self.claims.all.get(id, was)
        self.findings[id] = finding_on(claim, "qualified", was.check, reason, evidence=was.evidence)
        if id in self.claims.numbers:
            value = self.before.verdicts.prover.as_written(id)
            self.proofs[id] = Proof("holds", _TIE, Worked(value), claim.value)

    def _set(self, id: str, words: str, reason: str) -> None:
        was = self.before.findings[id]
        if words == (was.value or was.text):
            self._keep(id, reason)
            return
        self.accepted.add(id)
        if self.before.is_plain_figure(id):
            value = quantity_of(typed_number(self.claims, id, words), signed=True)
            self.proofs[id] = Proof("differs", _TIE, Worked(value, list(was.evidence)), words)
            self.reasons[id] = reason
            return
        where = was.model_dump(include={"file", "locator", "passage", "start"})
        edit = Replace(**where, old=was.value or was.text, new=words)
        changes = {"verdict": "refuted", "value": edit.old, "derived": words, "fix": [edit]}
        self.findings[id] = was.model_copy(update=changes | {"reason": reason, "cause": ""})

    def _answer(self, decision: Decision) -> None:
        question = next(q for q in self.questions if q.claim == decision.finding)
        question.answer = decision.option
        labels = [option.label for option in question.options]
        reason = _told(decision, f"“{decision.option}” was chosen")
        for id in question.claims:
            if id in self._own and id != question.claim:
                continue
            proof, claim = self.before.verdicts.prover[id], self.claims[id]
            if decision.option not in labels:
                self._keep(id, reason)
            elif proof.readings[(number := labels.index(decision.option)) :]:
                self.proofs[id] = replace(proof.readings[number][1], tie=_TIE)
                self.reasons[id] = reason
                self.accepted.add(id)
            elif question.options[number].figures.get(id, claim.value) != claim.value:
                self._accept(id)
            else:
                for each in (id, *self._alike(id)):
                    self._keep(each, reason)


def _told(decision: Decision, what: str) -> str:
    return f"{what} by {decision.by}" + (f": {decision.reason}" if decision.reason else ".")
