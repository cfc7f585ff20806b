"""What the investigators and the judge hand in. The descriptions are part of their prompts."""

from typing import Literal

from pydantic import BaseModel, Field

from sverka.evidence.testimony import Testimony


class Spot(BaseModel):
    id: str = Field(description="The id of a candidate's passage")
    words: str = Field("", description="The figure or few words in question, copied from it")


class Entry(BaseModel):
    claim: str = Field(description="What the candidates state or leave out, in a few words")
    at: list[Spot] = Field([], description="Where it is stated, in each candidate that does")
    missing_in: list[str] = Field([], description="For an omission: the candidates that lack it")
    verdict: Literal["supported", "qualified", "refuted", "unsupported", "suspect", "unchecked"]
    reason: str = Field(description="What you checked and found, with the right value if known")
    evidence: Testimony = Testimony()
    central: bool = Field(True, description="False for a detail that changes no decision")
    skill: str = Field("", description="The skill that led you to it, if one did")


class Question(BaseModel):
    question: str
    readings: list[str] = Field(description="Each possible answer, with the figures it leads to")
    at: str = Field("", description="The id of the candidate's passage that depends on it")


class Record(BaseModel):
    entries: list[Entry]
    open: list[Question] = Field([], description="What matters and no source settles")


class Decision(BaseModel):
    ids: list[str] = Field(description="Findings (F1) or open questions (Q1)")
    ruling: Literal["confirm", "overturn", "open"]
    reason: str = ""
    evidence: Testimony = Testimony()


class Correction(BaseModel):
    findings: list[str] = Field([], description="The confirmed findings that it mends")
    reason: str = Field("", description="Only for a fault that no finding names")
    action: Literal["replace", "insert_after", "set_cell"]
    at: str = Field(description="The id of a passage of the base")
    old: str = Field(
        "", description="replace: words that occur once in it. set_cell: the cell, F14"
    )
    new: str = Field(description="The new words or paragraph, or the cell's value or =formula")
    evidence: Testimony = Field(
        Testimony(), description="For each new figure that the findings' evidence does not give"
    )


class Ruling(BaseModel):
    decisions: list[Decision] = []
    base: str = Field(description="A candidate's letter, or none")
    reason: str = Field(description="Why this base")
    corrections: list[Correction] = []
    open: list[Question] = Field([], description="Further questions for a person")


class File(BaseModel):
    name: str
    text: str = Field(description="Markdown for a document or slides, CSV for a workbook")


class Rebuilt(BaseModel):
    files: list[File] = Field(min_length=1)
    evidence: Testimony = Field(Testimony(), description="For each figure that you worked out")
