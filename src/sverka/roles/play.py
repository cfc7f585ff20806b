"""Play one role: its turns, its tools, its one correction."""

import base64
import errno
import inspect
from dataclasses import asdict, replace
from typing import Generic, cast

from sverka.documents.masking import masked
from sverka.language.words import count_tokens
from sverka.records.errors import UsageError
from sverka.records.usage import Usage
from sverka.roles.answers import AnswerError, read_answer
from sverka.roles.calls import Caller
from sverka.roles.models.host import CALLS_PER_STEP, Host
from sverka.roles.models.model import Call, ModelError, Reply, Request, Turn
from sverka.roles.pool import Client
from sverka.roles.role import Answer, Json, Observation, Outcome, Role, Tool
from sverka.roles.state import RunState

MOST_CALLS = 16
"""Tool calls in one turn."""
MOST_PAUSES = 5
ANSWER_NOW = "Now give your answer, as one JSON object in the required schema."
NO_TOOLS = "No more tools can be called."


class Play(Generic[Answer]):
    """Each step is looked up in the journal first, so playing a role again costs nothing."""

    def __init__(
        self,
        run: RunState,
        role: Role[Answer],
        request: Request,
        outcome: Outcome[Answer],
        client: Client,
    ) -> None:
        self.run = run
        self.role = role
        self.request = request
        self.outcome = outcome
        self.caller = Caller(run, request, outcome.record, client, role.essential)
        hosted = isinstance(self.caller.model, Host)
        self.steps_left = role.max_steps * (CALLS_PER_STEP if hosted else 1) if role.tools else 0
        self._answer_due = False
        self._answer_keys: list[str] = []
        self._corrected = False

    async def to_end(self) -> None:
        """Fill in the outcome. Raises whatever stopped the role from answering."""
        while True:
            key = f"{self.request.id}/{len(self.request.turns)}"
            self.request.final = self._answer_due or not self.steps_left
            reply = await self.caller.reply(key)
            if reply.paused:
                if sum(turn.reply.paused for turn in self.request.turns) >= MOST_PAUSES:
                    raise ModelError("request", "The provider's own search did not come to an end.")
                turn = Turn(reply)
            elif reply.calls and not reply.final and not reply.cut:
                turn = await self._use_tools(key, reply)
            elif words := await self._judge(key, reply):
                refused = [Observation(c.tool, c.arguments, NO_TOOLS, True) for c in reply.calls]
                turn = Turn(reply, refused, words)
            else:
                return
            if self._answer_keys and key not in self._answer_keys:
                self._answer_keys.append(key)
            self.request.turns.append(turn)

    async def _judge(self, key: str, reply: Reply) -> str:
        """What to tell the model about its answer, or nothing if the role is over."""
        self._answer_keys.append(key)
        try:
            if reply.cut:
                raise AnswerError(["it was cut off at the length limit, so it must be shorter"])
            value = read_answer(reply.text, self.role.output)
        except AnswerError as error:
            self._answer_due = True
            # Some servers cannot take tools and a schema at once, so the schema gets its own turn.
            if error.prose and not reply.final:
                return ANSWER_NOW
            if not self._corrected:
                return self._correction(error.problems)
            if self.outcome.value is None:
                self._give_up(error)
                raise
            return ""
        self.caller.client.answered()
        found = self.role.check(value) if self.role.check else []
        problems = await found if inspect.isawaitable(found) else found
        self.outcome.value, self.outcome.problems = value, problems
        self.outcome.tokens = reply.tokens
        self._answer_due = False
        return self._correction(problems) if problems and not self._corrected else ""

    def _correction(self, problems: list[str]) -> str:
        self._corrected = True
        listed = "".join(f"\n- {problem}" for problem in problems)
        again = "Give the whole answer again"
        if self.role.amends and self.outcome.value is not None:
            again = "The rest stands, so give only what is new or mended"
        return (
            f"Your answer was not accepted:{listed}\n"
            f"You have one correction. {again}, as one JSON object."
        )

    def _give_up(self, error: AnswerError) -> None:
        if self.caller.is_live:
            self.caller.client.failed(str(error))
        self.run.journal.add(
            self.caller.entry("failure", value=str(error), unusable=self._answer_keys)
        )

    async def _use_tools(self, key: str, reply: Reply) -> Turn:
        self.steps_left -= 1
        results = await self.run.play_all(
            self._observe(f"{key}/{number}", call)
            for number, call in enumerate(reply.calls[:MOST_CALLS])
        )
        results += [
            Observation(call.tool, call.arguments, "Too many calls in one turn.", failed=True)
            for call in reply.calls[MOST_CALLS:]
        ]
        results = self._fitted(results, await self.caller.room())
        self.outcome.observations += results
        return Turn(reply, results, "" if self.steps_left else f"{NO_TOOLS} {ANSWER_NOW}")

    def _fitted(self, results: list[Observation], room: int) -> list[Observation]:
        """Results that overflow the context are cut here, in the open, and end the search."""
        if sum(count_tokens(result.result) for result in results) <= room:
            return results
        self.steps_left = 0
        share = max(room, 0) // len(results)
        return [_cut(result, share) for result in results]

    async def _observe(self, key: str, call: Call) -> Observation:
        tool = next((tool for tool in self.role.tools if tool.name == call.tool), None)
        if entry := self.run.journal.get(key):
            seen = Observation(**cast(Json, entry.value))
            if (seen.tool, seen.arguments) == (call.tool, call.arguments):
                if tool and tool.rerun and not seen.failed:
                    await tool.call(call.arguments)
                return seen
        self.run.tell("tool", f"{self.role.name}: {call.tool}", self.outcome.record)
        async with self.caller.in_time():
            seen = await self._try(tool, call)
        entry = self.caller.entry("tool", key=key, value=asdict(seen), usage=Usage(tool_calls=1))
        self.run.journal.add(entry)
        return seen

    async def _try(self, tool: Tool | None, call: Call) -> Observation:
        seen = Observation(call.tool, call.arguments, "", failed=True)
        try:
            if tool is None:
                names = ", ".join(tool.name for tool in self.role.tools)
                raise UsageError(f"There is no tool {call.tool!r}. Yours are: {names}.")
            seen = _observed(call, await tool.call(call.arguments))
        except UsageError as error:
            seen = replace(seen, result=str(error))
        except Exception as error:
            if isinstance(error, OSError) and error.errno == errno.ENOSPC:
                raise
            seen = replace(seen, result=f"The tool failed: {type(error).__name__}: {error}")
        return replace(seen, result=masked(seen.result, f"the result of {call.tool}"))


def _observed(call: Call, result: str | bytes) -> Observation:
    if isinstance(result, bytes):
        image = base64.b64encode(result).decode()
        return Observation(call.tool, call.arguments, "The image follows.", image=image)
    return Observation(call.tool, call.arguments, result.encode(errors="replace").decode())


def _cut(seen: Observation, tokens: int) -> Observation:
    size = count_tokens(seen.result)
    if size <= tokens:
        return seen
    kept = seen.result[: len(seen.result) * tokens // size].rpartition("\n")[0]
    return replace(seen, result=f"{kept}\n... cut: the rest does not fit in your context.")
