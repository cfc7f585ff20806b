"""Standard output: a result as JSON or as text."""

import re
import sys
from pathlib import Path

from sverka.records.errors import UsageError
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
        say(_what_waits(result))
    else:
        from sverka.report.terminal import summary

        say(summary(result))
    return 0 if is_estimate else result.exit_code


def _what_waits(result: Result) -> str:
    from sverka.api.waiting import pending
    from sverka.cli.instructions import instructions
    from sverka.runs.folder import resume_command

    folder = Path(result.run)
    if roles := pending(folder):
        return instructions("waiting", folder, roles=roles)
    if result.details.get("waiting"):
        # Its roles wait in runs that it started.
        return result.text
    raise UsageError(f"The run was cut short. Run `{resume_command(folder)}`.")


def say(text: str) -> None:
    """Print in UTF-8 whatever the locale, since scripts and agents read it."""
    sys.stdout.flush()
    sys.stdout.buffer.write(harmless(text).encode(errors="replace") + b"\n")
    sys.stdout.buffer.flush()
