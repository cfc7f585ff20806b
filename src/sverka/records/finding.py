"""A claim with its one verdict."""

from typing import Any, Literal

from sverka.records.citation import Citation, Quote, quotes_in
from sverka.records.claim import Claim
from sverka.records.edit import Edit

Verdict = Literal["supported", "qualified", "refuted", "unsupported", "suspect", "unchecked"]
FAULTS: frozenset[Verdict] = frozenset({"refuted", "unsupported", "suspect"})
Basis = Literal["", "computed", "quoted", "copied", "person", "opinion"]


class Finding(Claim):
    """A verdict on one claim, with its evidence."""

    verdict: Verdict
    check: str
    reason: str
    evidence: list[Citation] = []
    basis: Basis = ""
    """What the verdict rests on: a tie that code worked out, a passage that a model judged, a
    copy that code alone found, or a person. An opinion needs no proof."""
    by: Literal["code", "model", "person"] = "code"
    role: str = ""
    skill: str = ""
    """The skill that led a role to it."""
    saved: bool = False
    """It rests on a tie from an earlier run, which was proved again."""
    working: str = ""
    """The tie's formula, with its inputs as printed and `[F3]` for another claim's value."""
    uses: list[str] = []
    """The ids of the claims that `working` refers to."""
    derived: str = ""
    """What the evidence gives, in the author's style, where that is not `value`."""
    cause: str = ""
    """The id of the finding under which this one is reported, since it follows from that."""
    leads: list[Quote] = []
    """For a figure that is not proved, where a person might look. They prove nothing."""
    fix: list[Edit] = []
    """Edits that mend it, given only where the evidence determines them."""
    binding: bool = False
    """An arithmetic or literal proof, which no model may overturn."""
    stakes: float = 0.5
    """How much the task depends on the claim, from 0 to 1."""
    claim: str = ""
    """The id of the dispute that it is a side of."""
    severity: str = ""
    """For protocols that grade their findings."""

    @property
    def is_fault(self) -> bool:
        return self.verdict in FAULTS

    @property
    def holds(self) -> bool:
        return self.verdict in ("supported", "qualified")

    @property
    def quotes(self) -> list[Quote]:
        """Every passage that its evidence cites, directly or as an input."""
        return [quote for citation in self.evidence for quote in quotes_in(citation)]


def finding_on(claim: Claim, verdict: Verdict, check: str, reason: str, **more: Any) -> Finding:
    """A verdict on a claim. `more` are any other fields of a finding."""
    own = {name: getattr(claim, name) for name in Claim.model_fields}
    return Finding(**own | more, verdict=verdict, check=check, reason=reason)
