"""Spread jobs over the cores.

`multiprocessing` either forks, which is unsafe beside threads, or imports the caller's script
again, which runs it twice if it has no `__main__` guard. So helpers are plain child processes.
"""

import gc
import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import IO, Any, Generic, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_PROCESSES = 4
# Held while jobs are being spread, so that a job never starts helpers of its own.
_spreading = threading.Lock()


def spread(work: Callable[[Job], Result], jobs: Sequence[Job], *, worth: int) -> list[Result]:
    """`work` on each job, in order, in at most `worth` processes, this one included.

    `work` must be a module's function or a `partial` of one.
    """
    helpers = min(worth, len(jobs), cores(), MAX_PROCESSES) - 1
    # In a frozen program, `sys.executable` is that program and no Python.
    if helpers < 1 or hasattr(sys, "frozen") or not _spreading.acquire(blocking=False):
        return [work(job) for job in jobs]
    try:
        return _Team(work, jobs).run(helpers)
    finally:
        _spreading.release()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def child_command(module: str) -> list[str]:
    """The command of a process that runs a module's `serve`."""
    start = (
        f"import gc, sys; gc.set_threshold{gc.get_threshold()}; sys.path[:] = sys.argv[1:]; "
        f"from {module} import serve; serve()"
    )
    paths = [path for path in sys.path if os.path.isabs(path)]  # noqa: PTH117
    # Isolated mode keeps the current folder, which may be a rollout, off the path.
    return [sys.executable, "-I", "-c", start, *paths]


class _Team(Generic[Job, Result]):
    """This process starts at once, and each helper takes jobs from the moment that it is ready."""

    def __init__(self, work: Callable[[Job], Result], jobs: Sequence[Job]) -> None:
        self.work, self.jobs = work, jobs
        self.waiting = deque(enumerate(jobs))
        self.results: dict[int, Result] = {}

    def run(self, helpers: int) -> list[Result]:
        started = []
        try:
            for _ in range(helpers):
                with suppress(OSError):
                    process = subprocess.Popen(
                        child_command(__name__),
                        stdin=subprocess.PIPE,
                        stdout=subprocess.PIPE,
                        stderr=subprocess.DEVNULL,
                    )
                    ready = threading.Event()
                    thread = threading.Thread(target=self._feed, args=(process, ready), daemon=True)
                    started.append((process, thread, ready))
                    thread.start()
            self._drain(self.work)
            for _, thread, ready in started:
                if ready.is_set():
                    thread.join()
        finally:
            self.waiting.clear()
            for process, thread, _ in started:
                process.kill()
                thread.join()
                with suppress(OSError), process:
                    pass
        # What failed in a helper is done again here, where its error reaches the caller.
        done = self.results
        return [done[n] if n in done else self.work(job) for n, job in enumerate(self.jobs)]

    def _drain(self, work: Callable[[Job], Result]) -> None:
        while True:
            try:
                number, job = self.waiting.popleft()
            except IndexError:
                return
            self.results[number] = work(job)

    def _feed(self, process: "subprocess.Popen[bytes]", ready: threading.Event) -> None:
        def ask(message: object) -> Any:
            assert process.stdin and process.stdout
            _send(process.stdin, message)
            return pickle.load(process.stdout)

        with suppress(OSError, EOFError, pickle.UnpicklingError):
            ask(self.work)
            ready.set()
            self._drain(ask)


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def serve() -> None:
    """A helper's life. It ends when its parent closes the pipe or dies."""
    _spreading.acquire()
    # Whatever a library prints must not get among the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    work = pickle.load(sys.stdin.buffer)
    _send(answers, None)
    while True:
        _send(answers, work(pickle.load(sys.stdin.buffer)))
