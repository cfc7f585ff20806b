"""Caps that hold while many roles run: the most that a call can cost is reserved before it."""

import asyncio
import math
from collections.abc import Callable, Mapping

from sverka.records.usage import Usage
from sverka.roles.settings import Caps

DEFAULTS = {"calls": 300, "tokens": 3_000_000}
KEPT_BACK = 0.2
"""The share of each cap that only essential roles may spend."""
SHORTEST_ANSWER = 1000

Amounts = Mapping[str, float]


class SpentError(Exception):
    """A cap leaves no room."""

    def __init__(self, what: str, cap: float) -> None:
        figure = f"${cap:g}" if what == "cost" else f"{cap:,.0f} {what}"
        super().__init__(f"The budget of {figure} leaves no room. Raise --max-{what}.")


class Budget:
    """A run's budget. It may lie `within` another, which a batch of runs shares."""

    def __init__(self, caps: Caps, within: "Budget | None" = None) -> None:
        named = {
            what: getattr(caps, f"max_{what}") for what in ("cost", "tokens", "calls", "roles")
        }
        given = {what: cap for what, cap in named.items() if cap is not None}
        self.caps: dict[str, float] = (DEFAULTS if within else {}) | given
        self.used: dict[str, float] = dict.fromkeys(named, 0.0)
        """What is spent, plus what is reserved."""
        self._reserved = dict.fromkeys(named, 0.0)
        self._chain: list[Budget] = [self, within] if within else [self]
        self._settled: asyncio.Event = within._settled if within else asyncio.Event()

    def can_afford(self, amounts: Amounts, essential: bool) -> bool:
        """Whether these fit once the calls under way have given their reservations back."""
        return all(
            amount <= budget._own_left(what, essential) + budget._reserved[what]
            for budget in self._chain
            for what, amount in amounts.items()
        )

    def take(self, amounts: Amounts, essential: bool) -> None:
        if lacking := self._lacking(amounts, essential):
            raise lacking
        self.charge(amounts)

    def charge(self, amounts: Amounts) -> None:
        for budget in self._chain:
            for what, amount in amounts.items():
                budget.used[what] += amount

    async def reserve(
        self, most: Callable[[int], Amounts], answer_tokens: int, essential: bool
    ) -> int:
        """Reserve `most(n)` for a call, and return n: the tokens that its answer may have.

        Calls under way give back what they did not use, so it waits for them before it shortens
        the answer or gives up.
        """
        while lacking := self._lacking(most(answer_tokens), essential):
            if self._chain[-1]._reserved["calls"] and not self._lacking({"calls": 1}, essential):
                self._settled.clear()
                await self._settled.wait()
            elif answer_tokens > SHORTEST_ANSWER:
                answer_tokens = max(answer_tokens * 3 // 4, SHORTEST_ANSWER)
            else:
                raise lacking
        self.charge(most(answer_tokens))
        self._hold(most(answer_tokens), 1)
        return answer_tokens

    def settle(self, reserved: Amounts, usage: Usage | None) -> None:
        """Swap a reservation for what was really used. What nobody reported stays reserved."""
        if usage is not None:
            self.charge({what: real - reserved[what] for what, real in known(usage).items()})
        self._hold(reserved, -1)
        self._settled.set()

    def _hold(self, amounts: Amounts, sign: int) -> None:
        for budget in self._chain:
            for what, amount in amounts.items():
                budget._reserved[what] += sign * amount

    def _own_left(self, what: str, essential: bool) -> float:
        if what not in self.caps:
            return math.inf
        cap = self.caps[what]
        kept = 0 if essential else cap * KEPT_BACK
        if what in ("calls", "roles") and cap < 2:
            kept = 0
        return cap - kept - self.used[what]

    def _lacking(self, amounts: Amounts, essential: bool) -> SpentError | None:
        for budget in self._chain:
            for what, amount in amounts.items():
                if amount and amount > budget._own_left(what, essential):
                    return SpentError(what, budget.caps[what])
        return None


def known(usage: Usage) -> dict[str, float]:
    """The tokens and money that were reported."""
    amounts = {"tokens": usage.tokens, "cost": usage.cost}
    return {what: amount for what, amount in amounts.items() if amount is not None}
