"""Sentences that are copied whole from a source."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from sverka.claims.split import Claims, Line
from sverka.evidence.case import TASK
from sverka.evidence.corpus import Corpus, Place
from sverka.language.secrets import has_mask
from sverka.language.words import HAN, sentences
from sverka.records.document import Passage
from sverka.records.finding import Finding, finding_on

CHECK = "copied-sentence"
FEWEST_WORDS = 3
"""A shorter sentence, such as "Yes.", takes all its meaning from what stands around it."""
MOST_ALIKE = 500
"""A sentence with more lookalikes than this in other sections is taken to be contested."""

_WORD = re.compile(rf"[{HAN}]|\d[\d.,]*|[^\W\d{HAN}]+")
_QUOTES = str.maketrans("‘’“”", "''\"\"")


@dataclass
class _Sentence:
    place: Place
    start: int
    text: str

    @cached_property
    def words(self) -> tuple[str, ...]:
        """With `0` for each figure."""
        return tuple("0" if w[0].isdigit() else w for w in _WORD.findall(self.text.casefold()))


class _SourceSentences:
    """Every sentence of the sources, by its text and by each half of its words."""

    def __init__(self, sources: Corpus) -> None:
        self.by_text: dict[str, _Sentence] = {}
        self._all: list[_Sentence] = []
        for place in sources.places():
            passage = place.passage
            # A program may print back whatever the agent gave it.
            if passage.kind in ("row", "metadata", "field") or place.document.log:
                continue
            own = [_Sentence(place, a, passage.text[a:b]) for a, b in sentences(passage.text)]
            self._all += own
            for sentence in own if is_plain(passage) and place.document.name != TASK else ():
                self.by_text.setdefault(_plain(sentence.text), sentence)

    @cached_property
    def _by_half(self) -> dict[object, dict[object, list[_Sentence]]]:
        found: dict[object, dict[object, list[_Sentence]]] = defaultdict(dict)
        for sentence in self._all:
            for half in _halves(sentence.words):
                found[half].setdefault(_section(sentence.place), []).append(sentence)
        return found

    def is_contested(self, sentence: _Sentence) -> bool:
        """Whether another file or section has it with other figures, or with one other word."""
        others = (
            other
            for half in _halves(sentence.words)
            for section, alike in self._by_half[half].items()
            if section != _section(sentence.place)
            for other in alike
        )
        return any(
            seen > MOST_ALIKE
            or (
                sum(map(str.__ne__, sentence.words, other.words)) <= 1
                and _plain(other.text) != _plain(sentence.text)
            )
            for seen, other in enumerate(others)
        )


def _section(place: Place) -> tuple[str, str]:
    return place.document.name, place.passage.section


def is_plain(passage: Passage) -> bool:
    """Whether a reader sees these very words: none is hidden, masked or read by OCR."""
    return not (passage.hidden or passage.scanned or has_mask(passage.text))


def copied_sentences(claims: Claims, sources: Corpus) -> Iterator[Finding]:
    """Support each claim of a sentence that a source has word for word."""
    for line in claims.lines:
        if line.table or not line.claims or not (source := _original(line, sources)):
            continue
        reason = f"{source.place.document.name} has this sentence word for word."
        for claim in line.claims:
            if claim.kind != "citation":
                quote = source.place.quote(words=source.text)
                if claim.value and (at := source.text.find(claim.value)) >= 0:
                    quote.value, quote.start = claim.value, source.start + at
                yield finding_on(
                    claim, "supported", CHECK, reason, basis="copied", evidence=[quote]
                )


def _original(line: Line, sources: Corpus) -> _Sentence | None:
    index = sources.once(_SourceSentences)
    source = index.by_text.get(_plain(line.text))
    if source is None or line.place.passage.scanned:
        return None
    is_heading = line.place.passage.kind == source.place.passage.kind == "heading"
    if is_heading and "0" not in source.words:
        return source
    return None if len(source.words) < FEWEST_WORDS or index.is_contested(source) else source


def _plain(text: str) -> str:
    return " ".join((text if text.isascii() else text.translate(_QUOTES)).split())


def _halves(words: tuple[str, ...]) -> list[tuple[object, ...]]:
    """Two sentences that differ in one word share one of these keys."""
    middle = len(words) // 2
    return [(len(words), words[:middle]), (words[middle:], len(words))]
