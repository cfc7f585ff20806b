"""`sverka doctor` and `sverka completion`."""

from typing import Literal

from sverka.cli.options import AsJson, Flag
from sverka.cli.output import say


def doctor(
    *,
    model: str | None = None,
    call: Flag = False,
    temporal: str | None = None,
    as_json: AsJson = False,
) -> int:
    """Say what is configured, reachable and missing. Exits 1 if anything is broken.

    Parameters
    ----------
    model
        A model to try in place of the configured ones.
    call
        Have each model call a tool and answer, which costs a few hundred tokens. No file is sent.
    temporal
        HOST:PORT of a Temporal server to try.
    """
    from sverka.api.running import wait
    from sverka.evidence.secrets import without_secrets
    from sverka.integrations.diagnosis import diagnose
    from sverka.roles.models.model import compact

    notes = wait(diagnose({"model": model, "temporal": temporal}, call=call))
    for note in notes:
        note.text = without_secrets(" ".join(note.text.split()))
        line = f"{note.state:<7} {note.subject:<10} {note.text}"
        say(compact({"format": 1, **note.model_dump()}) if as_json else line)
    return int(any(note.state == "broken" for note in notes))


def completion(shell: Literal["bash", "zsh", "fish", "powershell"], /) -> None:
    """Print a script that completes commands and flags. Save it where your shell loads it.

    Parameters
    ----------
    shell
        The shell.
    """
    from sverka.cli.main import build_app

    print(build_app().generate_completion(shell=shell))
