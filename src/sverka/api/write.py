"""`write`: a note whose every statement rests on something really read."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from sverka.api.running import RunOptions, execute
from sverka.api.skills import skill_paths
from sverka.api.twins import blocking
from sverka.protocols.cited.ending import case_name
from sverka.protocols.cited.stage import open_stage, require_question
from sverka.protocols.write import protocol
from sverka.records.errors import UsageError
from sverka.records.result import Result
from sverka.roles.person import WAIT_SECONDS, require_wait
from sverka.roles.run import Run
from sverka.roles.sources.choice import Named, Sources, choose_sources


class Request(BaseModel):
    task: str
    sources: Sources
    skills: list[Path] = []
    wait: int = WAIT_SECONDS


async def write_async(
    task: str,
    *,
    sources: Named = (),
    mcp: Sequence[str] | str = (),
    search: str = "",
    allow_hosts: Sequence[str] | str = (),
    allow_tools: Sequence[str] | str = (),
    skills: Sequence[str | Path] = (),
    wait: int = WAIT_SECONDS,
    **options: Any,
) -> Result:
    """Answer a task about your own files from what was really read.

    `sources` are files, folders and URLs. `options` are `out`, `progress`, `dry_run` and any
    setting, such as `model` or `reviewer_model`. Unusable input raises UsageError.
    """
    running = RunOptions(**options)
    servers = mcp or running.settings().mcp_servers
    chosen = choose_sources(sources, servers, search, allow_hosts, allow_tools)
    return await start(
        Request(task=task, sources=chosen, skills=[*map(Path, skills)], wait=wait), running
    )


write = blocking(write_async)


async def start(request: Request, options: RunOptions) -> Result:
    require_question(request.task)
    require_wait(request.wait)
    if not (request.sources.is_private or request.sources.urls or request.sources.search):
        raise UsageError("There is nothing to write from. Add --sources PATH or --mcp SERVER.")
    request = request.model_copy(update={"skills": skill_paths(request.skills)})
    return await execute("write", request, options, name=case_name(request.task))


async def conduct(run: Run, request: Request) -> Result:
    run.require_model("write")
    async with open_stage(run, "write", request.task, request.sources, request.skills) as stage:
        return await protocol.write(stage, request.wait)
