"""Pages and web search, each kept in the run's store."""

import json
from collections.abc import Collection
from contextlib import suppress
from pathlib import PurePosixPath
from urllib.parse import urljoin

import httpx2
from lxml import etree

from sverka.roles.sources.fetch import FetchError, Page, RefusedError, fetch, parse_url
from sverka.roles.sources.store import Store, Stored

MAX_RESULTS = 8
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
    links = _links(page) if suffix == ".html" else {}
    return store.put(page.url, page.data, suffix, asked=url, links=links)


def _suffix(page: Page) -> str:
    """Servers often send a file as plain text or bare bytes, and then its name tells more."""
    named = PurePosixPath(httpx2.URL(page.url).path).suffix.lower()
    if page.data.startswith(b"%PDF-"):
        return ".pdf"
    return SUFFIXES.get(page.media_type) or (named if named in SUFFIXES.values() else ".txt")


def _links(page: Page) -> dict[str, str]:
    tree = etree.fromstring(page.data, etree.HTMLParser()) if page.data.strip() else None
    links: dict[str, str] = {}
    for anchor in () if tree is None else tree.iterfind(".//a[@href]"):
        with suppress(RefusedError, ValueError):
            url = str(parse_url(urljoin(page.url, anchor.get("href"))))
            words = etree.tostring(anchor, method="text", encoding="unicode", with_tail=False)
            links.setdefault(url, " ".join(words.split())[:80])
    links.pop(page.url, None)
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
