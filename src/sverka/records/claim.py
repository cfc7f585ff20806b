"""One thing that a piece of work asserts."""

from typing import Literal

from pydantic import BaseModel

from sverka.records.locator import Locator

ClaimKind = Literal["figure", "statement", "citation", "picture", "other"]


class Claim(BaseModel):
    """A figure, a date or a cell, or what a sentence says beyond its figures."""

    id: str = ""
    """`F12` for a figure and `S4` for any other claim, counted in reading order."""
    kind: ClaimKind = "other"
    """`other` is no part of a document, such as a test run or a thing that the task asks for."""
    rollout: str = ""
    file: str = ""
    locator: Locator = Locator()
    text: str
    """The document's own sentence or row."""
    value: str = ""
    """The words judged, as written, such as `$1.2M`. Empty for a whole sentence."""
    passage: int | None = None
    start: int | None = None
    """Where `value`, or else `text`, stands: the passage's index and the offset in it."""
