"""The gate at the end of a Claude Code turn. It holds the agent for faults, never for an outage."""

import hashlib
import json
import re
import shlex
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from sverka.api.review import Order, fulfil
from sverka.api.running import RunOptions
from sverka.integrations import overrides
from sverka.protocols.review.repository import Repository
from sverka.protocols.review.subject import NOTHING
from sverka.records.errors import UsageError
from sverka.records.result import Result
from sverka.runs.folder import quoted, write_whole

SETTINGS = Path(".claude", "settings.json")
MAX_BLOCKS = 2
TIMEOUT_SECONDS = 1800
SHOWN_FINDINGS = 30
_OURS = re.compile(r"\bsverka(\.exe)?'? hook stop\b")


class Stop(BaseModel):
    """What Claude Code gives the hook."""

    session_id: str = ""
    cwd: Path = Path()
    stop_hook_active: bool = False


class Count(BaseModel):
    """How often the gate has held one session."""

    format: int = 1
    blocks: int = 0
    handed_over: str = ""
    """The tree that was left to the person, which holds no later turn."""


def install(repository: Repository, command: list[str]) -> Path:
    path = repository.root / SETTINGS
    settings = _without_ours(path)
    # Exit code 2 would block the agent, and it is also what a wrong flag gives.
    line = f"{shlex.join(command)} || exit 1"
    hook = {"type": "command", "command": line, "timeout": TIMEOUT_SECONDS}
    settings.setdefault("hooks", {}).setdefault("Stop", []).append({"hooks": [hook]})
    _write(path, settings)
    return path


def uninstall(repository: Repository) -> Path | None:
    path = repository.root / SETTINGS
    if not path.is_file() or not _OURS.search(path.read_text(encoding="utf-8-sig")):
        return None
    _write(path, _without_ours(path))
    return path


def worktree_in_use(project: Repository, cwd: Path) -> Repository:
    """The project's worktree that holds `cwd`, or else the project.

    CLAUDE_PROJECT_DIR stays where the session began, while `cwd` follows the agent: into a
    worktree, but also into a submodule or out of the project.
    """
    for folder in (cwd.resolve(), *cwd.resolve().parents):
        found = Repository.around(folder) if (folder / ".git").exists() else None
        if found and found.git_path("objects") == project.git_path("objects"):
            return found
    return project


async def answer(
    repository: Repository, stop: Stop, order: Order, options: RunOptions
) -> dict[str, str]:
    """Review all that is not pushed yet, so that a commit does not slip past the gate."""
    head = repository.find_commit("HEAD")
    base = (repository.pushed_base(head) or head) if head else ""
    tree = repository.working_tree([]).id
    name = hashlib.sha256(stop.session_id.encode()).hexdigest()[:16]
    file = repository.empty.store / f"session-{name}.json"
    count = _count(file)
    if tree in (repository.tree(base).id, count.handed_over) or overrides.find(repository, tree):
        return {}
    result = await fulfil(replace(order, base=base[:12] or NOTHING), options)
    count.blocks = count.blocks if stop.stop_hook_active else 0
    holds = result.status in ("blocked", "waiting") and count.blocks < MAX_BLOCKS
    count.blocks += holds
    count.handed_over = tree if result.status == "blocked" and not holds else ""
    write_whole(file, count.model_dump_json())
    if holds:
        return {"decision": "block", "reason": _instructions(result)}
    if result.status == "passed":
        return {}
    report = Path(result.run, "report.html")
    return {"systemMessage": f"sverka did not accept the change. {result.summary} See {report}"}


def _count(file: Path) -> Count:
    try:
        return Count.model_validate_json(file.read_bytes())
    except (FileNotFoundError, ValidationError):
        return Count()


def _instructions(result: Result) -> str:
    if result.status == "waiting":
        command = quoted("sverka", "next", result.run)
        return f"This change needs a review. Run `{command}` and do as it says."
    lines = [
        " ".join(f"- {f.file} {f.locator}: {f.text} [{f.check}] {f.reason}".split())
        for f in result.remaining[:SHOWN_FINDINGS]
    ]
    closing = (
        "Mend every place listed, or tell the user why a finding is wrong. "
        f"The whole report is {Path(result.run, 'report.md')}"
    )
    return "\n".join([f"sverka reviewed your change. {result.summary}", *lines, closing])


def _without_ours(path: Path) -> dict[str, Any]:
    try:
        text = path.read_text(encoding="utf-8-sig") if path.exists() else ""
        settings: dict[str, Any] = json.loads(text.strip() or "{}")
        hooks = settings.get("hooks", {})
        for group in list(hooks.get("Stop", [])):
            kept = [h for h in group.get("hooks", []) if not _OURS.search(h.get("command", ""))]
            if kept != group.get("hooks", []):
                group["hooks"] = kept
                hooks["Stop"] = [other for other in hooks["Stop"] if kept or other is not group]
    except (ValueError, AttributeError, TypeError) as error:
        raise UsageError(f"{path} is not valid settings ({error}). Mend it first.") from error
    if hooks.get("Stop") == []:
        del hooks["Stop"]
    return {key: value for key, value in settings.items() if (key, value) != ("hooks", {})}


def _write(path: Path, settings: dict[str, Any]) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(settings, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
