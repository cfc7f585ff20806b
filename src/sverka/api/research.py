"""`research`: a report of only those claims that survived a hostile check."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel

from sverka.api.running import RunOptions, execute, wait
from sverka.protocols.cited.ending import case_name
from sverka.protocols.cited.stage import open_stage
from sverka.protocols.research import protocol
from sverka.protocols.research.independence import require_other_critic
from sverka.records.errors import UsageError
from sverka.records.result import Result
from sverka.roles.person import WAIT_SECONDS, require_wait
from sverka.roles.run import Run
from sverka.roles.sources.choice import Sources, choose_sources

MAX_SUBJECTS = 20


class Request(BaseModel):
    question: str
    subjects: list[str] = []
    sources: Sources = Sources()
    allow_same_model: bool = False
    wait: int = WAIT_SECONDS


async def research_async(
    question: str,
    *,
    subjects: Sequence[str] = (),
    sources: Sources | Sequence[str | Path] | str | Path = (),
    allow_same_model: bool = False,
    wait_seconds: int = WAIT_SECONDS,
    options: RunOptions | None = None,
) -> Result:
    """Research a question. `sources` are files, folders and URLs, or a `choose_sources(...)`."""
    require_wait(wait_seconds)
    request = Request(
        question=question.strip(),
        subjects=protocol.distinct([subjects] if isinstance(subjects, str) else subjects),
        sources=sources if isinstance(sources, Sources) else choose_sources(sources),
        allow_same_model=allow_same_model,
        wait=wait_seconds,
    )
    if len(request.subjects) > MAX_SUBJECTS:
        raise UsageError(f"There are more than {MAX_SUBJECTS} subjects. Split the question.")
    return await execute("research", request, options, name=case_name(question))


def research(
    question: str,
    *,
    subjects: Sequence[str] = (),
    sources: Sources | Sequence[str | Path] | str | Path = (),
    allow_same_model: bool = False,
    wait_seconds: int = WAIT_SECONDS,
    options: RunOptions | None = None,
) -> Result:
    """`research_async`, for code that is not async."""
    return wait(
        research_async(
            question,
            subjects=subjects,
            sources=sources,
            allow_same_model=allow_same_model,
            wait_seconds=wait_seconds,
            options=options,
        )
    )


async def conduct(run: Run, request: Request) -> Result:
    run.require_model("research")
    if not request.allow_same_model:
        require_other_critic(run.settings)
    async with open_stage(run, "research", request.question, request.sources) as stage:
        return await protocol.research(stage, request.subjects, request.wait)
