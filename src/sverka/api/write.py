"""`write`: a note whose every statement rests on something really read."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel

from sverka.api.running import RunOptions, execute, wait
from sverka.protocols.cited.ending import case_name
from sverka.protocols.cited.stage import open_stage
from sverka.protocols.write import protocol
from sverka.records.errors import UsageError
from sverka.records.result import Result
from sverka.roles.person import WAIT_SECONDS, require_wait
from sverka.roles.run import Run
from sverka.roles.sources.choice import Sources, choose_sources


class Request(BaseModel):
    task: str
    sources: Sources
    wait: int = WAIT_SECONDS


async def write_async(
    task: str,
    *,
    sources: Sources | Sequence[str | Path] | str | Path,
    wait_seconds: int = WAIT_SECONDS,
    options: RunOptions | None = None,
) -> Result:
    """Answer a task. `sources` are files, folders and URLs, or a `choose_sources(...)`."""
    require_wait(wait_seconds)
    chosen = sources if isinstance(sources, Sources) else choose_sources(sources)
    if not (chosen.is_private or chosen.urls or chosen.search):
        raise UsageError("There is nothing to write from. Add --sources PATH or --mcp SERVER.")
    request = Request(task=task.strip(), sources=chosen, wait=wait_seconds)
    return await execute("write", request, options, name=case_name(task))


def write(
    task: str,
    *,
    sources: Sources | Sequence[str | Path] | str | Path,
    wait_seconds: int = WAIT_SECONDS,
    options: RunOptions | None = None,
) -> Result:
    """`write_async`, for code that is not async."""
    return wait(write_async(task, sources=sources, wait_seconds=wait_seconds, options=options))


async def conduct(run: Run, request: Request) -> Result:
    run.require_model("write")
    async with open_stage(run, "write", request.task, request.sources) as stage:
        return await protocol.write(stage, request.wait)
