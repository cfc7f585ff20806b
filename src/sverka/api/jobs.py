"""One case of a batch. The same code runs it in this process, in a child or on a worker."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from sverka.api.running import RunOptions, execute, protocol_module, resume_async
from sverka.records.errors import UsageError
from sverka.roles.role import complaints
from sverka.runs import folder as folders
from sverka.runs.journal import Journal


@dataclass(frozen=True)
class Job:
    """One run of any protocol, in a folder that is its own."""

    protocol: str
    request: dict[str, Any]
    """The protocol's `Request`, as JSON, with absolute paths."""
    name: str
    folder: Path


class Ticket(BaseModel):
    """A job for another process, with the settings that it is to run under."""

    format: Literal[1] = 1
    job: Job
    settings: dict[str, Any]
    until: float | None = None
    """When the batch's time runs out, by the wall clock, since a ticket may wait in a queue."""


async def finish(job: Job, options: RunOptions) -> str:
    """Start a job or go on with it. Returns why it has no result, if it has none."""
    try:
        manifest = job.folder / folders.MANIFEST
        if manifest.exists() and not manifest.stat().st_size:
            # It was killed between claiming its folder and saying what it is.
            for name in (folders.MANIFEST, f".{folders.MANIFEST}.partial", folders.LOCK):
                (job.folder / name).unlink(missing_ok=True)
        if not manifest.exists():
            await execute(job.protocol, _request(job), options.but(out=job.folder), name=job.name)
        elif not has_ended(job):
            await resume_async(job.folder, options)
    except UsageError as error:
        return " ".join(str(error).split())
    except BaseException as error:
        # A panic in a Rust library is no `Exception`.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        return crashed(job, f"{type(error).__name__}: {error}")
    return ""


def crashed(job: Job, cause: str) -> str:
    return " ".join(f"sverka crashed on {job.name} ({cause}). Run it alone to see where.".split())


def has_ended(job: Job) -> bool:
    return folders.stored_status(job.folder) not in ("", "incomplete", "waiting")


def spent(job: Job) -> dict[str, float]:
    """What the job's journal counts against a budget."""
    amounts: Counter[str] = Counter()
    for entry in Journal(job.folder).entries:
        amounts.update({"roles": 1} if entry.kind == "brief" else entry.charged)
    return dict(amounts)


def _request(job: Job) -> BaseModel:
    try:
        request: BaseModel = protocol_module(job.protocol).Request.model_validate(job.request)
    except ValidationError as error:
        raise UsageError(f"In {job.name}, {complaints(error)[0]}. Correct it.") from error
    return request
