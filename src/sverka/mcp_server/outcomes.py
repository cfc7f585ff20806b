"""What a client is told: a run's progress, then its outcome in few words."""

import asyncio
import itertools
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from mcp.server.mcpserver import Context
from pydantic import BaseModel, Field

from sverka.api.strings import TextFinding, share_of, with_offsets
from sverka.api.waiting import pending
from sverka.protocols.verify.veriharness import cite
from sverka.records.finding import Finding, Verdict
from sverka.records.result import Result, Status
from sverka.report.agenda import Agenda
from sverka.report.terminal import summary
from sverka.roles.prompts import render
from sverka.runs.events import Event, Progress

MOST_FINDINGS = 50
QUIET_SECONDS = 10
"""Clients give up on a call that says nothing for long."""


class Waiting(BaseModel):
    id: str
    role: str
    prompt: str = Field(description="All that a new sub-agent is to be told")


class Claim(BaseModel):
    id: str
    verdict: Verdict
    file: str
    locator: str
    text: str
    value: str = Field(description="The words judged. Empty for the whole sentence")
    start: int | None = Field(None, description="For a text: the offsets of those words in it")
    end: int | None = None
    derived: str = Field(description="What the sources give in their place")
    reason: str
    evidence: list[str]


class Outcome(BaseModel):
    run: str = Field(description="The run's folder, if any, with report.html and result.json")
    status: Status
    text: str = Field(description="The outcome and what is left for a person, or the next step")
    deliverables: str | None = Field(None, description="The folder with the corrected copy")
    findings: list[Claim] = Field([], description="The faults, or every claim of a text")
    share: float | None = Field(None, description="The share of the claims that hold")
    waiting: list[Waiting] = []


def outcome(result: Result) -> Outcome:
    if result.status != "waiting":
        result = with_offsets(result)
        own = list(Agenda(result).findings.values())
        listed = sorted(own, key=lambda f: (not f.is_fault, f.holds))
        listed = [f for f in listed if f.is_fault or isinstance(f, TextFinding)]
        return Outcome(
            run=result.run,
            status=result.status,
            text=summary(result),
            deliverables=result.deliverables,
            findings=list(map(_claim, listed[: MOST_FINDINGS if result.run else None])),
            share=share_of(own) if result.protocol == "verify" else None,
        )
    roles = [
        Waiting(id=role.id, role=role.role, prompt=words("role", run=result.run, role=role.id))
        for role in pending(Path(result.run))
    ]
    return Outcome(run=result.run, status="waiting", text=words("waiting"), waiting=roles)


def _claim(finding: Finding) -> Claim:
    offsets = {"start", "end"} if isinstance(finding, TextFinding) else set()
    fields = finding.model_dump(include=Claim.model_fields.keys() - {"start", "end"} | offsets)
    return Claim(**fields | {"evidence": list(map(cite, finding.evidence))})


def words(name: str, **values: object) -> str:
    return render("sverka.mcp_server", name, **values)


@asynccontextmanager
async def reporting(context: Context) -> AsyncIterator[Progress]:
    """A callback whose events become the call's progress notifications."""
    events: asyncio.Queue[str | None] = asyncio.Queue()

    def note(event: Event) -> None:
        if event.kind != "closed":
            events.put_nowait(f"run {event.text}" if event.kind == "opened" else event.text)

    async def send() -> None:
        latest: str | None = "working"
        for step in itertools.count(1):
            with suppress(TimeoutError):
                async with asyncio.timeout(QUIET_SECONDS):
                    latest = await events.get()
            if latest is None:
                return
            await context.report_progress(step, message=latest)

    sender = asyncio.create_task(send())
    try:
        yield note
        events.put_nowait(None)
        # A client that has left does not make the run a failure.
        await asyncio.gather(sender, return_exceptions=True)
    finally:
        sender.cancel()
