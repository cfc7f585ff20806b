"""What is configured, reachable and missing. It contacts only what the settings name."""

import asyncio
import os
import platform
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, get_args

from pydantic import BaseModel

from sverka.api.skills import skill_paths
from sverka.evidence.compute import ComputeError, run_python
from sverka.evidence.corpus import Corpus
from sverka.integrations import clients
from sverka.records.errors import UsageError
from sverka.report.wording import count, spending
from sverka.roles import settings as configured
from sverka.roles.models.model import FORMS
from sverka.roles.pool import Pool
from sverka.roles.role import Role, tool
from sverka.roles.run import Run
from sverka.runs.folder import RUNS
from sverka.runs.release import RELEASE
from sverka.skills.loader import load_skills

TRIAL_SECONDS = 120
"""Long enough for a local model to load."""
TRIAL_TOKENS = 2000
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


async def diagnose(given: Mapping[str, Any], *, call: bool = False) -> list[Note]:
    """With `call`, each model is also given one small job."""
    system = f"{RELEASE}, Python {platform.python_version()}, {platform.system()}"
    notes = [Note(subject="sverka", state="ok", text=system)]
    try:
        settings = configured.load_settings(given)
    except UsageError as error:
        notes.append(Note(subject="settings", state="broken", text=str(error)))
    else:
        notes += [*_settings(), *await _models(settings, call)]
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


async def _models(settings: configured.Settings, call: bool) -> list[Note]:
    if not settings.models:
        text = f"only code checks run. To have more, set `model` or give --model: {FORMS}."
        return [Note(subject="model", state="broken" if call else "absent", text=text)]
    limits = {
        "role_seconds": min(settings.role_seconds, TRIAL_SECONDS),
        "answer_tokens": min(settings.answer_tokens, TRIAL_TOKENS),
    }
    pool = Pool(settings.model_copy(update=limits))
    try:
        return await asyncio.gather(*(_model(pool, name, call) for name in settings.models))
    finally:
        await pool.close()


async def _model(pool: Pool, name: str, call: bool) -> Note:
    try:
        model = pool.model(name)
        await pool.require_fit(model)
    except UsageError as error:
        return Note(subject="model", state="broken", text=f"{name}: {error}")
    can = await model.abilities()
    tools = "calls tools" if can.tools else "cannot call tools"
    text = (
        f"{name} sends to {model.destination}. It holds {can.context_tokens:,} tokens and {tools}."
    )
    works, outcome = True, "It was asked nothing. To prove that it works, add --call."
    if name == "host":
        outcome = "Only that agent can play its roles, so it was asked nothing."
    elif call:
        works, outcome = await _trial(pool, name, can.tools)
    return Note(subject="model", state="ok" if works else "broken", text=f"{text} {outcome}")


class _Total(BaseModel):
    total: int


async def _trial(pool: Pool, name: str, has_tools: bool) -> tuple[bool, str]:
    """Play one role as a run would. The number cannot be guessed, so the tool must have worked."""
    number = 1000 + secrets.randbelow(9000)

    async def read_total() -> str:
        """Read the invoice's total."""
        return f"The total is {number}."

    tools = [tool(read_total)] if has_tools else []
    role = Role("doctor", "Report the invoice's total.", _Total, tools, max_steps=2, essential=True)
    brief = "Call read_total, then answer." if has_tools else await read_total()
    with tempfile.TemporaryDirectory() as folder:
        outcome = await Run(Path(folder), pool).play(role, brief, client=pool.client(name))
    if outcome.value is None:
        return False, f"The call failed. {outcome.error}"
    if outcome.value.total != number:
        fault = "called no tool" if has_tools and not outcome.observations else "misread a number"
        return False, f"It answered, but {fault}. Choose a stronger model."
    did = "called a tool and answered" if has_tools else "answered"
    return (
        True,
        f"It {did} rightly in {outcome.record.seconds:.1f} s: {spending(outcome.record.usage)}",
    )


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
