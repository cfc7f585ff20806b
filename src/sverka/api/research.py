"""`research`: a report of only those claims that survived a hostile check."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from sverka.api.blocking import blocking
from sverka.api.running import RunOptions, execute
from sverka.api.skills import skill_paths
from sverka.documents.building import Format
from sverka.protocols.cited.composing import Look, chosen_look
from sverka.protocols.cited.ending import case_name
from sverka.protocols.cited.stage import open_stage, require_question
from sverka.protocols.research import protocol
from sverka.protocols.research.independence import require_other_critic
from sverka.records.errors import UsageError
from sverka.records.result import Result
from sverka.roles.person import WAIT_SECONDS, require_wait
from sverka.roles.run import Run
from sverka.roles.sources.choice import Named, Sources, choose_sources

MAX_SUBJECTS = 20


class Request(BaseModel):
    question: str
    subjects: list[str] = []
    sources: Sources = Sources()
    look: Look = Look()
    allow_same_model: bool = False
    skills: list[Path] = []
    wait: int = WAIT_SECONDS


async def research_async(
    question: str,
    *,
    subjects: Sequence[str] | str = (),
    sources: Named = (),
    format: Format | None = None,
    template: Path | str | None = None,
    mcp: Sequence[str] | str = (),
    search: str = "",
    allow_hosts: Sequence[str] | str = (),
    allow_tools: Sequence[str] | str = (),
    allow_same_model: bool = False,
    skills: Sequence[str | Path] = (),
    wait: int = WAIT_SECONDS,
    **options: Any,
) -> Result:
    """Answer a question with only those claims that survive a hostile check.

    `sources` are files, folders and URLs. `options` are `out`, `progress`, `dry_run` and any
    setting, such as `model` or `critic_model`. Unusable input raises UsageError.
    """
    running = RunOptions(**options)
    servers = mcp or running.settings().mcp_servers
    chosen = choose_sources(sources, servers, search, allow_hosts, allow_tools)
    request = Request(
        question=question,
        subjects=[subjects] if isinstance(subjects, str) else list(subjects),
        sources=chosen,
        look=chosen_look(format, template),
        allow_same_model=allow_same_model,
        skills=[*map(Path, skills)],
        wait=wait,
    )
    return await start(request, running)


research = blocking(research_async)


async def start(request: Request, options: RunOptions) -> Result:
    require_question(request.question, *request.subjects)
    require_wait(request.wait)
    if len(request.subjects) > MAX_SUBJECTS:
        raise UsageError(f"There are more than {MAX_SUBJECTS} subjects. Split the question.")
    request = request.model_copy(update={"skills": skill_paths(request.skills)})
    return await execute("research", request, options, name=case_name(request.question))


async def conduct(run: Run, request: Request) -> Result:
    run.require_model("research")
    if not request.allow_same_model:
        require_other_critic(run.settings)
    async with open_stage(
        run, "research", request.question, request.sources, request.skills, request.look
    ) as stage:
        return await protocol.research(stage, request.subjects, request.wait)
