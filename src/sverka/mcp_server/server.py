"""The server, and its way over HTTP."""

import asyncio
import hmac
import inspect
import ipaddress
import socket
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

import uvicorn
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.server.transport_security import TransportSecuritySettings
from mcp.types import ToolAnnotations
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from sverka.mcp_server.evidence import Evidence
from sverka.mcp_server.fence import Fence
from sverka.mcp_server.outcomes import words
from sverka.mcp_server.protocols import Protocols
from sverka.mcp_server.roles import Roles
from sverka.records.errors import UsageError
from sverka.runs.release import RELEASE

TOKEN = "SVERKA_MCP_TOKEN"
SHORTEST_TOKEN = 16


def build_server(fence: Fence, settings: Mapping[str, Any], search: str = "") -> MCPServer:
    server = MCPServer(
        "sverka",
        instructions=words("server", roots=fence.roots),
        version=RELEASE,
        log_level="WARNING",
    )
    start, roles, look = Protocols(fence, settings, search), Roles(fence), Evidence(fence)
    writing: list[Callable[..., Any]] = [
        *(start.verify, start.check, start.research, start.write, start.review),
        *(roles.role_tool, roles.submit, roles.resume, roles.answer, roles.decide, roles.sign),
    ]
    reading: list[Callable[..., Any]] = [
        *(roles.next, roles.brief),
        *(look.list_files, look.read, look.search, look.compute, look.audit),
    ]
    for tool in (*writing, *reading):
        marks = ToolAnnotations(read_only_hint=tool in reading, destructive_hint=False)
        server.add_tool(_telling_why(tool), description=inspect.getdoc(tool), annotations=marks)
    return server


def listen(host: str, port: int, token: str) -> socket.socket:
    """A socket on loopback, or on any address if callers must show a token."""
    if token and len(token) < SHORTEST_TOKEN:
        raise UsageError(f"{TOKEN} is too easy to guess. Use {SHORTEST_TOKEN} characters or more.")
    if not token and not _is_loopback(host):
        raise UsageError(
            f"Other machines could reach {host or 'this address'}. Set {TOKEN} to a long random "
            "secret, which clients then send as a bearer token."
        )
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError) as error:
        raise UsageError(
            f"Cannot listen on {host}, port {port}: {error}. Choose another --host or --port."
        ) from error


def address_of(listening: socket.socket) -> str:
    host, port = listening.getsockname()[:2]
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def serve_http(server: MCPServer, listening: socket.socket, token: str) -> None:
    # With no token, a web page could reach loopback under a name of its own.
    names = [address_of(listening), "localhost:*", "127.0.0.1:*"]
    security = TransportSecuritySettings(
        enable_dns_rebinding_protection=not token, allowed_hosts=names, allowed_origins=[]
    )
    app: ASGIApp = server.streamable_http_app(transport_security=security)
    config = uvicorn.Config(
        _guarded(app, token) if token else app, log_level="warning", timeout_graceful_shutdown=2
    )
    uvicorn.Server(config).run([listening])


def _guarded(app: ASGIApp, token: str) -> ASGIApp:
    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        scheme, _, shown = dict(scope.get("headers", [])).get(b"authorization", b"").partition(b" ")
        is_known = scheme.lower() == b"bearer" and hmac.compare_digest(shown, token.encode())
        refusal = PlainTextResponse("Send the token.", 401, {"WWW-Authenticate": "Bearer"})
        await (app if is_known or scope["type"] == "lifespan" else refusal)(scope, receive, send)

    return guard


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _telling_why(tool: Callable[..., Any]) -> Callable[..., Any]:
    """The SDK hides the words of every error but its own."""

    @wraps(tool)
    async def call(**arguments: Any) -> Any:
        try:
            if inspect.iscoroutinefunction(tool):
                return await tool(**arguments)
            return await asyncio.to_thread(tool, **arguments)
        except (UsageError, OSError) as error:
            raise ToolError(str(error)) from error

    return call
