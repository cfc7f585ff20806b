"""A run: what a protocol needs in order to play roles, and to be resumed."""

import asyncio
import hashlib
import inspect
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from sverka.documents.masking import masked
from sverka.records.errors import UsageError
from sverka.records.result import Input
from sverka.records.usage import RoleRun, RoleStatus
from sverka.roles.answers import AnswerError
from sverka.roles.budget import SpentError
from sverka.roles.models.host import Waiting
from sverka.roles.models.model import ModelError, Request, compact
from sverka.roles.play import Play
from sverka.roles.pool import Client
from sverka.roles.role import Abilities, Answer, Outcome, Role, schema_of
from sverka.roles.settings import NO_MODEL
from sverka.roles.state import RunState
from sverka.runs.journal import Entry

T = TypeVar("T")


class Run(RunState):
    """What a protocol works with: it plays roles, and remembers steps for a resume."""

    @property
    def waiting(self) -> bool:
        """Whether a role waits for the host agent, so that what depends on it cannot start."""
        return any(record.status == "waiting" for record in self.records.values())

    @property
    def failures(self) -> list[RoleRun]:
        """The roles that ended with no answer."""
        ended = (record for record in self.records.values() if record.error)
        return sorted(ended, key=lambda record: (record.round, record.lane, record.role))

    def stop_if_waiting(self) -> None:
        """End the protocol here, with the status `waiting`, if any role waits."""
        if self.waiting:
            raise Waiting

    @property
    def has_model(self) -> bool:
        return bool(self.settings.models)

    @property
    def is_hosted(self) -> bool:
        return "host" in self.settings.models

    def require_model(self, command: str) -> None:
        self.settings.require_model(command)

    async def abilities(self, role: str) -> Abilities:
        name = self.settings.model_for(role)
        if name == NO_MODEL:
            return Abilities(context_tokens=8192, tools=False)
        return await self.pool.model(name).abilities()

    async def play(
        self,
        role: Role[Answer],
        brief: str,
        *,
        shared: str = "",
        lane: str = "",
        round: int = 1,
        sample: int = 0,
        client: Client | None = None,
    ) -> Outcome[Answer]:
        """Play a role in a fresh context. A model's failure is an outcome, never an exception.

        `shared` goes before the brief, where providers can cache it for other roles. A `client`
        replaces the model that the settings give the role.
        """
        model = client.model.name if client else self.settings.model_for(role.name)
        texts = (
            masked(text, "a brief").encode(errors="replace").decode()
            for text in (role.instructions, shared, brief)
        )
        instructions, shared, brief = texts
        request = Request("", role.name, instructions, shared, brief, schema_of(role.output))
        request.tools, request.workspace, request.logprobs = (
            role.tools,
            role.workspace,
            role.logprobs,
        )
        request.web_search = role.web_search
        request.lane, request.round, request.sample = lane, round, sample
        request.id = f"{role.name}-{_digest([model, lane, round, sample, request.opening])[:10]}"
        record = RoleRun(
            id=request.id, role=role.name, lane=lane, round=round, status="killed", model=model
        )
        outcome: Outcome[Answer] = Outcome(record)
        self.records[record.id] = record
        if self.is_dry:
            self.planned.append((role, request))
            record.error = "This is a dry run."
        elif model == NO_MODEL:
            record.status, record.error = "failed", f"It has no model. Add --{role.name}-model."
        else:
            client = client or self.pool.client(model)
            self.unfinished += 1
            try:
                # Roles that start together see each other before any of them spends.
                await asyncio.sleep(0)
                async with self._turns[record.id], client.slots:
                    await self._watch(Play(self, role, request, outcome, client))
            finally:
                self.unfinished -= 1
        return outcome

    async def remember(self, key: object, produce: Callable[[], T | Awaitable[T]]) -> T:
        """Do a step once in the life of the run. The key and the value are JSON."""
        name = f"step-{_digest(key)}"
        async with self._turns[name]:
            entry = self.journal.get(name)
            if entry is None:
                made = produce()
                value: Any = await made if inspect.isawaitable(made) else made
                entry = Entry(kind="step", key=name, value=value)
                self.journal.add(entry)
        return cast(T, entry.value)

    async def rests_on(self, inputs: Iterable[Input]) -> None:
        """Name the files that were read. A resumed run is refused if they are not the same."""
        now = {item.path: item.sha256 for item in inputs}
        before = await self.remember("inputs", lambda: now) if self.has_model else now
        if changed := sorted({path for path, _ in before.items() ^ now.items()}):
            more = f" and {len(changed) - 1} more" if changed[1:] else ""
            raise UsageError(
                f"The inputs are not as they were when this run began: {changed[0]}{more}. "
                "Put them back, or start a new run."
            )

    @contextmanager
    def phase(self, name: str) -> Iterator[None]:
        self.tell("phase", name)
        yield

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock and the progress display while a person is asked."""
        self.tell("paused", "Waiting for an answer")
        since = time.monotonic()
        try:
            yield
        finally:
            self.pool.started += time.monotonic() - since

    async def _watch(self, play: Play[Answer]) -> None:
        outcome, record = play.outcome, play.outcome.record
        record.started = round(time.monotonic() - self._started, 3)
        label = f"{record.role} ({record.lane})" if record.lane else record.role
        self.tell("started", label, record)
        try:
            record.status, record.error = await _ending(play)
        finally:
            record.seconds = round(time.monotonic() - self._started - record.started, 3)
            record.usage = self.journal.usage_of[record.id]
        if record.status != "done":
            outcome.value, outcome.problems = None, []
        self.tell("ended", f"{label}: {record.status}. {record.error}".strip(), record)


async def _ending(play: Play[Answer]) -> tuple[RoleStatus, str]:
    try:
        await play.to_end()
    except Waiting:
        return "waiting", ""
    except SpentError as error:
        return "killed", str(error)
    except TimeoutError as error:
        return "timeout", str(error)
    except AnswerError as error:
        return "failed", f"Its answer could not be used: {error}."
    except ModelError as error:
        return "failed", str(error)
    return "done", ""


def _digest(value: object) -> str:
    return hashlib.sha256(compact(value).encode(errors="replace")).hexdigest()
