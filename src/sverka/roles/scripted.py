"""A model that follows a script, to test a protocol's control flow.

    model = Scripted({"critic": [call("read", file="a.md"), {"holes": []}], "judge": decide})
    RunOptions(model=model)

A role's script is one step, or a list with a step for each turn of a play, whose last repeats.
A step is an answer (a dict, a pydantic model or raw text), a `call`, an exception to raise, or
a function from the Request to one of those. The key `*` stands for every other role.
"""

import inspect
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import BaseModel

from sverka.language.words import count_tokens
from sverka.records.usage import Usage
from sverka.roles.models.model import Call, Model, ModelError, Reply, Request, compact
from sverka.roles.role import Abilities


def call(tool: str, /, **arguments: Any) -> Reply:
    """The step that calls a tool."""
    return Reply(calls=[Call(tool=tool, arguments=arguments)])


class Scripted(Model):
    destination = "a script"

    def __init__(
        self,
        script: Mapping[str, Any],
        *,
        name: str = "scripted",
        context_tokens: int = 200_000,
        tools: bool = True,
        images: bool = False,
    ) -> None:
        self.script = script
        self.name = name
        self.requests: list[Request] = []
        """Every call that was made, in order."""
        self._abilities = Abilities(context_tokens, tools, images)

    async def reply(self, request: Request) -> Reply:
        self.requests.append(replace(request, turns=list(request.turns)))
        step = self.script.get(request.role, self.script.get("*"))
        if isinstance(step, list):
            step = step[min(len(request.turns), len(step) - 1)]
        if callable(step):
            step = step(request)
            step = await step if inspect.isawaitable(step) else step
        if step is None:
            raise ModelError("request", f"The script has no step for {request.role}.")
        if isinstance(step, Exception):
            raise step
        reply = step if isinstance(step, Reply) else Reply(text=_text(step))
        if "usage" in reply.model_fields_set:
            return reply
        sent, got = count_tokens(request.opening), count_tokens(reply.text)
        usage = Usage(input_tokens=sent, output_tokens=got, cost=self.price(sent, got))
        return reply.model_copy(update={"usage": usage})

    async def abilities(self) -> Abilities:
        return self._abilities

    def price(self, input_tokens: int, output_tokens: int) -> float | None:
        return 0.0


def _text(step: object) -> str:
    if isinstance(step, BaseModel):
        return step.model_dump_json()
    return step if isinstance(step, str) else compact(step)
