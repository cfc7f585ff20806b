"""`sverka resume`, `sverka runs` and `sverka trust`."""

from pathlib import Path
from typing import Literal

from sverka.cli.batch import Spread, conclude, printing
from sverka.cli.options import AsJson, Flag, Shared
from sverka.cli.output import say
from sverka.records.usage import Usage
from sverka.records.wording import count
from sverka.report.wording import columns, money, tokens
from sverka.runs.folder import RUNS


def resume(run: str, /, *, shared: Shared = Shared(), spread: Spread = Spread()) -> int:
    """Go on with a run. What it has paid for is not asked again, and counts against its caps.

    Parameters
    ----------
    run
        The run's folder or name.
    """
    from sverka.api import running

    options = printing(spread.added_to(shared.run_options()), shared.as_json)
    return conclude(running.resume(run, options), shared.as_json)


def runs(
    folder: Path = RUNS,
    /,
    *,
    by: Literal["run", "role", "day"] = "run",
    prune: Flag = False,
    older_than: float = 30,
    as_json: AsJson = False,
) -> int:
    """List runs with their status, tokens and cost.

    Parameters
    ----------
    folder
        A folder of runs, or one run.
    by
        What to add up.
    prune
        Delete old runs, with their corrected copies. Decided, signed and unfinished ones stay.
    older_than
        With --prune: the days since a run ended.
    """
    from sverka.api import history
    from sverka.roles.models.model import compact

    if prune:
        gone = history.prune(folder, older_than)
        said = f"Deleted {count(len(gone), 'run')} that ended over {older_than:g} days ago."
        say(compact({"format": 1, "deleted": list(map(str, gone))}) if as_json else said)
        return 0
    found = history.past_runs(folder)
    sums = history.totals(
        part for run in found for part in (run.by_role if by == "role" else run.by_day).items()
    )
    if as_json:
        objects = [{by: name, "usage": usage.model_dump()} for name, usage in sums.items()]
        for item in [run.model_dump(mode="json") for run in found] if by == "run" else objects:
            say(compact({"format": 1, **item}))
        return 0
    if not found:
        say(f"There are no runs in {folder}. For runs made with --out, name that folder.")
        return 0
    heads, rows = [by.title()], [[name, *_figures(usage)] for name, usage in sums.items()]
    if by == "run":
        heads += ["Started", "Command", "Status"]
        rows = [
            [
                str(run.run.relative_to(RUNS) if folder == RUNS else run.run),
                f"{run.started.astimezone():%Y-%m-%d %H:%M}",
                run.protocol,
                run.status,
                *_figures(run.usage),
            ]
            for run in found
        ]
    total = ["Total", *[""] * (len(heads) - 1), *_figures(sum((r.usage for r in found), Usage()))]
    say(columns([[*heads, "Calls", "Tokens", "Cost"], *rows, total], words=len(heads)))
    return 0


def trust() -> int:
    """Let ./sverka.toml count, until it changes. It can name models, servers and commands."""
    from sverka.roles import settings
    from sverka.roles.models.model import compact

    values = settings.trust(Path(settings.FILE))
    say(f"{Path(settings.FILE).resolve()} counts from now on, until it changes. It sets:")
    for name, value in values.items():
        say(f"  {name} = {compact(value)}")
    return 0


def _figures(usage: Usage) -> list[str]:
    return [f"{usage.model_calls:,}", tokens(usage.tokens), money(usage.cost)]
