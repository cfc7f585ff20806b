"""A result sorted into what a reader asks first: what changed, and what is left to do."""

from collections import Counter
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
        self.is_review = result.protocol == "review"
        self.text_title = "Overview" if self.is_review else "Answer"
        self.findings_title = "Findings" if self.is_review else "Claims"
        self.is_pool = len(result.ranking) > 1
        # Only the result counts, not the rollouts that lost.
        self.own = [f for f in result.findings if self._counts(f.rollout)]
        self.verdicts: Counter[str] = Counter(finding.verdict for finding in self.own)
        self.aside_title, self.aside = self._aside()
        self.unread: list[Unread] = [
            part for part in result.coverage.unread if not part.minor and self._counts(part.rollout)
        ]

    def _counts(self, rollout: str) -> bool:
        return not self.is_pool or rollout == "" or rollout == (self.result.base or "rebuilt")

    def _aside(self) -> tuple[str, list[Finding]]:
        """Findings that a reader should know of, although they do not decide the outcome."""
        result, told = self.result, {(f.id, f.text) for f in self.remaining}
        if result.protocol == "verify":
            return "", []
        doubted = [f for f in self.own if f.verdict not in ("supported", "qualified")]
        title = "Also found" if self.is_review else "Left out of the answer"
        return title, [f for f in doubted if (f.id, f.text) not in told]

    @property
    def caution(self) -> str:
        """A pass must never be read as a guarantee."""
        if self.result.exit_code:
            return ""
        unchecked = self.verdicts["unchecked"]
        left = f" Left unchecked: {count(unchecked, 'claim')}." if unchecked else ""
        return f"This speaks only for what was checked, as listed under Coverage.{left}"

    @property
    def waiting_on_person(self) -> int:
        """How many things a person has to look at. A listed change goes with its finding."""
        known = {finding.id for finding in self.remaining}
        apart = sum(c.change.finding not in known for c in self.unmade)
        return len(self.remaining) + len(self.questions) + len(self.unread) + apart

    @property
    def coverage(self) -> str:
        """What the outcome speaks for, in a sentence."""
        if states := Counter(file.state for file in self.result.coverage.files if file.state):
            parts = ", ".join(f"{number:,} {state}" for state, number in states.items())
            return f"{count(states.total(), 'file')}: {parts}."
        if not self.own:
            return "No claims were checked."
        subject = f" in {self.result.base}" if self.is_pool and self.result.base else ""
        stage = ", before the changes" if self.made else ""
        return f"{count(len(self.own), 'claim')}{subject}{stage}: {tally(self.verdicts)}."
