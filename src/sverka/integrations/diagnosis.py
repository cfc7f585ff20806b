"""What is configured, reachable and missing. It contacts only what the settings name."""

import os
import platform
import shutil
import sys
from collections.abc import Iterator, Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any, Literal, get_args

from pydantic import BaseModel

from sverka.api.skills import skill_paths
from sverka.evidence.compute import ComputeError, run_python
from sverka.evidence.corpus import Corpus
from sverka.integrations import clients
from sverka.records.errors import UsageError
from sverka.report.wording import count
from sverka.roles import settings as configured
from sverka.roles.models.model import FORMS
from sverka.roles.pool import Pool
from sverka.runs.folder import RUNS
from sverka.skills.loader import load_skills

PROGRAMS = {
    "git": ("`review` and patches need it", "git"),
    "tesseract": ("scanned pages go unread without it", "tesseract-ocr"),
    "bwrap": ("--test-command needs it for its sandbox, on Linux", "bubblewrap"),
}


class Note(BaseModel):
    subject: str
    state: Literal["ok", "absent", "broken"]
    """`absent` is something optional. `broken` stops a run as things are set up."""
    text: str


async def diagnose(given: Mapping[str, Any]) -> list[Note]:
    system = f"{version('sverka')}, Python {platform.python_version()}, {platform.system()}"
    notes = [Note(subject="sverka", state="ok", text=system)]
    try:
        settings = configured.load_settings(given)
    except UsageError as error:
        notes.append(Note(subject="settings", state="broken", text=str(error)))
    else:
        notes += [*_settings(), *await _models(settings)]
        if settings.temporal:
            notes.append(await _temporal(settings.temporal))
    return [*notes, _skills(), _runs(), _sandbox(), *_programs(), *_agents()]


def _settings() -> Iterator[Note]:
    own, project = configured.user_folder() / configured.FILE, Path(configured.FILE)
    places = [str(own)] * own.is_file() + [f"./{project}"] * configured.is_trusted(project)
    places += sorted(name for name in os.environ if name.startswith("SVERKA_"))
    text = ", ".join(places) or f"the defaults. Your own go in {own}"
    yield Note(subject="settings", state="ok", text=text)
    if ignored := configured.ignored_project_note():
        yield Note(subject="settings", state="broken", text=ignored)


async def _models(settings: configured.Settings) -> list[Note]:
    if not settings.models:
        text = f"only code checks run. To have more, set `model` or give --model: {FORMS}."
        return [Note(subject="model", state="absent", text=text)]
    pool = Pool(settings)
    try:
        return [await _model(pool, name) for name in settings.models]
    finally:
        await pool.close()


async def _model(pool: Pool, name: str) -> Note:
    try:
        model = pool.model(name)
        await pool.require_fit(model)
    except UsageError as error:
        return Note(subject="model", state="broken", text=f"{name}: {error}")
    can = await model.abilities()
    tools = "calls tools" if can.tools else "cannot call tools, so it gets closed questions only"
    text = (
        f"{name} goes to {model.destination}, holds {can.context_tokens:,} tokens and {tools}. "
        "It was asked nothing, so a key or a login is not proved."
    )
    return Note(subject="model", state="ok", text=text)


async def _temporal(address: str) -> Note:
    try:
        from sverka.api import cluster

        workers = await cluster.count_workers(await cluster.connect(address))
    except UsageError as error:
        return Note(subject="temporal", state="broken", text=str(error))
    if not workers:
        text = f"{address} has no worker. Start one with `sverka worker --temporal {address}`."
        return Note(subject="temporal", state="broken", text=text)
    text = f"{address}, where {count(workers, 'worker')} lately asked for cases"
    return Note(subject="temporal", state="ok", text=text)


def _skills() -> Note:
    try:
        paths = skill_paths()
    except UsageError as error:
        return Note(subject="skills", state="broken", text=str(error))
    own = len(load_skills(paths, library=False))
    return Note(
        subject="skills", state="ok", text=f"{len(load_skills(paths))}, {own} of them yours"
    )


def _runs() -> Note:
    nearest = next(path for path in (RUNS, *RUNS.parents) if path.exists())
    if nearest.is_dir() and os.access(nearest, os.W_OK):
        return Note(subject="runs", state="ok", text=str(RUNS.absolute()))
    text = f"{RUNS.absolute()} cannot be written. Work in another folder, or give --out."
    return Note(subject="runs", state="broken", text=text)


def _sandbox() -> Note:
    try:
        run_python("1 + 1", {}, Corpus())
    except (ComputeError, UsageError, OSError) as error:
        text = f"it does not start ({error}). Install pydantic-monty again."
        return Note(subject="compute", state="broken", text=text)
    return Note(subject="compute", state="ok", text="the sandbox for computations runs")


def _programs() -> Iterator[Note]:
    for name, (use, package) in PROGRAMS.items():
        if path := shutil.which(name):
            yield Note(subject=name, state="ok", text=path)
        elif name != "bwrap" or sys.platform == "linux":
            yield Note(subject=name, state="absent", text=f"{use}. Install {package}.")


def _agents() -> Iterator[Note]:
    """An agent is mentioned if it has settings here."""
    for name in get_args(clients.Name):
        places = [clients.client(name)]
        places += [clients.client(name, project=True)] if name != "openclaw" else []
        try:
            done = [place for place in places if place.skill.exists() and clients.has_entry(place)]
        except UsageError as error:
            yield Note(subject=name, state="absent", text=str(error))
            continue
        if done:
            yield Note(subject=name, state="ok", text=f"installed in {done[0].settings}")
        elif any(place.settings.exists() for place in places):
            text = f"it does not know sverka. Run `sverka install {name}`."
            yield Note(subject=name, state="absent", text=text)
