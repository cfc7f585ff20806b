"""One result on its way through the tie-out, and what both roles are given for it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from sverka.claims.hide import wording
from sverka.claims.prove import Prover
from sverka.claims.split import Claims
from sverka.claims.ties import Ties
from sverka.claims.verdicts import Verdicts
from sverka.evidence.case import TASK, Case
from sverka.evidence.corpus import Corpus
from sverka.language.words import content_words
from sverka.records.finding import Finding
from sverka.roles.evidence_tools import source_tools
from sverka.roles.role import Abilities, Tool, tool
from sverka.skills.skill import Choice, Skill, SkillReader, choose

SKILL_TOKENS = 2_400
FOUND_LINES = 12
OUTLINE_LINES = 120


@dataclass(slots=True)
class Work:
    case: Case
    sources: Corpus
    """The task, then the sources."""
    claims: Claims
    coded: dict[str, Finding]
    """What code found by itself, by claim."""
    others: list[Finding]
    """What code found that is about no claim, such as a test run."""
    skills: list[Skill] = field(default_factory=list)
    ties: Ties = field(default_factory=Ties)
    doubts: list[str] = field(default_factory=list)
    """Why the result cannot pass, whatever its claims' verdicts."""
    manuscript: list[str] = field(default_factory=list)
    """What it was built from, if sverka wrote it."""

    @property
    def has_sources(self) -> bool:
        return any(document.name != TASK for document in self.sources)

    @property
    def has_log(self) -> bool:
        return any(document.log for document in self.sources)

    def prover(self, ties: Ties | None = None) -> Prover:
        return Prover(self.claims, self.sources, ties or self.ties)

    def verdicts(self) -> Verdicts:
        return Verdicts(self.prover(), self.coded)

    def has_formulas(self, ids: Iterable[str]) -> bool:
        return any(id in self.claims.cells and self.claims.cells[id].formula for id in ids)

    def outline(self) -> str:
        """The headings, or else the first words of each paragraph, with no figure."""
        lines = [line for line in self.claims.lines if line.place.passage.kind == "heading"]
        if len(lines) < 3:
            lines = [line for line in self.claims.lines if not line.start]
        step = 1 + len(lines) // OUTLINE_LINES
        return "\n".join(f"- {wording(self.claims, line)[:80]}" for line in lines[::step])

    def find(self, words: str) -> str:
        """Find the sentences of the whole document that have these words, before `missing`."""
        wanted = set(content_words(words))
        texts = [wording(self.claims, line) for line in self.claims.lines]
        found = [text for text in texts if wanted and wanted <= set(content_words(text))]
        return "\n".join(found[:FOUND_LINES]) or "No sentence of the document has them all."

    def equipment(
        self, role: str, abilities: Abilities, views: dict[str, str]
    ) -> tuple[Choice, list[Tool]]:
        """A role's skills and tools. The views that it makes with them go into `views`."""
        files = (document.name for document in self.claims.documents)
        about = " ".join([self.case.task, *(document.name for document in self.sources)])
        skills = choose(
            self.skills, role, files, about, min(SKILL_TOKENS, abilities.context_tokens / 16)
        )
        if not (abilities.tools and self.has_sources):
            return Choice(skills.shown, []), []
        tools = source_tools(self.sources, views, images=abilities.images)
        return skills, tools + [tool(SkillReader(skills.listed).skill)] * bool(skills.listed)
