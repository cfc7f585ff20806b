"""A set of documents, with the ids by which models cite their passages."""

import threading
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Self, TypeVar, cast

from sverka.records.citation import Quote
from sverka.records.document import Document, Passage

T = TypeVar("T")


class Memo:
    """Lets many checks share one index or pass."""

    def __init__(self) -> None:
        self._built: dict[Callable[[Any], Any], Any] = {}
        self._building = threading.RLock()

    def once(self, build: Callable[[Self], T]) -> T:
        """`build(self)`, worked out on first use."""
        with self._building:
            if build not in self._built:
                self._built[build] = build(self)
            return cast(T, self._built[build])


@dataclass(frozen=True, slots=True)
class Place:
    """One passage of one document."""

    document: Document
    index: int

    @property
    def passage(self) -> Passage:
        return self.document.passages[self.index]

    def quote(self, value: str = "", *, locator: str = "", words: str = "") -> Quote:
        """Cite the passage, or some `words` of it, for `value`. `locator` narrows it to a cell."""
        return Quote(
            file=self.document.name,
            rollout=self.document.rollout,
            sha256=self.document.sha256,
            locator=locator or self.passage.locator,
            quote=words or self.passage.text,
            value=value,
            passage=self.index,
        )


class Corpus(Memo):
    """Documents by name and passages by id."""

    def __init__(self, documents: Iterable[Document] = ()) -> None:
        super().__init__()
        self._by_name: dict[tuple[str, str], Document] = {}
        self._firsts: list[int] = [1]
        self._numbered: list[Document] = []
        self._first_of: dict[int, int] = {}
        for document in documents:
            self.add(document)

    def __iter__(self) -> Iterator[Document]:
        return iter(self._by_name.values())

    def __len__(self) -> int:
        return len(self._by_name)

    def add(self, document: Document) -> None:
        """Add a document. Whatever was built over the others is built again when next used."""
        with self._building:
            self._by_name[document.rollout, document.name] = document
            self._first_of[id(document)] = self._firsts[-1]
            self._firsts.append(self._firsts[-1] + len(document.passages))
            self._numbered.append(document)
            self._built.clear()

    def number(self, place: Place) -> int:
        """A passage's short id, by which ties cite it. Passages count from 1 in the order added."""
        return self._first_of[id(place.document)] + place.index

    def at(self, number: int) -> Place | None:
        """The passage with this short id."""
        if not 0 < number < self._firsts[-1]:
            return None
        index = bisect_right(self._firsts, number) - 1
        return Place(self._numbered[index], number - self._firsts[index])

    def get(self, name: str, rollout: str = "") -> Document | None:
        return self._by_name.get((rollout, name))

    def places(self) -> Iterator[Place]:
        for document in self:
            for index in range(len(document.passages)):
                yield Place(document, index)
