"""Many jobs at once, under one budget."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Sequence
from contextlib import aclosing, asynccontextmanager
from typing import Any

from pydantic import JsonValue

from sverka.api.job_workers import JobWorkers
from sverka.api.jobs import Job, Ticket, finish, has_ended, spent
from sverka.api.running import RunOptions, batch, conduct, load_result, open_run
from sverka.documents.workers import cores
from sverka.records.errors import UsageError
from sverka.records.result import Result
from sverka.records.usage import Usage
from sverka.roles.budget import Amounts
from sverka.roles.pool import Pool
from sverka.roles.run import Run
from sverka.runs.events import Event
from sverka.runs.folder import Manifest, quoted, resume_command
from sverka.runs.journal import Journal
from sverka.runs.release import RELEASE

Finisher = Callable[[Job], Awaitable[str]]


async def run_each(jobs: Sequence[Job], options: RunOptions) -> AsyncGenerator[Result, None]:
    """A result for each job, in order. A run that ended is read, and one that did not goes on.

    A job that cannot be used, or that crashes, ends as `error`.
    """
    async with batch(options) as options, _finisher(jobs, options) as (finisher, at_once):
        loop, usage = asyncio.get_running_loop(), Usage()
        # Results wait on disk for their turn, so that a batch need not fit in memory.
        problems: list[asyncio.Future[str]] = [loop.create_future() for _ in jobs]
        waiting, done = iter(zip(jobs, problems, strict=True)), 0

        def tell() -> None:
            if options.progress:
                options.progress(Event("counted", "", "", usage, done=done, total=len(jobs)))

        async def work() -> None:
            nonlocal done, usage
            for job, problem in waiting:
                problem.set_result("" if has_ended(job) else await finisher(job))
                done, usage = done + 1, usage + Journal(job.folder).usage
                tell()
                await asyncio.sleep(0)

        tell()
        tasks = [asyncio.create_task(work()) for _ in range(min(at_once, len(jobs)))]
        all_tasks = asyncio.gather(*tasks)
        try:
            for job, problem in zip(jobs, problems, strict=True):
                either: list[asyncio.Future[Any]] = [problem, all_tasks]
                await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
                if not problem.done():
                    await all_tasks
                yield _result(job, problem.result())
                tell()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(all_tasks, *tasks, return_exceptions=True)


async def rehearse(run: Run, jobs: Sequence[Job]) -> Result:
    """Make the estimate of a dry run cover every job. The result has their files."""
    whole = Result(protocol="batch", case=run.case, status="incomplete")
    left_out: list[JsonValue] = []
    options = RunOptions(pool=run.pool, dry_run=True)
    for job in jobs:
        job.folder.mkdir(parents=True)
        manifest = Manifest(
            release=RELEASE, protocol=job.protocol, case=job.name, request=job.request, settings={}
        )
        own = open_run(job.folder, manifest, options)
        try:
            inputs = (await conduct(own, manifest)).inputs
        except UsageError as error:
            left_out.append(f"{job.name}: {error}")
            continue
        run.planned += own.planned
        for given in inputs:
            given.rollout = "/".join(filter(None, [job.name, given.rollout]))
        whole.inputs += inputs
    whole.details = {"left_out": left_out}
    return whole


def awaiting_host(run: Run, protocol: str, runs: Sequence[str]) -> Result:
    """The result of a run whose own `runs` have roles that wait for a host agent."""
    lines = [
        "Roles wait in these runs. Run each command and do what it prints:",
        *(f"    {quoted('sverka', 'next', folder)}" for folder in runs),
        f"When none of them waits, go on with:\n    {resume_command(run.folder)}",
    ]
    text, details = "\n".join(lines), {"waiting": list(runs)}
    return Result(protocol=protocol, case=run.case, status="waiting", text=text, details=details)


def _result(job: Job, problem: str) -> Result:
    if not problem:
        try:
            return load_result(job.folder)
        except UsageError as error:
            problem = str(error)
    return Result(protocol=job.protocol, case=job.name, status="error", summary=problem)


@asynccontextmanager
async def _finisher(
    jobs: Sequence[Job], options: RunOptions
) -> AsyncIterator[tuple[Finisher, int]]:
    """Where the jobs run, and how many at once."""
    pool = options.pool
    assert pool
    settings = pool.settings
    if settings.temporal:
        from sverka.api.cluster import AT_ONCE, Cluster

        yield (await Cluster.open(jobs, pool, options)).finish, settings.jobs or AT_ONCE
    elif settings.models or len(jobs) < 2 or any(job.request.get("generate") for job in jobs):
        # Cases mostly wait for the model, and only one process can enforce shared caps exactly.
        yield _InThisProcess(jobs, options, pool).finish, settings.jobs or _cases_at_once(pool)
    else:
        given, at_once = settings.model_dump(), settings.jobs or cores()
        async with aclosing(JobWorkers(at_once)) as workers:
            yield (lambda job: workers.finish(Ticket(job=job, settings=given))), at_once


def _cases_at_once(pool: Pool) -> int:
    """Enough to keep the models busy. With more, a tight budget leaves every case half done."""
    names = pool.settings.models
    if "host" in names:
        return 1
    slots = pool.settings.max_parallel or sum(pool.model(name).parallel for name in names)
    return max(slots, 2)


class _InThisProcess:
    def __init__(self, jobs: Sequence[Job], options: RunOptions, pool: Pool) -> None:
        self._options, self._budget = options, pool.budget
        # Charge all earlier spending first, so that no job uses what a later one has spent.
        self._earlier: dict[str, Amounts] = {str(job.folder): spent(job) for job in jobs}
        for amounts in self._earlier.values():
            self._budget.charge(amounts)

    async def finish(self, job: Job) -> str:
        def watch(event: Event) -> None:
            if event.kind == "opened":
                # The run has just charged its own journal.
                earlier = self._earlier.pop(str(job.folder))
                self._budget.charge({what: -amount for what, amount in earlier.items()})
            elif event.kind == "retry" and self._options.progress:
                self._options.progress(event)

        return await finish(job, self._options.but(progress=watch))
