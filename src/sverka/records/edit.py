"""Typed edits. `documents.edit` applies them to a copy of a file."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field


class Replace(BaseModel):
    """Replace words in one passage."""

    kind: Literal["replace"] = "replace"
    file: str
    locator: str
    old: str
    new: str
    passage: int | None = None
    """Index in `Document.passages`, which settles a locator that several passages share."""
    start: int | None = None
    """Offset of `old` in the passage's text. Without it, `old` must occur there once."""


class SetCell(BaseModel):
    """Set a workbook cell to a formula, or else to a value. A string value stays text."""

    kind: Literal["cell"] = "cell"
    file: str
    locator: str
    value: float | str | bool | None = None
    formula: str = ""


class Insert(BaseModel):
    """Add a paragraph after a passage, or at the end if the locator is empty."""

    kind: Literal["insert"] = "insert"
    file: str
    locator: str = ""
    text: str
    passage: int | None = None


class Remark(BaseModel):
    """Mark an open question at a passage or cell, leaving its content alone."""

    kind: Literal["remark"] = "remark"
    file: str
    locator: str = ""
    text: str
    passage: int | None = None


class NewFile(BaseModel):
    """Write a whole file from text: Markdown for Word and slides, CSV for a workbook."""

    kind: Literal["file"] = "file"
    file: str
    locator: str = ""
    text: str


Edit = Annotated[Replace | SetCell | Insert | Remark | NewFile, Field(discriminator="kind")]
