"""A result sorted into what a reader asks first: what changed, and what is left to do."""

from dataclasses import dataclass

from sverka.records.citation import Citation
from sverka.records.finding import Finding
from sverka.records.result import Change, OpenQuestion, Result, Unread
from sverka.report.wording import HEADLINES, count, tally


@dataclass(frozen=True, slots=True)
class Correction:
    """A change, with the finding that called for it."""

    change: Change
    finding: Finding | None

    @property
    def evidence(self) -> list[Citation]:
        own = self.finding.evidence if self.finding else []
        return own + [citation for citation in self.change.evidence if citation not in own]


class Outline:
    """What every form of the report opens with."""

    def __init__(self, result: Result) -> None:
        self.result = result
        self.headline = HEADLINES[result.status]
        by_id = {finding.id: finding for finding in result.findings if finding.id}
        corrections = [Correction(change, by_id.get(change.finding)) for change in result.changes]
        self.made = [c for c in corrections if c.change.state == "applied"]
        self.unmade = [c for c in corrections if c.change.state != "applied"]
        self.questions: list[OpenQuestion] = [q for q in result.open if not q.answer]
        self.answered = [q for q in result.open if q.answer]
        self.remaining = result.remaining
        self.is_pool = len(result.ranking) > 1
        # Only the result counts, not the rollouts that lost.
        self.own = [f for f in result.findings if self._counts(f.rollout)]
        self.unread: list[Unread] = [
            part for part in result.coverage.unread if not part.minor and self._counts(part.rollout)
        ]

    def _counts(self, rollout: str) -> bool:
        return not self.is_pool or rollout == "" or rollout == (self.result.base or "rebuilt")

    @property
    def waiting_on_person(self) -> int:
        """How many things a person has to look at. A listed change goes with its finding."""
        known = {finding.id for finding in self.remaining}
        apart = sum(c.change.finding not in known for c in self.unmade)
        return len(self.remaining) + len(self.questions) + len(self.unread) + apart

    @property
    def coverage(self) -> str:
        """What the outcome speaks for, in a sentence."""
        states = [file.state for file in self.result.coverage.files if file.state]
        if states:
            parts = ", ".join(f"{states.count(s):,} {s}" for s in dict.fromkeys(states))
            return f"{count(len(states), 'file')}: {parts}."
        if not self.own:
            return "No claims were checked."
        subject = f" in {self.result.base}" if self.is_pool and self.result.base else ""
        stage = ", before the changes" if self.made else ""
        verdicts = tally(finding.verdict for finding in self.own)
        return f"{count(len(self.own), 'claim')}{subject}{stage}: {verdicts}."
