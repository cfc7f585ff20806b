"""Make rollouts with an agent CLI, any command, or a model. None sees another's work."""

import asyncio
import os
import re
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from pydantic import BaseModel, Field

from sverka.documents.listing import File, list_files
from sverka.documents.paths import on_disk
from sverka.documents.reader import load, read_many
from sverka.evidence.corpus import Corpus
from sverka.evidence.excerpts import show_sources
from sverka.evidence.places import best_places
from sverka.evidence.secrets import without_secrets
from sverka.records.errors import UsageError
from sverka.roles.agents.model import AgentModel
from sverka.roles.agents.process import Exit, find_program, run_program
from sverka.roles.command_line import split_command
from sverka.roles.evidence_tools import agent_tools
from sverka.roles.models.model import Model, ModelError, Reply, Request, compact
from sverka.roles.prompts import render
from sverka.roles.role import Abilities, Outcome, Role
from sverka.roles.run import Run
from sverka.roles.settings import NO_MODEL

ROLE = "generator"
MOST = 100
_MODEL_NAME = re.compile(r"[\w/-]{2,}:\S+")


class Nothing(BaseModel):
    """A program's work is in its files."""


class TextFile(BaseModel):
    name: str = Field(pattern=r"^\w[\w .()-]{0,79}$")
    text: str


class Delivery(BaseModel):
    files: list[TextFile] = Field(min_length=1)


async def generate_rollouts(
    run: Run, task: str, sources: Sequence[File], count: int, agent: str
) -> Path:
    """A folder of `rNN/deliverables` and `rNN/trajectory`. With no `agent`, the model works."""
    if not 1 <= count <= MOST:
        raise UsageError(f"--generate must be from 1 to {MOST}.")
    if run.is_dry:
        raise UsageError("--dry-run cannot size rollouts that do not exist yet. Drop --generate.")
    is_command = bool(agent) and not _MODEL_NAME.fullmatch(agent)
    agent = agent or run.settings.model_for(ROLE)
    if agent in (NO_MODEL, "host"):
        raise UsageError("--generate needs --agent: cli:claude, PROVIDER:NAME or a command.")
    folder = run.folder / "rollouts"
    names = [f"r{number:02}" for number in range(1, count + 1)]
    readable = [file for file in sources if not file.refusal]

    async def generate() -> list[str]:
        model = None if is_command else run.pool.model(agent)
        if model is None or isinstance(model, AgentModel):
            worker = Worker(model or _command(agent, task), readable, folder)
            await run.pool.require_fit(worker)
            client, role = run.pool.client_for(worker), Role(ROLE, "", Nothing)
            plays = [run.play(role, task, lane=name, client=client) for name in names]
            errors = [outcome.error for outcome in await run.play_all(plays)]
        else:
            await run.pool.require_fit(model)
            errors = await _ask_model(run, agent, task, readable, [folder / name for name in names])
        if all(errors):
            raise UsageError(f"No rollout was made. {errors[0]}")
        return [
            f"{n} was not made. {error}" for n, error in zip(names, errors, strict=True) if error
        ]

    # A failed attempt stays failed, since a rollout that came later would change every brief.
    run.notes += await run.remember("rollouts", generate)
    return folder


class Worker(Model):
    """A program that does the task in its own copy of the sources."""

    parallel = 4
    metered = False

    def __init__(self, agent: AgentModel | list[str], sources: list[File], folder: Path) -> None:
        self.name = agent.name if isinstance(agent, AgentModel) else Path(agent[0]).name
        self.destination = self.name
        self._agent, self._sources, self._folder = agent, sources, folder

    async def abilities(self) -> Abilities:
        return Abilities(context_tokens=0, tools=False)

    async def reply(self, request: Request) -> Reply:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            copy = Path(scratch).resolve()
            await asyncio.to_thread(self._copy_sources, copy)
            reply, ended = await self._work(request.brief, copy)
            made = await asyncio.to_thread(self._made, copy)
            if not made and not reply.text.strip():
                message = f"{self.name} wrote no file and printed nothing."
                raise ModelError("request", message, usage=reply.usage)
            steps = {"output.log": ended.output, "errors.log": ended.errors}
            _keep(self._folder / request.lane, made or {"answer.md": reply.text.encode()}, steps)
        return reply.model_copy(update={"text": "{}"})

    async def _work(self, task: str, copy: Path) -> tuple[Reply, Exit]:
        if isinstance(self._agent, AgentModel):
            return await self._agent.work(render("sverka.roles.agents", "attempt", task=task), copy)
        ended = await run_program(self._agent, task, copy, {})
        if ended.code:
            raise ModelError("request", f"{self.name}: {ended.last_words}")
        return Reply(text=ended.output), ended

    def _copy_sources(self, copy: Path) -> None:
        for file in self._sources:
            (copy / file.name).parent.mkdir(parents=True, exist_ok=True)
            (copy / file.name).write_bytes(load(file))
            (copy / file.name).chmod(on_disk(file.path)[0].stat().st_mode | 0o600)

    def _made(self, copy: Path) -> dict[str, bytes]:
        """The files that are new or changed."""
        given = {file.name: file for file in self._sources}
        return {
            file.name: file.path.read_bytes()
            for file in list_files(copy, rollout=ROLE)
            if not file.refusal
            and not (file.name in given and load(file) == load(given[file.name]))
        }


def _command(line: str, task: str) -> list[str]:
    """No shell reads it, so the task stays text. It runs elsewhere, so paths are made absolute."""
    try:
        program, *words = split_command(line)
    except ValueError as error:
        raise UsageError(f"--agent is not a command line: {error}. Check its quotes.") from error
    found = find_program(program, "Give --agent a command, cli:AGENT or PROVIDER:NAME.")
    if words and os.path.isfile(words[0]):  # noqa: PTH113 - Path raises on a long word.
        words[0] = str(Path(words[0]).absolute())
    return [found, *(task if word == "{task}" else word for word in words)]


async def _ask_model(
    run: Run, model: str, task: str, sources: list[File], folders: list[Path]
) -> list[str]:
    client = run.pool.client(model)
    abilities = await client.model.abilities()
    corpus = Corpus(await asyncio.to_thread(read_many, sources))
    tools = agent_tools(corpus, images=abilities.images) if abilities.tools else []
    role = Role(ROLE, render("sverka.roles.agents", "generator"), Delivery, tools, max_steps=20)
    passages = best_places(corpus, task, min(abilities.context_tokens // 3, 6000))
    brief = f"# Passages from the sources\n\n{show_sources(corpus, passages)}\n\n# Task\n\n{task}"

    async def attempt(folder: Path) -> str:
        outcome: Outcome[Delivery] = await run.play(role, brief, lane=folder.name, client=client)
        if outcome.value:
            steps = "".join(compact(asdict(s) | {"image": ""}) + "\n" for s in outcome.observations)
            files = {file.name: file.text.encode() for file in outcome.value.files}
            _keep(folder, files, {"steps.jsonl": steps})
        return outcome.error

    return await run.play_all(map(attempt, folders))


def _keep(folder: Path, deliverables: dict[str, bytes], trajectory: dict[str, str]) -> None:
    """A rollout appears whole or not at all."""
    partial = folder.parent.with_name(f".{folder.name}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    files = {f"deliverables/{name}": content for name, content in deliverables.items()}
    files |= {f"trajectory/{n}": without_secrets(t).encode() for n, t in trajectory.items() if t}
    for name, content in files.items():
        (partial / name).parent.mkdir(parents=True, exist_ok=True)
        (partial / name).write_bytes(content)
    shutil.rmtree(folder, ignore_errors=True)
    folder.parent.mkdir(exist_ok=True)
    partial.rename(folder)
