"""Load the prisms: those that ship, overlaid with a project's own."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from sverka.protocols.review.tree import Tree
from sverka.records.errors import UsageError

SHIPPED = Path(__file__).parent / "prisms"
PROJECT_FOLDER = ".prisms/"
SETTINGS = "settings.toml"
_FRONT_MATTER = re.compile(r"---\r?\n(.*?)^---[ \t]*\r?$(.*)", re.DOTALL | re.MULTILINE)


class Prism(BaseModel):
    """One angle of review: when it runs, how much it counts and what it looks for."""

    model_config = ConfigDict(extra="forbid", populate_by_name=True)

    name: str = Field(pattern=r"^[\w-]+$")
    question: str = Field(min_length=1)
    rubric: str = Field(min_length=1)
    weight: int = Field(1, ge=1)
    veto: bool = False
    when: str = ""
    """For the router: the kind of change that calls for it."""
    paths: list[str] = []
    content: list[str] = []
    excepted: list[str] = Field([], alias="except")
    artifacts: bool = False
    """Runs on every artifact that is not a diff."""
    requirements: bool = False
    """Runs whenever requirements are given."""

    @field_validator("content")
    @classmethod
    def _compiles(cls, patterns: list[str]) -> list[str]:
        for pattern in patterns:
            try:
                re.compile(pattern)
            except re.error as error:
                raise ValueError(f"`{pattern}` is not a regular expression ({error})") from error
        return patterns


class Policy(BaseModel):
    """What a project's `settings.toml` may say."""

    model_config = ConfigDict(extra="forbid")

    format: Literal[1] = 1
    threshold: int = Field(1, ge=1)
    off: list[str] = []
    skip: list[str] = []
    """Files that need no review. They are still listed."""


class Rules(BaseModel):
    """Everything that a review is judged by."""

    prisms: list[Prism]
    policy: Policy = Policy()


def folder_files(folder: Path) -> dict[str, str]:
    if not folder.is_dir():
        raise UsageError(f"{folder} is not a folder. Name a folder of rubrics.")
    paths = [*sorted(folder.glob("*.md")), *folder.glob(SETTINGS)]
    return {path.name: path.read_text("utf-8-sig", errors="replace") for path in paths}


def project_files(tree: Tree) -> dict[str, str]:
    names = [path.removeprefix(PROJECT_FOLDER) for path in tree.paths(PROJECT_FOLDER)]
    return {name: tree.text(PROJECT_FOLDER + name) or "" for name in names if "/" not in name}


def load_rules(project: Mapping[str, str]) -> Rules:
    """A project's file replaces only the keys, and the text, that it gives."""
    fields: dict[str, dict[str, Any]] = {}
    for files in (folder_files(SHIPPED), project):
        for file, text in files.items():
            if file.endswith(".md") and file != "README.md":
                name = file.removesuffix(".md")
                fields[name] = fields.get(name, {}) | _fields(file, text) | {"name": name}
    try:
        policy = Policy.model_validate(tomllib.loads(project.get(SETTINGS, "")))
    except (ValueError, RecursionError) as error:
        raise _refusal(SETTINGS, error) from error
    if unknown := [name for name in policy.off if name not in fields]:
        raise _refusal(SETTINGS, f"`off` names {unknown[0]}, which is not a prism")
    prisms = [_prism(given) for name, given in fields.items() if name not in policy.off]
    return Rules(prisms=sorted(prisms, key=lambda p: (not p.veto, p.name)), policy=policy)


def _fields(file: str, text: str) -> dict[str, Any]:
    found = _FRONT_MATTER.match(text)
    try:
        fields = (yaml.safe_load(found[1]) or {}) if found else {}
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise _refusal(file, error) from error
    if not isinstance(fields, dict):
        raise _refusal(file, "the part between the `---` lines must be keys with values")
    rubric = (found[2] if found else text).strip()
    return fields | ({"rubric": rubric} if rubric else {})


def _prism(fields: dict[str, Any]) -> Prism:
    file = f"{fields['name']}.md"
    try:
        prism = Prism.model_validate(fields)
    except ValidationError as error:
        raise _refusal(file, error) from error
    if not (prism.when or prism.paths or prism.content or prism.artifacts or prism.requirements):
        raise _refusal(file, 'it would never run, so give it `when` or `paths: ["*"]`')
    return prism


def _refusal(file: str, cause: Exception | str) -> UsageError:
    if isinstance(cause, ValidationError):
        first = cause.errors()[0]
        cause = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    return UsageError(
        f"{PROJECT_FOLDER}{file}: {cause}. Mend it, and pass `--prisms {PROJECT_FOLDER}` until "
        "the base has the mended file."
    )
