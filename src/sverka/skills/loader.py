"""Load skills: Agent Skills folders, VeriHarness's, and plain `mistake -> how to check` lines."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

from sverka.documents.text.decoding import decode, split_lines
from sverka.records.errors import UnreadableError, UsageError
from sverka.skills.skill import INVESTIGATORS, PHASES, Skill

FORMAT = "1"
LIBRARY = Path(__file__).with_name("library")
PROJECT = Path(".sverka", "skills")
MAX_BYTES = 1_000_000
# Each one that applies takes at least a line of a brief.
MAX_SKILLS = 500
FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?)\n---[ \t]*(?:\n|\Z)(.*)", re.DOTALL)
ARROW = re.compile(r"--?>|=>|→")
# VeriHarness's names for the phases.
ALIASES = {"elim": "resolver", "fals": "challenger", "adjudicate": "judge", "repair": "builder"}


def load_skills(paths: Iterable[Path] = (), *, library: bool = True) -> list[Skill]:
    """The skills at `paths` and our own. The later come first, and replace any of the same name."""
    skills: dict[str, Skill] = {}
    given = [skill for path in reversed([*paths]) for skill in _skills_at(path)]
    for skill in [*given, *(_library() if library else ())]:
        skills.setdefault(skill.name, skill)
    if len(skills) > MAX_SKILLS:
        raise UsageError(f"There are over {MAX_SKILLS} skills. Merge those that are alike.")
    return list(skills.values())


def read_skill(path: Path, text: str) -> Skill:
    """One `SKILL.md`. Our own keys stand under `metadata`, and VeriHarness's at the top."""
    match = FRONT_MATTER.match(text)
    front = _front_matter(match[1]) if match else {}
    if not match or not match[2].strip() or not front.get("description"):
        raise UsageError(
            f"{path} is not a skill. Give it front matter with a description, then its text."
        )
    metadata = front.get("metadata")
    keys = {**front, **(metadata if isinstance(metadata, dict) else {})}
    if str(keys.get("format", FORMAT)) != FORMAT:
        raise UsageError(f"{path} is in skill format {keys['format']}. Upgrade sverka to use it.")
    phases = tuple(ALIASES.get(p.lower(), p.lower()) for p in _split(keys, "phases", "phase"))
    if unknown := [phase for phase in phases if phase not in PHASES]:
        raise UsageError(f"{path} names the phase {unknown[0]}. Use {', '.join(PHASES)}.")
    return Skill(
        name=str(front.get("name") or path.parent.name),
        description=" ".join(str(front["description"]).split()),
        body=match[2].strip(),
        path=path,
        phases=phases,
        applies_to=_split(keys, "applies-to"),
        mentions=_split(keys, "mentions"),
    )


def read_lines(path: Path, text: str) -> Iterator[Skill]:
    """A skill for each line with an arrow, named after its first words. Other lines are notes."""
    names: set[str] = set()
    for number, line in enumerate(text.splitlines(), 1):
        mistake, *how = (part.strip() for part in ARROW.split(line.lstrip("-*• \t"), maxsplit=1))
        if mistake and any(how) and not mistake.startswith("#"):
            name = "-".join(re.findall(r"[^\W\d_]+", mistake.lower())[:5])[:60] or path.stem
            name = f"{name}-{number}" if name in names else name
            names.add(name)
            phases = (*INVESTIGATORS, "critic", "reviewer")
            yield Skill(name, mistake, f"{mistake}: {how[0]}", path, phases)


@cache
def _library() -> tuple[Skill, ...]:
    return tuple(_skills_at(LIBRARY))


def _skills_at(path: Path) -> list[Skill]:
    if not path.exists():
        raise UsageError(f"{path} does not exist. Give --skills a skill file or a folder of them.")
    if path.is_dir():
        loose = [p for p in sorted(path.iterdir()) if p.suffix.lower() in (".md", ".txt")]
        whole = sorted(path.rglob("SKILL.md"))
        # Beside a SKILL.md stand its own references, not lists of mistakes.
        files = whole if path / "SKILL.md" in whole else whole + loose
        return [skill for file in files for skill in _skills_in(file)]
    if skills := _skills_in(path):
        return skills
    raise UsageError(f"{path} holds no skill. Write each as `mistake -> how to check` on a line.")


def _skills_in(path: Path) -> list[Skill]:
    if path.stat().st_size > MAX_BYTES:
        raise UsageError(f"{path} is over {MAX_BYTES:,} bytes. Split it into shorter skills.")
    try:
        text = "\n".join(split_lines(decode(path.read_bytes()).text))
    except UnreadableError as error:
        raise UsageError(f"{path}: {error}") from error
    if path.name == "SKILL.md" or FRONT_MATTER.match(text):
        return [read_skill(path, text)]
    return [] if path.stem.upper() == "README" else list(read_lines(path, text))


def _front_matter(text: str) -> dict[str, object]:
    import yaml

    try:
        front = yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        # VeriHarness reads a key to a line, so its skills hold bare `*` and `:` that YAML refuses.
        return dict(re.findall(r"(?m)^[ \t]*([\w-]+):[ \t]*(.*)$", text))
    return front if isinstance(front, dict) else {}


def _split(keys: Mapping[str, object], *names: str) -> tuple[str, ...]:
    value = next((keys[name] for name in names if keys.get(name)), "")
    parts = value if isinstance(value, list) else str(value).split(",")
    return tuple(filter(None, (str(part).strip(" \t\"'[]") for part in parts)))
