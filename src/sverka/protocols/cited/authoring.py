"""Play a role that writes a manuscript, and mends it sentence by sentence."""

import asyncio
from collections.abc import Callable

from pydantic import BaseModel, Field

from sverka.claims.manuscript import Manuscript
from sverka.protocols.cited.composing import Composed

AMEND = "Give only `mends`: each numbered sentence above, written anew, or empty to drop it."


class Mend(BaseModel):
    sentence: int
    text: str = Field(description="Replaces it. Empty deletes it, and a line break adds a line.")


class Text(BaseModel):
    lines: list[str] = []
    mends: list[Mend] = Field([], description="Only when asked to mend numbered sentences.")


class Author:
    """One role's manuscript so far. Its `check` takes each answer in."""

    def __init__(
        self, compose: Callable[[Manuscript], Composed], earlier: Manuscript | None = None
    ) -> None:
        self._compose = compose
        self.composed = Composed(earlier or Manuscript(), [])

    async def check(self, answer: Text) -> list[str]:
        mends = {mend.sentence: mend.text for mend in answer.mends}
        manuscript = self.composed.manuscript.mended(mends)
        if answer.lines:
            manuscript = Manuscript(answer.lines)
        self.composed = await asyncio.to_thread(self._compose, manuscript)
        return [*problems, AMEND] if (problems := self.composed.problems) else []
