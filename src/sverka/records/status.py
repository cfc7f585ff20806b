"""The one place that decides a run's status."""

from collections.abc import Iterable

from sverka.records.finding import Finding
from sverka.records.result import Status


def status_of(
    left: Iterable[Finding] = (),
    *,
    failed: bool = False,
    blocked: bool = False,
    doubts: bool = False,
    corrected: bool = False,
    allow_unchecked: bool = False,
) -> Status:
    """The status of a result.

    `left` are the findings that stand in the file that is judged. `failed` means that a role
    failed or the budget ran out. `doubts` is anything else that needs a person: an open question,
    an unread source, a judge who escalated, or no claims at all.
    """
    if failed:
        return "incomplete"
    if blocked:
        return "blocked"
    if doubts or any(f.is_fault or not (f.holds or allow_unchecked) for f in left):
        return "needs_human"
    return "corrected" if corrected else "passed"
