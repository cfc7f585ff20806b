"""Fetch one URL: from public addresses only, within a size and a time."""

import asyncio
import socket
import ssl
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

import httpx2

from sverka.records.errors import UsageError
from sverka.roles.sources.addresses import refusal

MAX_BYTES = 50 * 2**20
MAX_SECONDS = 60.0
CONNECT_SECONDS = 10.0
MAX_REDIRECTS = 5
HEADERS = {"User-Agent": "sverka", "Accept-Encoding": "gzip"}


class FetchError(UsageError):
    """A page was not fetched."""


class RefusedError(FetchError):
    """A page was not asked for, since its address is not allowed."""


@dataclass(frozen=True, slots=True)
class Page:
    """A response, as it came."""

    url: str
    """Where the last redirect led."""
    media_type: str
    data: bytes
    charset: str = ""
    """The encoding that the server named."""


def parse_url(text: str) -> httpx2.URL:
    """An http(s) URL, without its fragment."""
    try:
        url = httpx2.URL(text.strip()).copy_with(fragment=None)
        usable = url.scheme in ("http", "https") and url.host and 0 <= (url.port or 0) < 2**16
    except (httpx2.InvalidURL, ValueError):
        usable = False
    if not usable:
        raise RefusedError(f"{text!r} is not a web address. Give one that starts with https://.")
    if url.userinfo:
        raise RefusedError(
            f"The address at {url.host} holds a login, which would be saved in the report. "
            "Download the page and pass the file."
        )
    return url.copy_with(raw_path=url.raw_path)


def port_of(url: httpx2.URL) -> int:
    return url.port or (443 if url.scheme == "https" else 80)


async def fetch(address: str, allowed: Collection[str] = ()) -> Page:
    """The page at `address`. The address rule is applied anew at every redirect."""
    url = parse_url(address)
    try:
        async with asyncio.timeout(MAX_SECONDS):
            for _ in range(MAX_REDIRECTS + 1):
                answer = await _ask_host(url, allowed)
                if isinstance(answer, Page):
                    return answer
                url = answer
    except TimeoutError:
        raise FetchError(f"{address} did not arrive within {MAX_SECONDS:g} s.") from None
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, UnicodeError) as error:
        cause = str(error) or type(error).__name__
        raise FetchError(f"{address} could not be fetched: {cause}") from error
    raise FetchError(f"{address} redirects more than {MAX_REDIRECTS} times.")


async def _ask_host(url: httpx2.URL, allowed: Collection[str]) -> Page | httpx2.URL:
    found = await asyncio.get_running_loop().getaddrinfo(
        url.raw_host.decode(), port_of(url), type=socket.SOCK_STREAM
    )
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    if reason := refusal(url.host, port_of(url), addresses, allowed):
        raise RefusedError(reason)
    for address in addresses[:-1]:
        try:
            return await _get(url, address)
        except (httpx2.ConnectError, httpx2.ConnectTimeout):
            continue
    return await _get(url, addresses[-1])


async def _get(url: httpx2.URL, address: str) -> Page | httpx2.URL:
    """The page, or where it redirects to.

    The connection goes to the address that was checked, since a second look-up of the name could
    give another. For the same reason no proxy is used.
    """
    timeout = httpx2.Timeout(None, connect=CONNECT_SECONDS)
    async with (
        httpx2.AsyncClient(verify=_certificates(), trust_env=False, timeout=timeout) as client,
        client.stream(
            "GET",
            url.copy_with(host=address),
            headers={**HEADERS, "Host": url.netloc.decode()},
            extensions={"sni_hostname": url.raw_host.decode()},
        ) as response,
    ):
        if response.has_redirect_location:
            return parse_url(str(url.join(response.headers["location"])))
        if response.status_code != httpx2.codes.OK:
            raise FetchError(f"{url} answered HTTP {response.status_code}.")
        media_type = response.headers.get("content-type", "").partition(";")[0].strip().lower()
        return Page(
            str(url), media_type, await _body(url, response), response.charset_encoding or ""
        )


async def _body(url: httpx2.URL, response: httpx2.Response) -> bytes:
    # One chunk under another or a repeated compression could fill the memory before it is counted.
    if response.headers.get("content-encoding", "gzip").lower() not in ("gzip", "identity"):
        raise FetchError(f"{url} is compressed in a way that was not asked for.")
    too_large = FetchError(
        f"{url} is larger than {MAX_BYTES // 2**20} MB. Download it and pass the file."
    )
    if int(response.headers.get("content-length", 0)) > MAX_BYTES:
        raise too_large
    data = bytearray()
    async for chunk in response.aiter_bytes():
        data += chunk
        if len(data) > MAX_BYTES:
            raise too_large
    return bytes(data)


@cache
def _certificates() -> ssl.SSLContext:
    return httpx2.create_ssl_context()
