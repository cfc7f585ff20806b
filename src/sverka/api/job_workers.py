"""Run jobs in worker processes, so that a crash costs one case and no more."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from sverka.api.jobs import Ticket, crashed, finish
from sverka.api.running import RunOptions
from sverka.documents.workers import Worker, WorkerEndedError

STOP_SECONDS = 0.5


class JobWorkers:
    """A process starts only when a job finds none idle."""

    def __init__(self, at_once: int) -> None:
        self._idle: list[Worker[Ticket, str]] = []
        # One thread waits for each job, and one for each worker that is being stopped.
        self._threads = ThreadPoolExecutor(2 * at_once)

    async def finish(self, ticket: Ticket) -> str:
        """As `jobs.finish`. A job whose process dies gets one more, as it may not be to blame."""
        loop = asyncio.get_running_loop()
        for is_retry in (False, True):
            worker = self._idle.pop() if self._idle and not is_retry else Worker(finish_ticket)
            try:
                problem = await loop.run_in_executor(self._threads, worker.do, ticket)
            except BaseException as error:
                await self._stop(worker)
                if not isinstance(error, WorkerEndedError):
                    raise
            else:
                self._idle.append(worker)
                return problem
        return crashed(ticket.job, f"its process ended with code {worker.process.returncode}")

    async def aclose(self) -> None:
        idle, self._idle = self._idle, []
        await asyncio.gather(*map(self._stop, idle))
        self._threads.shutdown(wait=False)

    async def _stop(self, worker: Worker[Ticket, str]) -> None:
        await asyncio.get_running_loop().run_in_executor(self._threads, worker.stop, STOP_SECONDS)


def finish_ticket(ticket: Ticket) -> str:
    return asyncio.run(finish(ticket.job, RunOptions(**ticket.settings)))
