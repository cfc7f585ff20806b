"""Host mode: the agent that runs sverka plays the roles.

A move replays the run from its journal up to the role, so the role has its real tools and its
answer meets the same checks as a model's.
"""

import asyncio
import base64
from dataclasses import dataclass
from pathlib import Path

from sverka.api.running import RunOptions, batch, conduct, keep, open_run
from sverka.api.waiting import find_pending
from sverka.api.waiting import pending as pending
from sverka.records.errors import UsageError
from sverka.records.result import Result
from sverka.records.usage import RoleRun
from sverka.roles.models.host import Host
from sverka.roles.models.model import Call, Reply, Turn
from sverka.roles.role import Json, Observation
from sverka.runs import folder as folders
from sverka.runs.events import Event

LOCK_SECONDS = 600
"""Several agents may move at once, and each waits for its turn."""


@dataclass(frozen=True)
class Submission:
    """What came of an answer. With a `correction`, the role has one more try."""

    role: RoleRun
    correction: str
    result: Result


async def call_tool(run: Path | str, role: str, tool: str, arguments: Json) -> Observation:
    """Call a waiting role's tool. An image is saved in the run folder, and the result names it."""
    waiting = find_pending(run, role)
    if tool not in (names := [sheet.name for sheet in waiting.tools]):
        mend = f"Its tools are {', '.join(names)}." if names else "Submit its answer."
        raise UsageError(f"{waiting.id} cannot call {tool!r}. {mend}")
    move = Reply(calls=[Call(tool=tool, arguments=arguments)])
    record, turn, _ = await _move(folders.find(run), waiting.id, move)
    if turn is None:
        raise UsageError(f"{record.id} has ended as {record.status}. {record.error}")
    seen = turn.results[0]
    text = seen.result
    if seen.image:
        path = folders.find(run) / f"{record.id}-{record.usage.tool_calls}.png"
        path.write_bytes(base64.b64decode(seen.image))
        text = f"Open this image: {path}"
    return Observation(tool, arguments, f"{text}\n\n{turn.words}".strip(), seen.failed, seen.image)


async def submit(run: Path | str, role: str, answer: str) -> Submission:
    """Hand in a waiting role's answer, and take the run as far as it can go."""
    if not answer.strip():
        raise UsageError("The answer is empty. Give a JSON file, or JSON on standard input.")
    waiting = find_pending(run, role)
    record, turn, result = await _move(folders.find(run), waiting.id, Reply(text=answer))
    assert result
    return Submission(record, turn.words if turn else "", result)


async def _move(folder: Path, play: str, move: Reply) -> tuple[RoleRun, Turn | None, Result | None]:
    host = Host(play, move)

    def stop_early(event: Event) -> None:
        # While the role goes on with its tools, the rest of the run has nothing new to do.
        ended = event.kind == "ended" and event.role and event.role.id == play
        if ended and move.calls and host.response and not host.response.words:
            work.cancel()

    async with folders.locked(folder, wait=LOCK_SECONDS):
        manifest = folders.read_manifest(folder)
        options = RunOptions(progress=stop_early).but(models={host.name: host})
        async with batch(options, manifest.settings) as options:
            run = open_run(folder, manifest, options)
            work = asyncio.create_task(conduct(run, manifest))
            await asyncio.wait([work])
            result = None if work.cancelled() else work.result()
            if result:
                keep(result, run)
    record = run.records.get(play)
    if record is None or not host.moved:
        cause = record.error if record else "Its brief is no longer the same."
        raise UsageError(
            f"{play} is not waiting any more. {cause} "
            f"Run `{folders.quoted('sverka', 'next', folder)}`."
        )
    return record, host.response, result
