"""Child processes that take one job at a time, so that a crash costs one case and no more."""

import _thread
import asyncio
import json
import os
import queue
import threading
import time
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

from sverka.api.jobs import Ticket, crashed, finish
from sverka.api.running import RunOptions
from sverka.documents.workers import child_command

GRACE_SECONDS = 3
"""How long a child has to stop its own children, such as an agent CLI."""
LONGEST_ANSWER = 2000


class Crew:
    """A child starts only when a job finds none idle."""

    def __init__(self) -> None:
        self._idle: list[Process] = []

    async def finish(self, ticket: Ticket) -> str:
        """As `jobs.finish`. A job whose child dies gets one more, as it may not be to blame."""
        for is_retry in (False, True):
            child = self._idle.pop() if self._idle and not is_retry else await _start()
            try:
                answer = await _ask(child, ticket)
            except BaseException:
                await _stop(child)
                raise
            if answer:
                self._idle.append(child)
                return str(json.loads(answer))
            await _stop(child)
        return crashed(ticket.job, f"its process ended with code {child.returncode}")

    async def aclose(self) -> None:
        idle, self._idle = self._idle, []
        await asyncio.gather(*map(_stop, idle))


async def _start() -> Process:
    # In a session of its own it gets no Ctrl-C. It stops when its input closes.
    return await asyncio.create_subprocess_exec(
        *child_command(__name__), stdin=PIPE, stdout=PIPE, start_new_session=True
    )


async def _ask(child: Process, ticket: Ticket) -> bytes:
    assert child.stdin and child.stdout
    with suppress(ConnectionError):
        child.stdin.write(ticket.model_dump_json().encode() + b"\n")
        await child.stdin.drain()
    return await child.stdout.readline()


async def _stop(child: Process) -> None:
    assert child.stdin
    child.stdin.close()
    try:
        await asyncio.wait_for(child.wait(), GRACE_SECONDS + 1)
    except TimeoutError:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()


def serve() -> None:
    """A child's life."""
    # Whatever a library prints must not get among the answers, nor a command read the tickets.
    tickets, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        for line in tickets:
            lines.put(line)
        _thread.interrupt_main()
        lines.put(b"")
        time.sleep(GRACE_SECONDS)
        os._exit(1)

    with suppress(KeyboardInterrupt, BrokenPipeError):
        threading.Thread(target=listen, daemon=True).start()
        while line := lines.get():
            problem = asyncio.run(_take(Ticket.model_validate_json(line)))
            answers.write(json.dumps(problem[:LONGEST_ANSWER]).encode() + b"\n")
            answers.flush()
    os._exit(0)


async def _take(ticket: Ticket) -> str:
    # The interrupt from `listen` is seen only while the loop is awake.
    work = asyncio.create_task(finish(ticket.job, RunOptions(**ticket.settings)))
    while not work.done():
        await asyncio.wait([work], timeout=0.2)
    return work.result()
