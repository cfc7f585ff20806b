"""All that one run has read. A citation can only be to a passage of this."""

import asyncio
from dataclasses import replace
from typing import cast

from sverka.documents.formats import suffix_of
from sverka.documents.listing import File
from sverka.documents.paths import size_of
from sverka.documents.reader import read_document, read_many
from sverka.documents.together import list_together
from sverka.evidence.case import TASK
from sverka.evidence.corpus import Corpus
from sverka.records.document import Document
from sverka.records.errors import UsageError
from sverka.records.result import Input, Unread
from sverka.roles.run import Run
from sverka.roles.sources.choice import Sources
from sverka.roles.sources.fetch import FetchError, RefusedError
from sverka.roles.sources.store import Store, Stored
from sverka.roles.sources.web import keep_page

NEVER_SOURCES = (
    *(".so", ".dll", ".dylib", ".exe", ".o", ".a", ".class", ".jar", ".wasm", ".whl", ".bin"),
    *(".ico", ".icns", ".ttf", ".otf", ".woff", ".woff2", ".eot", ".mo"),
)


class Library:
    """The user's files, and the stored copy of each page and tool result."""

    def __init__(self, sources: Sources, run: Run) -> None:
        self.sources = sources
        self.store = Store(run.folder / "sources")
        self.given = Corpus()
        """What the user named. It is the same whatever roles fetch, so briefs are made from it."""
        self.corpus = Corpus()
        self.stored: dict[str, Stored] = {}
        self._run = run
        self._missed: list[Unread] = []
        self._reading = asyncio.Lock()

    async def open(self, task: str) -> None:
        """Read the task, what the user named, then what an earlier process of this run stored."""
        files = await asyncio.to_thread(list_together, self.sources.paths)
        documents = await asyncio.to_thread(read_many, files)
        named = await self._run.play_all(map(self._named_page, self.sources.urls))
        pages = list({page.name: page for page in named if page}.values())
        read = [await self._document(page) for page in pages]
        self._require_something([*documents, *read])
        # A file added since the run began, such as a host agent's answer, is no source of it.
        began = await self._run.remember(
            "inputs", lambda: {_input(d).path: d.sha256 for d in documents}
        )
        documents = [self._weighed(d) for d in documents if _input(d).path in began]
        await self._run.rests_on(map(_input, documents))
        path = self._run.folder / "task.md"
        path.write_text(task, encoding="utf-8")
        self.given = self.corpus = Corpus([read_document(path, name=TASK), *documents, *read])
        if self.sources.uses_web or self.sources.mcp:
            self.corpus = Corpus(self.given)
        self.stored = {stored.name: stored for stored in self.store.all()}
        for stored in self.store.in_order():
            await self.read(stored)

    async def read(self, stored: Stored) -> Document:
        """The stored copy as a document that can be cited.

        Passages are numbered as they are added, so every process adds copies in the store's order.
        """
        async with self._reading:
            for each in self.store.in_order(stored):
                if self.corpus.get(each.name) is None:
                    document = await self._document(each)
                    # What a role chose to fetch, the user did not ask to have read.
                    gaps = [replace(gap, minor=True) for gap in document.gaps]
                    self.corpus.add(replace(document, gaps=gaps))
                    self.stored[each.name] = each
            return cast(Document, self.corpus.get(stored.name))

    async def _document(self, stored: Stored) -> Document:
        file = File(self.store.folder / stored.file, stored.file)
        (document,) = await asyncio.to_thread(read_many, [file])
        if document.sha256 not in ("", stored.sha256):
            raise UsageError(f"{file.path} was changed after it was fetched. Start anew.")
        return replace(document, name=stored.name)

    @property
    def fetched(self) -> dict[str, str]:
        """When each stored copy was made."""
        return {name: stored.fetched for name, stored in self.stored.items()}

    def inputs(self) -> list[Input]:
        """All that was read. For a dry run, that is all that could be sent."""
        return [_input(d) for d in self.corpus if d.sha256 and d.name != TASK]

    def unread(self) -> list[Unread]:
        gaps = [
            Unread(file=d.name, locator=gap.locator, reason=gap.reason, minor=gap.minor)
            for d in sorted(self.corpus, key=lambda d: d.name)
            for gap in d.gaps
        ]
        return [*sorted(self._missed, key=lambda missed: missed.file), *gaps]

    def _weighed(self, document: Document) -> Document:
        """Any project has binaries and icons. All else that cannot be read may be a source."""
        path = document.path
        if path in self.sources.paths or path.is_symlink() or path.is_dir():
            return document
        is_empty = path.is_file() and not size_of(path)
        if is_empty or suffix_of(document.name) in NEVER_SOURCES:
            return replace(document, gaps=[replace(gap, minor=True) for gap in document.gaps])
        return document

    async def _named_page(self, url: str) -> Stored | None:
        try:
            return await keep_page(self.store, url, self.sources.allow_hosts)
        except RefusedError:
            raise
        except FetchError as error:
            self._missed.append(Unread(file=url, reason=str(error)))
            return None

    def _require_something(self, documents: list[Document]) -> None:
        named = self.sources.paths or self.sources.urls
        others = self.sources.mcp or self.sources.search
        if others or not named or any(document.passages for document in documents):
            return
        causes = [missed.reason for missed in self._missed]
        causes += [f"{d.name}: {gap.reason}" for d in documents for gap in d.gaps]
        cause = min(causes, default="They hold no text, or only files that are left out.")
        raise UsageError(f"None of the sources can be read. {cause}")


def _input(document: Document) -> Input:
    return Input(file=document.name, path=str(document.path), sha256=document.sha256)
