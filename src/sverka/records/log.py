"""An agent's log, whichever program wrote it."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Change:
    """One change that a step makes to a file."""

    path: str
    new: str | None = None
    """None where the log does not show what was written."""
    old: str | None = None
    """The text that `new` replaces: None for the whole file, and empty to add at its end."""
    everywhere: bool = False
    copy_of: str = ""
    removed: bool = False


@dataclass(slots=True)
class Step:
    """One tool call, with what came back. Steps count from 1."""

    number: int
    tool: str
    command: str = ""
    """Only a shell has one."""
    arguments: str = ""
    """Those of any other tool."""
    changes: list[Change] = field(default_factory=list)
    output: str | None = None
    """None if the log holds no result."""
    exit_code: int | None = None
    failed: bool = False
    """The tool reported an error, with or without an exit code."""

    @property
    def locator(self) -> str:
        return f"step {self.number}"

    @property
    def outcome(self) -> str:
        if self.exit_code is not None:
            return f"exit {self.exit_code}"
        return "failed" if self.failed else "no result" if self.output is None else "returned"


@dataclass(slots=True)
class Log:
    """What an agent was asked, what it did, and what it said at the end."""

    steps: list[Step] = field(default_factory=list)
    asked: list[str] = field(default_factory=list)
    final: str = ""
    """Its last message, unless it worked on after that."""
    unfinished: str = ""
    """Why it cannot be taken to have finished."""
    damage: str = ""
    """What part of the file could not be read."""
