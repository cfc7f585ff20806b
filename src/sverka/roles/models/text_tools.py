"""Tools for a model that has no tool calls: it asks for them in the JSON of its reply."""

from contextlib import suppress

from pydantic import BaseModel, ConfigDict, Field

from sverka.roles.answers import AnswerError, read_answer
from sverka.roles.models.model import Call, Reply, Request, compact
from sverka.roles.prompts import render
from sverka.roles.role import Json, schema_of


class _Calls(BaseModel):
    model_config = ConfigDict(extra="forbid")

    calls: list[Call] = Field(min_length=1)


def as_one_prompt(request: Request) -> str:
    """The instructions, the tools and the conversation so far."""
    return render(__package__, "turn", request=request, compact=compact)


def calls_or_answer(request: Request) -> Json:
    """The schema of the next reply."""
    if request.final:
        return request.schema
    choices = [schema_of(_Calls), dict(request.schema)]
    # References point at the root, so the definitions move there.
    shared = {name: shape for one in choices for name, shape in one.pop("$defs", {}).items()}
    return {"anyOf": choices, "$defs": shared}


def with_calls_read(reply: Reply) -> Reply:
    if '"calls"' in reply.text:
        with suppress(AnswerError):
            reply.calls = read_answer(reply.text, _Calls).calls
    return reply
