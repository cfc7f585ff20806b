"""The sentences of every rollout, split and tokenised once for all the checks."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sverka.evidence.case import Case
from sverka.evidence.corpus import Place
from sverka.language.numbers import Number, find_numbers
from sverka.language.words import content_words, language_of, sentences
from sverka.records.citation import Citation
from sverka.records.dispute import Mention
from sverka.records.document import Document
from sverka.records.finding import Finding, Verdict

PROSE_FORMATS = frozenset({"markdown", "text", "word", "slides", "pdf", "html", "mail"})
_NOT_PROSE = frozenset({"code", "metadata", "margin"})
_WORD = re.compile(r"[^\W\d_]")


@dataclass(frozen=True, slots=True)
class Statement:
    """A sentence, heading or table row of a delivered file."""

    place: Place
    start: int
    text: str
    words: list[str]
    numbers: list[Number]
    """Their positions count from the start of the statement."""
    language: str

    @property
    def is_sentence(self) -> bool:
        """False for headings, table rows and lead-ins, which assert nothing in words."""
        return (
            self.place.passage.kind not in ("heading", "row")
            and not self.text.rstrip("*").endswith((":", "：", "?", "？"))
            and len(self.words) >= 3
            and bool(_WORD.search(self.text))
        )

    def mention(self, offset: int = 0) -> Mention:
        """The statement, or what starts at `offset` in it, for the table of claims."""
        return Mention(
            rollout=self.place.document.rollout,
            file=self.place.document.name,
            locator=self.place.passage.locator,
            text=self.text,
            passage=self.place.index,
            start=self.start + offset,
        )

    def finding(
        self,
        check: str,
        verdict: Verdict,
        reason: str,
        *,
        span: tuple[int, int] | None = None,
        evidence: Iterable[Citation] = (),
        stakes: float = 0.5,
    ) -> Finding:
        """A verdict on the statement, or on the words at `span`."""
        return Finding(
            rollout=self.place.document.rollout,
            file=self.place.document.name,
            locator=self.place.passage.locator,
            text=self.text,
            verdict=verdict,
            check=check,
            reason=reason,
            evidence=list(evidence),
            stakes=stakes,
            value=self.text[slice(*span)] if span else "",
            passage=self.place.index,
            start=self.start + (span[0] if span else 0),
        )


def statements_by_rollout(case: Case) -> dict[str, list[Statement]]:
    """Get it with `case.once`."""
    return {
        rollout.name: [s for document in rollout.documents for s in _statements(document)]
        for rollout in case.rollouts
    }


def all_statements(case: Case) -> Iterator[Statement]:
    for statements in case.once(statements_by_rollout).values():
        yield from statements


def document_language(document: Document) -> str:
    return language_of(" ".join(passage.text for passage in document.passages[:60]))


def _statements(document: Document) -> Iterator[Statement]:
    if document.format not in PROSE_FORMATS:
        return
    language = document_language(document)
    for index, passage in enumerate(document.passages):
        if passage.kind in _NOT_PROSE:
            continue
        whole = passage.kind in ("row", "heading")
        for start, end in [(0, len(passage.text))] if whole else sentences(passage.text):
            text = passage.text[start:end]
            numbers = find_numbers(text, language)
            yield Statement(
                Place(document, index), start, text, content_words(text), numbers, language
            )
