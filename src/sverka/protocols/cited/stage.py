"""What the steps of one run share: its question, its sources and its prompts."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Container, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator

from sverka.claims.ties import cited_passages
from sverka.evidence.corpus import Place
from sverka.evidence.excerpts import show_sources
from sverka.evidence.places import within
from sverka.language.words import language_of
from sverka.protocols.cited.composing import Composer, Look
from sverka.protocols.cited.extracts import opening
from sverka.protocols.cited.wording import Wording, wording_in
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


def _as_ids(given: Any) -> Any:
    listed = given if isinstance(given, list) else [given]
    return [f"@{id}" if str(id).isdecimal() else id for id in listed]


Ids = Annotated[list[str], BeforeValidator(_as_ids)]


def ids_shown(*texts: str) -> dict[int, None]:
    """The passages that some briefs or tool results show, in order."""
    return {int(id): None for text in texts for id in re.findall(r"(?m)^@(\d{1,9}) ", text)}


@dataclass
class Stage:
    run: Run
    protocol: str
    question: str
    library: Library
    reach: Reach
    skills: list[Skill]
    look: Look
    refusals: set[str] = field(default_factory=set)
    """Why pages, searches and servers could not be read, which may explain a thin answer."""

    @property
    def words(self) -> Wording:
        return wording_in(language_of(self.question))

    def composer(self, role: str, *, final: bool = False) -> Composer:
        """For a role's manuscripts. Only the `final` text is built in the format asked for."""
        look, library = self.look if final else Look(), self.library
        return Composer(library.corpus, language_of(self.question), role, look, library.fetched)

    def passages(
        self, ids: Sequence[str], seen: Container[int] | None = None
    ) -> tuple[list[Place], str]:
        """The passages that a role names, and what is wrong with the first that is none."""
        places = []
        for id in ids:
            numbers = cited_passages(id)
            known = (n for n in numbers if seen is None or n in seen)
            if not (found := list(filter(None, map(self.library.corpus.at, known)))):
                return [], f"its source {id!r} is not the id of a passage that was read"
            places += found
        return places, ""

    def prompt(self, name: str, **values: Any) -> str:
        return render(f"sverka.protocols.{self.protocol}", name, **values)

    async def room(self, role: str, wanted: int) -> int:
        """How many tokens of passages to show a role."""
        return min(wanted, int((await self.run.abilities(role)).context_tokens * CONTEXT_SHARE))

    async def instructions(self, role: str, **values: Any) -> str:
        """A role's prompt, and for a role that checks, the skills that fit beside it."""
        tables = any(document.tables for document in self.library.given)
        shared = {"tables": tables, "cited": "{@431 @77-79}", **values}
        notation = {name: render(__package__, name, **shared) for name in ("figures", "document")}
        text = self.prompt(role, **shared, **notation)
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
        self,
        name: str,
        output: type[T],
        check: Callable[[T], Awaitable[list[str]]],
        *,
        served: bool = False,
        amends: bool = False,
        views: dict[str, str] | None = None,
    ) -> Role[T]:
        """A role that opens sources itself, if its model can call tools."""
        can = (await self.run.abilities(name)).tools
        return Role(
            name,
            await self.instructions(name, tools=can),
            output,
            tools=self.reach.tools({} if views is None else views, served=served) if can else (),
            check=check,
            amends=amends,
            # A critic is another model, whose provider may have no search.
            web_search=can and name == "researcher" and self.library.sources.search == PROVIDER,
        )

    async def opening(self, role: str, subject: str, tokens: int) -> str:
        """What a researcher is shown first. Code searches for a model that cannot."""
        tokens, can = await self.room(role, tokens), (await self.run.abilities(role)).tools
        if not (can or self.reach.works_without_tools):
            raise UsageError(
                "The researcher's model cannot call tools, so it cannot open these sources. "
                "Name files or URLs with --sources, or choose another model."
            )
        found = [] if can else await self.reach.look_up(f"{subject} {self.question}".strip())
        tokens //= 2 if found else 1
        text = await asyncio.to_thread(opening, self.library.given, self.question, subject, tokens)
        places = [
            place
            for page in found
            for place in within(
                (Place(page, n) for n in range(len(page.passages))), tokens // len(found)
            )[0]
        ]
        more = self.reach.links([], self.question) if can else ""
        return f"{text}\n\n{more or show_sources(self.library.corpus, places)}".strip()

    async def play(
        self, role: Role[T], brief: str, *, shared: str = "", lane: str = "", round: int = 1
    ) -> Outcome[T]:
        """Play a role. Without a value, it is waiting or is among the run's failures."""
        outcome = await self.run.play(role, brief, shared=shared, lane=lane, round=round)
        outside = {tool.name for tool in role.tools} - {"list", "read", "search", "query"}
        self.refusals.update(
            o.result for o in outcome.observations if o.failed and o.tool in outside
        )
        return outcome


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
    run: Run, protocol: str, question: str, sources: Sources, skills: list[Path], look: Look
) -> AsyncIterator[Stage]:
    """Read the sources, and stop their servers afterwards."""
    library = Library(sources, run)
    reach = Reach(library)
    try:
        await reach.open()
        await library.open(question.strip())
        yield Stage(run, protocol, question.strip(), library, reach, load_skills(skills), look)
    finally:
        await reach.close()
