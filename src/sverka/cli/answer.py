"""`sverka answer`."""

import sys
from typing import Annotated

from cyclopts import Parameter

from sverka.cli.options import AsJson
from sverka.cli.output import emit, say
from sverka.report.wording import harmless


def answer(
    run: str,
    /,
    *answers: Annotated[str, Parameter(show_default=False)],
    by: str = "",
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
    by
        Your name, for the record. By default it is your login.
    """
    from sverka.api import answer as api
    from sverka.roles import person
    from sverka.runs.folder import quoted

    result = api.asked(run)
    if not answers and person.has_terminal():
        print(harmless(result.text), file=sys.stderr)
        answers = tuple(_typed(person.describe(question)) for question in result.open)
    if any(map(str.strip, answers)):
        return emit(api.answer(run, answers, by=by), as_json)
    if as_json:
        return emit(result, as_json)
    say("\n\n".join(person.describe(question) for question in result.open))
    say(f"\nAnswer with: {quoted('sverka', 'answer', run, *['ANSWER'] * len(result.open))}")
    return result.exit_code


def _typed(question: str) -> str:
    print(f"\n{question}\nA number, or your own words: ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline()
