"""Put a finding on the line that a role quoted. `resolve` decides whether a line holds a quote."""

import hashlib
import re
from pathlib import Path

from sverka.evidence.citations import resolve
from sverka.evidence.corpus import Corpus
from sverka.protocols.review.change import Change, Line
from sverka.records.citation import Citation, Observation, Quote
from sverka.records.document import Document, Passage
from sverka.records.finding import Finding
from sverka.records.locator import Locator

# A line number that is this far off still tells two equal lines apart.
NEAR = 3
MIN_QUOTE = 4
_GUTTER = re.compile(r"^\s*(\d+ ?[-+:|]? |[-+])")


class AnchorError(Exception):
    """A quote stands nowhere. The message tells a role how to mend it."""


def placed(
    change: Change, finding: Finding, hint: int, quote: str, strict: bool = False
) -> Finding:
    """The finding on the line of its file, present or removed, that holds `quote`.

    Of several such lines the nearest to `hint` is taken. If `strict`, it must be plainly nearest.
    """
    path = _known_path(change, finding.file)
    finding = finding.model_copy(update={"file": path})
    if not quote.strip():
        file = change.by_name.get(path)
        if file and (file.status != "modified" or file.modes) and not change.artifact:
            seen = Observation(tool="diff", arguments=path, result=file.heading)
            return finding.model_copy(update={"id": _id(path), "evidence": [seen]})
        raise AnchorError("it has no quote. Copy the line.")
    lines, words = change.lines_of(path), quote.strip().split("\n")[0].strip()
    found = _holding(lines, words) or _holding(lines, _GUTTER.sub("", words))
    if not found:
        raise AnchorError(f"{path} does not hold {words[:80]!r}. Copy one line exactly.")
    # An old and a new line can share a number. Then the one that is quoted whole is meant.
    found.sort(key=lambda n: (abs(n.number - hint), n.text.strip() != words, n.sign == "-"))
    nearest, *others = (abs(line.number - hint) for line in found)
    if strict and others and nearest and not nearest <= NEAR < others[0]:
        raise AnchorError("its quote stands on several lines. Give the right `line`.")
    return on_line(change, finding, found[0])


def on_line(change: Change, finding: Finding, line: Line) -> Finding:
    """Its id is made of the line's text and not its number, so that it lasts from push to push."""
    path, removed, words = finding.file, line.sign == "-", line.text.split()
    locator, sha256 = f"L{line.position}", change.head.sha256(path)
    if change.artifact and path == change.artifact.name:
        locator, sha256 = change.artifact.locators[line.position - 1], change.artifact.sha256
    cited: Citation = Quote(file=path, sha256=sha256, locator=locator, quote=line.text.strip())
    if removed or not sha256:
        cited = Observation(tool="diff", arguments=path, result=f"{line.sign}{line.text}")
    side = (other for other in change.lines_of(path) if (other.sign == "-") == removed)
    equal_before = sum(other.number < line.number and other.text.split() == words for other in side)
    id = _id(path, removed, " ".join(words), equal_before)
    return finding.model_copy(update={"id": id, "locator": Locator(locator), "evidence": [cited]})


def _id(path: str, removed: bool = False, text: str = "", equal_before: int = 0) -> str:
    key = f"{path}\0{removed}\0{text}\0{equal_before}"
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:8]


def _known_path(change: Change, path: str) -> str:
    for name in (path, re.sub(r"^(\./|[ab]/|/)", "", path.strip())):
        if name in change.by_name:
            return change.by_name[name].path
        if name in change.head.entries:
            return name
    raise AnchorError(f"there is no file {path!r}. Give its path as the diff shows it.")


def _holding(lines: list[Line], words: str) -> list[Line]:
    if len(words) < MIN_QUOTE:
        return [line for line in lines if words and line.text.strip() == words]
    passages = [Passage(locator=f"L{n}", text=line.text) for n, line in enumerate(lines, 1)]
    corpus = Corpus([Document("file", Path(), "", "code", passages=passages)])
    quotes = (Quote(file="file", sha256="", locator=p.locator, quote=words) for p in passages)
    return [line for line, quote in zip(lines, quotes, strict=True) if not resolve(quote, corpus)]
