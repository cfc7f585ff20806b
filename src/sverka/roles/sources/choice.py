"""Which sources the user named, and which pages a role may therefore ask for."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from pydantic import BaseModel

from sverka.records.errors import UsageError
from sverka.roles.consent import grant
from sverka.roles.sources.addresses import is_allowed
from sverka.roles.sources.fetch import parse_url, port_of
from sverka.roles.sources.servers import Target, is_url

PROVIDER = "provider"
MCP = "mcp:"
Named = Sequence[str | Path] | str | Path


class Sources(BaseModel):
    """What a run may read. It is stored with the run, so its paths are absolute."""

    paths: list[Path] = []
    urls: list[str] = []
    mcp: list[str] = []
    search: str = ""
    """A SearXNG's URL, `mcp:` and a server, or `provider`."""
    allow_hosts: list[str] = []
    allow_tools: list[str] = []
    folder: Path = Path()
    """Where MCP servers are started."""

    @property
    def targets(self) -> list[Target]:
        return [Target(line, self.folder) for line in self.mcp]

    @property
    def search_target(self) -> Target | None:
        is_server = self.search.startswith(MCP)
        return Target(self.search.removeprefix(MCP), self.folder) if is_server else None

    @property
    def searxng(self) -> str:
        return self.search if is_url(self.search) else ""

    @property
    def is_private(self) -> bool:
        return bool(self.paths or self.mcp)

    @property
    def uses_web(self) -> bool:
        """Someone who names only files or servers has not asked for the web."""
        return bool(self.urls or self.search or self.allow_hosts) or not self.is_private

    def may_ask_for(self, address: str, is_known: Callable[[str], bool]) -> bool:
        """Beside private sources, a role cannot make a URL up, as one could carry them away.

        A known URL is one that a source or a search gave. The provider's results never reach us.
        """
        if not self.is_private or self.search == PROVIDER:
            return True
        url = parse_url(address)
        return (
            is_allowed(url.host, port_of(url), self.allow_hosts)
            or any(parse_url(named).netloc == url.netloc for named in self.urls)
            or is_known(str(url))
        )


def choose_sources(
    sources: Named, mcp: Named, search: str, allow_hosts: Named, allow_tools: Named
) -> Sources:
    """Sort paths from URLs, and refuse what cannot work before a run is opened."""
    named = _strings(sources)
    if not all(named):
        raise UsageError("A source is empty. Give a file, a folder or a URL.")
    paths = [Path(name).expanduser() for name in named if not is_url(name)]
    for path in paths:
        if not path.exists():
            raise UsageError(f"{path} does not exist. Give a file, a folder or an https:// URL.")
    if search and not (search == PROVIDER or search.startswith(MCP) or is_url(search)):
        raise UsageError(f"--search takes a SearXNG's URL, {MCP}SERVER or {PROVIDER}.")
    if urls := [host for host in _strings(allow_hosts) if "/" in host]:
        raise UsageError(f"--allow-host takes a host or host:port, not {urls[0]}.")
    chosen = Sources(
        paths=[Path(os.path.abspath(path)) for path in paths],  # noqa: PTH100 (keeps a link's name)
        urls=list(dict.fromkeys(str(parse_url(name)) for name in named if is_url(name))),
        mcp=_strings(mcp),
        search=search,
        allow_hosts=_strings(allow_hosts),
        allow_tools=_strings(allow_tools),
        folder=Path.cwd(),
    )
    for target in filter(None, [*chosen.targets, chosen.search_target]):
        target.words()
        grant(target.program)
    if chosen.searxng:
        parse_url(chosen.searxng)
    return chosen


def _strings(given: Named) -> list[str]:
    items = [given] if isinstance(given, str | Path) else given
    return list(dict.fromkeys(map(str, items)))
