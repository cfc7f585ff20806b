"""`python -m support.stuck WAY`: sverka's entry point, on a run that is stuck until resumed."""

import asyncio
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from pydantic import BaseModel
from support.toy import JUDGE

from sverka.api.running import RunOptions, execute, wait
from sverka.cli import main
from sverka.cli.progress import Display
from sverka.documents import workers
from sverka.records.result import Result

sys.modules["sverka.api.stuck"] = sys.modules[__name__]


class Request(BaseModel):
    way: str


def thread():
    with tempfile.TemporaryDirectory():
        Path("stuck-in-thread").touch()
        while True:
            sum(range(1000))


def library():
    Path("stuck-in-library").touch()
    # A match never lets go of the interpreter's lock.
    re.fullmatch(r"(a+)+b", "a" * 200)


def program():
    command = "from pathlib import Path; import time; Path('stuck-child').touch(); time.sleep(99)"
    subprocess.run([sys.executable, "-c", command], start_new_session=True)


def worker(parent):
    if os.getpid() != parent:
        library()
    time.sleep(99)


def processes():
    from support import stuck

    workers.cores = lambda: 2
    workers.spread(stuck.worker, [os.getpid()] * 2, worth=2)


async def conduct(run, request):
    await run.play(JUDGE, "Go.")
    if not any(Path().glob("stuck-*")):
        await asyncio.to_thread(globals()[request.way])
    return Result(protocol="stuck", case=run.case, status="passed")


def command(arguments):
    options = RunOptions(model="ollama:m", out="out", progress=Display())
    return wait(execute("stuck", Request(way=arguments[0]), options)).exit_code


if __name__ == "__main__":
    main.run = command
    main.main()
