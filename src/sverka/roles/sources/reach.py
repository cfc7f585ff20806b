"""The tools with which a role reaches sources. Whatever one returns is stored first."""

import asyncio
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pydantic import TypeAdapter

from sverka.documents.masking import masked
from sverka.evidence.case import TASK
from sverka.evidence.corpus import Corpus, Place
from sverka.language.words import content_words
from sverka.records.document import Document
from sverka.records.errors import UsageError
from sverka.roles.consent import require_granted
from sverka.roles.evidence_tools import file_tools, read_file
from sverka.roles.role import Tool, tool
from sverka.roles.sources.addresses import URL
from sverka.roles.sources.fetch import FetchError, RefusedError, parse_url
from sverka.roles.sources.files import file_server
from sverka.roles.sources.library import Library
from sverka.roles.sources.servers import Connection, ServerTool, offered
from sverka.roles.sources.store import Stored
from sverka.roles.sources.web import keep_page, search_web

SHOWN_LINKS = 40
SEARCH_CHARACTERS = 6000
PAGES_LOOKED_UP = 3
OWN_NAMES = ("list", "read", "search", "query", "fetch", "web_search")
NOT_EVIDENCE = "These results cannot be cited. Fetch a page to cite it."


@dataclass(frozen=True, slots=True)
class Remote:
    """One tool of the user's MCP server, under a name that no other tool has."""

    name: str
    described: ServerTool
    server: Connection
    citable: bool

    @property
    def takes_a_query(self) -> bool:
        return self.described.parameters.get("required") == ["query"]


class Reach:
    """One run's connections and tools."""

    def __init__(self, library: Library) -> None:
        self.library, self.sources = library, library.sources
        self.views: dict[str, str] = {}
        """Those made through our MCP server."""
        self.files = Connection(lambda: file_server(self._corpus, self.views))
        self._servers = [self.files]
        self._remotes: list[Remote] = []

    async def open(self) -> None:
        """Learn the tools of the user's servers."""
        targets = [(target, True) for target in self.sources.targets]
        if target := self.sources.search_target:
            targets.append((target, False))
        taken = set(OWN_NAMES)
        known: set[str] = set()
        for number, (target, citable) in enumerate(targets):
            require_granted(target.program, f"the MCP server {target.label}")
            server = Connection(target)
            self._servers.append(server)
            described = await self._described(server, f"tools of server {number}")
            known.update(each.name for each in described)
            usable = offered(described, self.sources.allow_tools)
            if not usable:
                raise UsageError(
                    f"The MCP server {server.label} marks none of its tools as read-only "
                    f"({', '.join(each.name for each in described) or 'it has none'}). "
                    "Name those that are safe with --allow-tool."
                )
            self._remotes += [Remote(_free(t.name, taken), t, server, citable) for t in usable]
        if unknown := [name for name in self.sources.allow_tools if name not in known]:
            raise UsageError(f"No MCP server has a tool {unknown[0]}. Check --allow-tool.")

    async def close(self) -> None:
        await asyncio.gather(*(server.close() for server in self._servers))

    def tools(self, views: dict[str, str], *, served: bool = False) -> list[Tool]:
        """All that a reading role may call. If `served`, files are read through our MCP server.

        The views that it makes go into `views`, or into `self.views` if it is served.
        """
        own = file_tools(self.library.corpus, views)
        # A page that another role fetched must not change this one's tools, or it would not replay.
        names = {each.name for each in file_tools(self.library.given, {})}
        tools = [self._served(t) if served else t for t in own if t.name in names]
        if self.sources.uses_web:
            tools.append(tool(self.fetch))
        if self.sources.searxng:
            tools.append(tool(self.web_search))
        return tools + [self._remote_tool(remote) for remote in self._remotes]

    async def fetch(self, url: str, links: str = "") -> str:
        """Open a web page or a PDF. Afterwards `read` and `search` cover it, under its URL.

        With `links`, list only the page's links, those that match these words first.
        """
        if not self.sources.may_ask_for(url, self._is_known):
            raise UsageError("Only a URL that a source, a link or a search gave can be fetched.")
        stored = await keep_page(self.library.store, url, self.sources.allow_hosts)
        if links:
            return _links([stored], links) or "It has no links."
        return f"{await self._shown(stored)}\n\n{_links([stored])}".strip()

    async def web_search(self, query: str) -> str:
        """Search the web for pages to fetch."""
        stored = await self._search(query)
        return f"{NOT_EVIDENCE}\n{_links([stored])}" if stored.links else "Nothing found."

    def links(self, places: list[Place], question: str) -> str:
        """Where the named pages and those of these passages lead, for a brief."""
        names = dict.fromkeys(d.name for d in [*self.library.given, *(p.document for p in places)])
        return _links(filter(None, map(self.library.stored.get, names)), question)

    async def look_up(self, query: str) -> list[Document]:
        """Search in place of a model that cannot call tools, and read what comes first."""
        answers = [await self._call(r, {"query": query}) for r in self._remotes if r.takes_a_query]
        if self.sources.searxng:
            answers.append(await self._search(query))
        kept = [answer for answer in answers if answer.citable]
        for url in (url for a in answers if not a.citable for url in [*a.links][:PAGES_LOOKED_UP]):
            # Some of any search's results are dead, and the others still serve.
            with suppress(FetchError):
                kept.append(await keep_page(self.library.store, url, self.sources.allow_hosts))
        return [await self.library.read(stored) for stored in kept]

    @property
    def works_without_tools(self) -> bool:
        searches = self.sources.searxng or any(r.takes_a_query for r in self._remotes)
        return bool(searches or any(d.passages for d in self.library.given if d.name != TASK))

    async def _corpus(self) -> Corpus:
        return self.library.corpus

    async def _described(self, server: Connection, key: str) -> list[ServerTool]:
        store, tools = self.library.store, TypeAdapter(list[ServerTool])
        stored = store.get(key) or store.put(
            key, tools.dump_json(await server.tools()), ".json", citable=False
        )
        return tools.validate_json(store.data(stored))

    def _served(self, own: Tool) -> Tool:
        return replace(own, call=partial(self.files.call, own.name))

    def _remote_tool(self, remote: Remote) -> Tool:
        async def call(arguments: dict[str, Any]) -> str:
            stored = await self._call(remote, arguments)
            if stored.citable:
                return await self._shown(stored)
            text = self.library.store.data(stored).decode()
            return f"{NOT_EVIDENCE}\n{text[:SEARCH_CHARACTERS]}"

        return Tool(remote.name, remote.described.description, remote.described.parameters, call)

    async def _call(self, remote: Remote, arguments: dict[str, Any]) -> Stored:
        name = f"mcp:{remote.name} {json.dumps(arguments, ensure_ascii=False, sort_keys=True)}"
        stored = self.library.store.get(name)
        if stored is None:
            text = await remote.server.call(remote.described.name, arguments)
            text = masked(text, name, is_code=False)
            links = {} if remote.citable else dict.fromkeys(_urls(text), "")
            # An unknown suffix is read line by line, which suits any kind of text.
            stored = self.library.store.put(
                name, text.encode(errors="replace"), ".out", links=links, citable=remote.citable
            )
        self.library.stored[name] = stored
        return stored

    async def _search(self, query: str) -> Stored:
        stored = await search_web(self.library.store, self.sources.searxng, query)
        self.library.stored[stored.name] = stored
        return stored

    async def _shown(self, stored: Stored) -> str:
        document = await self.library.read(stored)
        return read_file(self.library.corpus, document.name)

    def _is_known(self, url: str) -> bool:
        return any(url in stored.links for stored in self.library.stored.values()) or any(
            url in _urls(place.passage.text)
            for place in self.library.corpus.places()
            if place.document.name != TASK
        )


def _urls(text: str) -> list[str]:
    urls = []
    for written in URL.findall(text):
        with suppress(RefusedError):
            urls.append(str(parse_url(written)))
    return urls


def _links(pages: Iterable[Stored], about: str = "") -> str:
    """A page begins with its menus, so the links that bear on the matter go first."""
    wanted = set(content_words(about))
    links = {url: words for page in pages for url, words in page.links.items()}
    lines = [f"- {url} {words}" for url, words in links.items()]
    lines.sort(key=lambda line: -len(wanted.intersection(content_words(line))))
    if rest := lines[SHOWN_LINKS:]:
        lines[SHOWN_LINKS:] = [f"... and {len(rest)} more. See them with `fetch` and `links`."]
    return "\n".join(["Links:", *lines]) if lines else ""


def _free(name: str, taken: set[str]) -> str:
    """Providers accept only such names, and refuse two tools that share one."""
    name = re.sub(r"[^A-Za-z0-9_-]", "_", name)[:60]
    numbered = (f"{name}_{number}" for number in range(2, len(taken) + 3))
    free = next(each for each in (name, *numbered) if each not in taken)
    taken.add(free)
    return free
