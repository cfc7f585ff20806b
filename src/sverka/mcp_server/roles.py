"""The tools that take a run further, and by which a client plays its roles."""

import asyncio
import base64
from typing import Any

from mcp.server.mcpserver import Context, Image
from pydantic import BaseModel, Field

from sverka.api import host
from sverka.api.answer import answer_async
from sverka.api.decide import Choice, Signoff, sign_async
from sverka.api.running import RunOptions, load_result, resume_async
from sverka.api.waiting import ToolSheet, find_pending
from sverka.evidence.signature import Signature
from sverka.mcp_server.fence import Fence
from sverka.mcp_server.outcomes import Outcome, outcome, reporting, words
from sverka.records.errors import UsageError
from sverka.roles.models.model import compact


class Brief(BaseModel):
    steps: str
    instructions: str
    brief: str
    tools: list[ToolSheet]
    answer_schema: dict[str, Any]
    correction: str


class Receipt(BaseModel):
    """It says nothing of other roles, since whoever submits must not learn of them."""

    accepted: bool
    correction: str = Field(description="If not empty, mend this and submit once more")
    error: str


class Roles:
    def __init__(self, fence: Fence) -> None:
        self._fence = fence

    async def next(self, run: str) -> Outcome:
        """The roles of a run that still wait, or its outcome."""
        result = outcome(load_result(self._fence.run(run)))
        if result.status == "waiting" and not result.waiting:
            raise UsageError("The run was cut short. Call `resume`.")
        return result

    async def brief(self, run: str, role: str) -> Brief:
        """A waiting role's whole job. Only the sub-agent that plays it should call this."""
        waiting = find_pending(self._fence.run(run), role)
        return Brief.model_validate(dict(waiting, steps=words("playing", role=waiting)))

    async def role_tool(
        self, run: str, role: str, tool: str, arguments: dict[str, Any] | None = None
    ) -> Any:
        """Call one of the tools that a role's brief lists."""
        seen = await host.call_tool(self._fence.run(run), role, tool, arguments or {})
        if seen.failed:
            raise UsageError(seen.result)
        return Image(data=base64.b64decode(seen.image), format="png") if seen.image else seen.result

    async def submit(self, run: str, role: str, answer: dict[str, Any]) -> Receipt:
        """Hand in a role's answer, in the schema that its brief gives."""
        done = await host.submit(self._fence.run(run), role, compact(answer))
        accepted = done.role.status == "done"
        return Receipt(accepted=accepted, correction=done.correction, error=done.role.error)

    async def resume(self, context: Context, run: str) -> Outcome:
        """Go on with a run that is incomplete or was cut short. Nothing is paid for twice."""
        async with reporting(context) as report:
            return outcome(await resume_async(self._fence.run(run), RunOptions(progress=report)))

    async def answer(self, context: Context, run: str, answers: list[str]) -> Outcome:
        """Give the user's own answers, in order, to the questions that a run left open."""
        async with reporting(context) as report:
            folder = self._fence.finished(run)
            return outcome(await answer_async(folder, answers, via="agent", progress=report))

    async def decide(self, run: str, choices: list[Choice], by: str = "") -> Outcome:
        """Record the user's own decisions on findings, under their name. Never decide for them.

        accept or reject a correction, dismiss an alarm with a reason, set a value, or undo.
        """
        opened = await asyncio.to_thread(Signoff, self._fence.finished(run))
        return outcome(await opened.locked(lambda: opened.decide(choices, by, "agent")))

    async def sign(self, run: str, by: str, with_open: bool = False) -> Signature:
        """Sign a run in the user's name, only when they say so. It writes the clean final files."""
        return await sign_async(self._fence.finished(run), by=by, with_open=with_open, via="agent")
