"""What a reading role is shown before it calls a tool."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from sverka.claims.extracts import extracts_for
from sverka.claims.split import Claims
from sverka.evidence.case import TASK
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.excerpts import show_sources
from sverka.evidence.overview import overview
from sverka.evidence.places import within
from sverka.evidence.search import search
from sverka.language.words import content_words, count_tokens
from sverka.records.document import Document, Passage

HITS = 3
EXTRACT_TOKENS = 4_000
HEADINGS_A_PAGE, HEADING_CHARACTERS = 3, 48
_CLAUSE = re.compile(r"[.;:?!,；，、。]\s|[()\n]|\s(?:and|und|и)\s")


def opening(sources: Corpus, question: str, subject: str, tokens: int) -> str:
    """The overview, extracts for each part of the question, and the long files' contents.

    If some files are named after the subject, the extracts come from those alone.
    """
    text, shown = overview(sources, tokens // 2)
    named = [d for d in sources if d.name != TASK and is_about(d, subject)]
    scope = Corpus(named) if named else sources
    seen = {scope.number(p) for p in scope.places() if sources.number(p) in shown}
    tokens -= count_tokens(text)
    contents = "\n".join(_contents(d) for d in scope if d.format == "pdf" and d.passages).strip()
    contents *= count_tokens(contents) < tokens / 2
    # A question names no figures, so its extracts are rough, and a role with tools reads on.
    tokens = min(tokens - count_tokens(contents), EXTRACT_TOKENS)
    parts = [f"{subject * (not named)} {part}".strip() for part in _CLAUSE.split(question)]
    asked = [Passage("", part) for part in parts if content_words(part)]
    claims = Claims([replace(next(iter(sources)), passages=asked, tables=[], gaps=[])], scope)
    places = extracts_for(claims, claims.lines, scope, question, tokens, seen)
    tokens -= count_tokens(show_sources(sources, places))
    if tokens > 0:
        hits = (p for p in _hits(scope, parts) if scope.number(p) not in seen)
        places += within(hits, tokens // 2)[0]
    extracts = show_sources(sources, places)
    return "\n\n".join(filter(None, [f"# Sources\n\n{text}", contents, extracts]))


def is_about(document: Document, subject: str) -> bool:
    """Whether a file's name holds a subject's words, as `footlocker_10k.pdf` does Foot Locker's."""
    name, words = document.name.casefold(), re.findall(r"[^\W_]+", subject.casefold())
    return bool(words) and all(word in name for word in words)


def _hits(scope: Corpus, parts: list[str]) -> Iterator[Place]:
    """Each part's best passages, in turn. A short question has too few words for extracts."""
    found = [search(scope, part, limit=HITS) for part in parts]
    return (hits[rank] for rank in range(HITS) for hits in found if rank < len(hits))


def _contents(document: Document) -> str:
    """The headings of the pages that have tables, so that a role can read them in one turn."""
    pages = []
    for page, group in groupby(document.passages, lambda passage: passage.locator):
        sections = (p.section[:HEADING_CHARACTERS] for p in group if p.kind == "row" and p.section)
        if headings := list(dict.fromkeys(sections))[:HEADINGS_A_PAGE]:
            pages.append(f"{page} {', '.join(headings)}")
    return " ".join(f"# Tables of {document.name}: {'; '.join(pages)}".split()) * bool(pages)
