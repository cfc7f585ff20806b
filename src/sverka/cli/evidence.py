"""`sverka search`, `sverka compute` and `sverka audit`."""

import sys
from pathlib import Path

from sverka.api import evidence
from sverka.cli.options import AsJson, Paths
from sverka.records.errors import UsageError
from sverka.report.wording import harmless


def search(
    query: str, /, *paths: Path, sources: Paths = (), limit: int = 8, as_json: AsJson = False
) -> int:
    """Search sources, in English, Russian, Chinese or German. Exits 1 if nothing is found.

    Parameters
    ----------
    query
        Words or figures.
    paths
        Files, folders or a case folder. The current folder by default.
    sources
        The same, as a flag.
    limit
        How many passages to print.
    as_json
        Print one JSON object per passage.
    """
    found = evidence.search(query, [*paths, *sources] or [Path()], limit=limit)
    for hit in found.hits:
        print(
            hit.model_dump_json() if as_json else harmless(f"{hit.file} {hit.locator}: {hit.text}")
        )
    for part in found.unread:
        print(harmless(f"Not searched: {part.file} {part.locator}: {part.reason}"), file=sys.stderr)
    if not found.hits:
        print("No passage matches. Try other words.", file=sys.stderr)
    return int(not found.hits)


def compute(
    code: str,
    /,
    *inputs: str,
    sources: Paths = (),
    as_json: AsJson = False,
) -> int:
    """Run Python with no network or files, and print its last expression.

    In the code, rows(file, sheet) gives a source's table as lists of values.

    Parameters
    ----------
    code
        For example "(new - old) / old * 100".
    inputs
        NAME=NUMBER, or NAME=FILE:LOCATOR to take a figure from a source: old=plan.xlsx:Budget!F14.
    sources
        The files that inputs and rows() refer to.
    as_json
        Print the result and its cited inputs as JSON.
    """
    if bare := next((given for given in inputs if "=" not in given), None):
        raise UsageError(f"{bare} is not NAME=VALUE. Put the code in quotes, then its inputs.")
    named = {name: value for name, _, value in (given.partition("=") for given in inputs)}
    answer = evidence.compute(code, named, sources)
    if as_json:
        print(answer.model_dump_json())
        return 0
    for line in answer.printed.splitlines():
        print(harmless(line))
    if answer.result != "None" or not answer.printed:
        print(
            harmless(answer.result) if isinstance(answer.result, str) else f"{answer.result:.15g}"
        )
    return 0


def audit(run: Path, /, *, as_json: AsJson = False) -> int:
    """Check a run's evidence again, offline. Exits 1 if a source changed or evidence fails.

    Parameters
    ----------
    run
        The run's folder or name.
    as_json
        Print the audit as JSON.
    """
    report = evidence.audit(run)
    if as_json:
        print(report.model_dump_json())
        return int(not report.holds)
    for difference in report.changed:
        owner = f"{difference.rollout}: " if difference.rollout else ""
        print(harmless(f"{owner}{difference.file} {difference.change} ({difference.path})"))
    for failure in report.failures:
        print(harmless(f"{failure.of}: {failure.problem}"))
    if report.holds:
        print(
            f"All the evidence holds ({report.checked} checked). "
            f"No file has changed ({report.files} read)."
        )
    else:
        failing = len({failure.citation.model_dump_json() for failure in report.failures})
        print(
            f"Files that differ: {len(report.changed)}. Evidence that fails: {failing} of "
            f"{report.checked}. Run the check again on the files as they are."
        )
    if signed := report.signed:
        state = "The signature holds" if report.holds else "The signature no longer holds"
        left = f", with {signed.left_open} left open" * bool(signed.left_open)
        print(harmless(f"{state}: {signed.by}, {signed.at:%Y-%m-%d %H:%M} UTC{left}."))
        print(f"Fingerprint: {report.fingerprint}")
    if report.recorded:
        print(f"Tool results that are on record and were not run again: {report.recorded}.")
    return int(not report.holds)
