"""`verify` and `check`."""

import asyncio
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, overload

from pydantic import BaseModel

from sverka.api.blocking import blocking
from sverka.api.kept import kept_ties
from sverka.api.last_run import last_run, remember
from sverka.api.running import RunOptions, execute, wait
from sverka.api.skills import skill_paths
from sverka.api.strings import Passages, TextResult, check_text, in_background
from sverka.protocols.verify.inputs import (
    Listing,
    add_rollouts,
    case_name,
    inputs_of,
    list_case,
    read_case,
    task_text,
)
from sverka.protocols.verify.mode import Mode, Part
from sverka.protocols.verify.protocol import verify_case
from sverka.records.errors import UsageError
from sverka.records.result import Result
from sverka.roles.models.suggest import likeliest_model
from sverka.roles.run import Run
from sverka.runs.folder import quoted

Place = str | os.PathLike[str]
Places = Place | Iterable[Place]
DEMO = Path(__file__).parents[1] / "demo"


class Request(BaseModel):
    """A case folder, loose files, or a folder with some of its parts replaced."""

    case: Path | None = None
    task: str = ""
    sources: list[Path] = []
    rollouts: list[Path] = []
    files: list[Path] = []
    """The one result that `check` is given."""
    pick_only: bool = False
    skills: list[Path] = []
    test_command: str = ""
    sandbox: bool = True
    generate: int = 0
    agent: str = ""
    veriharness: bool = False
    ties: Path | None = None
    fresh: bool = False
    """Do not go on from the last check of the same files."""
    is_continued: bool = False
    """`ties` is that last check, and the user did not name it."""
    allow_unchecked: bool = False
    without: list[Part] = []

    @property
    def name(self) -> str:
        return case_name(self.case, [*self.files, *self.rollouts])

    def listing(self) -> Listing:
        return list_case(self.case, self.task, self.sources, self.rollouts, self.files)


async def verify_async(
    case: Place | None = None,
    *,
    task: Place = "",
    sources: Places = (),
    rollouts: Places = (),
    pick_only: bool = False,
    ties: Place | None = None,
    allow_unchecked: bool = False,
    skills: Places = (),
    test_command: str = "",
    sandbox: bool = True,
    generate: int = 0,
    agent: str = "",
    veriharness: bool = False,
    **options: Any,
) -> Result:
    """Pick the best of several attempts at a task, and correct it in a copy.

    `task` is text or a file. `options` are `out`, `progress`, `dry_run` and any setting, such as
    `model`, `judge_model` or `max_cost`. Unusable input raises UsageError.
    """
    request = Request(
        case=None if case is None else Path(case),
        task=task_text(os.fspath(task)),
        sources=paths_of(sources),
        rollouts=paths_of(rollouts),
        pick_only=pick_only,
        ties=None if ties is None else Path(ties),
        allow_unchecked=allow_unchecked,
        skills=paths_of(skills),
        test_command=test_command,
        sandbox=sandbox,
        generate=generate,
        agent=agent,
        veriharness=veriharness,
    )
    return await start(request, RunOptions(**options))


@overload
async def check_async(*, text: str, passages: Passages = (), **options: Any) -> TextResult: ...
@overload
async def check_async(files: Places, **options: Any) -> Result: ...
async def check_async(
    files: Places = (),
    *,
    text: str | None = None,
    passages: Passages = (),
    sources: Places = (),
    task: Place = "",
    ties: Place | None = None,
    fresh: bool = False,
    allow_unchecked: bool = False,
    skills: Places = (),
    test_command: str = "",
    sandbox: bool = True,
    **options: Any,
) -> Result:
    """Check one result. The status is that of the untouched files, even if a copy is mended.

    A `text` is checked against its `passages` in memory, and no file is written. Its `task` is
    read from a file only if it is a Path, since a string may come from a stranger.
    """
    paths = paths_of(files)
    if (paths and text is not None) or (passages and text is None):
        raise UsageError("Give either files with sources, or text with passages.")
    if text is not None:
        return await check_text(
            text,
            passages,
            RunOptions(**options),
            sources=paths_of(sources),
            task=task.strip() if isinstance(task, str) else task_text(os.fspath(task)),
            ties=None if ties is None else Path(ties),
            skills=paths_of(skills),
            allow_unchecked=allow_unchecked,
        )
    if not paths:
        raise UsageError("There is nothing to check. Name a file.")
    request = Request(
        files=paths,
        fresh=fresh,
        task=task_text(os.fspath(task)),
        sources=paths_of(sources),
        ties=None if ties is None else Path(ties),
        allow_unchecked=allow_unchecked,
        skills=paths_of(skills),
        test_command=test_command,
        sandbox=sandbox,
    )
    return await start(request, RunOptions(**options))


@overload
def check(*, text: str, passages: Passages = (), **options: Any) -> TextResult: ...
@overload
def check(files: Places, **options: Any) -> Result: ...
def check(files: Places = (), **options: Any) -> Result:
    """As `check_async`, for code that is no coroutine."""
    work = check_async(files, **options)
    return wait(work) if options.get("text") is None else in_background(work)


verify = blocking(verify_async)


async def start(request: Request, options: RunOptions) -> Result:
    """Run one case in a new run folder."""
    for path in request.files:
        if (path / "spec" / "task.md").is_file() and (path / "rollouts").is_dir():
            raise UsageError(
                f"{path} is a case folder, and check takes one result. "
                f"Run `{quoted('sverka', 'verify', path)}`."
            )
    attempts = [*request.files, *request.rollouts]
    attempts += [request.case / "rollouts"] if request.case else []
    for folder in attempts:
        if options.out and options.out.resolve().is_relative_to(folder.resolve()):
            raise UsageError(
                f"--out is inside {folder}, so the run would be checked as part of the work. "
                "Choose a place outside it."
            )
    if request.files and not (request.ties or request.fresh) and (last := last_run(request.files)):
        request = request.model_copy(update={"ties": last, "is_continued": True})
    return await execute("verify", prepared(request), options, name=request.name)


def prepared(request: Request) -> Request:
    """The request with every skill that applies here. One that cannot run is refused."""
    if not (request.case or request.files):
        if not (request.rollouts or request.generate):
            raise UsageError(
                "There is nothing to verify. Name a case folder, or give --task, --sources and "
                "--rollouts. `sverka demo` shows an example."
            )
        if not request.task:
            raise UsageError("The task is missing. Give it with --task, as text or as a file.")
    if request.agent and not request.generate:
        raise UsageError("--agent makes rollouts. Say how many with --generate N.")
    return request.model_copy(update={"skills": skill_paths(request.skills)})


async def conduct(run: Run, request: Request) -> Result:
    listing = await asyncio.to_thread(request.listing)
    # A batch tells apart cases whose folders have one name.
    listing.name = run.case or listing.name
    kept = await kept_ties(run, request.ties)
    listing.task = listing.task or (kept.task if kept else "")
    if request.generate:
        from sverka.roles.generate import generate_rollouts

        with run.phase("rollouts"):
            made = await generate_rollouts(
                run, listing.task, listing.sources, request.generate, request.agent
            )
        add_rollouts(listing, [made])
    run.tell("reading", "reading")
    command = request.test_command or (run.settings.test_command if listing.changes_code else "")
    case = await asyncio.to_thread(
        read_case, listing, test_command=command, sandbox=request.sandbox
    )
    await run.rests_on(inputs_of(case.everything))
    mode = Mode(
        mend=not request.pick_only,
        gate=request.pick_only or bool(request.files),
        allow_unchecked=request.allow_unchecked,
        skills=request.skills,
        without=frozenset(request.without),
    )
    result = await verify_case(run, case, mode, kept)
    if request.files and not run.is_dry:
        remember(request.files, run.folder)
    if request.ties and request.is_continued:
        result.notes.insert(
            0, f"It goes on from the last check, {_near(request.ties)}. Use --fresh to start anew."
        )
    if any(finding.verdict == "unchecked" for finding in result.remaining) and not run.has_model:
        result.next_command = quoted(
            "sverka", "resume", _near(run.folder), "--model", likeliest_model()
        )
    if request.veriharness and result.deliverables:
        from sverka.protocols.verify.veriharness import write_records

        write_records(result, run.folder)
    return result


def _near(folder: Path) -> Path:
    return folder.relative_to(Path.cwd()) if folder.is_relative_to(Path.cwd()) else folder


def lay_out_demo(folder: Path) -> Path:
    """Copy the demo's files there. Any that is there already stays, with the user's changes."""
    try:
        for file in (path for path in DEMO.rglob("*") if path.is_file()):
            if not (target := folder / file.relative_to(DEMO)).exists():
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(file.read_bytes())
    except OSError as error:
        raise UsageError(
            f"Cannot write {folder}: {error.strerror}. Run it in another folder."
        ) from error
    return folder


def paths_of(given: Places) -> list[Path]:
    return [Path(given)] if isinstance(given, str | os.PathLike) else [Path(p) for p in given]
