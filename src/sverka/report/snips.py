"""Pictures of the PDF pages that evidence cites, with the cited words boxed."""

import base64
import hashlib
from contextlib import suppress
from typing import TYPE_CHECKING

from sverka.documents import cache
from sverka.documents.listing import File
from sverka.documents.reader import load
from sverka.evidence.corpus import Corpus, Place
from sverka.records.document import Document
from sverka.records.errors import UnreadableError
from sverka.records.locator import Locator

if TYPE_CHECKING:
    from sverka.documents.pdf.snips import Box, PageLetters


def page_of(place: Place) -> int | None:
    """The page to show for a passage. One that holds a secret is never drawn."""
    document, page = place.document, Locator(place.passage.locator).page
    is_secret = any(Locator(locator).page == page for locator, _ in document.masked)
    return page if document.format == "pdf" and not is_secret else None


class Snips:
    """Draws each page of some sources once. Get it with `sources.once(Snips)`."""

    def __init__(self, _sources: Corpus) -> None:
        self._files: dict[str, bytes] = {}
        self._images: dict[tuple[str, int], str] = {}
        self._letters: dict[tuple[str, int], PageLetters] = {}

    def snip(self, place: Place, start: int, end: int) -> "tuple[str, list[Box]]":
        """The page as a `data:` address, and the boxes of a stretch of the passage."""
        if (page := page_of(place)) is None:
            return "", []
        from sverka.documents.pdf.snips import PageLetters

        document, key = place.document, (place.document.sha256, page)
        try:
            if key not in self._images:
                self._letters[key] = PageLetters(self._data(document), page)
                encoded = base64.b64encode(self._image(document, page)).decode()
                self._images[key] = f"data:image/webp;base64,{encoded}"
        except UnreadableError:
            return "", []
        return self._images[key], self._letters[key].boxes(place.passage.text, start, end)

    def _data(self, document: Document) -> bytes:
        if document.sha256 not in self._files:
            data = load(File(document.path, document.name))
            if hashlib.sha256(data).hexdigest() != document.sha256:
                raise UnreadableError("it has changed since it was read.")
            self._files[document.sha256] = data
        return self._files[document.sha256]

    def _image(self, document: Document, page: int) -> bytes:
        from sverka.documents.pdf import snips

        entry = cache.entry_for(document.sha256, snips.__name__, f"page {page}")
        if entry and entry.exists():
            with suppress(OSError):
                return entry.read_bytes()
        image = snips.page_webp(self._data(document), page)
        if entry:
            cache.write(entry, image)
        return image
