"""Turn a person's answers into a case folder, settings and first skills."""

import json
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from sverka.documents.listing import File
from sverka.documents.paths import on_disk, read_bytes
from sverka.protocols.verify.inputs import list_case, task_text
from sverka.records.errors import UnreadableError, UsageError
from sverka.roles import settings
from sverka.roles.models.model import FORMS
from sverka.skills.loader import ARROW, PROJECT

MISTAKES = PROJECT / "mistakes.txt"
USUAL_CHECK = "look for it in each rollout, and compare with the sources"


@dataclass
class Answers:
    task: str = ""
    sources: list[Path] = field(default_factory=list)
    rollouts: list[Path] = field(default_factory=list)
    mistakes: list[str] = field(default_factory=list)
    model: str = ""


def require_free(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(f"{folder} is in use. Name a new folder: `sverka init FOLDER`.")


def require_model_name(name: str) -> None:
    if name not in ("", settings.NO_MODEL, "host") and not name.partition(":")[2]:
        raise UsageError(f"Unknown model {name!r}. Use {FORMS}.")


def set_up(folder: Path, answers: Answers) -> list[str]:
    """Say what was written. Files are copied, and nothing that exists is replaced."""
    require_free(folder)
    require_model_name(answers.model)
    if not (task := task_text(answers.task)):
        raise UsageError("The task is missing. Give it with --task, as text or as a file.")
    listing = list_case(None, task, answers.sources, answers.rollouts)
    places = {folder / "workspace": listing.sources}
    for part, groups in (("deliverables", listing.rollouts), ("trajectory", listing.trajectories)):
        places |= {folder / "rollouts" / name / part: files for name, files in groups.items()}
    for part in ("spec", "workspace", "rollouts"):
        (folder / part).mkdir(parents=True)
    (folder / "spec" / "task.md").write_text(f"{task}\n", encoding="utf-8")
    problems = [_copy(file, place) for place, files in places.items() for file in files]
    counts = f"sources: {len(listing.sources)}, attempts: {len(listing.rollouts)}"
    lines = [f"Case: {folder} ({counts})", *problems, _settle(answers.model)]
    return list(filter(None, [*lines, _teach(answers.mistakes)]))


def _copy(file: File, place: Path) -> str:
    if file.refusal:
        return f"Not copied: {file.path}: {file.refusal}"
    (place / file.name).parent.mkdir(parents=True, exist_ok=True)
    try:
        if on_disk(file.path)[1]:
            (place / file.name).write_bytes(read_bytes(file.path))
        else:
            shutil.copy2(file.path, place / file.name)
    except UnreadableError as error:
        return f"Not copied: {file.path}: {error}"
    except OSError as error:
        return f"Not copied: {file.path}: {error.strerror or error}"
    return ""


def _settle(model: str) -> str:
    path, line = Path(settings.FILE), f"model = {json.dumps(model, ensure_ascii=False)}"
    if path.exists():
        return f"Settings: {path} is left as it is." + f" It may need: {line}" * bool(model)
    lines = ["format = 1", f"# {FORMS}", line if model else '# model = "none"', "# max_cost = 1.0"]
    path.write_text("\n".join([*lines, ""]), encoding="utf-8")
    # It holds only what the user has just said.
    settings.trust(path)
    return f"Settings: {path} (after you edit it, run `sverka trust`)"


def _teach(mistakes: list[str]) -> str:
    lines = [" ".join(mistake.split()) for mistake in mistakes if mistake.strip()]
    if not lines:
        return ""
    lines = [line if ARROW.search(line) else f"{line} -> {USUAL_CHECK}" for line in lines]
    known = (
        MISTAKES.read_bytes() if MISTAKES.exists() else b"# One to a line: mistake, arrow, check\n"
    )
    new = [line.encode() + b"\n" for line in lines if line.encode() not in known]
    MISTAKES.parent.mkdir(parents=True, exist_ok=True)
    MISTAKES.write_bytes(known.rstrip(b"\n") + b"\n" + b"".join(new))
    return f"Skills: {MISTAKES} (a model's roles read them)"
