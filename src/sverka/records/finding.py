"""What a check or a role concluded about one claim."""

from typing import Literal

from pydantic import BaseModel

from sverka.records.citation import Citation, Computation, Quote
from sverka.records.edit import Edit

Verdict = Literal["supported", "qualified", "refuted", "unsupported", "suspect", "unchecked"]
FAULTS: frozenset[Verdict] = frozenset({"refuted", "unsupported", "suspect"})


class Finding(BaseModel):
    """A verdict on one claim of one rollout, with its evidence."""

    id: str = ""
    """Given once all findings of a run are collected."""
    rollout: str = ""
    file: str = ""
    locator: str = ""
    text: str
    """The claim, as the rollout makes it."""
    verdict: Verdict
    check: str
    reason: str
    evidence: list[Citation] = []
    by: Literal["code", "model", "person"] = "code"
    role: str = ""
    skill: str = ""
    """The skill that led a role to it."""
    binding: bool = False
    """An arithmetic or literal proof, which no model may overturn."""
    stakes: float = 0.5
    """How much the task depends on the claim, from 0 to 1."""
    value: str = ""
    """The words judged, as written, such as `$1.2M`."""
    passage: int | None = None
    start: int | None = None
    """Where `value` stands: the passage's index and the offset in it."""
    claim: str = ""
    """The id of its row in the table of claims."""
    severity: str = ""
    """For protocols that grade their findings."""
    fix: list[Edit] = []
    """Edits that mend it, given only where the evidence determines them."""

    @property
    def is_fault(self) -> bool:
        return self.verdict in FAULTS

    @property
    def quotes(self) -> list[Quote]:
        """Every passage that its evidence cites, directly or as an input."""
        quotes = [citation for citation in self.evidence if isinstance(citation, Quote)]
        for citation in self.evidence:
            if isinstance(citation, Computation):
                quotes += [*(operand.source for operand in citation.inputs), *citation.tables]
        return quotes
