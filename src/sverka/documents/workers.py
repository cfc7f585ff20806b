"""Worker processes: for the pages and files of one reading, and for the cases of a batch.

`multiprocessing` either forks, which is unsafe beside threads, or imports the caller's script
again, which runs it twice if it has no `__main__` guard. So workers are plain child processes.
"""

import gc
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import IO, Any, Generic, TypeVar

from sverka import stopping

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_PROCESSES = 4
# Held while jobs are being spread, so that a job never starts workers of its own.
_spreading = threading.Lock()


class WorkerEndedError(Exception):
    """A worker's process ended before it answered."""


class Worker(Generic[Job, Result]):
    """A process that does `work` on one job at a time. An error in `work` ends it.

    `work` must be a module's function or a `partial` of one.
    """

    def __init__(self, work: Callable[[Job], Result], *, quiet: bool = False) -> None:
        start = (
            f"import gc, sys; gc.set_threshold{gc.get_threshold()}; sys.path[:] = sys.argv[1:]; "
            f"from {__name__} import serve; serve()"
        )
        paths = [path for path in sys.path if os.path.isabs(path)]  # noqa: PTH117
        self.process = subprocess.Popen(
            # Isolated mode keeps the current folder, which may be a rollout, off the path.
            [sys.executable, "-I", "-c", start, *paths],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
            # It gets no Ctrl-C of its own. It stops when its input closes.
            start_new_session=True,
        )
        self.is_ready = False
        self._work = work

    def wait_until_ready(self) -> None:
        if not self.is_ready:
            self._ask(self._work)
            self.is_ready = True

    def do(self, job: Job) -> Result:
        self.wait_until_ready()
        result: Result = self._ask(job)
        return result

    def stop(self, seconds: float = 0) -> None:
        """Kill it. With `seconds`, it first gets so long to end by itself and tidy up."""
        assert self.process.stdin
        if seconds:
            with suppress(OSError, subprocess.TimeoutExpired):
                self.process.stdin.close()
                self.process.wait(seconds)
            if self.process.poll() is None:
                stopping.kill_descendants(self.process.pid)
        self.process.kill()
        with suppress(OSError), self.process:
            pass

    def _ask(self, message: object) -> Any:
        assert self.process.stdin and self.process.stdout
        try:
            _send(self.process.stdin, message)
            return pickle.load(self.process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            raise WorkerEndedError from error


def spread(work: Callable[[Job], Result], jobs: Sequence[Job], *, worth: int) -> list[Result]:
    """`work` on each job, in order, in at most `worth` processes, this one included."""
    helpers = min(worth, len(jobs), cores(), MAX_PROCESSES) - 1
    results: dict[int, Result] = {}
    # In a frozen program, `sys.executable` is that program and no Python.
    if helpers > 0 and not hasattr(sys, "frozen") and _spreading.acquire(blocking=False):
        try:
            results = _share(work, jobs, helpers)
        finally:
            _spreading.release()
    # What failed in a worker is done again here, where its error reaches the caller.
    return [results[n] if n in results else work(job) for n, job in enumerate(jobs)]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _share(work: Callable[[Job], Result], jobs: Sequence[Job], helpers: int) -> dict[int, Result]:
    """This process starts at once, and each worker takes jobs from the moment that it is ready."""
    waiting = deque(enumerate(jobs))
    results: dict[int, Result] = {}

    def take_jobs(do: Callable[[Job], Result]) -> None:
        while True:
            try:
                number, job = waiting.popleft()
            except IndexError:
                return
            results[number] = do(job)

    def feed(worker: Worker[Job, Result]) -> None:
        with suppress(WorkerEndedError):
            worker.wait_until_ready()
            take_jobs(worker.do)

    started: dict[Worker[Job, Result], threading.Thread] = {}
    try:
        for _ in range(helpers):
            with suppress(OSError):
                worker: Worker[Job, Result] = Worker(partial(_unshared, work), quiet=True)
                started[worker] = threading.Thread(target=feed, args=[worker], daemon=True)
                started[worker].start()
        take_jobs(work)
        for worker, thread in started.items():
            if worker.is_ready:
                thread.join()
    finally:
        waiting.clear()
        for worker, thread in started.items():
            # One that is still in a job may have started a program, such as Tesseract.
            if worker.is_ready and thread.is_alive():
                stopping.kill_descendants(worker.process.pid)
            worker.stop()
    return results


def _unshared(work: Callable[[Job], Result], job: Job) -> Result:
    with _spreading:
        return work(job)


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def serve() -> None:
    """A worker's main function. It stops, even in a job, when its parent's pipe closes."""
    # Whatever a library prints must not get among the answers, nor a command read the jobs.
    asked, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    messages: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def listen() -> None:
        try:
            with suppress(EOFError, pickle.UnpicklingError):
                while True:
                    messages.put(pickle.load(asked))
        finally:
            os.kill(os.getpid(), signal.SIGTERM)

    with suppress(KeyboardInterrupt, BrokenPipeError):
        stopping.handle_signals()
        threading.Thread(target=listen, daemon=True).start()
        work = messages.get()
        _send(answers, None)
        while True:
            _send(answers, work(messages.get()))
    stopping.exit_now()
