"""What a review is given, and what one round of it comes to."""

from dataclasses import dataclass

from pydantic import BaseModel

from sverka.evidence.suite import Comparison
from sverka.protocols.review.briefs import Briefing
from sverka.protocols.review.panel import PrismResult
from sverka.protocols.review.rubrics import Rules
from sverka.protocols.review.subject import Subject
from sverka.protocols.review.synthesis import Decision
from sverka.protocols.review.votes import Vote
from sverka.records.finding import Finding
from sverka.records.result import Status
from sverka.records.status import status_of


class Terms(BaseModel):
    """Everything that a review depends on, pinned when it starts."""

    subject: Subject
    rules: Rules
    requirements: dict[str, str] = {}
    messages: str = ""
    """What the commits say of themselves."""
    test_command: str = ""
    sandbox: bool = True
    fix: bool = False


@dataclass(slots=True)
class Round:
    """One judgement of one state of the change."""

    briefing: Briefing
    tested: Comparison | None
    prism_results: list[PrismResult]
    decision: Decision
    votes: list[Vote]
    faults: list[Finding]

    @property
    def failures(self) -> list[tuple[str, int, str]]:
        """Who gave no usable verdict, on which part, and why."""
        roles = [(f"the {h.prism.name} prism", h.unjudged) for h in self.prism_results]
        roles += [(f"the {vote.role}", vote.unjudged) for vote in self.votes]
        return [(name, part, why) for name, unjudged in roles for part, why in unjudged.items()]

    @property
    def blocks(self) -> list[str]:
        """Each ground on which the change is blocked."""
        grounds = [self.decision.reason] * self.decision.blocked
        grounds += [f"the {vote.role} votes against" for vote in self.votes if vote.against]
        return grounds + ["it breaks the tests"] * bool(self.tested and self.tested.broken)

    @property
    def unconfirmed(self) -> list[str]:
        """Requirements that no voter showed to be either met or unmet."""
        settled = {id for vote in self.votes for id in (*vote.confirmed, *vote.unmet)}
        return [id for id in self.briefing.requirements if id not in settled]

    @property
    def status(self) -> Status:
        artifact, tested = self.briefing.change.artifact, self.tested
        unread = self.briefing.plan.left_out or (artifact and artifact.gaps)
        return status_of(
            failed=bool(self.failures or (tested and tested.after.problem)),
            blocked=bool(self.blocks),
            doubts=bool(unread or self.unconfirmed or (tested and tested.inconclusive)),
        )
