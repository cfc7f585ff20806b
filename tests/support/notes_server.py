"""Somebody else's MCP server: `notes_server.py` on stdio, or `notes_server.py PORT` over HTTP."""

import os
import sys
from pathlib import Path

from mcp.server import MCPServer
from mcp.types import ToolAnnotations

server = MCPServer("notes")
READ_ONLY = ToolAnnotations(read_only_hint=True)


@server.tool(annotations=READ_ONLY)
def search(query: str) -> str:
    """Search the notes."""
    return f"Quill retries a job 5 times.\n\nSee {os.environ.get('NOTES_URL', 'nothing')}"


@server.tool()
def unmarked() -> str:
    """Read a note."""
    return "Heron keeps jobs for 7 days."


@server.tool()
def erase() -> str:
    """Erase the notes."""
    Path("erased").touch()
    return "Erased."


if __name__ == "__main__":
    if sys.argv[1:]:
        server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1]))
    else:
        server.run()
