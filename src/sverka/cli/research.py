"""`sverka research`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from sverka.cli.options import Common
from sverka.cli.output import emit
from sverka.cli.sources import Format, RoleModel, Skills, SourceFlags


def research(
    question: str,
    /,
    *,
    subject: Annotated[tuple[str, ...], Parameter(negative="", show_default=False)] = (),
    reading: SourceFlags = SourceFlags(),
    format: Format = None,
    template: Path | None = None,
    researcher_model: RoleModel = None,
    critic_model: RoleModel = None,
    judge_model: RoleModel = None,
    splitter_model: RoleModel = None,
    synthesis_model: RoleModel = None,
    allow_same_model: Annotated[bool, Parameter(negative="")] = False,
    skills: Skills = (),
    wait: int = 900,
    common: Common = Common(),
) -> int:
    """Report only the claims that survive a hostile check.

    Parameters
    ----------
    question
        What to find out. The answer is in its language.
    subject
        What one researcher works on. May be repeated. By default the question is split.
    format
        The kind of file. Markdown by default.
    template
        A .docx or .dotx whose styles, page, header and footer the Word file takes.
    researcher_model
        Reads the sources and makes claims.
    critic_model
        Looks for holes. It must not be the researcher's.
    judge_model
        Accepts, asks for a recheck or escalates. Best a third one.
    splitter_model
        Splits the question into subjects.
    synthesis_model
        Writes the text.
    allow_same_model
        Let the researcher's model be the critic too. The report will say so.
    skills
        More skills for the critics.
    wait
        Seconds to wait for a person at the terminal, from 30 to 3,600.
    """
    from sverka.api import research as api
    from sverka.api import running
    from sverka.protocols.cited.composing import chosen_look

    options = common.run_options(
        researcher=researcher_model,
        critic=critic_model,
        judge=judge_model,
        splitter=splitter_model,
        synthesis=synthesis_model,
    )
    request = api.Request(
        question=question,
        subjects=list(subject),
        sources=reading.chosen(options),
        look=chosen_look(format, template),
        allow_same_model=allow_same_model,
        skills=list(skills),
        wait=wait,
    )
    return emit(running.wait(api.start(request, options)), common.as_json)
