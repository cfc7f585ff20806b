"""Cut a quote down to what a reader needs, with the cited value marked."""

import re
from typing import NamedTuple

AROUND = 320
"""Characters kept on each side of the mark."""


class Marked(NamedTuple):
    """Text in three parts. `mark` is empty if the value does not stand in it."""

    before: str
    mark: str = ""
    after: str = ""


def marked(text: str, value: str, start: int | None = None) -> Marked:
    """The value at `start`, or else where it first stands whole: the 20 of 120 is not 20."""
    if not (value and start is not None and text.startswith(value, start)):
        hit = re.search(_whole(value), text) if value else None
        if hit is None:
            return Marked(_head(text, 4 * AROUND))
        start = hit.start()
    before = _head(text[:start][::-1], AROUND)[::-1]
    return Marked(before, value, _head(text[start + len(value) :], AROUND))


def _whole(value: str) -> str:
    before = r"(?<!\d)(?<!\d[.,])" if value[0].isdigit() else ""
    after = r"(?![.,]?\d)" if value[-1].isdigit() else ""
    return before + re.escape(value) + after


def _head(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    space = text.rfind(" ", limit // 2, limit)
    return text[: space if space > 0 else limit] + " …"
