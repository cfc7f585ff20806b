"""`sverka mcp`."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from sverka.cli.options import Flag
from sverka.records.errors import UsageError


def mcp(
    *folders: Path,
    model: str | None = None,
    allow_model: Annotated[tuple[str, ...], Parameter(negative="", show_default=False)] = (),
    max_cost: float | None = None,
    web: Flag = False,
    search: str | None = None,
    http: Flag = False,
    host: str = "127.0.0.1",
    port: int = 8765,
) -> None:
    """Serve the protocols, the evidence tools and host mode to an MCP client.

    Parameters
    ----------
    folders
        All that clients may read. Runs are kept in the first. The default is this folder.
    model
        The model when a client names none. The default is your setting, or else host.
    allow_model
        Another model that clients may name, or a pattern such as 'ollama:*'. May be repeated.
    max_cost
        US dollars for each run.
    web
        Let research and write fetch public pages.
    search
        Web search for research, as in `sverka research`. It implies --web.
    http
        Serve over HTTP, and not on standard input and output.
    host
        The address for --http. Any but loopback needs a token in SVERKA_MCP_TOKEN.
    port
        The port for --http.
    """
    from sverka.api.running import RunOptions
    from sverka.mcp_server import server
    from sverka.mcp_server.fence import Fence

    roots = _roots(folders)
    os.chdir(roots[0] if roots else ".")
    flags: dict[str, Any] = {"model": model, "max_cost": max_cost}
    settings = {name: value for name, value in flags.items() if value is not None}
    # A wrong setting is reported now, not at the first call.
    RunOptions(**settings).settings()
    fence = Fence(roots, allow_model, web or bool(search))
    served = server.build_server(fence, settings, search or "")
    with suppress(KeyboardInterrupt):
        if not http:
            served.run()
            return
        # The commands that a run starts have no need of it.
        token = os.environ.pop(server.TOKEN, "")
        listening = server.listen(host, port, token)
        # A run's questions go back to its client, not to whoever started the server.
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        print(f"Serving at http://{server.address_of(listening)}/mcp", file=sys.stderr, flush=True)
        server.serve_http(served, listening, token)


def _roots(folders: tuple[Path, ...]) -> list[Path]:
    for folder in folders:
        if not folder.is_dir():
            raise UsageError(f"{folder} is not a folder. Name the folders that clients may read.")
    here = Path.cwd().resolve()
    # A desktop client starts its servers there, and the user has not chosen to serve all that.
    if not folders and Path.home().resolve().is_relative_to(here):
        return []
    return [folder.resolve() for folder in folders] or [here]
