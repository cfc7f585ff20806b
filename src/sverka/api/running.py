"""Open a run, hand it to a protocol, and keep what comes of it."""

import asyncio
import errno
import importlib
import shutil
import tempfile
import time
from collections.abc import AsyncIterator, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import to_jsonable_python

from sverka.api.waiting import write_waiting
from sverka.documents.masking import mask_record, mask_request, masked, masking_note, tallied
from sverka.documents.paths import on_disk
from sverka.evidence import signature
from sverka.records.errors import UsageError
from sverka.records.names import printable
from sverka.records.result import Result
from sverka.roles.models.host import Waiting
from sverka.roles.models.model import Model
from sverka.roles.pool import Pool
from sverka.roles.run import Run
from sverka.roles.settings import Caps, Settings, gathered, ignored_project_note, load_settings
from sverka.runs import folder as folders
from sverka.runs.events import Progress
from sverka.runs.folder import Manifest, resume_command
from sverka.runs.release import RELEASE, set_aside

T = TypeVar("T")
# What a resumed run keeps. Addresses and commands are read from the user's settings again.
KEPT = {
    *Caps.model_fields,
    "model",
    "role_models",
    "role_seconds",
    "context_tokens",
    "answer_tokens",
}
# A protocol is a module with a `Request` and `conduct`: `sverka.api.<name>`, or one of these.
ELSEWHERE = {
    "baseline": "sverka.evaluation.baselines.protocol",
    "eval": "sverka.evaluation.protocol",
    "learn": "sverka.evaluation.skills.learn",
    "evolve": "sverka.evaluation.skills.evolve",
}


class RunOptions:
    """How to run: any field of `Settings` by name, such as `model`, `judge_model` or `max_cost`.

    A model is a name or a `Model`. Runs that are given the same `pool` share its budget.
    `reuse` is an earlier run on the same inputs, whose answers are not paid for again.
    """

    def __init__(
        self,
        *,
        out: Path | str | None = None,
        dry_run: bool = False,
        progress: Progress | None = None,
        pool: Pool | None = None,
        reuse: Path | None = None,
        **settings: Any,
    ) -> None:
        self.out = Path(out) if out else None
        self.dry_run = dry_run
        self.progress = progress
        self.pool = pool
        self.reuse = reuse.absolute() if reuse else None
        self.models: dict[str, Model] = {}
        self.given = {key: self._named(value) for key, value in gathered(settings).items()}

    def settings(self) -> Settings:
        return self.pool.settings if self.pool else load_settings(self.given)

    def but(self, **changes: Any) -> "RunOptions":
        """A copy with another `out`, `progress` or `pool`."""
        copy = RunOptions()
        vars(copy).update(vars(self), **changes)
        return copy

    def _named(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._named(item) for key, item in value.items()}
        if isinstance(value, Model):
            self.models[value.name] = value
            return value.name
        return value


@asynccontextmanager
async def batch(options: RunOptions, *earlier: dict[str, Any]) -> AsyncIterator[RunOptions]:
    """Options whose runs share one budget, one rate limit and one set of connections."""
    if options.pool:
        yield options
        return
    pool = Pool(load_settings(*earlier, options.given), options.models, dry=options.dry_run)
    try:
        # A wrong model is refused before any file is read.
        for name in pool.settings.models:
            await pool.require_fit(pool.model(name))
        yield options.but(pool=pool)
    finally:
        await pool.close()


async def execute(
    protocol: str, request: BaseModel, options: RunOptions | None = None, *, name: str = ""
) -> Result:
    """Run a protocol's `conduct` in a new run folder, named after `name`."""
    async with batch(options or RunOptions()) as options:
        _require_text([anchored(request.model_dump()), options.out, Path.cwd()])
        asked = to_jsonable_python(anchored(request.model_dump()))
        with tallied() as secrets:
            mask_request(asked)
        manifest = Manifest(
            release=RELEASE,
            protocol=protocol,
            case=masked(printable(name)) or protocol,
            request=asked,
            masked=secrets,
            settings=options.settings().model_dump(include=KEPT),
            reuse=options.reuse,
        )
        if options.dry_run:
            return await _estimate(manifest, options)
        folder = folders.create(manifest.case, options.out)
        try:
            async with folders.locked(folder):
                return await _run_in_folder(folder, manifest, options)
        except UsageError:
            _drop_if_unused(folder, options)
            raise


async def resume_async(run: Path | str, options: RunOptions | None = None, **given: Any) -> Result:
    """Go on with a run. Only what the journal lacks is asked of a model."""
    folder = folders.find(run)
    async with folders.locked(folder):
        manifest = folders.read_manifest(folder)
        if (folder / signature.NAME).exists():
            command = folders.quoted("sverka", "sign", folder, "--withdraw")
            raise UsageError(f"The run is signed. To go on with it, first run `{command}`.")
        async with batch(options or RunOptions(**given), manifest.settings) as options:
            manifest.settings = options.settings().model_dump(include=KEPT)
            return await _run_in_folder(folder, manifest, options)


def resume(run: Path | str, options: RunOptions | None = None, **given: Any) -> Result:
    return wait(resume_async(run, options, **given))


def load_result(run: Path | str) -> Result:
    """The result of a run that has ended, given its folder or its name."""
    folder = folders.find(run)
    folders.read_manifest(folder)
    try:
        return Result.model_validate_json((folder / folders.RESULT).read_bytes())
    except (FileNotFoundError, ValidationError) as error:
        raise UsageError(f"The run has no result. Run `{resume_command(folder)}`.") from error


def wait(work: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine to its end, even from inside an event loop such as a notebook's."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, work).result()
    return asyncio.run(work)


def open_run(folder: Path, manifest: Manifest, options: RunOptions) -> Run:
    assert options.pool
    run = Run(
        folder,
        options.pool,
        case=manifest.case,
        progress=options.progress,
        dry=options.dry_run,
        reuse=manifest.reuse,
    )
    if run.is_hosted:
        # Between a host agent's commands no process of ours runs, but its time still counts.
        age = (datetime.now(UTC) - manifest.started).total_seconds()
        run.pool.started = min(run.pool.started, time.monotonic() - age)
    return run


def protocol_module(protocol: str) -> ModuleType:
    return importlib.import_module(ELSEWHERE.get(protocol, f"sverka.api.{protocol}"))


async def conduct(run: Run, manifest: Manifest) -> Result:
    """The protocol's result, with what only the run knows filled in."""
    module = protocol_module(manifest.protocol)
    request = module.Request.model_validate(manifest.request)
    _find_on_disk(request)
    with tallied() as secrets:
        try:
            result: Result = await module.conduct(run, request)
        except Waiting:
            result = Result(protocol=manifest.protocol, case=run.case, status="waiting")
    result.coverage.masked = [*manifest.masked, *secrets]
    result.run = str(run.folder)
    return completed(result, run)


def completed(result: Result, run: Run) -> Result:
    """The result with the run's roles, usage and notes, and with no secret."""
    result.roles = list(run.records.values())
    # A protocol that starts runs of its own has put down what they spent.
    result.usage += run.journal.usage
    result.notes = list(dict.fromkeys(filter(None, [*result.notes, *_notes(run, result)])))
    if run.waiting:
        result.status = "waiting"
    return mask_record(result)


def keep(result: Result, run: Run) -> None:
    from sverka.report.files import write_reports

    write_waiting(run)
    module = protocol_module(folders.read_manifest(run.folder).protocol)
    if own := getattr(module, "write_reports", None):
        own(result, run.folder)
    else:
        write_reports(result, run.folder, run.tied_out)
    # It is written last, so that a run that has one is whole.
    folders.write_whole(run.folder / folders.RESULT, result.model_dump_json(indent=1))


async def _run_in_folder(folder: Path, manifest: Manifest, options: RunOptions) -> Result:
    run = open_run(folder, manifest, options)
    try:
        if manifest.release != RELEASE:
            run.notes.append(note := set_aside(folder, manifest.release))
            run.tell("retry", note)
            manifest.release = RELEASE
        folders.write_whole(folder / folders.MANIFEST, manifest.model_dump_json(indent=1))
        run.tell("opened", str(folder))
        run.journal.retry_failures()
        began = time.monotonic()
        result = await conduct(run, manifest)
        manifest.seconds += round(time.monotonic() - began, 3)
        folders.write_whole(folder / folders.MANIFEST, manifest.model_dump_json(indent=1))
        keep(result, run)
    except OSError as error:
        place = f" ({error.filename})" if error.filename and error.errno != errno.ENOSPC else ""
        raise UsageError(
            f"The run stopped: {error.strerror or error}{place}. Mend that, then run "
            + (f"`{resume_command(folder)}`." if run.journal.entries else "the command again.")
        ) from error
    except (KeyboardInterrupt, asyncio.CancelledError):
        run.tell("stopped", f"Stopped. Go on with `{resume_command(folder)}`.")
        raise
    finally:
        run.tell("closed", str(folder))
    return result


async def _estimate(manifest: Manifest, options: RunOptions) -> Result:
    from sverka.roles.estimate import estimated

    with tempfile.TemporaryDirectory() as scratch:
        run = open_run(Path(scratch), manifest, options.but(progress=None))
        return estimated(run, await conduct(run, manifest))


def _notes(run: Run, result: Result) -> list[str]:
    notes = [*run.notes, masking_note(result.coverage.masked), ignored_project_note()]
    for model in map(run.pool.model, run.settings.models):
        if model.is_relayed:
            notes.append(f"{model.name} is not a local model. It runs at {model.destination}.")
    if run.is_hosted and run.records:
        notes.append("A host agent played the roles. Only the host can have kept them apart.")
    return notes


def anchored(value: Any) -> Any:
    """Paths made absolute, so that a run resumes from any folder."""
    if isinstance(value, dict):
        return {key: anchored(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [anchored(item) for item in value]
    return Path(printable(str(value.absolute()))) if isinstance(value, Path) else value


def _find_on_disk(value: Any) -> Any:
    """Give back their real names to the paths that `anchored` made printable, in place."""
    if isinstance(value, BaseModel):
        vars(value).update({name: _find_on_disk(item) for name, item in vars(value).items()})
    elif isinstance(value, list):
        value[:] = map(_find_on_disk, value)
    elif isinstance(value, Path):
        return Path(*on_disk(value))
    return value


def _require_text(given: Any) -> None:
    """Bytes that the system could not decode can be stored in no record."""
    if isinstance(given, dict | list):
        for item in given.values() if isinstance(given, dict) else given:
            _require_text(item)
    elif isinstance(given, str | Path):
        text = str(given)
        if (shown := text.encode(errors="replace").decode()) != text:
            raise UsageError(
                f"“{shown[-80:]}” holds bytes that are not UTF-8. Rename or retype it, "
                "or set PYTHONUTF8=1."
            )


def _drop_if_unused(folder: Path, options: RunOptions) -> None:
    """A run that was refused before it did anything leaves nothing behind."""
    own = {folders.MANIFEST, folders.LOCK}
    if {path.name for path in folder.iterdir()} <= own:
        for name in own:
            (folder / name).unlink(missing_ok=True)
        if options.out is None or folder != options.out.absolute():
            shutil.rmtree(folder, ignore_errors=True)
