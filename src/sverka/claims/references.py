"""Citations in a document: the pages, files and footnotes that it names."""

import re
from dataclasses import dataclass

from sverka.evidence.corpus import Corpus, Place

_PAGE = re.compile(r"\b(?:pp?\.|pages?)\s?(\d{1,5})(?:\s?[-–]\s?(\d{1,5}))?")


@dataclass(frozen=True, slots=True)
class Reference:
    """Words that point at a source, at their offsets in the passage."""

    start: int
    end: int
    file: str = ""
    pages: range = range(0)
    missing: str = ""
    """Why the thing that it names does not exist, where code can prove that."""

    def covers(self, place: Place) -> bool:
        """Whether a source's passage lies in the file and on the pages that it names."""
        locator = place.passage.locator
        labels = {locator.removeprefix("p"), place.document.page_labels.get(locator)}
        on_page = not self.pages or any(str(page) in labels for page in self.pages)
        return on_page and self.file in ("", place.document.name)


def references_at(place: Place, sources: Corpus) -> list[Reference]:
    """The citations in one passage of a result, in order."""
    return [
        Reference(*m.span(), pages=range(int(m[1]), int(m[2] or m[1]) + 1))
        for m in _PAGE.finditer(place.passage.text)
    ]
