"""A manuscript: Markdown in which each figure is a tie, and each sentence ends with its own.

docs/write.md has the notation.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from sverka.claims.ties import Ties
from sverka.language.words import sentences

Kind = Literal["definition", "chart", "row", "heading", "item", "text"]

MOST_LINES = 2_000
BRACES = re.compile(r"`[^`]+`|\{([^{}]*)\}")
"""A figure or a sentence's tie. Braces in a code span are only text, and match with no group."""
TAG = re.compile(
    r"\s*(?:(if|absent|rows|opinion|ok)\b|(?=@\d)|(?=k\d+\s*(?:$|[,@]|k\d)))(.*)", re.S
)
"""What braces hold if they tie their sentence, and are no figure."""
_OPENINGS: dict[Kind, str] = {
    "definition": r"(?=(?:view|let)\s+[^\W\d]\w{0,60}\s*=)",
    "chart": r"(?=chart (?:bar|line) )",
    "row": r"(?=\|)",
    "heading": r"#{1,4}\s+",
    "item": r"(?:[-*]|\d{1,2}[.)])(?:\s+|$)",
    "text": "",
}
_RULE = re.compile(r"[\s|:]*-[\s|:-]*")


@dataclass(frozen=True, slots=True)
class Sentence:
    """The smallest part that is mended or left out. A row, a heading or a definition is one."""

    number: int
    kind: Kind
    text: str
    line: int = 0
    start: int = 0
    opening: str = ""
    """The mark of its heading or list item."""
    table: int = -1
    """For a row or a chart, the number of its table's header."""


class Manuscript:
    """Lines as their author wrote them, cut into numbered sentences."""

    def __init__(self, lines: Iterable[str] = ()) -> None:
        parts = [part.strip() for line in lines for part in line.splitlines() or [""]]
        self.lines = [part for part in parts[:MOST_LINES] if not _RULE.fullmatch(part)]
        self.sentences: list[Sentence] = []
        table, is_open = -1, False
        for index, line in enumerate(self.lines):
            kind, opening = next(
                (kind, found[0]) for kind, at in _OPENINGS.items() if (found := re.match(at, line))
            )
            if kind == "row" and not is_open:
                table = len(self.sentences) + 1
            is_open = kind == "row" or (is_open and kind == "definition")
            spans = [(len(opening), len(line))]
            for start, end in _cut(line, len(opening)) if kind in ("item", "text") else spans:
                number, text = len(self.sentences) + 1, line[start:end].rstrip()
                own = table if kind in ("row", "chart") else -1
                self.sentences.append(Sentence(number, kind, text, index, start, opening, own))

    def mended(self, texts: Mapping[int, str]) -> "Manuscript":
        """A copy with other words for some sentences. Empty words delete one."""
        lines: list[str | None] = list(self.lines)
        for old in reversed(self.sentences):
            if old.number in texts:
                line, new = lines[old.line] or "", texts[old.number].strip()
                before, after = line[: old.start], line[old.start + len(old.text) :]
                if before == old.opening and re.match(r"#+ |[-*] |\d\d?[.)] ", new):
                    before = ""
                is_empty = not (new or after.strip()) and before == old.opening
                lines[old.line] = None if is_empty else before + new + after
        return Manuscript(line for line in lines if line is not None)

    def without(self, numbers: Iterable[int]) -> "Manuscript":
        """A copy that lacks these sentences, and the tables whose headers they are."""
        gone = set(numbers)
        return self.mended({s.number: "" for s in self.sentences if gone & {s.number, s.table}})

    @property
    def definitions(self) -> list[str]:
        return [sentence.text for sentence in self.sentences if sentence.kind == "definition"]

    @property
    def prose(self) -> str:
        """Its words alone, which tell its language."""
        return " ".join(BRACES.sub("", s.text) for s in self.sentences if s.kind != "definition")


def defined(lines: Iterable[str], role: str) -> Ties:
    """The views and named values of some definitions. A later one replaces an earlier."""
    ties = Ties()
    for line in lines:
        if re.match(_OPENINGS["definition"] + r"[^=]*=\s*\S", line):
            ties.read(line, role)
    return ties


def as_definitions(ties: Ties) -> list[str]:
    """The lines that `defined` would read these from."""
    return [
        *(f"view {name} = {sql}" for name, sql in ties.views.items()),
        *(f"let {name} = {tie.body}" for name, tie in ties.names.items()),
    ]


def _cut(line: str, start: int) -> Iterator[tuple[int, int]]:
    """Where a paragraph's sentences are. One with no tie of its own shares that of the next."""

    def masked(found: re.Match[str]) -> str:
        is_tag = found[1] is not None and TAG.fullmatch(found[1])
        return (" " if is_tag else "X") * len(found[0])

    plain = BRACES.sub(masked, line[start:])
    starts = [start + first for first, _ in sentences(plain)]
    for end in [*starts[1:], len(line)] if starts else ():
        if "{" in line[start:end] or end == len(line):
            yield start, end
            start = end
