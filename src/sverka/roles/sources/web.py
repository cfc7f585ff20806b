"""Pages and web search, each kept in the run's store."""

import json
from collections.abc import Collection
from contextlib import suppress
from pathlib import PurePosixPath
from urllib.parse import urljoin

import httpx2
import webencodings
from lxml import etree

from sverka.documents.text.decoding import decode
from sverka.records.errors import UnreadableError
from sverka.roles.sources.fetch import FetchError, Page, RefusedError, fetch, parse_url
from sverka.roles.sources.store import Store, Stored

MAX_RESULTS = 8
TEXT_SUFFIXES = (".html", ".json", ".md", ".csv", ".txt")
OFFICE = "application/vnd.openxmlformats-officedocument"
SUFFIXES = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "application/pdf": ".pdf",
    "application/json": ".json",
    "text/markdown": ".md",
    "text/csv": ".csv",
    f"{OFFICE}.wordprocessingml.document": ".docx",
    f"{OFFICE}.spreadsheetml.sheet": ".xlsx",
    f"{OFFICE}.presentationml.presentation": ".pptx",
}


async def keep_page(store: Store, address: str, allowed: Collection[str]) -> Stored:
    """The run's copy of a page, fetched if there is none yet."""
    url = str(parse_url(address))
    if stored := store.get(url):
        return stored
    page = await fetch(url, allowed)
    suffix = _suffix(page)
    data = _with_encoding_marked(page) if suffix in TEXT_SUFFIXES else page.data
    links = _links(page.url, data) if suffix == ".html" else {}
    return store.put(page.url, data, suffix, asked=url, links=links)


def _suffix(page: Page) -> str:
    """Servers often send a file as plain text or bare bytes, and then its name tells more."""
    named = PurePosixPath(httpx2.URL(page.url).path).suffix.lower()
    if page.data.startswith(b"%PDF-"):
        return ".pdf"
    return SUFFIXES.get(page.media_type) or (named if named in SUFFIXES.values() else ".txt")


def _with_encoding_marked(page: Page) -> bytes:
    """The header's charset outranks the page's own, and a saved file has no header.

    So the text is kept as UTF-8 with a byte order mark, which outranks both.
    """
    if encoding := webencodings.lookup(page.charset):
        # Bytes that the named encoding cannot hold show that the server is wrong about it.
        with suppress(UnicodeError):
            text: str = webencodings.decode(page.data, encoding, errors="strict")[0]
            if not (text.isascii() and text.encode() == page.data):
                return text.encode("utf-8-sig")
    return page.data


def _links(address: str, data: bytes) -> dict[str, str]:
    try:
        tree = etree.fromstring(decode(data).text.encode(), etree.HTMLParser(encoding="utf-8"))
    except (UnreadableError, etree.XMLSyntaxError):
        return {}
    if tree is None:
        return {}
    base = address
    with suppress(StopIteration, ValueError):
        base = urljoin(address, next(tree.iterfind(".//base[@href]")).get("href", "").strip())
    links: dict[str, str] = {}
    for anchor in tree.iterfind(".//a[@href]"):
        with suppress(RefusedError, ValueError):
            url = str(parse_url(urljoin(base, anchor.get("href", "").strip())))
            words = etree.tostring(anchor, method="text", encoding="unicode", with_tail=False)
            links.setdefault(url, " ".join(words.split())[:80])
    links.pop(address, None)
    return links


async def search_web(store: Store, searxng: str, query: str) -> Stored:
    """Ask the user's SearXNG. The results are the `links` of what is returned."""
    base = parse_url(searxng)
    path = base.path.rstrip("/").removesuffix("/search") + "/search"
    url = str(base.copy_with(path=path, params={"q": query, "format": "json"}))
    if stored := store.get(url):
        return stored
    links = {}
    try:
        page = await fetch(url, allowed=[base.host])
        for result in json.loads(page.data)["results"][:MAX_RESULTS]:
            words = f"{result.get('title', '')}: {result.get('content', '')}"
            with suppress(RefusedError):
                links[str(parse_url(result["url"]))] = " ".join(words.split())[:300]
    except (FetchError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise FetchError(
            f"The search at {searxng} failed ({error}). SearXNG must be running, "
            "with `json` among `search.formats` in its settings."
        ) from error
    return store.put(url, page.data, ".json", links=links, citable=False)
