"""Assert, in your own test suite, that an agent's output passes `check`."""

import tempfile
from pathlib import Path
from typing import Any

from sverka.api.verify import Places, check, check_async
from sverka.records.result import Result
from sverka.report.terminal import summary


class CheckFailedError(AssertionError):
    """Its message has the findings, and `result` has all the rest."""

    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        return summary(self.result)


def assert_passes(files: Places = (), *, text: str | None = None, **options: Any) -> Result:
    """Check files, or an answer given as `text`, and raise unless every claim holds.

    `options` are those of `sverka.check`, such as `sources`, `passages`, `model` and `ties`. With
    no model and no ties most claims stay unchecked, which fails unless `allow_unchecked=True`.
    """
    __tracebackhide__ = True
    return _passed(check(files, **_options(text, options)))


async def assert_passes_async(
    files: Places = (), *, text: str | None = None, **options: Any
) -> Result:
    """As `assert_passes`, for a test that is a coroutine."""
    __tracebackhide__ = True
    return _passed(await check_async(files, **_options(text, options)))


def _options(text: str | None, options: dict[str, Any]) -> dict[str, Any]:
    __tracebackhide__ = True
    out = options.pop("out", None)
    if text is not None:
        if not text.strip():
            raise AssertionError("The answer is empty.")
        return options | {"text": text}
    # The report outlives the test, so that a person can open it, but stays out of the project.
    parent = Path(out or tempfile.gettempdir())
    parent.mkdir(parents=True, exist_ok=True)
    return options | {"out": Path(tempfile.mkdtemp(prefix="sverka-", dir=parent), "run")}


def _passed(result: Result) -> Result:
    __tracebackhide__ = True
    if result.status != "passed":
        raise CheckFailedError(result)
    return result
