"""Have a model write skills from misses, and let through only those that give nothing away."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated

from pydantic import BaseModel, Field

from sverka.evaluation.skills.fitting import brief_size, fit_lines
from sverka.evaluation.skills.leaks import Secrets
from sverka.evaluation.skills.misses import Miss, secrets_of
from sverka.roles.prompts import render
from sverka.roles.role import Outcome, Role
from sverka.roles.run import Run
from sverka.skills.loader import FORMAT
from sverka.skills.skill import INVESTIGATORS, Skill

prompt = partial(render, "sverka.evaluation.skills")
LIBRARY_SHARE = 0.25
PHASES = (*INVESTIGATORS, "critic", "reviewer")
Step = Annotated[str, Field(min_length=1, max_length=500)]


class Proposal(BaseModel):
    name: str = Field(
        pattern=r"^[a-z]+(-[a-z]+){0,4}$", max_length=48, description="Such as net-or-gross"
    )
    description: str = Field(min_length=1, max_length=300, description="What it finds, and when")
    checks: list[Step] = Field(min_length=1, max_length=8, description="Each a step to take")

    @property
    def words(self) -> str:
        return "\n".join([self.name.replace("-", " "), self.description, *self.checks])

    def file(self) -> str:
        """Its `SKILL.md`."""
        import yaml

        front = {
            "name": self.name,
            "description": " ".join(self.description.split()),
            "metadata": {"format": FORMAT, "phases": ", ".join(PHASES)},
        }
        head = yaml.safe_dump(front, sort_keys=False, allow_unicode=True, width=1000)
        checks = (re.sub(r"^[-*•] ", "", " ".join(check.split())) for check in self.checks)
        return f"---\n{head}---\n" + "".join(f"- {check}\n" for check in checks)


class Lesson(BaseModel):
    cause: str = Field(max_length=600, description="What the checkers failed to do")
    skills: list[Proposal] = Field(description="Empty if no general check would have helped")


class Screening(BaseModel):
    reason: str = Field(max_length=600)
    gives_away: bool


@dataclass(slots=True)
class Taught:
    """What came of one request for skills."""

    skills: list[Proposal] = field(default_factory=list)
    cause: str = ""
    refusal: str = ""
    failure: str = ""
    """Why there is no answer yet."""


class Teacher:
    def __init__(self, run: Run, misses: Sequence[Miss], library: Sequence[Skill]) -> None:
        self.run, self.misses, self.library = run, misses, library
        self._secrets: Secrets | None = None

    async def teach(self, *, most: int, angle: str = "", lane: str = "", round: int = 1) -> Taught:
        """With an `angle`, a skill may replace the library's one of the same name."""
        secrets = self._secrets = self._secrets or await asyncio.to_thread(secrets_of, self.misses)
        taken = set() if angle else {skill.name for skill in self.library}

        def problems(lesson: Lesson) -> list[str]:
            names = [skill.name for skill in lesson.skills]
            return [
                *(f"{s.name} holds {x}" for s in lesson.skills for x in secrets.leaked_by(s.words)),
                *(f"the name {n} is taken" for n in names if n in taken or names.count(n) > 1),
                *[f"there are more than {most} skills"] * (len(names) > most),
            ]

        tokens = brief_size((await self.run.abilities("teacher")).context_tokens)
        shared = await asyncio.to_thread(self._shown, tokens * (1 - LIBRARY_SHARE))
        lines = [
            f"## {skill.name}\n{skill.body}" if angle else f"- {skill.name}: {skill.description}"
            for skill in self.library
        ]
        library = fit_lines(lines, tokens * LIBRARY_SHARE)
        brief = prompt("teacher_brief", library=library, most=most, angle=angle)
        role = Role("teacher", prompt("teacher"), Lesson, check=problems, essential=True)
        outcome = await self.run.play(role, brief, shared=shared, lane=lane, round=round)
        if outcome.value is None:
            return _failed(outcome)
        lesson = outcome.value
        if outcome.problems:
            return Taught(cause=lesson.cause, refusal="; ".join(outcome.problems))
        return (
            await self._screened(lesson, lane, round) if lesson.skills else Taught([], lesson.cause)
        )

    async def _screened(self, lesson: Lesson, lane: str, round: int) -> Taught:
        """Code cannot see an answer that is put in other words, so a fresh role looks for one."""
        role = Role("screener", prompt("screener"), Screening, essential=True)
        brief = prompt("screener_brief", misses=self.misses, skills=lesson.skills)
        outcome = await self.run.play(role, brief, lane=lane, round=round)
        if outcome.value is None:
            return _failed(outcome)
        if outcome.value.gives_away:
            return Taught(cause=lesson.cause, refusal=outcome.value.reason or "it tells the answer")
        return Taught(lesson.skills, lesson.cause)

    def _shown(self, tokens: float) -> str:
        return "\n\n".join(miss.shown(int(tokens) // len(self.misses)) for miss in self.misses)


def _failed(outcome: Outcome[Lesson] | Outcome[Screening]) -> Taught:
    return Taught(failure=f"The {outcome.record.role} did not finish. {outcome.error}".strip())
