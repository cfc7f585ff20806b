"""What the roles of a run did and cost."""

from typing import Literal

from pydantic import BaseModel

RoleStatus = Literal["done", "failed", "killed", "timeout", "waiting"]


class Usage(BaseModel):
    """Calls, tokens and money. None means that it was not reported, never that it was free."""

    model_calls: int = 0
    tool_calls: int = 0
    input_tokens: int | None = 0
    cached_tokens: int | None = 0
    output_tokens: int | None = 0
    cost: float | None = 0.0
    """In US dollars."""

    def __add__(self, other: "Usage") -> "Usage":
        pairs = ((name, mine, getattr(other, name)) for name, mine in self)
        sums = {name: None if a is None or b is None else round(a + b, 9) for name, a, b in pairs}
        return Usage.model_validate(sums)

    @property
    def tokens(self) -> int | None:
        if self.input_tokens is None or self.output_tokens is None:
            return None
        return self.input_tokens + self.output_tokens


class RoleRun(BaseModel):
    """One role, played once."""

    id: str
    role: str
    lane: str = ""
    round: int = 1
    status: RoleStatus
    model: str
    """The model that really answered."""
    error: str = ""
    started: float = 0.0
    """Seconds from the start of the run."""
    seconds: float = 0.0
    usage: Usage = Usage()
