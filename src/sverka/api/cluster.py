"""Hand jobs to Temporal's workers.

Temporal's history gets the path of a ticket and no more. The job, its files and what became of it
stay on the storage that the workers share.
"""

import asyncio
import hashlib
import math
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from sverka.api.jobs import Job, Ticket, has_ended, spent
from sverka.api.running import KEPT, RunOptions
from sverka.records.errors import UsageError
from sverka.records.usage import Usage
from sverka.roles.pool import Pool
from sverka.runs.events import Event
from sverka.runs.folder import write_whole

try:
    from temporalio.api.enums.v1 import TaskQueueType
    from temporalio.api.taskqueue.v1 import TaskQueue
    from temporalio.api.workflowservice.v1 import DescribeTaskQueueRequest
    from temporalio.client import Client, WorkflowFailureError
    from temporalio.common import WorkflowIDConflictPolicy
    from temporalio.envconfig import ClientConfig
    from temporalio.service import RPCError
except ImportError as error:
    raise UsageError(
        "Temporal's library is missing. Run `pip install 'temporalio>=1.38'`."
    ) from error

QUEUE = "sverka"
WORKFLOW = "sverka-case-1"
AT_ONCE = 200
"""Cases that are queued or running at one time."""
SILENT_SECONDS = 30
"""After so long with no heartbeat, a case goes to another worker."""
CONNECT_SECONDS = 10


async def connect(address: str) -> Client:
    """The namespace, TLS and the key come from Temporal's own TEMPORAL_* variables."""
    try:
        config = ClientConfig.load_client_connect_config()
        config["target_host"] = address
        return await asyncio.wait_for(Client.connect(**config), CONNECT_SECONDS)
    except (RuntimeError, ValueError, TimeoutError) as error:
        raise UsageError(
            f"Cannot reach Temporal at {address}. Check HOST:PORT, or start a server with "
            "`temporal server start-dev`."
        ) from error


async def count_workers(client: Client) -> int:
    asked = DescribeTaskQueueRequest(
        namespace=client.namespace,
        task_queue=TaskQueue(name=QUEUE),
        task_queue_type=TaskQueueType.TASK_QUEUE_TYPE_WORKFLOW,
    )
    try:
        return len((await client.workflow_service.describe_task_queue(asked)).pollers)
    except RPCError as error:
        raise _refused(error) from error


def problem_file(ticket: Path) -> Path:
    """Where a worker says why a job has no result. The words may quote a document."""
    return ticket.with_suffix(".problem")


class Cluster:
    """Workers cannot ask one another before each call, so a cap is split evenly beforehand."""

    def __init__(self, client: Client, pool: Pool, jobs: Sequence[Job]) -> None:
        self._client, self._pool = client, pool
        budget = pool.budget
        for job in jobs:
            budget.charge(spent(job))
        left = max(sum(not has_ended(job) for job in jobs), 1)
        self._share = {
            what: max(cap - budget.used[what], 0) / left for what, cap in budget.caps.items()
        }

    @classmethod
    async def open(cls, jobs: Sequence[Job], pool: Pool, options: RunOptions) -> "Cluster":
        if pool.given:
            raise UsageError("A worker cannot be handed a Model object. Give the model's name.")
        address = pool.settings.temporal
        client = await connect(address)
        if not await count_workers(client) and options.progress:
            text = f"Waiting for a worker. Start one with `sverka worker --temporal {address}`."
            options.progress(Event("retry", "batch", text, Usage()))
        return cls(client, pool, jobs)

    async def finish(self, job: Job) -> str:
        """As `jobs.finish`, on whichever worker is free."""
        name = hashlib.sha256(bytes(job.folder)).hexdigest()[:32]
        ticket = job.folder.with_name(f".{name}.ticket")
        problem, before = problem_file(ticket), spent(job)
        ticket.parent.mkdir(parents=True, exist_ok=True)
        problem.unlink(missing_ok=True)
        write_whole(ticket, self._ticket(job, before).model_dump_json())
        try:
            await self._execute(f"sverka-{name}", ticket)
            return problem.read_text(encoding="utf-8") if problem.exists() else ""
        except WorkflowFailureError as error:
            cause = getattr(error.cause, "cause", None) or error.cause
            return f"No worker finished {job.name}: {getattr(cause, 'message', cause)}"
        except RPCError as error:
            raise _refused(error) from error
        finally:
            ticket.unlink(missing_ok=True)
            problem.unlink(missing_ok=True)
            self._pool.budget.charge({k: n - before.get(k, 0) for k, n in spent(job).items()})

    async def _execute(self, id: str, ticket: Path) -> None:
        try:
            await self._client.execute_workflow(
                WORKFLOW,
                args=[str(ticket), SILENT_SECONDS],
                id=id,
                task_queue=QUEUE,
                # One that a killed batch left behind has that batch's caps.
                id_conflict_policy=WorkflowIDConflictPolicy.TERMINATE_EXISTING,
            )
        except asyncio.CancelledError:
            # Whoever stops a batch means its spending to stop.
            with suppress(RPCError, TimeoutError):
                stopping = self._client.get_workflow_handle(id).terminate()
                await asyncio.wait_for(stopping, CONNECT_SECONDS)
            raise

    def _ticket(self, job: Job, before: dict[str, float]) -> Ticket:
        settings: dict[str, Any] = self._pool.settings.model_dump(include=KEPT)
        for what, share in self._share.items():
            cap = before.get(what, 0) + share
            settings[f"max_{what}"] = cap if what == "cost" else math.floor(cap)
        ticket = Ticket(job=job, settings=settings)
        if seconds := self._pool.settings.max_seconds:
            ticket.until = time.time() + seconds - (time.monotonic() - self._pool.started)
        return ticket


def _refused(error: RPCError) -> UsageError:
    return UsageError(f"Temporal says: {error.message}. Mend that, then run or resume the batch.")
