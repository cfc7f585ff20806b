"""Tie a role's quote to the line that it really stands on."""

import hashlib
import re
from dataclasses import dataclass

from sverka.protocols.review.change import Change, Line
from sverka.records.citation import Citation, Observation, Quote

# A line number that is this far off still tells two equal lines apart.
NEAR = 3
MIN_QUOTE = 4
_GUTTER = re.compile(r"^\s*(\d+ ?[-+:|]? |[-+])")


class AnchorError(Exception):
    """A quote stands nowhere. The message tells a role how to mend it."""


@dataclass(frozen=True, slots=True)
class Anchor:
    """A line of a file, or with no line, what happened to the file itself."""

    path: str
    line: Line | None
    last: int = 0
    """The last line of a quote that spans several."""
    occurrence: int = 0
    """How many equal lines stand before it."""
    ambiguous: bool = False

    @property
    def position(self) -> int:
        return self.line.position if self.line else 0

    @property
    def removed(self) -> bool:
        return self.line is not None and self.line.sign == "-"

    @property
    def fingerprint(self) -> str:
        """Made of the line's text and not its number, so that it lasts from push to push."""
        text = _plain(self.line.text) if self.line else ""
        key = f"{self.path}\0{self.removed}\0{text}\0{self.occurrence}"
        return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:8]


def anchor(change: Change, path: str, hint: int, quote: str) -> Anchor:
    """Find `quote` in the file or among its removed lines. `hint` chooses between equal lines."""
    path = _known_path(change, path)
    file = change.by_name.get(path)
    if not quote.strip():
        if file and (file.status != "modified" or file.modes) and file.status != "whole document":
            return Anchor(path, None)
        raise AnchorError("it has no quote. Copy the line.")
    sides = [_present(change, path), [n for n in file.lines if n.sign == "-"] if file else []]
    wanted = [text for text in quote.split("\n") if text.strip()]
    found = _find(sides, wanted) or _find(sides, [_GUTTER.sub("", text) for text in wanted])
    if not found:
        raise AnchorError(f"{path} does not hold {quote[:80]!r}. Copy one line exactly.")
    whole = _plain(quote)
    # An old and a new line can share a number. Then the one that is quoted whole is meant.
    found.sort(
        key=lambda m: (abs(m[0].number - hint), _plain(m[0].text) != whole, m[0].sign == "-")
    )
    distances = [abs(first.number - hint) for first, _ in found[:2]]
    settled = len(found) == 1 or distances[0] == 0 or distances[0] <= NEAR < distances[1]
    line, last = found[0]
    return _at(path, line, sides[line.sign == "-"], last, ambiguous=not settled)


def anchor_at(change: Change, path: str, number: int) -> Anchor:
    """A line that code itself found."""
    lines = _present(change, path)
    return _at(path, lines[number - 1], lines, number)


def locator_of(change: Change, anchor: Anchor) -> str:
    if anchor.line is None:
        return ""
    if change.artifact and anchor.path == change.artifact.name:
        return change.artifact.locators[anchor.position - 1]
    return f"L{anchor.position}"


def cite(change: Change, anchor: Anchor) -> Citation:
    """A quote of the file as it now is. What only the diff shows is cited as git's output."""
    artifact, line = change.artifact, anchor.line
    is_artifact = artifact and anchor.path == artifact.name
    sha256 = artifact.sha256 if artifact and is_artifact else change.head.sha256(anchor.path)
    if line and sha256 and not anchor.removed:
        locator = locator_of(change, anchor)
        return Quote(file=anchor.path, sha256=sha256, locator=locator, quote=line.text.strip())
    shown = f"{line.sign}{line.text}" if line else change.by_name[anchor.path].heading
    return Observation(tool="diff", arguments=anchor.path, result=shown)


def _known_path(change: Change, path: str) -> str:
    for name in (path, re.sub(r"^(\./|[ab]/|/)", "", path.strip())):
        if name in change.by_name:
            return change.by_name[name].path
        if name in change.head.entries:
            return name
    raise AnchorError(f"there is no file {path!r}. Give its path as the diff shows it.")


def _present(change: Change, path: str) -> list[Line]:
    """The file's lines after the change: all of them, or those that the diff shows."""
    file = change.by_name.get(path)
    whole = [] if file and change.artifact else change.head.lines(path)
    if whole or not file:
        return [Line(" ", number, text, number) for number, text in enumerate(whole, 1)]
    return [line for line in file.lines if line.sign != "-"]


def _find(sides: list[list[Line]], quote: list[str]) -> list[tuple[Line, int]]:
    """Each match as its first line and the number of its last."""
    wanted = _plain(" ".join(quote))
    found = []
    for side in sides:
        lines = [line for line in side if line.text.strip()]
        texts = [_plain(line.text) for line in lines]
        for index, text in enumerate(texts):
            # The quote may join lines that the file breaks, so read on past this line.
            following, end = text, index
            while len(following) < len(text) + len(wanted) and end + 1 < len(texts):
                end += 1
                following += " " + texts[end]
            start = following.find(wanted)
            if 0 <= start < len(text) and (len(wanted) >= MIN_QUOTE or wanted == text):
                end, left = index, start + len(wanted) - len(text)
                while left > 0:
                    end += 1
                    left -= len(texts[end]) + 1
                found.append((lines[index], lines[end].number))
    return found if wanted else []


def _at(path: str, line: Line, side: list[Line], last: int, ambiguous: bool = False) -> Anchor:
    text = line.text.split()
    occurrence = sum(other.number < line.number and other.text.split() == text for other in side)
    return Anchor(path, line, last, occurrence, ambiguous)


def _plain(text: str) -> str:
    return " ".join(text.split())
