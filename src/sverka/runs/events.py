"""What a run tells whoever watches it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from sverka.records.result import Result
from sverka.records.usage import RoleRun, Usage


@dataclass(frozen=True)
class Event:
    """One thing that happened. `text` says it in words, and `usage` is the run's so far."""

    kind: Literal[
        "opened",
        "reading",
        "phase",
        "started",
        "tool",
        "retry",
        "ended",
        "paused",
        "stopped",
        "closed",
        "counted",
        "result",
    ]
    """`reading` is no phase, so that a log holds just one line if the input is refused."""
    case: str
    text: str
    usage: Usage
    role: RoleRun | None = None
    done: int = 0
    total: int = 0
    """With `counted`: how many cases a batch has, of which `done` have ended."""
    result: Result | None = None
    """With `result`: the next case of a batch, in the order that they were given."""


Progress = Callable[[Event], None]
