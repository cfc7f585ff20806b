"""A skill, and which skills a role is given."""

from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath


@dataclass(frozen=True, slots=True)
class Skill:
    """A typical mistake and how to check for it, never a task's answer."""

    name: str
    description: str
    body: str
    path: Path
    phases: tuple[str, ...] = ()
    """The roles that get it. Empty means all."""
    applies_to: tuple[str, ...] = ()
    """Patterns for the names of delivered files. Empty means always."""

    def applies(self, phase: str, files: Iterable[str]) -> bool:
        names = [PurePosixPath(file).name.lower() for file in files]
        return (not self.phases or phase in self.phases) and (
            not self.applies_to
            or any(fnmatch(name, pattern.lower()) for name in names for pattern in self.applies_to)
        )


def choose(skills: Iterable[Skill], phase: str, files: Iterable[str]) -> list[Skill]:
    """The skills for one role, given the files that were delivered."""
    names = list(files)
    return [skill for skill in skills if skill.applies(phase, names)]
