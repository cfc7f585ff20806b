"""What the runs of one batch share: the user's caps, and a client for each model."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Mapping

from sverka.records.errors import UsageError
from sverka.roles.budget import Budget
from sverka.roles.models.choice import open_model, require_allowed
from sverka.roles.models.model import Model, ModelError
from sverka.roles.settings import Settings

ATTEMPTS = 4
FIRST_PAUSE = 1.0
LONGEST_PAUSE = 120
FAILURES_ALIKE = 5
"""Roles in a row that may fail the same way before the model is asked no more."""


class Client:
    """A model, with its limit on roles at once and its retries. A rate limit pauses them all."""

    def __init__(self, model: Model, slots: asyncio.Semaphore) -> None:
        self.model = model
        self.slots = slots
        self._stopped: ModelError | None = None
        self._not_before = 0.0
        self._failures: Counter[str] = Counter()

    async def ready(self) -> None:
        while not self._stopped and (pause := self._not_before - time.monotonic()) > 0:
            await asyncio.sleep(pause)
        if self._stopped:
            raise self._stopped

    def answered(self) -> None:
        self._failures.clear()

    def pause_after(self, error: ModelError, attempt: int) -> float:
        """The seconds to wait before another try. Raises the error if none is worth making."""
        pause = error.retry_after
        if pause is None:
            pause = FIRST_PAUSE * 3 ** (attempt - 1) * random.uniform(1, 1.5)
        if pause > LONGEST_PAUSE and error.kind != "quota":
            error = ModelError("quota", f"{error} It asks for a wait of {pause:,.0f} s.")
        if error.kind == "quota":
            error = ModelError("quota", f"The quota is spent: {error} Resume when it is back.")
        if error.kind in ("quota", "setup"):
            self._stopped = error
        elif error.kind in ("request", "too_long") or attempt >= ATTEMPTS:
            self.failed(str(error))
        else:
            if error.kind == "rate_limit" or error.retry_after:
                self._not_before = max(self._not_before, time.monotonic() + pause)
            return pause
        raise error

    def failed(self, message: str) -> None:
        # Ids and counts differ between messages that have one cause.
        cause = " ".join(word for word in message.split() if not any(map(str.isdigit, word)))
        self._failures[cause] += 1
        if self._failures[cause] >= FAILURES_ALIKE and not self._stopped:
            self._stopped = ModelError(
                "setup", f"Not asked, since {FAILURES_ALIKE} roles in a row failed alike: {message}"
            )


class Pool:
    """Use it within one event loop, and close it there."""

    def __init__(
        self, settings: Settings, models: Mapping[str, Model] | None = None, *, dry: bool = False
    ) -> None:
        self._is_dry = dry
        self.settings = settings
        self.budget = Budget(settings)
        self.started = time.monotonic()
        self.given = models or {}
        self._clients: dict[str, Client] = {}
        self._slots = asyncio.Semaphore(settings.max_parallel) if settings.max_parallel else None

    def client(self, name: str) -> Client:
        if name not in self._clients:
            require_allowed(name, self.settings)
            self._clients[name] = self.client_for(
                self.given.get(name) or open_model(name, self.settings, self._is_dry)
            )
        return self._clients[name]

    def model(self, name: str) -> Model:
        return self.client(name).model

    def client_for(self, model: Model) -> Client:
        return Client(model, self._slots or asyncio.Semaphore(model.parallel))

    async def require_fit(self, model: Model) -> None:
        """Refuse a model that does not exist, or that a cap could not hold."""
        await model.abilities()
        caps = self.settings
        if model.is_relayed:
            require_allowed(model.name, caps, is_relayed=True)
        if not model.metered and (caps.max_cost is not None or caps.max_tokens is not None):
            raise UsageError(
                f"What {model.name} spends is not known in advance, so a cap on money or tokens "
                "cannot hold. Use --max-calls, --max-roles or --max-seconds."
            )
        if caps.max_cost is not None and model.price(1, 1) is None:
            raise UsageError(
                f"The price of {model.name} is not known, so --max-cost cannot hold. "
                "Use --max-tokens, or set its price under [prices] in your settings."
            )

    async def close(self) -> None:
        for client in self._clients.values():
            await client.model.close()
