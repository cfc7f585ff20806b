"""A small protocol to drive the engine: readers at once, then a judge."""

import hashlib
import sys
import tempfile
from pathlib import Path

from pydantic import BaseModel

from sverka.api.running import RunOptions, batch, execute, wait
from sverka.records.errors import UsageError
from sverka.records.result import Input, Result
from sverka.roles.role import Role, tool
from sverka.roles.run import Run
from sverka.roles.scripted import Scripted, call

sys.modules["sverka.api.toy"] = sys.modules[__name__]


class Request(BaseModel):
    readers: int = 2
    source: Path | None = None
    padding: int = 0


class Verdict(BaseModel):
    value: int


async def look(name: str, times: int = 1) -> str:
    """Look a figure up."""
    if name != "revenue":
        raise UsageError(f"There is no {name}. Ask for revenue.")
    return "Выручка 120\n" * times


def check(verdict):
    return [] if verdict.value == 120 else [f"{verdict.value} is not in the source"]


READER = Role("reader", "Find the revenue.", Verdict, [tool(look)], check, max_steps=3)
JUDGE = Role("judge", "Settle it.", Verdict, essential=True)


async def conduct(run, request):
    inputs = []
    if request.source:
        digest = hashlib.sha256(request.source.read_bytes()).hexdigest()
        inputs = [Input(file=request.source.name, path=str(request.source), sha256=digest)]
        await run.rests_on(inputs)
    shared = "The task is the revenue." + " padding" * request.padding
    with run.phase("reading"):
        read = await run.play_all(
            run.play(READER, f"Lane {n}.", shared=shared, lane=str(n))
            for n in range(request.readers)
        )
    values = [outcome.value.value if outcome.value else None for outcome in read]
    verdict = None
    if not any(outcome.status == "waiting" for outcome in read):
        verdict = (await run.play(JUDGE, f"They found {values}.", shared=shared)).value
    return Result(
        protocol="toy",
        case="toy",
        status="passed" if verdict and None not in values else "incomplete",
        inputs=inputs,
        details={
            "values": values,
            "verdict": verdict and verdict.value,
            "problems": [outcome.problems for outcome in read],
            "seen": [[seen.result for seen in outcome.observations] for outcome in read],
        },
    )


RIGHT = {"value": 120}


def diligent():
    return Scripted({"reader": [call("look", name="revenue"), RIGHT], "judge": RIGHT})


def toy(model, readers=2, source=None, padding=0, **options):
    request = Request(readers=readers, source=source, padding=padding)
    return wait(execute("toy", request, RunOptions(model=model, **options)))


def play(model, role, brief="Go.", **options):
    """One role's outcome."""

    async def played():
        async with batch(RunOptions(model=model, **options)) as opened:
            return await Run(Path(tempfile.mkdtemp(dir=".")), opened.pool).play(role, brief)

    return wait(played())
