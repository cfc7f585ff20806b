"""The functions that a query may call. Each gives the same result on any day and any machine."""

import math
import re
import sqlite3
import statistics
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Decimal
from fnmatch import translate
from functools import lru_cache, partial
from typing import Any

MOST_VALUES = 5_000_000
BUILT_IN = frozenset(
    re.findall(
        r"\w+",
        """abs avg char coalesce count cume_dist dense_rank first_value glob group_concat ifnull iif
        instr lag last_value lead length ltrim max min nth_value ntile nullif percent_rank printf
        rank replace row_number rtrim substr substring sum total trim typeof unicode""",
    )
)
_CLOCK_WORDS = ("now", "localtime", "utc", "subsec", "subsecond")


def add_functions(connection: sqlite3.Connection, complain: Callable[[str], None]) -> set[str]:
    """Define our functions, and give the names of all that are allowed.

    SQLite does not pass on why a function failed, so the reason goes to `complain`.
    """
    calendar = sqlite3.connect(":memory:", check_same_thread=False)

    @lru_cache(maxsize=1 << 14)
    def dated(name: str, *arguments: Any) -> Any:
        moment = arguments[name == "strftime" :]
        if not moment or any(str(part).lower() in _CLOCK_WORDS for part in moment):
            raise ValueError("today's date and the time zone change, so give the date itself")
        marks = ",".join("?" * len(arguments))
        return calendar.execute(f"select {name}({marks})", arguments).fetchone()[0]

    def guarded(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            try:
                return None if None in arguments else function(*arguments)
            except (ValueError, TypeError, ArithmeticError) as error:
                complain(f"{name}() failed: {error}.")
                raise

        return call

    scalars: dict[str, Callable[..., Any]] = {
        "lower": lambda text: str(text).lower(),
        "upper": lambda text: str(text).upper(),
        "like": _like,
        "round": _round,
        "power": math.pow,
        "pow": math.pow,
        "sqrt": math.sqrt,
        "exp": math.exp,
        "ln": math.log,
        "floor": lambda value: math.floor(_decimal(value)),
        "ceil": lambda value: math.ceil(_decimal(value)),
        "ceiling": lambda value: math.ceil(_decimal(value)),
    }
    for name in ("date", "time", "datetime", "julianday", "strftime"):
        scalars[name] = partial(dated, name)
    for name, function in scalars.items():
        connection.create_function(name, -1, guarded(name, function), deterministic=True)
    aggregates: dict[str, Callable[..., Any]] = {
        "median": statistics.median,
        "stdev": statistics.stdev,
        "stddev": statistics.stdev,
        "stdevp": statistics.pstdev,
        "percentile": _percentile,
    }
    for name, function in aggregates.items():
        gather: Any = partial(_Values, guarded(name, function))
        connection.create_aggregate(name, 1 + (name == "percentile"), gather)
    return {*BUILT_IN, *scalars, *aggregates}


class _Values:
    """Gathers a column for a function that needs all of it."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.values: list[float] = []
        self.options: tuple[Any, ...] = ()

    def step(self, value: Any, *options: Any) -> None:
        if len(self.values) >= MOST_VALUES:
            raise MemoryError
        if value is not None:
            self.values.append(float(value))
            self.options = options

    def finalize(self) -> Any:
        return self.function(self.values, *self.options) if self.values else None


def _percentile(values: list[float], percent: float) -> float:
    """Interpolated, as a spreadsheet does. 0.9 and 90 both ask for the 90th."""
    share = percent if percent < 1 else percent / 100
    if percent == 1 or not 0 <= share <= 1:
        raise ValueError("give a share below 1, such as 0.9, or a percentage up to 100")
    values.sort()
    below, rest = divmod(share * (len(values) - 1), 1)
    return values[int(below)] * (1 - rest) + values[min(int(below) + 1, len(values) - 1)] * rest


def _decimal(value: Any) -> Decimal:
    """At 15 digits, so that 2.675 is not a hair under itself."""
    return Decimal(f"{float(value):.15g}")


def _round(value: Any, decimals: int = 0) -> float:
    places = max(-30, min(int(decimals), 30))
    return float(_decimal(value).scaleb(places).to_integral_value(ROUND_HALF_UP).scaleb(-places))


def _like(pattern: Any, text: Any, escape: str = "") -> bool:
    return bool(_like_pattern(str(pattern).lower(), escape).match(str(text).lower()))


@lru_cache(maxsize=256)
def _like_pattern(pattern: str, escape: str) -> re.Pattern[str]:
    """By way of a shell pattern, whose translation cannot take exponential time."""
    pieces = re.findall(f"{re.escape(escape)}.|." if escape else ".", pattern, re.DOTALL)
    wild = {"%": "*", "_": "?"}
    literal = {"*": "[*]", "?": "[?]", "[": "[[]"}
    return re.compile(translate("".join(wild.get(p) or literal.get(p[-1], p[-1]) for p in pieces)))
