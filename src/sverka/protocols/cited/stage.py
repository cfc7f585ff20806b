"""What the steps of one run share: its question, its sources and the roles that failed."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel

from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.excerpts import show
from sverka.protocols.cited.wording import Wording, wording_for
from sverka.records.errors import UsageError
from sverka.roles.prompts import render
from sverka.roles.role import Outcome, Role
from sverka.roles.run import Run
from sverka.roles.sources.choice import PROVIDER, Sources
from sverka.roles.sources.library import Library
from sverka.roles.sources.reach import Reach
from sverka.skills.loader import load_skills
from sverka.skills.skill import Skill, choose

T = TypeVar("T", bound=BaseModel)
MAX_QUESTION = 20_000
CHECKERS = ("critic", "reviewer")
SKILLS_SHARE = 0.03
SKILLS_TOKENS = 3000
CONTEXT_SHARE = 0.35
"""How much of a model's context a brief's passages may take, leaving room for tools and answer."""


class Failure(BaseModel):
    """A role that gave no usable answer."""

    role: str
    lane: str
    round: int
    cause: str


@dataclass
class Stage:
    run: Run
    protocol: str
    question: str
    library: Library
    reach: Reach
    skills: list[Skill]
    failures: list[Failure] = field(default_factory=list)
    refusals: set[str] = field(default_factory=set)
    """Why pages, searches and servers could not be read, which may explain a thin answer."""
    """A host agent has yet to play a role, so nothing that follows from it can start."""

    @property
    def words(self) -> Wording:
        return wording_for(self.question)

    def prompt(self, name: str, **values: Any) -> str:
        return render(f"sverka.protocols.{self.protocol}", name, **values)

    async def room(self, role: str, wanted: int) -> int:
        """How many tokens of passages to show a role."""
        return min(wanted, int((await self.run.abilities(role)).context_tokens * CONTEXT_SHARE))

    async def instructions(self, role: str, **values: Any) -> str:
        """A role's prompt, and for a role that checks, the skills that fit beside it."""
        text = self.prompt(role, **values)
        if role not in CHECKERS:
            return text
        tokens = (await self.run.abilities(role)).context_tokens * SKILLS_SHARE
        shown = choose(
            self.skills, role, ["answer.md"], self.question, min(tokens, SKILLS_TOKENS)
        ).shown
        heading = "# Typical mistakes\n\nIf one leads you to a fault, give its name in `skill`."
        skills = [f"## {skill.name}\n{skill.body}" for skill in shown]
        return "\n\n".join([text, heading, *skills]) if skills else text

    def skill(self, name: str) -> str:
        """The name, if it is a skill's."""
        return name if any(skill.name == name for skill in self.skills) else ""

    async def reader(
        self, name: str, output: type[T], check: Callable[[T], list[str]], *, served: bool = False
    ) -> Role[T]:
        """A role that opens sources itself, if its model can call tools."""
        can = (await self.run.abilities(name)).tools
        return Role(
            name,
            await self.instructions(name, tools=can),
            output,
            tools=self.reach.tools(served=served) if can else (),
            check=check,
            # A critic is another model, whose provider may have no search.
            web_search=can and name == "researcher" and self.library.sources.search == PROVIDER,
        )

    async def opening(self, role: str, places: list[Place]) -> str:
        """Passages for a brief, with links if the role can follow them."""
        can = (await self.run.abilities(role)).tools
        links = self.reach.links(places, self.question) if can else ""
        return f"{show(places)}\n\n{links}".strip()

    async def shelf(self, query: str) -> Corpus:
        """What a researcher's brief is drawn from. Code searches for a model that cannot."""
        if (await self.run.abilities("researcher")).tools:
            return self.library.given
        if not self.reach.works_without_tools:
            raise UsageError(
                "The researcher's model cannot call tools, so it cannot open these sources. "
                "Name files or URLs with --sources, or choose another model."
            )
        found = await self.reach.look_up(query)
        return Corpus([*self.library.given, *found]) if found else self.library.given

    async def play(
        self, role: Role[T], brief: str, *, shared: str = "", lane: str = "", round: int = 1
    ) -> Outcome[T]:
        """Play a role. Without a value, it is waiting or is among the failures."""
        outcome = await self.run.play(role, brief, shared=shared, lane=lane, round=round)
        outside = {tool.name for tool in role.tools} - {"list", "read", "search"}
        self.refusals.update(
            o.result for o in outcome.observations if o.failed and o.tool in outside
        )
        if outcome.value is None and outcome.status != "waiting":
            self.fail(outcome, outcome.error or outcome.status)
        return outcome

    def fail(self, outcome: Outcome[Any], cause: str) -> None:
        played = outcome.record
        failure = Failure(role=played.role, lane=played.lane, round=played.round, cause=cause)
        self.failures.append(failure)
        self.failures.sort(key=lambda failure: (failure.round, failure.lane, failure.role))


def require_question(question: str, *subjects: str) -> None:
    if not question.strip():
        raise UsageError("The question is empty. Say what you want to know.")
    words = "".join([question, *subjects])
    if len(words) > MAX_QUESTION:
        raise UsageError(
            f"The question is over {MAX_QUESTION:,} characters. Put the material in --sources."
        )
    if words.encode(errors="replace").decode() != words:
        raise UsageError("The question holds bytes that are not text. Set your terminal to UTF-8.")


@asynccontextmanager
async def open_stage(
    run: Run, protocol: str, question: str, sources: Sources, skills: list[Path]
) -> AsyncIterator[Stage]:
    """Read the sources, and stop their servers afterwards."""
    library = Library(sources, run)
    reach = Reach(library)
    try:
        await reach.open()
        await library.open()
        yield Stage(run, protocol, question.strip(), library, reach, load_skills(skills))
    finally:
        await reach.close()
