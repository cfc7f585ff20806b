"""Give a run the answers that it waits for from a person."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sverka.api.blocking import blocking
from sverka.api.decide import Choice, Signoff
from sverka.api.running import RunOptions, load_result, resume_async
from sverka.records.decision import Via
from sverka.records.errors import UsageError
from sverka.records.result import Result
from sverka.records.wording import count
from sverka.roles.person import record_answer
from sverka.runs import folder as folders

ASKING = ("research", "write", "blocks")


def asked(run: Path | str) -> Result:
    """The run's result, whose `open` holds the questions."""
    folder = folders.find(run)
    result = load_result(folder)
    if not (_is_tied(result) or (result.open and folders.read_manifest(folder).protocol in ASKING)):
        raise UsageError(f"{run} waits for no answer. Its report says what is left to do.")
    return result


async def answer_async(
    run: Path | str,
    answers: Sequence[str] | str,
    *,
    by: str = "",
    via: Via = "command",
    **options: Any,
) -> Result:
    """Answer the questions in order, and finish the run from its journal.

    An answer is an option, its number or other words. An empty one changes nothing.
    """
    answers = [answers] if isinstance(answers, str) else answers
    folder, result = folders.find(run), asked(run)
    questions = result.open
    if len(answers) > len(questions):
        raise UsageError(
            f"There are {len(answers)} answers to {count(len(questions), 'question')}. "
            "Put an answer of several words in quotes."
        )
    if _is_tied(result):
        choices = [
            Choice(finding=question.id, action="answer", value=typed)
            for question, typed in zip(questions, answers, strict=False)
            if typed.strip()
        ]
        opened = await asyncio.to_thread(Signoff, folder)
        return await opened.locked(lambda: opened.decide(choices, by, via))
    async with folders.locked(folder):
        for question, typed in zip(questions, answers, strict=False):
            record_answer(folder, question, typed)
    return await resume_async(folder, RunOptions(**options))


def _is_tied(result: Result) -> bool:
    """Whether its questions are about claims, so that code can apply an answer with no model."""
    return bool(result.open) and all(question.claims for question in result.open)


answer = blocking(answer_async)
