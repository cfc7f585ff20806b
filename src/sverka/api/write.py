"""`write`: a document whose every figure is worked out by code from what was really read."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from sverka.api.blocking import blocking
from sverka.api.kept import kept_ties
from sverka.api.running import RunOptions, execute
from sverka.api.skills import skill_paths
from sverka.claims.keep import read_ties
from sverka.documents.building import Format
from sverka.protocols.cited.composing import Look, chosen_look
from sverka.protocols.cited.ending import case_name
from sverka.protocols.cited.stage import open_stage, require_question
from sverka.protocols.write import protocol
from sverka.protocols.write.edition import next_edition
from sverka.records.errors import UsageError
from sverka.records.result import Result
from sverka.roles.person import WAIT_SECONDS, require_wait
from sverka.roles.run import Run
from sverka.roles.sources.choice import Named, Sources, choose_sources
from sverka.runs.folder import MANIFEST, read_manifest


class Request(BaseModel):
    task: str
    sources: Sources
    look: Look = Look()
    ties: Path | None = None
    skills: list[Path] = []
    wait: int = WAIT_SECONDS


async def write_async(
    task: str = "",
    *,
    sources: Named = (),
    format: Format | None = None,
    template: Path | str | None = None,
    ties: Path | str | None = None,
    mcp: Sequence[str] | str = (),
    search: str = "",
    allow_hosts: Sequence[str] | str = (),
    allow_tools: Sequence[str] | str = (),
    skills: Sequence[str | Path] = (),
    wait: int = WAIT_SECONDS,
    **options: Any,
) -> Result:
    """Write the document that a task asks for, from your own files.

    With `ties` from an earlier run, write its next edition, with no model.
    `sources` are files, folders and URLs. `options` are `out`, `progress`, `dry_run` and any
    setting, such as `model` or `reviewer_model`. Unusable input raises UsageError.
    """
    running = RunOptions(**options)
    servers = mcp or running.settings().mcp_servers
    chosen = choose_sources(sources, servers, search, allow_hosts, allow_tools)
    request = Request(
        task=task,
        sources=chosen,
        look=chosen_look(format, template),
        ties=None if ties is None else Path(ties),
        skills=[*map(Path, skills)],
        wait=wait,
    )
    return await start(request, running)


write = blocking(write_async)


async def start(request: Request, options: RunOptions) -> Result:
    request = request.model_copy(update={"task": _task(request), "look": _look(request)})
    require_question(request.task)
    require_wait(request.wait)
    if not (request.sources.is_private or request.sources.urls or request.sources.search):
        raise UsageError("There is nothing to write from. Add --sources PATH or --mcp SERVER.")
    request = request.model_copy(update={"skills": skill_paths(request.skills)})
    return await execute("write", request, options, name=case_name(request.task))


async def conduct(run: Run, request: Request) -> Result:
    if not (kept := await kept_ties(run, request.ties)):
        run.require_model("write")
    async with open_stage(
        run, "write", request.task, request.sources, request.skills, request.look
    ) as stage:
        if kept:
            return await next_edition(stage, kept, request.wait)
        return await protocol.write(stage, request.wait)


def _look(request: Request) -> Look:
    """A new edition looks like the run before it, unless it is told otherwise."""
    if request.look.model_fields_set or not (request.ties and (request.ties / MANIFEST).is_file()):
        return request.look
    if (manifest := read_manifest(request.ties)).protocol != "write":
        return request.look
    earlier = Request.model_validate(manifest.request).look
    return chosen_look(earlier.format, earlier.template)


def _task(request: Request) -> str:
    """The task given, or else that of the edition before."""
    if request.ties is None:
        return request.task
    kept = read_ties(request.ties)
    if not kept.manuscript:
        raise UsageError(
            f"{request.ties} holds no manuscript. Give --ties a finished run of `sverka write`."
        )
    return request.task or kept.task
