"""`sverka write`, and `sverka files`, the server that it reads through."""

from pathlib import Path

from sverka.cli.options import Common
from sverka.cli.output import emit
from sverka.cli.sources import Format, RoleModel, Skills, SourceFlags
from sverka.records.errors import UsageError


def write(
    task: str = "",
    /,
    *,
    reading: SourceFlags = SourceFlags(),
    format: Format = None,
    template: Path | None = None,
    ties: Path | None = None,
    researcher_model: RoleModel = None,
    writer_model: RoleModel = None,
    reviewer_model: RoleModel = None,
    skills: Skills = (),
    wait: int = 900,
    common: Common = Common(),
) -> int:
    """Write a document from your files, with every figure worked out by code.

    Parameters
    ----------
    task
        What to write, in words or as a file. The document is in its language.
    format
        The kind of file. Markdown by default.
    template
        A .docx or .dotx whose styles, page, header and footer the Word file takes.
    ties
        An earlier run or its ties.json. Writes the next edition, with no model.
    researcher_model
        Reads the sources.
    writer_model
        Writes from what was read.
    reviewer_model
        Checks the draft against it.
    skills
        More skills for the reviewer.
    wait
        Seconds to wait for a person at the terminal, from 30 to 3,600.
    """
    from sverka.api import running
    from sverka.api import write as api
    from sverka.protocols.cited.composing import chosen_look
    from sverka.protocols.verify.inputs import task_text

    if not (task or ties):
        raise UsageError(
            "The task is missing. --sources takes every word after it, so put that flag last. "
            "See `sverka write --help`."
        )
    options = common.run_options(
        researcher=researcher_model, writer=writer_model, reviewer=reviewer_model
    )
    request = api.Request(
        task=task_text(task),
        sources=reading.chosen(options),
        look=chosen_look(format, template),
        ties=ties,
        skills=list(skills),
        wait=wait,
    )
    return emit(running.wait(api.start(request, options)), common.as_json)


def files(path: Path, /, *more: Path) -> int:
    """Serve files to any MCP client over stdio, read-only: list, read, search and query.

    Ignored files, secrets such as .env and keys, and links that lead outside are left out.

    Parameters
    ----------
    path
        A folder or a file.
    more
        Other folders or files. A file named here is served even if it would be left out.
    """
    import asyncio

    from sverka.roles.sources.files import serve_files

    asyncio.run(serve_files([path, *more]))
    return 0
