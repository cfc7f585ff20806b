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
        self.what = what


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
        self._chain: list[Budget] = [self, within] if within else [self]
        self._root = self._chain[-1]
        self._under_way = 0
        self._settled = asyncio.Event()

    def take(self, amounts: Amounts, essential: bool) -> None:
        if lacking := self._lacking(amounts, essential):
            raise lacking
        self.charge(amounts)

    def charge(self, amounts: Amounts) -> None:
        for budget in self._chain:
            for what, amount in amounts.items():
                budget.used[what] += amount

    async def room_for(
        self, most: Callable[[int], Amounts], answer_tokens: int, essential: bool
    ) -> int:
        """The longest answer, up to `answer_tokens`, for which `most(length)` fits.

        Calls under way give back tokens and money, so it waits for them before it shortens the
        answer or gives up.
        """
        while lacking := self._lacking(most(answer_tokens), essential):
            if lacking.what == "calls":
                raise lacking
            if self._root._under_way:
                self._root._settled.clear()
                await self._root._settled.wait()
            elif answer_tokens > SHORTEST_ANSWER:
                answer_tokens = max(answer_tokens * 3 // 4, SHORTEST_ANSWER)
            else:
                raise lacking
        return answer_tokens

    def reserve(self, amounts: Amounts) -> None:
        """Call it straight after `room_for`, with nothing awaited between."""
        self.charge(amounts)
        self._root._under_way += 1

    def settle(self, reserved: Amounts, usage: Usage) -> Amounts:
        """Swap a reservation for what was really used. What nobody reported stays reserved."""
        reported = {"tokens": usage.tokens, "cost": usage.cost}
        spent = {**reserved, **{what: n for what, n in reported.items() if n is not None}}
        self.charge({what: spent[what] - reserved[what] for what in spent})
        self._root._under_way -= 1
        self._root._settled.set()
        return spent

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
