"""The user's files, read-only: as documents, and as an MCP server to list, read and query."""

import asyncio
import os
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sverka.documents.listing import File, list_files, without_repeats
from sverka.documents.paths import on_disk
from sverka.documents.reader import read_many
from sverka.evidence.corpus import Corpus
from sverka.records.errors import UsageError
from sverka.records.names import printable
from sverka.roles.evidence_tools import file_tools

if TYPE_CHECKING:
    from mcp.server import Server


def files_in(roots: Sequence[Path]) -> list[File]:
    """The files under `roots`, each once and by a name of its own."""
    files = []
    for root, label in zip(roots, _labels(roots), strict=True):
        folder = label if root.is_dir() else label.rpartition("/")[0]
        prefix = f"{printable(folder)}/" if folder and len(roots) > 1 else ""
        files += [replace(file, name=prefix + file.name) for file in list_files(root)]
    return without_repeats(files, roots)


def _labels(roots: Sequence[Path]) -> list[str]:
    """Each root's name, or its path from the common folder where two share a name."""
    paths = [Path(os.path.abspath(root)) for root in roots]  # noqa: PTH100 (keeps a link's name)
    if len({path.name for path in paths}) == len(set(paths)):
        return [path.name for path in paths]
    common = os.path.commonpath([path.parent for path in paths])
    return [path.relative_to(common).as_posix() for path in paths]


class Folders:
    """The files under some roots as they are now, for a server that outlives edits."""

    def __init__(self, roots: Sequence[Path]) -> None:
        self._roots = roots
        self._stamps: dict[File, tuple[int, int]] = {}
        self._corpus = Corpus()

    def current(self) -> Corpus:
        stamps = {file: _stamp(file) for file in files_in(self._roots)}
        if stamps != self._stamps:
            changed = [file for file in stamps if stamps[file] != self._stamps.get(file)]
            documents = {d.name: d for d in [*self._corpus, *read_many(changed)]}
            self._corpus = Corpus(documents[file.name] for file in stamps)
            self._stamps = stamps
        return self._corpus


def _stamp(file: File) -> tuple[int, int]:
    try:
        status = on_disk(file.path)[0].stat()
    except OSError:
        return 0, 0
    return status.st_mtime_ns, status.st_size


def file_server(current: Callable[[], Awaitable[Corpus]], views: dict[str, str]) -> "Server[Any]":
    """An MCP server over whatever `current` gives at the time of each call.

    Its tools look names up in that corpus and never open a path, so nothing else can be reached.
    """
    from mcp import types
    from mcp.server import Server

    async def list_tools(*_: object) -> types.ListToolsResult:
        marks = types.ToolAnnotations(read_only_hint=True, open_world_hint=False)
        tools = [
            types.Tool(
                name=t.name, description=t.description, input_schema=t.parameters, annotations=marks
            )
            for t in file_tools(await current(), views)
        ]
        return types.ListToolsResult(tools=tools)

    async def call_tool(_: object, call: types.CallToolRequestParams) -> types.CallToolResult:
        failed = False
        try:
            tools = {t.name: t for t in file_tools(await current(), views)}
            if call.name not in tools:
                raise UsageError(f"There is no tool {call.name}. Use list, read or search.")
            text = str(await tools[call.name].call(call.arguments or {}))
        except UsageError as error:
            text, failed = str(error), True
        return types.CallToolResult(content=[types.TextContent(text=text)], is_error=failed)

    return Server("sverka-files", on_list_tools=list_tools, on_call_tool=call_tool)


async def serve_files(roots: Sequence[Path]) -> None:
    """Serve on standard input and output until the client leaves."""
    from mcp.server.stdio import stdio_server

    files_in(roots)  # A wrong path is reported now, not at the first call.
    folders, reading = Folders(roots), asyncio.Lock()

    async def current() -> Corpus:
        async with reading:
            return await asyncio.to_thread(folders.current)

    server = file_server(current, {})
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())
