"""The one way in which the benchmarks time things. Needs POSIX."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

SVERKA = Path(sys.executable).with_name("sverka")
WAITING = 4


class Timing(NamedTuple):
    wall: float
    cpu: float
    """User and system time, that of child processes included."""
    megabytes: float = 0
    """The peak of the largest process. It is never below that of the process that measures."""

    def __str__(self) -> str:
        return f"{self.wall:.2f} s, CPU {self.cpu:.2f}"


class Row(NamedTuple):
    """A line of the speed table."""

    what: str
    measured: str
    beside: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None


def of_command(*command: object) -> Timing:
    """A whole process, start-up included. It must end with a verdict, or wait for a host."""
    words = list(map(str, command))
    began = time.perf_counter()
    process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    said = process.stderr.read()
    _, status, used = os.wait4(process.pid, 0)
    wall = time.perf_counter() - began
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1, WAITING) or "Traceback" in said:
        raise SystemExit(f"{' '.join(words)} ended with {process.returncode}:\n{said}")
    megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Timing(wall, used.ru_utime + used.ru_stime, megabytes)


def side_by_side(*commands: list, repeats: int = 3) -> list[Timing]:
    """The best of each command. They take turns, so that a busy spell slows all of them."""
    rounds = [[of_command(*command) for command in commands] for _ in range(repeats)]
    return [Timing(*map(min, zip(*own, strict=True))) for own in zip(*rounds, strict=True)]


def of_call(function: Callable, *arguments: object, **options: object) -> tuple[Timing, object]:
    """A call in this process, and what it returns."""
    wall, cpu = time.perf_counter(), _cpu()
    value = function(*arguments, **options)
    return Timing(time.perf_counter() - wall, _cpu() - cpu), value


def _cpu() -> float:
    used = os.times()
    return time.process_time() + used.children_user + used.children_system
