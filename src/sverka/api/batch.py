"""Many cases under one budget."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sverka.api.running import (
    RunOptions,
    batch,
    execute,
    load_result,
    protocol_module,
    resume_async,
)
from sverka.api.verify import Request, start
from sverka.records.errors import UsageError
from sverka.records.result import Result
from sverka.roles.run import Run
from sverka.runs import folder as folders


async def verify_each(requests: Sequence[Request], options: RunOptions) -> AsyncIterator[Result]:
    """A result for each case. One that cannot be used ends as `error`, and the rest go on."""
    async with batch(options) as shared:
        for request in requests:
            out = options.out / request.name if options.out and requests[1:] else options.out
            try:
                yield await start(request, shared.but(out=out))
            except UsageError as error:
                summary = " ".join(str(error).split())
                yield Result(protocol="verify", case=request.name, status="error", summary=summary)


@dataclass(frozen=True)
class Job:
    """One run of any protocol, in a folder that is its own."""

    protocol: str
    request: dict[str, Any]
    """The protocol's `Request`, as JSON."""
    name: str
    folder: Path


async def run_each(jobs: Sequence[Job], options: RunOptions) -> AsyncIterator[Result]:
    """A result for each job, in order. A run that ended is read, and one that did not goes on."""
    async with batch(options) as shared:
        for job in jobs:
            try:
                yield await _finish(job, shared)
            except UsageError as error:
                summary = " ".join(str(error).split())
                yield Result(protocol=job.protocol, case=job.name, status="error", summary=summary)


async def _finish(job: Job, options: RunOptions) -> Result:
    if not (job.folder / folders.MANIFEST).exists():
        request = protocol_module(job.protocol).Request.model_validate(job.request)
        return await execute(job.protocol, request, options.but(out=job.folder), name=job.name)
    if (job.folder / folders.RESULT).exists():
        result = load_result(job.folder)
        if result.status not in ("incomplete", "waiting"):
            assert options.pool
            # Opening a run charges what it has spent to the batch.
            Run(job.folder, options.pool)
            return result
    return await resume_async(job.folder, options)
