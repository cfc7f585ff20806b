"""Skills on disk, and a change to them as a diff."""

from collections.abc import Iterable, Mapping
from difflib import unified_diff
from pathlib import Path

from sverka.runs.folder import write_whole
from sverka.skills.skill import Skill

Files = Mapping[str, str]
"""The text of each skill's `SKILL.md`, by its name."""


def write_skills(files: Files, folder: Path) -> Path:
    for name, text in files.items():
        (folder / name).mkdir(parents=True, exist_ok=True)
        write_whole(folder / name / "SKILL.md", text)
    return folder


def diff_of(files: Files, library: Iterable[Skill]) -> str:
    """Against the skills of the same name, which they replace."""
    old = {skill.name: _text(skill) for skill in library if skill.name in files}
    return "".join(
        line
        for name, text in sorted(files.items())
        for line in unified_diff(
            old.get(name, "").splitlines(keepends=True),
            text.splitlines(keepends=True),
            f"a/{name}/SKILL.md" if name in old else "/dev/null",
            f"b/{name}/SKILL.md",
        )
    )


def _text(skill: Skill) -> str:
    if skill.path.name != "SKILL.md":
        return f"{skill.body}\n"
    return skill.path.read_text(encoding="utf-8", errors="replace").rstrip("\n") + "\n"
