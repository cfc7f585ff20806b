"""What the roles of `research` return."""

from typing import Literal

from pydantic import BaseModel, Field

from sverka.protocols.cited.stage import Ids
from sverka.roles.person import MAX_QUESTIONS, Question

MAX_SPLIT = 5
MAX_GAPS = 6
# The last question to a person is always whether to publish.
MAX_OPEN = MAX_QUESTIONS - 1


class Split(BaseModel):
    subjects: list[str] = Field(min_length=1, max_length=MAX_SPLIT)


class Claim(BaseModel):
    id: str = Field(description="Short, and used once in the report: c1, c2 and so on.")
    text: str
    source: Ids = []


class Gap(BaseModel):
    kind: Literal["not found", "dead link", "second-hand", "overruled"]
    text: str = Field(description="One sentence.")


class Report(BaseModel):
    definitions: list[str] = Field([], description="The `let` and `view` lines that claims use.")
    claims: list[Claim]
    gaps: list[Gap] = Field([], json_schema_extra={"maxItems": MAX_GAPS})


class Hole(BaseModel):
    claim: str = Field(description="The claim's id.")
    problem: str
    severity: Literal["fatal", "major", "minor"]
    source: Ids = []
    skill: str = ""


class Critique(BaseModel):
    holes: list[Hole]


class Contested(BaseModel):
    subject: str
    claim: str = Field(description="The claim's id.")


class Decision(BaseModel):
    reason: str = Field("", description="One sentence.")
    decision: Literal["accept", "recheck", "escalate"]
    contested: list[Contested] = []
    open_questions: list[Question] = Field([], max_length=MAX_OPEN)
