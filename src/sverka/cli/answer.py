"""`sverka answer`."""

from typing import Annotated

from cyclopts import Parameter

from sverka.cli.options import AsJson
from sverka.cli.output import emit, say


def answer(
    run: str,
    /,
    *answers: Annotated[str, Parameter(show_default=False)],
    as_json: AsJson = False,
) -> int:
    """Answer the questions that a run left for a person. The answers are recorded as yours.

    Parameters
    ----------
    run
        The run's folder or name.
    answers
        One for each question, in order: an option's number, or your own words in quotes.
        With none, the questions are put in the terminal, or else printed.
    """
    from sverka.api import answer as api
    from sverka.api.running import wait
    from sverka.roles import person
    from sverka.runs.folder import find, quoted

    result, folder = api.asked(run), find(run)
    if not answers and person.has_terminal():
        wait(person.interview(folder, result.open, about=result.text, wait=None))
    if answers or (person.has_terminal() and any(question.answer for question in result.open)):
        return emit(api.answer(run, answers), as_json)
    if as_json:
        return emit(result, as_json)
    say("\n\n".join(person.describe(question) for question in result.open))
    say(f"\nAnswer with: {quoted('sverka', 'answer', run, *['ANSWER'] * len(result.open))}")
    return result.exit_code
