"""Standard output: a result as JSON or as text."""

import re
import sys

from sverka.records.result import Result
from sverka.report.wording import harmless

# JSON escapes the other control characters, and `say` would replace these.
_CONTROLS = re.compile(r"[\x7f-\x9f]")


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
    sys.stdout.buffer.write(harmless(text).encode(errors="replace") + b"\n")
    sys.stdout.buffer.flush()
