"""A role, its tools, and what comes of playing it."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from sverka.records.errors import UsageError
from sverka.records.usage import RoleRun, RoleStatus

Answer = TypeVar("Answer", bound=BaseModel)
Json = dict[str, Any]


@dataclass(frozen=True)
class Tool:
    """Something that a role may call. It gives text, or a PNG image as bytes."""

    name: str
    description: str
    parameters: Json
    """A JSON Schema."""
    call: Callable[[Json], Awaitable[str | bytes]]
    """The text of a UsageError goes to the model."""
    rerun: bool = False
    """Call it even when its result comes from the journal, because it changes our own state."""

    @property
    def sheet(self) -> Json:
        """What a model is told about it."""
        return {"name": self.name, "description": self.description, "parameters": self.parameters}


@dataclass(frozen=True)
class Role(Generic[Answer]):
    """A job for a model in a fresh context."""

    name: str
    instructions: str
    output: type[Answer]
    tools: Sequence[Tool] = ()
    check: Callable[[Answer], list[str] | Awaitable[list[str]]] | None = None
    """Names the problems of an answer. The role gets one chance to correct them."""
    max_steps: int = 12
    """Turns in which it may call tools."""
    essential: bool = False
    """It may spend the part of the budget that is kept back."""
    workspace: Path | None = None
    """The one folder in which an agent CLI may change files with tools of its own."""
    web_search: bool = False
    """Give it the provider's own web search. It fails where there is none."""
    logprobs: bool = False
    """Ask for token probabilities, which only some providers give."""
    amends: bool = False
    """Its correction holds only what was wrong, since `check` remembers the first answer."""
    usual_steps: int | None = None
    """The turns of tool calls that it is likely to take, for a dry run's estimate."""


@dataclass(frozen=True)
class Observation:
    """A tool call that really happened."""

    tool: str
    arguments: Json
    result: str
    failed: bool = False
    image: str = ""
    """A PNG, in base64."""


class Token(BaseModel):
    """One token of an answer, with the log probabilities of the likeliest in its place."""

    text: str
    logprob: float
    top: dict[str, float] = {}


@dataclass
class Outcome(Generic[Answer]):
    """`value` is set only if the status is `done`."""

    record: RoleRun
    value: Answer | None = None
    problems: list[str] = field(default_factory=list)
    """What the role's check still holds against the value."""
    observations: list[Observation] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)

    @property
    def status(self) -> RoleStatus:
        return self.record.status

    @property
    def error(self) -> str:
        return self.record.error


@dataclass(frozen=True)
class Abilities:
    """What a role's model can take."""

    context_tokens: int
    tools: bool = True
    images: bool = False


def tool(function: Callable[..., Any], name: str | None = None, *, rerun: bool = False) -> Tool:
    """A tool from a typed function with a docstring. A plain function runs in a thread."""
    # Building a type takes longer than all else in a short run, and a method has only one.
    method = getattr(function, "__func__", None)
    shape = _method_shape(method) if method else _shape(function)

    async def call(arguments: Json) -> str | bytes:
        try:
            given = dict(shape.model_validate(arguments))
        except ValidationError as error:
            raise UsageError(f"Wrong arguments: {'; '.join(complaints(error))}.") from error
        if inspect.iscoroutinefunction(function):
            result = await function(**given)
        else:
            result = await asyncio.to_thread(function, **given)
        return result if isinstance(result, bytes) else str(result)

    description = inspect.getdoc(function) or ""
    return Tool(name or function.__name__, description, schema_of(shape), call, rerun)


def _shape(function: Callable[..., Any], skip: int = 0) -> type[BaseModel]:
    fields: Json = {
        p.name: (p.annotation, ... if p.default is p.empty else p.default)
        for p in [*inspect.signature(function, eval_str=True).parameters.values()][skip:]
    }
    config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)
    return create_model("Arguments", __config__=config, **fields)


@lru_cache
def _method_shape(method: Callable[..., Any]) -> type[BaseModel]:
    return _shape(method, skip=1)


@lru_cache
def _full_schema(shape: type[BaseModel]) -> Json:
    return shape.model_json_schema()


def schema_of(shape: type[BaseModel]) -> Json:
    """A type's JSON Schema, without the titles that only repeat its names."""

    def plain(node: Any, holds_names: bool = False) -> Any:
        if isinstance(node, list):
            return [plain(item) for item in node]
        if not isinstance(node, dict):
            return node
        return {
            key: plain(value, not holds_names and key in ("properties", "$defs"))
            for key, value in node.items()
            if holds_names or key != "title"
        }

    return dict(plain(_full_schema(shape)))


def complaints(error: ValidationError) -> list[str]:
    """A validation error as short lines."""
    return [
        f"{'.'.join(map(str, item['loc']))}: {item['msg']}".removeprefix(": ")
        for item in error.errors()[:12]
    ]
