"""The numbers of a passage, read as its document writes them."""

from sverka.evidence.corpus import Place
from sverka.evidence.layout import row_at
from sverka.language.numbers import Number, find_numbers
from sverka.language.words import language_of
from sverka.records.document import Document


def language_in(document: Document) -> str:
    """The language of most of a document."""
    if not isinstance(document.reading, str):
        document.reading = language_of(" ".join(p.text for p in document.passages[:200]))
    return document.reading


def numbers_at(place: Place) -> list[Number]:
    """Every number of a passage, in order, at its offsets in the passage's text."""
    language = language_in(place.document)
    if row := row_at(place):
        return [n.moved(c.start) for c in row[1] for n in find_numbers(c.text, language)]
    return find_numbers(place.passage.text, language)
