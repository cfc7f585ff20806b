"""Talk to MCP servers: a command over stdio, a URL over HTTP, or our own in this process."""

import asyncio
import os
import tempfile
from collections.abc import Callable, Collection
from contextlib import AsyncExitStack
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel
from pydantic_core import to_json

from sverka.records.errors import UsageError
from sverka.roles.command_line import split_command

if TYPE_CHECKING:
    from mcp import Client
    from mcp.server import Server

START_SECONDS = 90.0
CALL_SECONDS = 120.0
MAX_CHARACTERS = 5_000_000
MAX_TOOL_PAGES = 20


class ServerError(UsageError):
    """A server could not be reached, or a call to it failed."""


class ServerTool(BaseModel):
    """A tool, as its server describes it."""

    name: str
    description: str
    parameters: dict[str, Any]
    read_only: bool


def offered(tools: list[ServerTool], listed: Collection[str]) -> list[ServerTool]:
    """Those that a role may call. No role can ask for approval, so the rest are left out."""
    return [tool for tool in tools if tool.read_only or tool.name in listed]


@dataclass(frozen=True, slots=True)
class Target:
    """What `--mcp` names: `[NAME=VALUE]... COMMAND...`, or `URL ['Header: value']...`.

    `${NAME}` in a value is filled in only on connecting, so that no run folder holds a secret.
    """

    line: str
    folder: Path

    def words(self) -> list[str]:
        try:
            words = split_command(self.line)
        except ValueError as error:
            raise UsageError(f"--mcp has a quote that is not closed ({error}).") from error
        if not words:
            raise UsageError("--mcp is empty. Give the server's command or URL.")
        return words

    @property
    def program(self) -> str:
        """All that decides what is started."""
        return f"{self.folder}\0{self.line}"

    @property
    def label(self) -> str:
        """The program or the host, without arguments that may be secret."""
        first = next((word for word in self.words() if not _assigns(word)), "")
        return first.split("/")[2].rpartition("@")[2].partition("?")[0] if is_url(first) else first


def is_url(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def _assigns(word: str) -> bool:
    return "=" in word and word.partition("=")[0].isidentifier()


def _filled(value: str) -> str:
    try:
        return Template(value.strip()).substitute(os.environ)
    except (KeyError, ValueError) as error:
        raise UsageError(f"--mcp needs a variable that is not set ({error}). Set it.") from error


class Connection:
    """Opened on first use, so that a replayed run starts no server.

    The SDK must be left in the task that entered it, and calls come from many roles' tasks, so
    one task of our own holds it open.
    """

    def __init__(self, target: "Target | Callable[[], Server[Any]]") -> None:
        self._target = target
        self.label = target.label if isinstance(target, Target) else "files"
        self._holder: asyncio.Task[None] | None = None
        self._client: asyncio.Future[Client] = asyncio.get_running_loop().create_future()
        self._closing = asyncio.Event()

    async def tools(self) -> list[ServerTool]:
        client = await self._open()
        found, cursor = [], None
        for _ in range(MAX_TOOL_PAGES):
            try:
                page = await client.list_tools(cursor=cursor)
            except Exception as error:
                raise self._failure("did not list its tools", error) from error
            found += page.tools
            if not (cursor := page.next_cursor):
                break
        return [
            ServerTool(
                name=tool.name,
                description=tool.description or "",
                parameters=tool.input_schema,
                read_only=bool(tool.annotations and tool.annotations.read_only_hint),
            )
            for tool in found
        ]

    async def call(self, name: str, arguments: dict[str, Any]) -> str:
        """The text that the tool returned."""
        client = await self._open()
        try:
            result = await client.call_tool(name, arguments, read_timeout_seconds=CALL_SECONDS)
        except Exception as error:
            raise self._failure(f"failed in {name}", error) from error
        parts = (getattr(part, "resource", part) for part in result.content)
        text = "\n\n".join(part.text for part in parts if hasattr(part, "text"))
        if result.is_error:
            raise ServerError(text[:500] or f"{name} failed.")
        if not text and result.structured_content is not None:
            text = to_json(result.structured_content, indent=1).decode()
        if len(text) > MAX_CHARACTERS:
            raise ServerError(f"{name} returned over {MAX_CHARACTERS:,} characters. Ask for less.")
        return text

    async def close(self) -> None:
        if self._holder:
            self._closing.set()
            if not self._client.done():
                self._holder.cancel()
            await asyncio.wait([self._holder])

    async def _open(self) -> "Client":
        self._holder = self._holder or asyncio.create_task(self._hold())
        await asyncio.wait([self._client], timeout=START_SECONDS)
        if not self._client.done():
            raise self._failure("did not start", f"no answer within {START_SECONDS:g} s")
        return self._client.result()

    async def _hold(self) -> None:
        # What a server logs would garble the progress, but its last line often says why it died.
        with tempfile.TemporaryFile("w+", errors="replace") as log:
            try:
                async with AsyncExitStack() as stack:
                    self._client.set_result(await self._enter(stack, log))
                    await self._closing.wait()
            except Exception as error:
                if not self._client.done():
                    log.seek(0)
                    last = log.read().strip().rpartition("\n")[2][:200]
                    self._client.set_exception(self._failure("did not start", last or error))

    async def _enter(self, stack: AsyncExitStack, log: Any) -> "Client":
        from mcp import Client

        target = self._target
        server = await _transport(target, stack, log) if isinstance(target, Target) else target()
        # With no callbacks, the client refuses a server's requests for approval or for sampling.
        return await stack.enter_async_context(Client(server, read_timeout_seconds=CALL_SECONDS))

    def _failure(self, what: str, cause: BaseException | str) -> ServerError:
        while isinstance(cause, BaseExceptionGroup):
            cause = cause.exceptions[0]
        reason = str(cause).rstrip(".") or type(cause).__name__
        return ServerError(f"The MCP server {self.label} {what}: {reason}. Check --mcp.")


async def _transport(target: Target, stack: AsyncExitStack, log: Any) -> Any:
    from mcp.client.stdio import StdioServerParameters, stdio_client
    from mcp.client.streamable_http import streamable_http_client
    from mcp.shared._httpx_utils import create_mcp_http_client

    words = target.words()
    if is_url(words[0]):
        headers = {k: _filled(v) for k, _, v in (word.partition(":") for word in words[1:])}
        http = await stack.enter_async_context(create_mcp_http_client(headers))
        return streamable_http_client(words[0], http_client=http)
    settings = list(takewhile(_assigns, words))
    command, *arguments = words[len(settings) :]
    variables = {k: _filled(v) for k, _, v in (word.partition("=") for word in settings)}
    server = StdioServerParameters(
        command=command, args=arguments, env=variables, cwd=target.folder
    )
    return stdio_client(server, errlog=log)
