"""Load skills in the Agent Skills format: a folder with a `SKILL.md`."""

import re
from collections.abc import Iterable
from pathlib import Path

import yaml

from sverka.records.errors import UsageError
from sverka.skills.skill import Skill

LIBRARY = Path(__file__).with_name("library")
FRONT_MATTER = re.compile(r"\A---[ \t]*\n(.*?)\n---[ \t]*(?:\n|\Z)(.*)", re.DOTALL)


def load_skills(folders: Iterable[Path] = ()) -> list[Skill]:
    """Our library and the skills under `folders`. A later skill replaces one of the same name."""
    skills: dict[str, Skill] = {}
    for folder in [LIBRARY, *folders]:
        if not folder.is_dir():
            raise UsageError(f"{folder} is not a folder. Give --skills a folder of skills.")
        for path in sorted(folder.rglob("SKILL.md")):
            skill = read_skill(path)
            skills[skill.name] = skill
    return list(skills.values())


def read_skill(path: Path) -> Skill:
    """One `SKILL.md`. Our own keys, `phases` and `applies-to`, stand under `metadata`."""
    match = FRONT_MATTER.match(path.read_text(encoding="utf-8-sig", errors="replace"))
    try:
        front = yaml.safe_load(match[1]) if match else None
    except yaml.YAMLError:
        front = None
    if not (match and isinstance(front, dict) and front.get("name") and front.get("description")):
        raise UsageError(
            f"{path} is not a skill. Start it with YAML front matter: a name and a description."
        )
    metadata = front.get("metadata")
    metadata = metadata if isinstance(metadata, dict) else {}
    return Skill(
        name=str(front["name"]),
        description=str(front["description"]).strip(),
        body=match[2].strip(),
        path=path,
        phases=_split(metadata.get("phases")),
        applies_to=_split(metadata.get("applies-to")),
    )


def _split(value: object) -> tuple[str, ...]:
    return tuple(part.strip() for part in str(value or "").split(",") if part.strip())
