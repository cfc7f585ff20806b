"""An agent CLI as a model.

It runs in an empty folder with its own tools off, and asks for ours in its reply. So it reads
only what the role may read, and each step is journalled like any other model's.
"""

import json
import re
import tempfile
from pathlib import Path

from sverka.records.errors import UsageError
from sverka.roles.agents.process import Exit, find_program, run_program
from sverka.roles.agents.table import AGENTS, Said
from sverka.roles.models.model import (
    UNREPORTED,
    Model,
    ModelError,
    Reply,
    Request,
    kind_of_status,
)
from sverka.roles.models.text_tools import as_one_prompt, with_calls_read
from sverka.roles.role import Abilities, Json
from sverka.roles.settings import Settings

CONTEXT_TOKENS = 128_000
_STATUS = re.compile(r"\b(?:40[0-4]|429|5\d\d)\b")
_LOGIN = re.compile(
    r"log ?in|logged in|api.key|auth|unknown (option|argument)|unexpected arg", re.I
)


class AgentModel(Model):
    parallel = 4
    metered = False

    def __init__(self, name: str, settings: Settings) -> None:
        """`name` is `cli:AGENT`, or `cli:AGENT:MODEL`."""
        self.name = name
        self._program, _, self._model = name.removeprefix("cli:").partition(":")
        if self._program not in AGENTS:
            known = ", ".join(f"cli:{agent}" for agent in AGENTS)
            raise UsageError(f"Unknown agent {name!r}. Use one of {known}.")
        self._agent = AGENTS[self._program]
        mend = f"Install it with `npm install -g {self._agent.package}`."
        self._path = find_program(self._program, mend)
        self._context = settings.context_tokens or CONTEXT_TOKENS
        self.destination = (
            f"the provider that {self._program} is set up to use, most likely off this machine"
        )

    async def abilities(self) -> Abilities:
        return Abilities(self._context)

    async def reply(self, request: Request) -> Reply:
        if request.web_search:
            raise ModelError(
                "request", "An agent CLI is given no web search. Give sources or URLs."
            )
        reply, _ = await self.work(as_one_prompt(request), request.workspace)
        return with_calls_read(reply) if request.tools else reply

    async def work(self, prompt: str, workspace: Path | None) -> tuple[Reply, Exit]:
        """One run of the program. Only in a `workspace` may it use file tools of its own."""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            start = self._agent.start(workspace is not None, Path(scratch))
            empty = Path(scratch, "empty")
            empty.mkdir()
            ended = await run_program(
                [
                    self._path,
                    *start.arguments,
                    *([f"--model={self._model}"] if self._model else []),
                ],
                prompt,
                workspace or empty,
                start.environment,
                is_complete=lambda output: self._read(output) is not None,
            )
        said = self._read(ended.output) or Said(error=ended.last_words, usage=UNREPORTED)
        if said.error:
            raise self._failure(said)
        model = f"cli:{self._program}:{said.model}" if said.model else ""
        return Reply(text=said.text, model=model, usage=said.usage), ended

    def _read(self, output: str) -> Said | None:
        try:
            return self._agent.read(_events(output))
        except (AttributeError, KeyError, TypeError, ValueError):
            return Said(error="Its output is not in the form that this sverka knows.")

    def _failure(self, said: Said) -> ModelError:
        status = _STATUS.search(said.error)
        guess = 401 if _LOGIN.search(said.error) else 429 if "limit" in said.error.lower() else 400
        kind = kind_of_status(int(status[0]) if status else guess, said.error)
        mend = f" Check that `{self._program}` works by itself." if kind == "setup" else ""
        message = f"{self.name}: {said.error[:350].strip().rstrip('.')}.{mend}"
        return ModelError(kind, message, usage=said.usage)


def _events(output: str) -> list[Json]:
    """The JSON objects that begin a line. Programs print warnings between them."""
    decoder, events = json.JSONDecoder(), []
    for start in re.finditer(r"^\{", output, re.MULTILINE):
        try:
            events.append(decoder.raw_decode(output, start.start())[0])
        except ValueError:
            continue
    return events
