"""What each of several rollouts says about the same thing."""

from pydantic import BaseModel


class Mention(BaseModel):
    """Where a rollout takes a position."""

    rollout: str
    file: str
    locator: str
    text: str
    passage: int | None = None
    start: int | None = None


class Position(BaseModel):
    """One value of a claim, however it was worded or rounded."""

    value: str | None
    """None for the rollouts that say nothing about the claim."""
    rollouts: list[str]
    mentions: list[Mention] = []


class Dispute(BaseModel):
    """One thing that rollouts speak of. With a single position it is their consensus."""

    id: str
    label: str
    stakes: float
    """How much the task depends on it, from 0 to 1."""
    positions: list[Position]
    is_answer: bool = False
    """Only runs of 0.1 set it: the dispute was the answer to the task's one question."""

    @property
    def disputed(self) -> bool:
        return len(self.positions) > 1
