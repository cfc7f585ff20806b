"""Ask a person: in the terminal if there is one, or later through `sverka answer`."""

import asyncio
import hashlib
import os
import sys
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from pydantic import BaseModel, Field

from sverka.records.errors import UsageError
from sverka.records.result import OpenQuestion
from sverka.roles.run import Run

MAX_QUESTIONS = 3
WAIT_SECONDS = 900
WAIT_RANGE = (30, 3600)
NO_WAIT = 0
"""For runs that nobody watches, such as those of an evaluation."""


class Question(BaseModel):
    """A choice between a few options. A person may also answer in their own words."""

    question: str
    options: list[str] = Field(min_length=2, max_length=4)


class Answer(BaseModel):
    question: str
    answer: str
    answered: str
    """When, in UTC."""


class Answers(BaseModel):
    """`answers.json` in a run folder, by question id. No role's output is ever written here."""

    format: int = 1
    answers: dict[str, Answer] = {}


def require_wait(seconds: int) -> None:
    if not WAIT_RANGE[0] <= seconds <= WAIT_RANGE[1]:
        raise UsageError("--wait must be from {} to {} seconds.".format(*WAIT_RANGE))


async def ask(
    run: Run, questions: Sequence[Question], *, about: str = "", wait: int = WAIT_SECONDS
) -> list[OpenQuestion]:
    """The questions, each with the person's answer if there is one. With no terminal, no wait.

    `about` is the text that they are asked about. An answer never carries over to another text.
    """
    if not 1 <= len(questions) <= MAX_QUESTIONS:
        raise UsageError(f"Ask a person from 1 to {MAX_QUESTIONS} questions at a time.")
    if wait != NO_WAIT:
        require_wait(wait)
    known = _load(run.folder).answers
    asked = [open_question(question, about) for question in questions]
    for question in asked:
        question.answer = known[question.id].answer if question.id in known else ""
    # A host agent may have a terminal of its own, and nobody behind it.
    is_watched = wait != NO_WAIT and has_terminal() and not run.is_hosted
    if is_watched and not any(question.answer for question in asked):
        with run.paused():
            await interview(run.folder, asked, about=about, wait=wait)
    return asked


def open_question(question: Question, about: str = "") -> OpenQuestion:
    digest = hashlib.sha256(f"{question.model_dump_json()}{about}".encode()).hexdigest()
    return OpenQuestion(id=f"Q{digest[:8]}", question=question.question, readings=question.options)


def has_terminal() -> bool:
    """Windows cannot wait for the keyboard with a time limit, so there answers come later."""
    return os.name == "posix" and os.isatty(0) and sys.stderr.isatty()


async def interview(
    folder: Path, questions: Sequence[OpenQuestion], *, about: str, wait: float | None
) -> None:
    """Put the questions in the terminal. An empty line leaves one open."""
    _say(f"\n{about}")
    try:
        async with asyncio.timeout(wait):
            for question in questions:
                _say(f"\n{describe(question)}\nA number, or your own words: ", end="")
                record_answer(folder, question, await _typed_line())
    except TimeoutError:
        _say("\nNo answer came in time.")


def describe(question: OpenQuestion) -> str:
    options = (f"  {number}. {option}" for number, option in enumerate(question.readings, 1))
    text = "\n".join([question.question, *options])
    return _printable(text)


def record_answer(folder: Path, question: OpenQuestion, typed: str) -> None:
    """Keep what a person typed: an option's number, an option, or their own words."""
    typed = typed.strip()
    if not typed:
        return
    options = {str(number): option for number, option in enumerate(question.readings, 1)}
    options |= {option.casefold(): option for option in question.readings}
    question.answer = options.get(typed.casefold(), typed)
    now = datetime.now(UTC).isoformat(timespec="seconds")
    kept = _load(folder)
    kept.answers[question.id] = Answer(
        question=question.question, answer=question.answer, answered=now
    )
    (folder / "answers.json").write_text(kept.model_dump_json(indent=1), encoding="utf-8")


def _load(folder: Path) -> Answers:
    path = folder / "answers.json"
    return Answers.model_validate_json(path.read_bytes()) if path.exists() else Answers()


def _printable(text: str) -> str:
    """The words come from models and pages, and must not steer the terminal."""
    return "".join(c for c in text if c.isprintable() or (c.isspace() and c in "\n\u00a0"))


def _say(text: str, end: str = "\n") -> None:
    print(_printable(text), end=end, file=sys.stderr, flush=True)


async def _typed_line() -> str:
    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(0, ready.set)
    try:
        await ready.wait()
    finally:
        loop.remove_reader(0)
    return os.read(0, 65536).decode(errors="replace")
