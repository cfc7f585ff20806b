"""What the roles of a review hand in. The descriptions are part of their instructions."""

from typing import Literal

from pydantic import BaseModel, Field

Severity = Literal["critical", "major", "minor"]
Stance = Literal["pass", "warn", "block"]
SEVERITIES = ("critical", "major", "minor")
STANCES: tuple[Stance, ...] = ("block", "warn", "pass")


class Shape(BaseModel):
    """Matches the quoted line and all code with the same mistake."""

    pattern: str = Field("", description="ast-grep, as in `db.query($$$)`. Empty for any line.")
    contains: list[str] = Field([], description="Texts that a match must hold.")
    lacks: list[str] = Field([], description="Texts that make a match sound.")


class Objection(BaseModel):
    title: str = Field(min_length=1)
    severity: Severity
    file: str
    line: int
    quote: str = Field(description="The faulty line or lines, exactly, without number and sign.")
    reason: str = Field(description="What goes wrong and on what input; then the mend.")
    replacement: str = Field("", description="Code to replace the quote, if that alone mends it.")
    shape: Shape | None = Field(None, description="Only if the mistake may stand elsewhere too.")

    @property
    def serious(self) -> bool:
        return self.severity != "minor"


class Routing(BaseModel):
    needed: list[str] = Field([], description="Prisms that this change plainly calls for.")
    cleared: list[str] = Field(description="Veto prisms that surely have nothing to judge here.")


class Opinion(BaseModel):
    findings: list[Objection] = []
    verdict: Stance
    change: str = Field("", description="The one thing that you would change, if any.")


class Confirmation(BaseModel):
    id: str
    state: Literal["met", "unmet", "unclear"]
    how: str = Field(description="The check that you made, and what it showed.")
    file: str = ""
    line: int = 0
    quote: str = Field("", description="The line that meets it, or where it falls short.")


class Ballot(BaseModel):
    checked: str = Field(description="What you tried, in a sentence or two.")
    findings: list[Objection] = []
    requirements: list[Confirmation] = []
    vote: Literal["done", "not done"]


class Rewrite(BaseModel):
    file: str
    old: str = Field(description="Text that stands once in the file. Empty for a new file.")
    new: str


class Left(BaseModel):
    id: str
    reason: str


class Repair(BaseModel):
    edits: list[Rewrite] = []
    mended: list[str] = Field(description="The ids of the places that are now mended.")
    left: list[Left] = []
