"""What the commands that run many cases share: two flags, and a line for each case."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from cyclopts import Group, Parameter

from sverka.cli.output import emit, say
from sverka.records.result import Result
from sverka.report.wording import HEADLINES, one_line, spending
from sverka.runs.events import Event
from sverka.runs.folder import resume_command

if TYPE_CHECKING:
    from sverka.api.running import RunOptions


@Parameter(name="*", group=Group("Many cases", sort_key=4))
@dataclass(frozen=True, kw_only=True)
class Spread:
    """Take it as `spread: Spread = Spread()`."""

    jobs: int | None = None
    """Cases at once. The default is one for each core, or enough to keep a model busy."""
    temporal: str | None = None
    """HOST:PORT of a Temporal server, whose `sverka worker`s then run the cases."""

    def added_to(self, options: "RunOptions") -> "RunOptions":
        given = {name: value for name, value in vars(self).items() if value is not None}
        return options.but(given=options.given | given)


def printing(options: "RunOptions", as_json: bool) -> "RunOptions":
    """Options under which a batch prints each case as its turn comes."""

    def watch(event: Event) -> None:
        if options.progress:
            options.progress(event)
        if not (result := event.result):
            return
        if result.status == "error":
            print(one_line(f"sverka: {result.case}: {result.summary}"), file=sys.stderr)
        if as_json:
            emit(result, as_json)
        elif result.status != "error":
            say(one_line(f"{result.case}: {HEADLINES[result.status]}. {result.summary}"))

    return options.but(progress=watch)


def conclude(result: Result, as_json: bool) -> int:
    """As `emit`, for a run that may be a batch whose cases are printed already."""
    if result.protocol != "batch" or "estimate" in result.details:
        return emit(result, as_json)
    if not as_json:
        say("\n".join(_closing(result)))
    return result.exit_code


def _closing(batch: Result) -> list[str]:
    folder = Path(batch.run)
    lines = ["", batch.summary, *([spending(batch.usage)] if batch.usage.model_calls else [])]
    lines += [*batch.notes, f"Summary: {folder / 'summary.html'}"]
    if batch.status == "waiting":
        lines += ["", batch.text]
    elif batch.status == "incomplete":
        lines.append(f"Go on with the batch: {resume_command(folder)}")
    return lines
