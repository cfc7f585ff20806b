"""What is to be delivered: first as code sees it, then as the judge rules."""

from collections import Counter
from dataclasses import dataclass, field

from sverka.checks.registry import Inspection
from sverka.evidence.testimony import Proof
from sverka.protocols.verify.lineup import Lineup
from sverka.records.edit import Edit
from sverka.records.finding import Finding
from sverka.records.result import OpenQuestion, Standing


@dataclass(slots=True)
class Step:
    """Edits that stand or fall together, and the findings that call for them."""

    findings: list[Finding]
    edits: list[Edit]
    proof: Proof = field(default_factory=Proof)
    """Evidence that code resolved for figures that a model wrote."""


@dataclass(slots=True)
class Plan:
    """The findings, the base, a model's corrections and the open questions."""

    findings: list[Finding]
    open: list[OpenQuestion]
    ranking: list[Standing]
    base: str | None
    homes: dict[str, str] = field(default_factory=dict)
    """For each question ever asked, the rollout in which it arose."""
    steps: list[Step] = field(default_factory=list)
    overturned: list[Finding] = field(default_factory=list)
    """Code's findings as they were before the judge overturned them."""
    notes: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    """Each role that did not finish, which makes the run incomplete."""
    lineup: Lineup | None = None
    """How the roles were shown the rollouts, if any role ran."""

    @classmethod
    def by_code(cls, inspection: Inspection) -> "Plan":
        plan = cls(list(inspection.findings), [], inspection.ranking, inspection.ranking[0].rollout)
        for question in inspection.open:
            plan.ask(question, plan.base)
        return plan

    def copy(self) -> "Plan":
        """A plan on which a ruling can be tried."""
        findings = [finding.model_copy() for finding in self.findings]
        return Plan(findings, list(self.open), self.ranking, self.base, dict(self.homes))

    def add(self, finding: Finding) -> Finding:
        """Give a finding its id and keep it."""
        finding.id = f"F{len(self.findings) + 1}"
        self.findings.append(finding)
        return finding

    def ask(self, question: OpenQuestion, rollout: str | None) -> None:
        """Give a question its id and keep it. Its place is one in `rollout`."""
        asked = question.model_copy(update={"id": f"Q{len(self.homes) + 1}"})
        self.homes[asked.id] = rollout or ""
        self.open.append(asked)

    def choose(self, base: str | None, reason: str) -> None:
        """Make `base` the base, and put it first in the ranking."""
        if base != self.base and self.lineup:
            passed_over = {"reason": "Code ranked it first, and the judge did not."}
            self.ranking = [self.ranking[0].model_copy(update=passed_over), *self.ranking[1:]]
        self.base = base
        chosen = [
            s.model_copy(update={"reason": reason}) for s in self.ranking if s.rollout == base
        ]
        self.ranking = chosen + [s for s in self.ranking if s.rollout != base]

    def restate_ranking(self) -> None:
        """Code's reasons are out of date for a rollout in which the roles changed the faults."""
        changed = {f.rollout for f in self.findings if f.by == "model" and f.is_fault}
        changed |= {finding.rollout for finding in self.overturned}
        faults = Counter(finding.rollout for finding in self.findings if finding.is_fault)
        self.ranking = [
            standing.model_copy(update={"reason": f"Faults after the roles: {faults[name]}."})
            if (name := standing.rollout) in changed and name != self.base
            else standing
            for standing in self.ranking
        ]

    def give_up_rebuilding(self) -> None:
        self.steps = []
        self.choose(self.ranking[0].rollout, "Code's pick, since nothing could be rebuilt.")
