"""A run: what a protocol needs in order to play roles, and to be resumed."""

import asyncio
import hashlib
import inspect
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

from sverka.documents.masking import masked
from sverka.records.errors import UsageError
from sverka.records.result import Input
from sverka.records.usage import RoleRun, RoleStatus
from sverka.roles.answers import AnswerError
from sverka.roles.budget import KEPT_BACK, Budget, SpentError
from sverka.roles.models.host import Waiting
from sverka.roles.models.model import ModelError, Request, compact
from sverka.roles.play import Play
from sverka.roles.pool import Line, Pool
from sverka.roles.role import Abilities, Answer, Outcome, Role, schema_of
from sverka.roles.settings import NO_MODEL
from sverka.runs.events import Event, Progress
from sverka.runs.journal import Entry, Journal

T = TypeVar("T")


class Run:
    def __init__(
        self,
        folder: Path,
        pool: Pool,
        *,
        case: str = "",
        progress: Progress | None = None,
        dry: bool = False,
        reuse: Path | None = None,
    ) -> None:
        self.folder = folder
        self.pool = pool
        self.settings = pool.settings
        self.case = case
        self.is_dry = dry
        self.journal = Journal(folder, reuse)
        self.budget = Budget(self.settings, within=pool.budget)
        for entry in self.journal.entries:
            self.budget.charge({"roles": 1} if entry.kind == "brief" else entry.charged)
        self.records: dict[str, RoleRun] = {}
        self.notes: list[str] = []
        """Limits on how far to trust the run, for the report."""
        self.planned: list[tuple[Role[Any], Request]] = []
        """The roles that a dry run would have played."""
        self.unfinished = 0
        self.progress = progress
        self._started = time.monotonic()
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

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
        return await self.pool.line(name).model.abilities()

    async def play(
        self,
        role: Role[Answer],
        brief: str,
        *,
        shared: str = "",
        lane: str = "",
        round: int = 1,
        sample: int = 0,
        line: Line | None = None,
    ) -> Outcome[Answer]:
        """Play a role in a fresh context. A model's failure is an outcome, never an exception.

        `shared` goes before the brief, where providers can cache it for other roles. A `line`
        replaces the model that the settings give the role.
        """
        model = line.model.name if line else self.settings.model_for(role.name)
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
            line = line or self.pool.line(model)
            self.unfinished += 1
            try:
                # Roles that start together see each other before any of them spends.
                await asyncio.sleep(0)
                async with self._turns[record.id], line.slots:
                    await self._watch(Play(self, role, request, outcome, line))
            finally:
                self.unfinished -= 1
        return outcome

    async def play_all(self, plays: Iterable[Awaitable[T]]) -> list[T]:
        """Await plays, or whole lanes of them, at the same time. If one raises, all stop."""
        tasks = [asyncio.ensure_future(play) for play in plays]
        try:
            return await asyncio.gather(*tasks)
        except BaseException:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            raise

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

    def tell(self, kind: Any, text: str, role: RoleRun | None = None) -> None:
        if self.progress:
            self.progress(Event(kind, self.case, text, self.journal.usage, role))

    def seconds_for(self, essential: bool) -> float:
        """How long a role that starts now may take."""
        cap = self.settings.max_seconds
        if cap is None:
            return self.settings.role_seconds
        used = time.monotonic() - self.pool.started
        left = cap * (1 if essential else 1 - KEPT_BACK) - used
        return min(left, self.settings.role_seconds)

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
