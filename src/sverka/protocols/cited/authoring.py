"""Play a role that writes a manuscript, and mends it sentence by sentence."""

import asyncio
import re
from collections.abc import Callable

from pydantic import BaseModel, Field

from sverka.claims.manuscript import Manuscript
from sverka.protocols.cited.composing import Composed

_WORKED = re.compile(r" → [^{}]*(?=\})")
"""What a tie came to, which an author may copy from its brief along with the tie."""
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
        mends = {mend.sentence: _WORKED.sub("", mend.text) for mend in answer.mends}
        lines, earlier = [_WORKED.sub("", line) for line in answer.lines], self.composed.manuscript
        # A few lines in a correction are additions, and must not replace the whole text.
        is_whole = not mends and 2 * len(lines) >= len(earlier.lines)
        manuscript = Manuscript(lines if is_whole else [*earlier.mended(mends).lines, *lines])
        self.composed = await asyncio.to_thread(self._compose, manuscript)
        return [*problems, AMEND] if (problems := self.composed.problems) else []
