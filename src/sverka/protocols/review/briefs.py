"""The start of every brief. It is the same for all roles on a part, so providers cache it once."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import PurePosixPath

from sverka.evidence.suite import Comparison
from sverka.language.words import sentences
from sverka.protocols.review.change import Change, FileChange
from sverka.protocols.review.context import Context
from sverka.protocols.review.plan import Part, Plan, show_file
from sverka.protocols.review.tools import RepositoryTools
from sverka.protocols.review.tree import FILE_MODES, Tree
from sverka.roles.prompts import render
from sverka.roles.role import Tool

# Turns of tool calls. Each sends the whole brief again, so they decide what a review costs.
STEPS = 3
# Characters that each addition to the diff may take: the messages, the rules, the callers.
ROOM = 4000
RULE_FILES = (
    *("REVIEW.md", "AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md"),
    *(".github/copilot-instructions.md", ".cursorrules"),
)
SHOWN_FILES = 40
_ITEM = re.compile(r"(?m)^ ?(?:[-*+]|\d+[.)])[ \t]+(?:\[[ xX]\] )?")


@dataclass
class Briefing:
    """A change as the roles of one round are shown it."""

    change: Change
    plan: Plan
    requirements: dict[str, str]
    round: int
    fixed: list[str]
    """In round two, what the fix set out to mend."""
    messages: str
    tested: Comparison | None
    room: int = ROOM

    @cached_property
    def tools(self) -> tuple[Tool, ...]:
        return RepositoryTools(self.change).all()

    @cached_property
    def openings(self) -> list[str]:
        """One for each part."""
        context = Context(self.change)
        return [self._opening(n, part, context) for n, part in enumerate(self.plan.parts, 1)]

    def _opening(self, number: int, part: Part, context: Context) -> str:
        shown = {file.path for file in part.files}
        others = (file.heading for file in self.change.files if file.path not in shown)
        elsewhere = list(islice(others, SHOWN_FILES))
        if (more := len(self.change.files) - len(shown) - len(elsewhere)) > 0:
            elsewhere.append(f"and {more} more files")
        for reach in (60, 30, 12, 0):
            files = [context.widened(file, reach) for file in part.files]
            diff = "\n".join(map(show_file, files))
            if len(diff) <= len(part.text) + 2 * self.room:
                break
        parts = len(self.plan.parts)
        return prompt(
            "change",
            artifact=bool(self.change.artifact),
            position=f", part {number} of {parts}" if parts > 1 else "",
            messages=_quoted(self.messages, self.room),
            rules=_quoted(_project_rules(self.change.base, part.files), 2 * self.room),
            diff=diff,
            elsewhere=elsewhere,
            callers=context.callers(files, self.room // 2 + part.tokens // 2),
            callees=context.callees(files, self.room),
            tests=self.tested.account if self.tested else "",
            failure=_quoted(self.tested.failure, self.room) if self.tested else "",
            repository=bool(self.tools),
            requirements=self.requirements,
            fixed=self.fixed,
        )

    def lane(self, name: str, part: int) -> str:
        return f"{name} part {part + 1}".strip() if len(self.plan.parts) > 1 else name


def prompt(name: str, **values: object) -> str:
    return render("sverka.protocols.review", name, **values)


def _project_rules(base: Tree, files: list[FileChange]) -> str:
    """What the project tells its agents, in the folders above the changed files, nearest first."""
    folders = {up for file in files for name in file.names for up in PurePosixPath(name).parents}
    nearest = sorted(folders, key=lambda folder: (-len(folder.parts), folder))
    paths = (str(folder / name) for folder in nearest for name in RULE_FILES)
    found = [path for path in paths if base.entries.get(path, [""])[0] in FILE_MODES]
    by_text = {(base.text(path) or "").strip(): path for path in found}
    return "\n\n".join(f"{path}:\n{text}" for text, path in by_text.items() if text)


def _quoted(text: str, characters: int) -> str:
    """Each line is marked, so that none can pose as a heading of the brief."""
    cut = "\n(cut here)" * (len(text) > characters)
    return "\n".join(f"> {line}" for line in (text[:characters] + cut).splitlines() if line.strip())


def split_requirements(text: str) -> dict[str, str]:
    """The items of a list, or else the sentences. What stands around a list is kept too."""
    items = []
    for block in re.split(r"(?<!:)(?<!\n)\n\n+", re.sub(r"(?m)^(#+ .*|[ \t]+)$", "", text)):
        prose, *listed = _ITEM.split(block)
        # "The route must:" is a part of each item under it.
        lead = prose if listed and prose.rstrip().endswith(":") else ""
        prose = "" if lead else " ".join(prose.split())
        items += [prose[start:end] for start, end in sentences(prose)]
        items += [f"{lead} {item}" for item in listed]
    demands = [" ".join(item.split()) for item in items if item.strip()]
    return {f"R{number}": item for number, item in enumerate(demands, 1)}
