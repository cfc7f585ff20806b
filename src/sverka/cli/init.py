"""`sverka init`."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, TypeVar

from cyclopts import Parameter

from sverka.cli.options import Paths
from sverka.cli.output import say
from sverka.integrations.starter import Answers, require_free, require_model_name, set_up
from sverka.protocols.verify.inputs import task_text
from sverka.records.errors import UsageError
from sverka.roles.models.model import FORMS
from sverka.runs.folder import quoted

T = TypeVar("T")
EACH = "One to a line, then an empty line."


def init(
    folder: Path = Path("case"),
    /,
    *,
    task: str | None = None,
    sources: Paths = (),
    rollouts: Paths = (),
    mistake: Annotated[tuple[str, ...], Parameter(negative="", show_default=False)] = (),
    model: str | None = None,
) -> None:
    """Write a case, settings and first skills. With no --task, it asks for what is missing.

    Parameters
    ----------
    folder
        The new case's folder. Your files are copied into it.
    task
        The task, as text or as a file.
    sources
        The files and folders that the work rests on.
    rollouts
        The attempts: a file or folder for each, or one folder that holds them all.
    mistake
        A typical mistake, or "mistake -> how to check". May be repeated.
    model
        none, host, ollama:NAME, cli:AGENT or PROVIDER:NAME.
    """
    require_free(folder)
    answers = Answers(task or "", list(sources), list(rollouts), list(mistake), model or "")
    if not task and sys.stdin.isatty():
        _interview(answers)
    say("\n".join(set_up(folder, answers)))
    if not answers.rollouts:
        say(f"Put each attempt's files in {folder / 'rollouts' / 'NAME' / 'deliverables'}")
    first = "sverka doctor, then " if ":" in answers.model else ""
    say(f"Next: {first}{quoted('sverka', 'verify', folder)}")


def _interview(answers: Answers) -> None:
    answers.task = next(_ask("What was the agent asked to do? Words, or a file.", task_text), "")
    if not answers.task:
        raise UsageError("The task is missing, so nothing was written. Run `sverka init` again.")
    answers.sources = answers.sources or [
        *_ask(f"Which files or folders must the work rest on? {EACH}", _path)
    ]
    answers.rollouts = answers.rollouts or [
        *_ask(f"Where are the agent's attempts? A file or folder for each. {EACH}", _path)
    ]
    answers.mistakes = answers.mistakes or [
        *_ask(f"What does it tend to get wrong? Add '-> how to check' if you like. {EACH}", str)
    ]
    question = f"Which model is to settle what code cannot? {FORMS}. An empty line skips this."
    answers.model = answers.model or next(_ask(question, _model), "")


def _ask(question: str, read: Callable[[str], T]) -> Iterator[T]:
    """Answers until an empty line. One that cannot be used is asked for again."""
    say(f"\n{question}")
    while True:
        try:
            if not (typed := input("> ").strip()):
                return
            yield read(typed)
        except EOFError:
            return
        except UsageError as error:
            say(str(error))


def _path(typed: str) -> Path:
    # A terminal quotes or escapes the name of a file that is dropped on it.
    for name in (typed, typed.strip("'\""), typed.replace("\\ ", " ")):
        if (path := Path(name).expanduser()).exists():
            return path
    raise UsageError(f"{typed} does not exist. Check the path.")


def _model(typed: str) -> str:
    require_model_name(typed)
    return typed
