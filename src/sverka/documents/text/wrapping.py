"""Tell a wrapped line from a new one, join wrapped lines, and cut what is too long."""

import re
from collections.abc import Iterable, Iterator

PASSAGE_CHARACTERS = 2000
SUPERSCRIPTS, BASELINE = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾", "0123456789+-()"
_WIDE = re.compile("[\u2e80-\u9fff\uff00-\uffef]")
_LABEL = re.compile(r"[^\s:：.,][^:：.,]{0,40}(?::\s|：)")
_SENTENCE_END = re.compile(r"[.!?]\s+(?=\D)|[。！？]|\n")
# Editors and mail programs wrap somewhere between these widths.
_NARROWEST, _WIDEST = 50, 130


def is_wrapped(previous: str, line: str) -> bool:
    """Whether `line` goes on with the paragraph that `previous` is in."""
    if _LABEL.match(line) and (_LABEL.match(previous) or not line[0].islower()):
        return False
    width = len(previous) + len(_WIDE.findall(previous))
    if previous.endswith((".", "!", "?", "。", ":")) and width > _WIDEST:
        return False
    return width >= _NARROWEST or (line[:1].islower() and width >= _NARROWEST // 2)


def join_lines(lines: Iterable[str]) -> str:
    """Join with spaces, but with none between Chinese characters."""
    lines = list(filter(None, lines))
    if not _WIDE.search(spaced := " ".join(lines)):
        return spaced
    parts: list[str] = []
    for line in lines:
        if parts and not (_WIDE.match(parts[-1][-1]) and _WIDE.match(line)):
            parts.append(" ")
        parts.append(line)
    return "".join(parts)


def raised(text: str) -> str:
    """A superscript, kept apart from the number before it: 10² is not 102."""
    return text.translate(str.maketrans(BASELINE, SUPERSCRIPTS))


def pieces(text: str) -> Iterator[tuple[int, str]]:
    """`text` in pieces that fit a brief, each with its offset. Cuts fall between sentences."""
    start = 0
    while len(text) - start > PASSAGE_CHARACTERS:
        low, high = start + PASSAGE_CHARACTERS // 4, start + PASSAGE_CHARACTERS
        ends = [found.end() for found in _SENTENCE_END.finditer(text, low, high)]
        end = ends[-1] if ends else text.rfind(" ", low, high) + 1 or high
        yield start, text[start:end].rstrip()
        start = end
    yield start, text[start:]
