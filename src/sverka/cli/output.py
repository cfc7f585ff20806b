"""Standard output: a result as JSON or as text."""

import re
import sys

from sverka.records.result import Result
from sverka.records.usage import Usage

# Words from a file or a model must not be able to steer the terminal that shows them.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def emit(result: Result, as_json: bool) -> int:
    """Print a result, and return the command's exit code."""
    is_estimate = "estimate" in result.details
    if as_json:
        say(_CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", result.model_dump_json()))
    elif is_estimate:
        say(result.summary)
    elif result.status == "waiting":
        from sverka.cli.host import next_roles

        next_roles(result.run)
    else:
        from sverka.report.terminal import summary

        say(summary(result))
    return 0 if is_estimate else result.exit_code


def say(text: str) -> None:
    """Print in UTF-8 whatever the locale, since scripts and agents read it."""
    sys.stdout.flush()
    sys.stdout.buffer.write(printable(text).encode(errors="replace") + b"\n")
    sys.stdout.buffer.flush()


def printable(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))


def spending(usage: Usage) -> tuple[str, str, str]:
    """Calls, tokens and cost, in words."""
    return (
        f"{usage.model_calls:,}",
        "unknown" if usage.tokens is None else f"{usage.tokens:,}",
        "unknown" if usage.cost is None else f"${usage.cost:,.{4 if 0 < usage.cost < 0.1 else 2}f}",
    )
