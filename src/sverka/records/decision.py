"""What a person decided about a finding, and their signature."""

from datetime import UTC, datetime
from typing import Literal

from pydantic import BaseModel, Field

from sverka.records.citation import Quote
from sverka.records.finding import Verdict

Action = Literal["accept", "reject", "dismiss", "set", "answer", "tie"]
Via = Literal["page", "command", "agent", "signing"]


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


class Decision(BaseModel):
    """It stands for as long as the claim's words and its evidence do."""

    finding: str
    """The claim's id in the run that holds the decision."""
    action: Action
    written: str = ""
    """What the author wrote."""
    value: str = ""
    """What is to stand there instead, for `set` and `answer`."""
    option: str = ""
    """The answer that was chosen."""
    source: Quote | None = None
    """The lead that it was tied to."""
    reason: str = ""
    by: str
    via: Via
    at: datetime = Field(default_factory=_now)
    verdict: Verdict
    alarm: str = ""
    """The verdict and its reason before anyone decided."""
    covers: list[str] = []
    """The findings that follow from this one, and are settled with it."""
    key: str
    """A digest of the claim's sentence without its figures, and of its place in it."""
    evidence: str
    """A digest of what the sources say about it."""


class Signed(BaseModel):
    """Who signed a result. `signature.json` holds the whole record."""

    by: str
    via: Via
    at: datetime = Field(default_factory=_now)
    left_open: int = 0
    """How many points were still open, as the signer acknowledged."""
    files: dict[str, str] = {}
    """The SHA-256 of each final file, by its name."""
