"""What a run tells whoever watches it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from sverka.records.usage import RoleRun, Usage


@dataclass(frozen=True)
class Event:
    """One thing that happened. `text` says it in words, and `usage` is the run's so far."""

    kind: Literal["opened", "phase", "started", "tool", "retry", "ended", "paused", "closed"]
    case: str
    text: str
    usage: Usage
    role: RoleRun | None = None


Progress = Callable[[Event], None]
