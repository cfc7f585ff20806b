"""`sverka decide` and `sverka sign`."""

from typing import Literal

from sverka.api import decide as api
from sverka.api.running import wait
from sverka.cli.options import AsJson, Flag
from sverka.cli.output import emit, say
from sverka.evidence.signature import FINAL
from sverka.records.wording import count
from sverka.runs.folder import find


def decide(
    run: str,
    finding: str,
    action: Literal["accept", "reject", "dismiss", "set", "tie", "answer", "undo"],
    /,
    *,
    value: str = "",
    reason: str = "",
    by: str = "",
    as_json: AsJson = False,
) -> int:
    """Record one decision, and update all that rests on it. Exits as the run now stands.

    Parameters
    ----------
    run
        The run's folder or name.
    finding
        The id of a finding or a question, such as F12.
    action
        Accept or reject a correction, dismiss an alarm, set your own value, tie a claim to one of
        its leads, answer a question, or undo a decision.
    value
        The words for set, the lead's number for tie, or the option for answer.
    reason
        Why, for the record.
    by
        Your name. By default it is your login.
    """
    return emit(api.decide(run, finding, action, value=value, reason=reason, by=by), as_json)


def sign(
    run: str,
    /,
    *,
    by: str = "",
    with_open: Flag = False,
    withdraw: Flag = False,
    as_json: AsJson = False,
) -> int:
    """Sign a run. That accepts the corrections in its copy, and writes the clean final files.

    Parameters
    ----------
    run
        The run's folder or name.
    by
        Your name. By default it is your login.
    with_open
        Sign although some points are open. The record says how many.
    withdraw
        Take the signature back, so that decisions can change.
    """
    if withdraw:
        opened = api.Signoff(run)
        return emit(wait(opened.locked(opened.withdraw)), as_json)
    record = api.sign(run, by=by, with_open=with_open)
    signed = record.signed
    left = f", with {count(signed.left_open, 'point')} left open" * bool(signed.left_open)
    lines = [
        f"Signed by {signed.by}{left}.",
        *(f"Final file   {find(run) / FINAL / name}" for name in signed.files),
        f"Fingerprint  {record.fingerprint}",
    ]
    say(record.model_dump_json() if as_json else "\n".join(lines))
    return 0
