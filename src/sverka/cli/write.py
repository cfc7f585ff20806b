"""`sverka write`, and `sverka files`, the server that it reads through."""

from pathlib import Path

from sverka.cli.options import Common
from sverka.cli.output import emit
from sverka.cli.sources import RoleModel, Skills, SourceFlags


def write(
    task: str,
    /,
    *,
    reading: SourceFlags = SourceFlags(),
    researcher_model: RoleModel = None,
    writer_model: RoleModel = None,
    reviewer_model: RoleModel = None,
    skills: Skills = (),
    wait: int = 900,
    common: Common = Common(),
) -> int:
    """Answer a question about your files from what was really read.

    Parameters
    ----------
    task
        What to write. The answer is in its language.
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

    options = common.run_options(
        researcher=researcher_model, writer=writer_model, reviewer=reviewer_model
    )
    request = api.Request(
        task=task, sources=reading.chosen(options), skills=list(skills), wait=wait
    )
    return emit(running.wait(api.start(request, options)), common.as_json)


def files(path: Path, /, *more: Path) -> int:
    """Serve files to any MCP client over stdio, read-only: list, read and search.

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
