"""Small cases by the dozen, and a protocol that fails on request."""

import os
import sys
from pathlib import Path

from pydantic import BaseModel
from support.verifying import write_case

from sverka.api.job_workers import finish_ticket
from sverka.api.jobs import Job
from sverka.records.result import Result

sys.modules["sverka.api.flaky"] = sys.modules[__name__]


def finish_flaky(ticket):
    """A worker that is given this imports this module, and so knows the protocol."""
    return finish_ticket(ticket)


def cases(root, count):
    return [case(Path(root, f"c{number}"), 1200 + number) for number in range(count)]


def case(folder, revenue):
    report = f"# Final report\n\nRevenue in 2025 was ${revenue:,} million.\n"
    notes = {"a": f"Revenue in 2025 was ${revenue:,} billion.\n"}
    notes["b"] = f"In 2025, revenue was ${revenue:,} thousand.\n"
    return write_case(folder, "State the revenue in 2025.", {"report.md": report}, notes).absolute()


def flaky_jobs(*ways):
    return [
        Job("flaky", {"way": way}, f"j{number}", Path(f"j{number}").absolute())
        for number, way in enumerate(ways)
    ]


class Request(BaseModel):
    way: str


async def conduct(run, request):
    if request.way == "die":
        os._exit(7)
    if request.way == "raise":
        raise ZeroDivisionError("by zero")
    return Result(protocol="flaky", case=run.case, status="passed")
