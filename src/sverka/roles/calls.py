"""One role's calls to its model: journalled, within the budget, and tried again if that helps."""

import asyncio
import itertools
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from sverka.language.words import count_tokens
from sverka.records.usage import RoleRun, Usage
from sverka.roles.budget import SHORTEST_ANSWER, Amounts, SpentError
from sverka.roles.models.host import Host
from sverka.roles.models.model import UNREPORTED, ModelError, Reply, Request, Turn, compact
from sverka.roles.pool import Client
from sverka.roles.state import RunState
from sverka.runs.journal import Entry

FRAMING_TOKENS = 1000
"""What a provider adds to a request, such as its own words about tools."""
IMAGE_TOKENS = 5000
ONE_CALL = Usage(model_calls=1)


class Caller:
    def __init__(
        self, run: RunState, request: Request, record: RoleRun, client: Client, essential: bool
    ) -> None:
        self.run = run
        self.request = request
        self.record = record
        self.essential = essential
        self.client = client
        self.model = self.client.model
        self.is_live = False
        """Whether any of its replies was not in the journal."""
        self._opening = request.opening
        self._seconds = run.seconds_for(essential)
        self._deadline = time.monotonic() + self._seconds
        self._last = Usage(input_tokens=None)
        self._longest = run.settings.answer_tokens

    def entry(self, kind: Any, **fields: Any) -> Entry:
        return Entry(kind=kind, role=self.record.role, play=self.record.id, **fields)

    async def reply(self, key: str) -> Reply:
        if entry := self.run.journal.get(key):
            reply = Reply.model_validate(entry.value)
        else:
            async with self.in_time():
                self._record_brief()
                if isinstance(self.model, Host):
                    self.model.await_move(self.request)
                reply = await self._call_with_retries(key)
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
        return context - self._size() - min(self.run.settings.answer_tokens, context // 4)

    def _record_brief(self) -> None:
        """Count the role once, however often the run is resumed, and keep what it was told."""
        if not self.run.journal.get(self.request.id):
            self.run.budget.take({"roles": 1}, self.essential)
            told = {"instructions": self.request.instructions, "brief": self.request.prompt}
            self.run.journal.add(self.entry("brief", key=self.request.id, value=told))

    async def _call_with_retries(self, key: str) -> Reply:
        for attempt in itertools.count(1):
            await self.client.ready()
            try:
                return await self._call(key)
            except ModelError as error:
                # Only the server knows how many tokens a prompt has, and a refusal is free.
                if error.kind == "too_long" and self.request.max_tokens > SHORTEST_ANSWER:
                    self._longest = max(self.request.max_tokens // 2, SHORTEST_ANSWER)
                    continue
                pause = self.client.pause_after(error, attempt)
                self.run.tell("retry", f"{error} Trying again in {pause:.0f} s.", self.record)
                await asyncio.sleep(pause)
        raise AssertionError

    async def _call(self, key: str) -> Reply:
        reserved = await self._reserve()
        usage, entry = UNREPORTED, self.entry("failure", value="Stopped before the reply came.")
        try:
            reply = await self.model.reply(self.request)
            usage = reply.usage
            fields = reply.model_dump(exclude_defaults=True) | {"final": self.request.final}
            # A reply may hold half a character, which no file can store.
            value = json.loads(compact(fields).encode(errors="replace"))
            entry = self.entry("call", key=key, value=value)
            return Reply.model_validate(value)
        except ModelError as error:
            usage, entry = error.usage, self.entry("failure", value=str(error))
            raise
        finally:
            entry.usage = usage + ONE_CALL
            counted = usage if self.model.metered else UNREPORTED
            entry.charged = dict(self.run.budget.settle(reserved, counted))
            self.run.journal.add(entry)

    async def _reserve(self) -> Amounts:
        """Fit the next call into the context and the budget."""
        budget, request = self.run.budget, self.request
        context = (await self.model.abilities()).context_tokens
        size, most_sent = self._size(), self._most_input_tokens()
        if self.model.metered and not request.turns and size > context:
            raise ModelError(
                "request",
                f"The brief does not fit in the context of {self.model.name}, {context:,} tokens. "
                "Raise context_tokens, or use a model with a longer context.",
            )
        an_answer = self._cost(size + FRAMING_TOKENS, SHORTEST_ANSWER)

        def most(length: int) -> Amounts:
            """A turn of tools must leave each role that is under way enough to answer."""
            others = 0 if request.final or isinstance(self.model, Host) else self.run.unfinished
            own = self._cost(most_sent, length)
            return {what: own[what] + an_answer[what] * others for what in own}

        # The prompt and the reply share the context.
        left = context - self._next_size()
        least = left if 0 < left < SHORTEST_ANSWER else SHORTEST_ANSWER
        longest = min(self._longest, context // 2, max(left - FRAMING_TOKENS, least))
        try:
            request.max_tokens = await budget.room_for(most, longest, self.essential)
        except SpentError:
            request.final = True
            request.max_tokens = await budget.room_for(most, longest, self.essential)
        reserved = self._cost(most_sent, request.max_tokens)
        budget.reserve(reserved)
        return reserved

    def _size(self) -> int:
        """About how many tokens the conversation has, up to the latest reply."""
        if self.model.metered and self._last.tokens is not None:
            return self._last.tokens
        return count_tokens(self._opening + "".join(map(_text, self.request.turns)))

    def _next_size(self) -> int:
        """About how many tokens the next call sends, with the latest tool results."""
        if self.request.turns and self.model.metered and self._last.tokens is not None:
            return self._last.tokens + count_tokens(_text(self.request.turns[-1]))
        return self._size()

    def _most_input_tokens(self) -> int:
        """No tokenizer makes more tokens than bytes, and the provider has counted the rest."""
        turns = self.request.turns
        if turns and self._last.tokens is not None:
            return FRAMING_TOKENS + self._last.tokens + _bound(turns[-1])
        return FRAMING_TOKENS + len(self._opening.encode()) + sum(map(_bound, turns))

    def _cost(self, sent: int, got: int) -> Amounts:
        if not self.model.metered:
            return {"calls": 1, "tokens": 0, "cost": 0}
        cost = self.model.price(sent, got) if "cost" in self.run.budget.caps else 0
        return {"calls": 1, "tokens": sent + got, "cost": cost or 0}


def _text(turn: Turn) -> str:
    results = "".join(compact(seen.arguments) + seen.result for seen in turn.results)
    return turn.reply.text + results + turn.words


def _bound(turn: Turn) -> int:
    return len(_text(turn).encode()) + IMAGE_TOKENS * sum(bool(r.image) for r in turn.results)
