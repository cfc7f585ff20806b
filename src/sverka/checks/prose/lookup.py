"""Look for a rollout's literal words in the sources, and say what it means not to find them."""

from collections.abc import Iterator, Sequence

from sverka.checks.prose.statements import Statement, document_language
from sverka.evidence.case import Case
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.search import PassageIndex
from sverka.language.words import content_words, sentences, tokens
from sverka.records.citation import Quote, Search
from sverka.records.finding import Finding

STEM = 5
"""Words that start with this many of the same letters pass for one, as Kenya and Kenyan do."""


def holding_all(sources: Corpus, words: Sequence[str]) -> Iterator[Place]:
    """The passages that hold every one of these content words, in reading order."""
    index = sources.once(PassageIndex)
    holders = sorted((index.holding(word) for word in set(words)), key=len)
    for number in holders[0] if holders else ():
        if all(number in others for others in holders[1:]):
            yield index.places[number]


def find_phrase(sources: Corpus, phrase: str) -> Place | None:
    """A passage with these words in this order, whatever their case, endings and punctuation."""
    wanted = f" {' '.join(tokens(phrase))} "
    for place in holding_all(sources, content_words(phrase)):
        if wanted in f" {' '.join(tokens(place.passage.text))} ":
            return place
    return None


def cite_sentence(place: Place, words: Sequence[str]) -> Quote:
    """Cite the one sentence of a passage that shares most of these words."""
    text, wanted = place.passage.text, set(words)
    pieces = [text[start:end] for start, end in sentences(text)] or [text]
    return place.quote(words=max(pieces, key=lambda s: len(wanted.intersection(content_words(s)))))


def given_words(case: Case) -> frozenset[str]:
    """The words of the task and of the sources' names, which a rollout need not find inside."""
    names = [document.name for document in case.sources]
    sheets = [table.name for document in case.sources for table in document.tables]
    return frozenset(content_words(" ".join([case.task, *names, *sheets])))


def is_known(case: Case, stem: str) -> bool:
    """Whether a source or the task has this content word, in some form."""
    known = stem in case.sources.once(PassageIndex) or stem in case.once(given_words)
    return known or stem[:STEM] in case.sources.once(_starts)


def _starts(sources: Corpus) -> frozenset[str]:
    vocabulary = sources.once(PassageIndex).vocabulary
    return frozenset(word[:length] for word in vocabulary for length in range(3, STEM + 1))


def source_languages(sources: Corpus) -> frozenset[str]:
    return frozenset(document_language(document) for document in sources if document.passages)


def blind_spot(sources: Corpus) -> str:
    """Why an absence from the sources proves nothing, if so."""
    if not len(sources):
        return "no sources were given"
    unread = next((d for d in sources if any(not gap.minor for gap in d.gaps)), None)
    return f"{unread.name} could not be read in full" if unread else ""


def not_found(
    case: Case, statement: Statement, check: str, span: tuple[int, int], what: str
) -> Finding:
    """The finding for words that no source holds. `what` says what they are, such as `name`."""
    words = statement.text[slice(*span)]
    shown = f"“{words}”" if what == "quote" else words
    if blind := case.sources.once(blind_spot):
        reason = f"The {what} {shown} could not be looked up: {blind}."
        return statement.finding(check, "unchecked", reason, span=span, stakes=0.3)
    reason = f"No source holds the {what} {shown}."
    return statement.finding(
        check, "unsupported", reason, span=span, evidence=[Search(query=words)]
    )
