"""Building blocks for a protocol of your own. Budget, resume and host mode come with them."""

import asyncio
import importlib.util
import inspect
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, cast

from pydantic import BaseModel, JsonValue

from sverka.api.blocking import blocking
from sverka.api.running import RunOptions, execute
from sverka.records.errors import UsageError
from sverka.records.result import OpenQuestion, Result
from sverka.records.status import status_of
from sverka.roles import person
from sverka.roles.consent import grant, require_granted
from sverka.roles.models.host import Waiting
from sverka.roles.role import Answer, Outcome, Role, Tool, tool
from sverka.roles.run import Run

__all__ = ["Outcome", "Role", "Steps", "Tool", "run_protocol", "run_protocol_async", "tool"]

Protocol = Callable[..., Awaitable[str]]
MODULE = "sverka_protocol"
_given: ContextVar[Protocol | None] = ContextVar("protocol", default=None)


class Steps:
    """What a protocol can do. It is called again from the top on each resume."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.questions: dict[str, OpenQuestion] = {}

    def phase(self, name: str) -> AbstractContextManager[None]:
        """Name the steps inside, for the progress display."""
        return self.run.phase(name)

    async def play(self, role: Role[Answer], brief: str, *, round: int = 1) -> Outcome[Answer]:
        """Play a role in a fresh context. If it fails, `value` is None and `error` says why."""
        outcome = await self.run.play(role, brief, round=round)
        if outcome.status == "waiting":
            raise Waiting
        return outcome

    async def play_many(
        self, role: Role[Answer], briefs: Mapping[str, str], *, round: int = 1
    ) -> AsyncIterator[tuple[str, Outcome[Answer]]]:
        """Start a role for each named brief, and give each outcome as it ends, failed or not."""
        plays = [
            asyncio.create_task(self.run.play(role, brief, lane=name, round=round))
            for name, brief in briefs.items()
        ]
        try:
            for play in asyncio.as_completed(plays):
                outcome = await play
                if outcome.status != "waiting":
                    yield outcome.record.lane, outcome
        finally:
            for task in plays:
                task.cancel()
        if any(task.result().status == "waiting" for task in plays):
            raise Waiting

    async def ask(
        self, question: str, options: Sequence[str], *, wait: int = person.WAIT_SECONDS
    ) -> str:
        """A person's answer. With none it is empty, and the run ends as `needs_human`."""
        if not 2 <= len(options) <= 4:
            raise UsageError("Give a person from 2 to 4 options.")
        put = person.Question(question=question, options=list(options))
        (asked,) = await person.ask(self.run, [put], wait=wait)
        self.questions[asked.id] = asked
        return asked.answer


class Request(BaseModel):
    file: Path
    function: str
    arguments: list[JsonValue]


async def run_protocol_async(protocol: Protocol, *arguments: JsonValue, **options: Any) -> Result:
    """Run `protocol(steps, *arguments)`, which returns the result's text.

    `sverka resume`, `answer` and `submit` import its file again, so it must stand at the top level.
    """
    if getattr(sys.modules.get(MODULE), "is_loading", False):
        raise UsageError('Call run_protocol under `if __name__ == "__main__":`.')
    file = Path(inspect.getfile(protocol)).absolute()
    request = Request(file=file, function=protocol.__name__, arguments=list(arguments))
    grant(str(file))
    token = _given.set(protocol)
    try:
        return await execute("blocks", request, RunOptions(**options), name=protocol.__name__)
    finally:
        _given.reset(token)


run_protocol = blocking(run_protocol_async)


async def conduct(run: Run, request: Request) -> Result:
    run.require_model(request.function)
    steps = Steps(run)
    try:
        text = await (_given.get() or _load(request))(steps, *request.arguments)
    except Waiting:
        text = ""
    failed = [role.id for role in run.records.values() if role.status != "done"]
    is_open = not all(question.answer for question in steps.questions.values())
    summary = (
        "Questions are open. Answer with `sverka answer`." if is_open else "Every role answered."
    )
    return Result(
        protocol=request.function,
        case=request.function,
        status=status_of(failed=bool(failed), doubts=is_open),
        summary=f"No answer from {', '.join(failed)}." if failed else summary,
        text=text,
        open=list(steps.questions.values()),
    )


def _load(request: Request) -> Protocol:
    require_granted(str(request.file), str(request.file))
    spec = importlib.util.spec_from_file_location(MODULE, request.file)
    if spec and spec.loader and request.file.is_file():
        module = sys.modules[MODULE] = importlib.util.module_from_spec(spec)
        # As when it is run as a script, it can import the files beside it.
        sys.path.append(str(request.file.parent))
        vars(module)["is_loading"] = True
        try:
            spec.loader.exec_module(module)
        finally:
            vars(module)["is_loading"] = False
            sys.path.remove(str(request.file.parent))
        if hasattr(module, request.function):
            return cast(Protocol, getattr(module, request.function))
    raise UsageError(
        f"{request.file} has no top-level function {request.function}, so the run cannot go on. "
        "Put it there."
    )
