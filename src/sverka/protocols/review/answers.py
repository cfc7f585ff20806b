"""What the roles of a review hand in. The descriptions are part of their instructions."""

from typing import Literal

from pydantic import BaseModel, Field

Severity = Literal["critical", "major", "minor"]
Stance = Literal["pass", "warn", "block"]
SEVERITIES: tuple[Severity, ...] = ("critical", "major", "minor")
STANCES: tuple[Stance, ...] = ("block", "warn", "pass")


class Shape(BaseModel):
    """Code of the same shape as a fault. It must match the fault itself."""

    pattern: str = Field(
        "",
        description="An ast-grep pattern: code in which $A stands for one node and $$$ for any "
        "number, such as `db.query($$$)`. Empty to match single lines by `contains` alone.",
    )
    contains: list[str] = Field([], description="Literal texts that a match must all hold.")
    lacks: list[str] = Field([], description="Literal texts, any of which makes a match sound.")


class Objection(BaseModel):
    """One fault."""

    title: str = Field(min_length=1, description="The fault in one line.")
    severity: Severity
    file: str
    line: int = Field(description="The number shown beside the quoted line.")
    quote: str = Field(description="The faulty line, copied exactly, without its number and sign.")
    reason: str = Field(description="What goes wrong, for whom and on what input; then the mend.")
    shape: Shape | None = Field(None, description="Given if the same mistake may stand elsewhere.")


class Opinion(BaseModel):
    """A prism's answer."""

    findings: list[Objection] = []
    verdict: Stance
    change: str = Field("", description="The one thing that you would change, if any.")


class Confirmation(BaseModel):
    """How one requirement fares."""

    id: str
    state: Literal["met", "unmet", "unclear"]
    how: str = Field(description="The check that you made, and what it showed.")
    file: str = ""
    line: int = 0
    quote: str = Field("", description="The line that meets it, or where it falls short.")


class Ballot(BaseModel):
    """A vote on whether the change is done."""

    checked: str = Field(description="What you tried, in a sentence or two.")
    findings: list[Objection] = []
    requirements: list[Confirmation] = []
    vote: Literal["done", "not done"]


class Rewrite(BaseModel):
    """One edit."""

    file: str
    old: str = Field(description="Text that stands once in the file. Empty for a new file.")
    new: str


class Left(BaseModel):
    """A place that was not mended."""

    id: str
    reason: str


class Repair(BaseModel):
    """The fixer's answer."""

    edits: list[Rewrite] = []
    mended: list[str] = Field(description="The ids of the places that are now mended.")
    left: list[Left] = []
