"""A batch: a run whose work is other runs, each in a folder inside its own."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import aclosing
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from sverka.api import verify
from sverka.api.blocking import blocking
from sverka.api.jobs import Job
from sverka.api.running import RunOptions, anchored, execute, load_result
from sverka.api.scheduler import awaiting_host, rehearse, run_each
from sverka.protocols.verify.inputs import find_cases
from sverka.records.errors import UsageError
from sverka.records.result import EXIT_CODES, Result, Status
from sverka.report.wording import HEADLINES, count
from sverka.roles.run import Run
from sverka.runs.events import Event


class Entry(BaseModel):
    protocol: str
    name: str
    request: dict[str, Any]


class Request(BaseModel):
    cases: list[Entry]


class Ending(BaseModel):
    """How one case of a batch ended."""

    protocol: str
    case: str
    status: Status
    run: str
    summary: str


async def verify_many_async(
    cases: verify.Places, *, pick_only: bool = False, skills: verify.Places = (), **options: Any
) -> Result:
    """Verify case folders, or folders of them, at once and under one budget.

    The result has the worst status, and `each_result` gives the cases' own. `options` are those
    of `verify`, with `jobs` and `temporal`.
    """
    request = verify.Request(pick_only=pick_only, skills=verify.paths_of(skills))
    return await start(find_cases(verify.paths_of(cases)), request, RunOptions(**options))


verify_many = blocking(verify_many_async)


def each_result(batch: Result) -> Iterator[Result]:
    """The result of each case of a batch, in order, read from disk one at a time."""
    listed = batch.details["cases"]
    assert isinstance(listed, list)
    for ending in map(Ending.model_validate, listed):
        yield load_result(ending.run) if ending.run else Result(**ending.model_dump())


async def start(cases: Sequence[Path | None], like: verify.Request, options: RunOptions) -> Result:
    """Verify each case with the flags of `like`."""
    if not cases:
        raise UsageError("There is nothing to verify. Name case folders, or a folder of them.")
    like = verify.prepared(like.model_copy(update={"case": cases[0]}))
    requests = [like.model_copy(update={"case": case}) for case in cases]
    entries = [
        Entry(protocol="verify", name=name, request=to_jsonable_python(anchored(r.model_dump())))
        for name, r in zip(_names(requests), requests, strict=True)
    ]
    return await execute("batch", Request(cases=entries), options)


async def conduct(run: Run, request: Request) -> Result:
    places = _apart(
        re.sub(r"[^\w-]+", "-", c.name)[:48].strip("-") or "case" for c in request.cases
    )
    jobs = [
        Job(case.protocol, case.request, case.name, run.folder / place)
        for case, place in zip(request.cases, places, strict=True)
    ]
    if run.is_dry:
        return await rehearse(run, jobs)
    whole = Result(protocol="batch", case=run.case, status="passed")
    endings: list[Ending] = []
    async with aclosing(run_each(jobs, RunOptions(pool=run.pool, progress=run.progress))) as each:
        async for result in each:
            endings.append(Ending.model_validate(result, from_attributes=True))
            whole.usage += result.usage
            if run.progress:
                run.progress(
                    Event("result", result.case, result.summary, whole.usage, result=result)
                )
    statuses = Counter(ending.status for ending in endings)
    whole.status = max(statuses, key=lambda status: (EXIT_CODES[status], status != "passed"))
    whole.summary = f"{count(len(endings), 'case')}. {_tally(statuses)}"
    if waiting := [ending.run for ending in endings if ending.status == "waiting"]:
        asking = awaiting_host(run, "batch", waiting)
        whole.text, whole.details = asking.text, asking.details
    whole.details["cases"] = [ending.model_dump() for ending in endings]
    return whole


def write_reports(result: Result, folder: Path) -> None:
    from sverka.report.batch import write_batch

    write_batch(each_result(result), folder)


def _tally(statuses: Mapping[Status, int]) -> str:
    return " ".join(f"{HEADLINES[status]}: {number:,}." for status, number in statuses.items())


def _names(requests: Sequence[verify.Request]) -> list[str]:
    """Cases of one name are told apart by the folder that holds them, or else by a number."""
    names = [request.name for request in requests]
    counts = Counter(names)
    return _apart(
        f"{request.case.absolute().parent.name}/{name}"
        if counts[name] > 1 and request.case
        else name
        for name, request in zip(names, requests, strict=True)
    )


def _apart(names: Iterable[str]) -> list[str]:
    """Names that differ even on a file system that ignores case."""
    seen: Counter[str] = Counter()
    apart = []
    for name in names:
        unique = name
        while seen[unique.casefold()]:
            seen[name.casefold()] += 1
            unique = f"{name}-{seen[name.casefold()]}"
        seen[unique.casefold()] += 1
        apart.append(unique)
    return apart
