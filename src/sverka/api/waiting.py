"""The roles of a run that wait for a host agent, as kept in the run's folder."""

from pathlib import Path

from pydantic import BaseModel

from sverka.records.errors import UsageError
from sverka.roles.models.host import Host
from sverka.roles.role import Json
from sverka.roles.run import Run
from sverka.runs import folder as folders
from sverka.runs.release import RELEASE

WAITING = "waiting.json"


class ToolSheet(BaseModel):
    name: str
    description: str
    parameters: Json


class Pending(BaseModel):
    """A role that waits, with all that a model in its place would be given."""

    id: str
    role: str
    lane: str
    instructions: str
    brief: str
    answer_schema: Json
    tools: list[ToolSheet]
    workspace: Path | None
    correction: str
    """What was wrong with its first answer, if it has given one."""


class _Waiting(BaseModel):
    format: int = 1
    roles: list[Pending]


def pending(run: Path | str) -> list[Pending]:
    """The roles that wait for the host agent."""
    folder = folders.find(run)
    path = folder / WAITING
    roles = _Waiting.model_validate_json(path.read_bytes()).roles if path.exists() else []
    if roles and (release := folders.read_manifest(folder).release) != RELEASE:
        raise UsageError(
            f"sverka {release} began this run, so its roles must start again. "
            f"Run `{folders.resume_command(folder)}`."
        )
    return roles


def find_pending(run: Path | str, role: str) -> Pending:
    """A waiting role by its id, or by its name if only one has it."""
    roles = pending(run)
    matches = [item for item in roles if role in (item.id, item.role)]
    if len(matches) != 1:
        ids = ", ".join(item.id for item in roles)
        mend = f"Name one of: {ids}." if ids else "No role of this run is waiting."
        raise UsageError(f"{role} is not the id of a waiting role. {mend}")
    return matches[0]


def write_waiting(run: Run) -> None:
    if not run.is_hosted:
        (run.folder / WAITING).unlink(missing_ok=True)
        return
    host = run.pool.model(Host.name)
    assert isinstance(host, Host)
    roles = [
        Pending(
            id=request.id,
            role=request.role,
            lane=request.lane,
            instructions=request.instructions,
            brief=request.prompt,
            answer_schema=request.schema,
            tools=[ToolSheet(**t.sheet) for t in ([] if request.final else request.tools)],
            workspace=request.workspace,
            correction="".join([t.words for t in request.turns if not t.reply.calls][-1:]),
        )
        for record in run.records.values()
        if record.status == "waiting" and (request := host.waiting[record.id])
    ]
    folders.write_whole(run.folder / WAITING, _Waiting(roles=roles).model_dump_json(indent=1))
