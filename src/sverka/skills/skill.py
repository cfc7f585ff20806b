"""A skill, and which skills a role is given."""

from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath

from sverka.language.words import count_tokens, fold
from sverka.records.errors import UsageError

PHASES = ("resolver", "challenger", "judge", "builder", "critic", "reviewer")
INVESTIGATORS = ("resolver", "challenger")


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
    mentions: tuple[str, ...] = ()
    """Words, one of which the task or a source's name must hold. Empty means always."""

    def applies(self, phase: str, names: list[str], about: str) -> bool:
        return (
            (not self.phases or phase in self.phases)
            and (not self.mentions or any(fold(word) in about for word in self.mentions))
            and (
                not self.applies_to
                or any(fnmatch(name, p.lower()) for name in names for p in self.applies_to)
            )
        )


@dataclass(frozen=True, slots=True)
class Choice:
    """One role's skills: those that fit in its brief, and those that it can ask for by name."""

    shown: list[Skill]
    listed: list[Skill]


def choose(
    skills: Iterable[Skill], phase: str, files: Iterable[str], about: str, tokens: float
) -> Choice:
    """The skills for one role, given the delivered files and what the case is `about`."""
    names = list({PurePosixPath(file).name.lower() for file in files})
    about, choice = fold(about), Choice([], [])
    for skill in skills:
        if skill.applies(phase, names, about):
            size = count_tokens(skill.body)
            (choice.shown if size <= tokens else choice.listed).append(skill)
            tokens -= size if size <= tokens else 0
    return choice


@dataclass(frozen=True, slots=True)
class SkillReader:
    """Gives a role the skills that its brief only lists."""

    skills: list[Skill]

    async def skill(self, name: str) -> str:
        """Read one of the skills that the brief lists by name."""
        for skill in self.skills:
            if skill.name == name.strip():
                return skill.body
        raise UsageError(f"No skill is named {name}. Take a name from the brief.")
