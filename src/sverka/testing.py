"""Assert, in your own test suite, that an agent's output passes `check`."""

import tempfile
from pathlib import Path
from typing import Any

from sverka.api.twins import blocking
from sverka.api.verify import Places, check_async
from sverka.records.errors import UsageError
from sverka.records.result import Result
from sverka.report.terminal import summary


class CheckFailedError(AssertionError):
    """Its message has the findings, and `result` has all the rest."""

    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        return summary(self.result)


async def assert_passes_async(
    files: Places = (), *, text: str | None = None, **options: Any
) -> Result:
    """Check files, or an answer given as `text`, and raise unless no fault was found.

    `options` are those of `sverka.check`, such as `sources` and `task`. No model is called unless
    one is named here or in the settings. A check that could not be made raises too.
    """
    __tracebackhide__ = True
    if text is not None and files:
        raise UsageError("Give either files or text, not both.")
    if text is not None and not text.strip():
        raise AssertionError("The answer is empty.")
    # The report outlives the test, so that a person can open it, but stays out of the project.
    parent = Path(options.pop("out", None) or tempfile.gettempdir())
    parent.mkdir(parents=True, exist_ok=True)
    own = Path(tempfile.mkdtemp(prefix="sverka-", dir=parent))
    if text is not None:
        files = own / "answer.md"
        files.write_text(text, encoding="utf-8", errors="replace")
    result = await check_async(files, out=own / "run", **options)
    if result.status != "passed":
        raise CheckFailedError(result)
    return result


def assert_passes(files: Places = (), *, text: str | None = None, **options: Any) -> Result:
    """As `assert_passes_async`, for a test that is no coroutine."""
    __tracebackhide__ = True
    try:
        return blocking(assert_passes_async)(files, text=text, **options)
    except CheckFailedError as failure:
        # The event loop's frames would bury the findings.
        raise failure.with_traceback(None) from None
