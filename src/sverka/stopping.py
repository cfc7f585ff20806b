"""One Ctrl-C or SIGTERM ends this process and all that it started, within two seconds.

The signal raises KeyboardInterrupt, so a run can say how to resume it. Python cannot interrupt a
thread, so a timer then ends the process. A library that holds the interpreter's lock would keep
both from running, so a watchdog process stands behind them. Runs are safe to kill at any point.
"""

import os
import signal
import sys
import threading
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

SIGNALS = (signal.SIGINT, signal.SIGTERM)
EXIT_CODE = 130
ORDERLY_SECONDS = 0.8
WATCHDOG_SECONDS = 1.4

requested = threading.Event()
"""Once it is set, a helper program may have died of the same signal, so its output is not kept."""


def handle_signals() -> None:
    for number in SIGNALS:
        signal.signal(number, _interrupt)


def exit_now(code: int = EXIT_CODE) -> NoReturn:
    """End this process and those that it started, without waiting for any thread."""
    requested.set()
    try:
        kill_descendants(os.getpid())
        _delete_temporary_folders()
    finally:
        os._exit(code)


def kill_descendants(pid: int) -> None:
    """Also those in sessions of their own, which a signal to the group misses."""
    import psutil

    with suppress(psutil.Error):
        for process in psutil.Process(pid).children(recursive=True):
            if process.pid != os.getpid():
                with suppress(psutil.Error):
                    process.kill()


@contextmanager
def watchdog() -> Iterator[None]:
    """Enter it before any thread starts, since it forks. Windows has only the timer."""
    if sys.platform == "win32":
        yield
        return
    reader, writer = os.pipe()
    parent = os.getpid()
    if (child := os.fork()) == 0:
        try:
            os.close(writer)
            _watch(reader, parent)
        finally:
            os._exit(0)
    os.close(reader)
    os.set_blocking(writer, False)
    # The interpreter writes each signal's number here at once, without its lock.
    signal.set_wakeup_fd(writer)
    try:
        yield
    finally:
        signal.set_wakeup_fd(-1)
        with suppress(ProcessLookupError, ChildProcessError):
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)


def _delete_temporary_folders() -> None:
    """They may hold copies of the user's files. Other exit hooks are unsafe while threads run."""
    from tempfile import TemporaryDirectory

    for finalizer in list(vars(weakref.finalize)["_registry"]):
        if (held := finalizer.peek()) and isinstance(held[0], TemporaryDirectory):
            with suppress(OSError):
                held[0].cleanup()


def _watch(signals: int, parent: int) -> None:
    for number in SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    while (got := os.read(signals, 1)) and got[0] not in SIGNALS:
        pass
    # An empty read means that the parent has gone.
    if not got:
        return
    time.sleep(WATCHDOG_SECONDS)
    if os.getppid() == parent:
        kill_descendants(parent)
        os.kill(parent, signal.SIGKILL)
        os.write(2, b"sverka: Stopped. `sverka runs` lists the runs that can be resumed.\n")


def _interrupt(number: int, _: object) -> None:
    if requested.is_set():
        exit_now()
    requested.set()
    timer = threading.Timer(ORDERLY_SECONDS, exit_now)
    timer.daemon = True
    timer.start()
    raise KeyboardInterrupt
