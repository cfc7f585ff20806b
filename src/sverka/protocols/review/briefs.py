"""The start of every brief. It is the same for all roles on a part, so providers cache it once."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from sverka.language.words import sentences
from sverka.protocols.review.callers import Callers
from sverka.protocols.review.change import Change
from sverka.protocols.review.plan import Plan
from sverka.protocols.review.tools import RepositoryTools
from sverka.roles.prompts import render
from sverka.roles.role import Tool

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

    @cached_property
    def tools(self) -> tuple[Tool, ...]:
        return RepositoryTools(self.change).all()

    @cached_property
    def openings(self) -> list[str]:
        """One for each part."""
        callers, parts = Callers(self.change), self.plan.parts
        openings = []
        for number, part in enumerate(parts, 1):
            shown = {file.path for file in part.files}
            others = (file.heading for file in self.change.files if file.path not in shown)
            elsewhere = list(islice(others, SHOWN_FILES))
            if (more := len(self.change.files) - len(shown) - len(elsewhere)) > 0:
                elsewhere.append(f"and {more} more files")
            opening = prompt(
                "change",
                artifact=bool(self.change.artifact),
                position=f", part {number} of {len(parts)}" if len(parts) > 1 else "",
                diff=part.text,
                elsewhere=elsewhere,
                callers=callers.show(part.files, max(part.tokens, 2000)),
                repository=bool(self.tools),
                requirements=self.requirements,
                fixed=self.fixed,
            )
            openings.append(opening)
        return openings

    def lane(self, name: str, part: int) -> str:
        return f"{name} part {part + 1}".strip() if len(self.plan.parts) > 1 else name


def prompt(name: str, **values: object) -> str:
    return render("sverka.protocols.review", name, **values)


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
