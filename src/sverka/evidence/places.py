"""Find the file and the passages that a person or a model points at."""

import re
from collections.abc import Iterable, Iterator, Mapping

from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.excerpts import line
from sverka.language.words import count_tokens
from sverka.records.document import Document
from sverka.records.errors import UsageError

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


def places_at(corpus: Corpus, document: Document, at: str) -> Iterator[Place]:
    """The passages at a locator or a range, or all those from the start or from a passage id."""
    indexes: Iterable[int] = range(len(document.passages))
    start = corpus.place(at)
    if start and start.document is document:
        indexes = range(start.index, len(document.passages))
    elif wanted := _plain(at):
        indexes = [i for i in indexes if _covers(wanted, _plain(document.passages[i].locator))]
        if not indexes:
            known = [p.locator for p in document.passages[:1] + document.passages[-1:]]
            raise UsageError(f"{document.name} has nothing at {at}. It runs {' to '.join(known)}.")
    return (Place(document, index) for index in indexes)


def within(places: Iterable[Place], tokens: int) -> tuple[list[Place], Place | None]:
    """The first passages that fit in `tokens`, at least one, and the first that does not."""
    fitting: list[Place] = []
    for place in places:
        tokens -= count_tokens(line(place)) + 1
        if tokens < 0 and fitting:
            return fitting, place
        fitting.append(place)
    return fitting, None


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
