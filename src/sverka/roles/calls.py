"""One role's calls to its model: journalled, within the budget, and tried again if that helps."""

import asyncio
import itertools
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any

from sverka.language.words import count_tokens
from sverka.records.usage import RoleRun, Usage
from sverka.roles.budget import Amounts, known
from sverka.roles.models.host import Host
from sverka.roles.models.model import UNREPORTED, ModelError, Reply, Request, Turn, compact
from sverka.roles.pool import Line
from sverka.runs.journal import Entry

if TYPE_CHECKING:
    from sverka.roles.run import Run

FRAMING_TOKENS = 1000
"""What a provider adds to a request, such as its own words about tools."""
IMAGE_TOKENS = 5000
ONE_CALL = Usage(model_calls=1)


class Caller:
    def __init__(
        self, run: "Run", request: Request, record: RoleRun, line: Line, essential: bool
    ) -> None:
        self.run = run
        self.request = request
        self.record = record
        self.essential = essential
        self.line = line
        self.model = self.line.model
        self.is_live = False
        """Whether any of its replies was not in the journal."""
        self._opening = request.opening
        self._seconds = run.seconds_for(essential)
        self._deadline = time.monotonic() + self._seconds
        self._last = Usage(input_tokens=None)

    def entry(self, kind: Any, **fields: Any) -> Entry:
        return Entry(kind=kind, role=self.record.role, play=self.record.id, **fields)

    async def reply(self, key: str) -> Reply:
        if entry := self.run.journal.get(key):
            reply = Reply.model_validate(entry.value)
        else:
            async with self.in_time():
                self._enter()
                if isinstance(self.model, Host):
                    self.model.await_move(self.request)
                reply = await self._persist(key)
            self.is_live = True
        self.record.model = reply.model or self.record.model
        self._last = reply.usage
        return reply

    @asynccontextmanager
    async def in_time(self) -> AsyncIterator[None]:
        """The deadline binds only new work, so what the journal holds is never lost to it."""
        own = self._seconds == self.run.settings.role_seconds
        what, cap = ("role", self._seconds) if own else ("max", self.run.settings.max_seconds)
        message = f"The limit of {cap:g} s ran out. Raise --{what}-seconds."
        left = self._deadline - time.monotonic()
        if left <= 0:
            raise TimeoutError(message)
        try:
            async with asyncio.timeout(left):
                yield
        except TimeoutError:
            raise TimeoutError(message) from None

    async def room(self) -> int:
        """Tokens of context that tool results may still take, after the latest reply."""
        context = (await self.model.abilities()).context_tokens
        used = self._last.tokens if self.model.metered else None
        if used is None:
            used = count_tokens(self._opening + "".join(map(_text, self.request.turns)))
        return context - used - min(self.run.settings.answer_tokens, context // 4)

    def _enter(self) -> None:
        """Count the role once, however often the run is resumed, and keep what it was told."""
        if not self.run.journal.get(self.request.id):
            self.run.budget.take({"roles": 1}, self.essential)
            told = {"instructions": self.request.instructions, "brief": self.request.prompt}
            self.run.journal.add(self.entry("brief", key=self.request.id, value=told))

    async def _persist(self, key: str) -> Reply:
        for attempt in itertools.count(1):
            await self.line.ready()
            try:
                return await self._call(key)
            except ModelError as error:
                pause = self.line.pause_after(error, attempt)
                self.run.tell("retry", f"{error} Trying again in {pause:.0f} s.", self.record)
                await asyncio.sleep(pause)
        raise AssertionError

    async def _call(self, key: str) -> Reply:
        budget, request, most = self.run.budget, self.request, self._most()
        context = (await self.model.abilities()).context_tokens
        longest = min(self.run.settings.answer_tokens, context // 2)
        # With room for little more, an answer from what the role has seen beats none at all.
        if self.model.metered and budget.left("calls", self.essential) < self.run.playing + 1:
            request.final = True
        request.max_tokens = await budget.reserve(most, longest, self.essential)
        request.final |= request.max_tokens < longest
        reserved = most(request.max_tokens)
        usage, entry = None, self.entry("failure", value="Stopped before the reply came.")
        try:
            reply = await self.model.reply(request)
            reply = reply.model_copy(update={"final": request.final})
            usage = reply.usage
            value = reply.model_dump(mode="json", exclude_defaults=True)
            entry = self.entry("call", key=key, value=value)
            if reply.calls:
                self.line.answered()
            return reply
        except ModelError as error:
            usage, entry = error.usage, self.entry("failure", value=str(error))
            raise
        finally:
            budget.settle(reserved, usage if self.model.metered else None)
            spent = usage or UNREPORTED
            entry.usage = spent + ONE_CALL
            entry.charged = {**reserved, **known(spent if self.model.metered else UNREPORTED)}
            self.run.journal.add(entry)

    def _most(self) -> Callable[[int], Amounts]:
        """The most that the next call can cost, by the length allowed for its answer."""
        if not self.model.metered:
            return lambda _: {"calls": 1, "tokens": 0, "cost": 0}
        turns = self.request.turns
        # No tokenizer makes more tokens than bytes, and the provider has counted the rest.
        if turns and self._last.tokens is not None:
            sent = self._last.tokens + _bound(turns[-1])
        else:
            sent = len(self._opening.encode()) + sum(map(_bound, turns))
        sent += FRAMING_TOKENS
        return lambda n: {"calls": 1, "tokens": sent + n, "cost": self.model.price(sent, n) or 0}


def _text(turn: Turn) -> str:
    results = "".join(compact(seen.arguments) + seen.result for seen in turn.results)
    return turn.reply.text + results + turn.words


def _bound(turn: Turn) -> int:
    return len(_text(turn).encode()) + IMAGE_TOKENS * sum(bool(r.image) for r in turn.results)
