"""A Temporal worker. Temporal queues and retries the cases, and their journals resume them."""

import asyncio
import signal
import time
from contextlib import aclosing
from datetime import timedelta
from pathlib import Path

from temporalio import activity, workflow
from temporalio.client import Client
from temporalio.common import RetryPolicy
from temporalio.exceptions import ApplicationError
from temporalio.worker import Worker

from sverka.api.cluster import QUEUE, WORKFLOW, problem_file
from sverka.api.job_workers import JobWorkers
from sverka.api.jobs import Ticket
from sverka.runs.folder import is_locked, write_whole

ACTIVITY = "sverka-finish"
BEAT = timedelta(seconds=2)
"""A heartbeat is also how a worker hears that its batch was stopped."""
ATTEMPTS = 10


@workflow.defn(name=WORKFLOW, sandboxed=False)
class Case:
    @workflow.run
    async def run(self, ticket: str, silent_seconds: int) -> None:
        await workflow.execute_activity(
            ACTIVITY,
            ticket,
            # A run has limits of its own, and the heartbeat finds a dead worker.
            start_to_close_timeout=timedelta(days=7),
            heartbeat_timeout=timedelta(seconds=silent_seconds),
            retry_policy=RetryPolicy(maximum_attempts=ATTEMPTS),
        )


async def work(client: Client, jobs: int, per_minute: float | None) -> None:
    """Run cases until stopped. Each runs in a child, so no long read holds up a heartbeat."""
    workers = JobWorkers(jobs)

    @activity.defn(name=ACTIVITY)
    async def finish(path: str) -> None:
        beating = asyncio.create_task(_beat())
        try:
            if problem := await workers.finish(_ticket(Path(path))):
                write_whole(problem_file(Path(path)), problem)
        finally:
            beating.cancel()

    worker = Worker(
        client,
        task_queue=QUEUE,
        workflows=[Case],
        activities=[finish],
        max_concurrent_activities=jobs,
        max_task_queue_activities_per_second=per_minute / 60 if per_minute else None,
        disable_eager_activity_execution=True,
        max_heartbeat_throttle_interval=BEAT,
        # A workflow has two steps, and one kept here would wait for us if we died.
        max_cached_workflows=0,
    )
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def interrupt(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)
        loop.call_soon_threadsafe(stop.set)

    # An orderly end hands the cases back at once. A KeyboardInterrupt would hang the SDK.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, interrupt)
    async with aclosing(workers), worker:
        await stop.wait()


def _ticket(path: Path) -> Ticket:
    """What is raised here goes into the history, so it quotes nothing."""
    try:
        ticket = Ticket.model_validate_json(path.read_bytes())
    except OSError:
        cause = "a worker cannot see the batch's folder. Put --out on storage that all share."
        raise ApplicationError(cause, non_retryable=True) from None
    except ValueError:
        cause = "a worker cannot read the job. Install one version of sverka everywhere."
        raise ApplicationError(cause, non_retryable=True) from None
    if ticket.job.folder.exists() and is_locked(ticket.job.folder):
        raise ApplicationError("another process holds its folder. Stop that one, and resume.")
    if ticket.until:
        ticket.settings["max_seconds"] = max(ticket.until - time.time(), 1e-3)
    return ticket


async def _beat() -> None:
    while True:
        activity.heartbeat()
        await asyncio.sleep(BEAT.total_seconds() / 2)
