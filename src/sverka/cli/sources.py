"""The flags that say what `research` and `write` may read."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import Group, Parameter

if TYPE_CHECKING:
    from sverka.api.running import RunOptions
    from sverka.roles.sources.choice import Sources

SOURCES = Group("Sources", sort_key=1)
MODELS = Group("A role's own model", sort_key=1.5)
Skills = Annotated[tuple[Path, ...], Parameter(negative="", show_default=False)]
Format = Literal["md", "docx", "html"] | None
RoleModel = Annotated[str | None, Parameter(group=MODELS)]


@Parameter(name="*", negative="", group=SOURCES)
@dataclass(frozen=True, kw_only=True)
class SourceFlags:
    sources: Annotated[tuple[str, ...], Parameter(consume_multiple=True, show_default=False)] = ()
    """Files, folders and URLs."""
    mcp: Annotated[tuple[str, ...], Parameter(show_default=False)] = ()
    """An MCP server: its command line in quotes, or its URL. May be repeated."""
    search: str | None = None
    """Web search: a SearXNG's URL, 'mcp:COMMAND or URL', or provider."""
    allow_host: Annotated[tuple[str, ...], Parameter(show_default=False)] = ()
    """A HOST or HOST:PORT to fetch from though its address is not public."""
    allow_tool: Annotated[tuple[str, ...], Parameter(show_default=False)] = ()
    """An MCP tool to offer though it is not marked read-only."""

    def chosen(self, options: "RunOptions") -> "Sources":
        from sverka.roles.sources.choice import choose_sources

        servers = self.mcp or options.settings().mcp_servers
        search = self.search or ""
        return choose_sources(self.sources, servers, search, self.allow_host, self.allow_tool)
