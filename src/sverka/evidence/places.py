"""Find the file and the passages that a person or a model points at."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.excerpts import marked_text
from sverka.evidence.search import search
from sverka.language.words import count_tokens
from sverka.records.document import Document
from sverka.records.errors import UsageError

ID_TOKENS = 5
_SPAN = re.compile(
    r"(l|p|slide ?|.+!)\$?[a-z]{0,3}\$?(\d{1,9})(?:[-:](?:\1|\$?[a-z]{0,3}\$?)(\d{1,9}))?"
)


def find_document(documents: Mapping[str, Document], name: str) -> Document | None:
    """The file of this name, or the only one whose path ends so."""
    name = name.strip().removeprefix("./")
    if name in documents:
        return documents[name]
    ending = [d for label, d in documents.items() if label.endswith((f"/{name}", f": {name}"))]
    return ending[0] if len(ending) == 1 else None


def places_at(document: Document, at: str) -> Iterator[Place]:
    """The passages at a locator or a range, or all of them."""
    indexes: Iterable[int] = range(len(document.passages))
    if wanted := _plain(at):
        indexes = [i for i in indexes if _covers(wanted, _plain(document.passages[i].locator))]
        if not indexes:
            known = [p.locator for p in document.passages[:1] + document.passages[-1:]]
            raise UsageError(f"{document.name} has nothing at {at}. It runs {' to '.join(known)}.")
    return (Place(document, index) for index in indexes)


def within(places: Iterable[Place], tokens: int) -> tuple[list[Place], Place | None]:
    """The first passages that fit in `tokens`, at least one, and the first that does not."""
    fitting: list[Place] = []
    for place in places:
        tokens -= count_tokens(marked_text(place)) + ID_TOKENS
        if tokens < 0 and fitting:
            return fitting, place
        fitting.append(place)
    return fitting, None


def best_places(corpus: Corpus, query: str, tokens: int) -> list[Place]:
    """What fits of the passages: those that best match a query first, then the rest in order."""
    found = chain(search(corpus, query, limit=tokens), corpus.places())
    return within({corpus.number(place): place for place in found}.values(), tokens)[0]


def _plain(locator: str) -> str:
    return locator.strip().lower().replace("'", "")


def _covers(wanted: str, locator: str) -> bool:
    if locator == wanted or locator.startswith((f"{wanted}!", f"{wanted}.", f"{wanted} ")):
        return True
    first, second = _SPAN.fullmatch(wanted), _SPAN.match(locator)
    if not first or not second or first[1].strip() != second[1].strip():
        return False
    return int(first[2]) <= int(second[3] or second[2]) and int(second[2]) <= int(
        first[3] or first[2]
    )
