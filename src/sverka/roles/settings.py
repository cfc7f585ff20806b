"""Settings, from weakest to strongest: the user's file, ./sverka.toml, SVERKA_*, then flags."""

import hashlib
import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from platformdirs import user_config_path
from pydantic import (
    BaseModel,
    ConfigDict,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    field_validator,
    model_validator,
)

from sverka.records.errors import UsageError
from sverka.roles.role import Json, complaints

FILE = "sverka.toml"
NO_MODEL = "none"
ROLES = (
    *("resolver", "challenger", "judge", "builder", "generator"),
    *("splitter", "researcher", "critic", "synthesis", "writer", "reviewer"),
    *("router", "prism", "voter", "skeptic", "fixer"),
    *("baseline", "matcher", "teacher", "screener"),
)
"""Each has a setting `<role>_model`. Roles of your own go in `role_models`."""


class Endpoint(BaseModel):
    """A server that speaks OpenAI's chat API."""

    model_config = ConfigDict(extra="forbid")

    url: str
    key_variable: str = ""
    """The environment variable that holds its key, if it needs one."""


class Price(BaseModel):
    """US dollars for a million tokens."""

    input: NonNegativeFloat
    output: NonNegativeFloat

    def of(self, input_tokens: int, output_tokens: int) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1e6


class Caps(BaseModel):
    """The most that a run may spend. None leaves the default."""

    max_cost: NonNegativeFloat | None = None
    max_tokens: NonNegativeInt | None = None
    max_calls: NonNegativeInt | None = None
    max_seconds: PositiveFloat | None = None
    max_roles: NonNegativeInt | None = None
    max_parallel: PositiveInt | None = None


class Settings(Caps):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    format: Literal[1] = 1
    model: str = NO_MODEL
    role_models: dict[str, str] = {}
    """Also written `judge_model`, `critic_model` and so on."""
    allowed_models: list[str] | None = None
    """Patterns such as `ollama:*`."""
    role_seconds: PositiveFloat = 1800
    context_tokens: PositiveInt | None = None
    answer_tokens: PositiveInt = 16_000
    """The longest reply, with its reasoning."""
    endpoints: dict[str, Endpoint] = {}
    prices: dict[str, Price] = {}
    test_command: str = ""
    mcp_servers: list[str] = []
    jobs: PositiveInt | None = None
    """Cases of a batch at once."""
    temporal: str = ""
    """HOST:PORT of the Temporal server whose workers run the cases of a batch."""

    @model_validator(mode="before")
    @classmethod
    def _gather(cls, given: Any) -> Any:
        return gathered(given) if isinstance(given, dict) else given

    @field_validator("allowed_models", "mcp_servers", mode="before")
    @classmethod
    def _split(cls, given: Any) -> Any:
        return [part.strip() for part in given.split(",")] if isinstance(given, str) else given

    def require_model(self, command: str) -> None:
        if not self.models:
            raise UsageError(
                f"`sverka {command}` needs a model. Add --model ollama:NAME for a local one, "
                "--model PROVIDER:NAME with that provider's key, --model cli:claude, "
                "or --model host from inside a coding agent."
            )

    def model_for(self, role: str) -> str:
        return self.role_models.get(role, self.model)

    @property
    def models(self) -> list[str]:
        """Every model that is named."""
        names = dict.fromkeys([self.model, *self.role_models.values()])
        return [name for name in names if name != NO_MODEL]


def gathered(given: Mapping[str, Any]) -> Json:
    """Drop what is None, and move each `<role>_model` into `role_models`."""
    values = {key: value for key, value in given.items() if value is not None}
    if not isinstance(values.get("role_models", {}), dict):
        return values
    roles = {role: values.pop(f"{role}_model") for role in ROLES if f"{role}_model" in values}
    return values | {"role_models": {**values.get("role_models", {}), **roles}} if roles else values


def load_settings(*given: Mapping[str, Any]) -> Settings:
    """The settings in force here. Each of `given` outranks all that is before it."""
    project = Path(FILE)
    layers = [
        _read(user_folder() / FILE),
        _read(project) if is_trusted(project) else {},
        checked(_environment(), "the SVERKA_* variables"),
        *(checked(values, "the options") for values in given),
    ]
    merged: Json = {}
    for layer in layers:
        # Whoever names a model means it for every role, or `--model none` would still send files.
        if "model" in layer:
            merged.pop("role_models", None)
        for key, value in layer.items():
            merged[key] = merged.get(key, {}) | value if isinstance(value, dict) else value
    return Settings.model_validate(merged)


def checked(values: Mapping[str, Any], origin: str) -> Json:
    try:
        return Settings.model_validate(dict(values)).model_dump(exclude_unset=True)
    except ValidationError as error:
        problem = complaints(error)[0].replace("Extra inputs are not permitted", "no such setting")
        raise UsageError(f"In {origin}, {problem}. Correct or remove it.") from error


def user_folder() -> Path:
    return Path(os.environ.get("SVERKA_CONFIG") or user_config_path("sverka"))


def is_trusted(project: Path) -> bool:
    """Trust is for one file with one content, so a pull that changes the file ends it."""
    return project.is_file() and _trust_mark(project).exists()


def trust(project: Path) -> Json:
    """Let a project's file count from now on, and return what it sets."""
    if not project.is_file():
        raise UsageError(f"There is no {project}. Run this in the folder that holds it.")
    values, mark = _read(project), _trust_mark(project)
    mark.parent.mkdir(parents=True, exist_ok=True)
    mark.write_bytes(bytes(project.resolve()))
    return values


def ignored_project_note() -> str:
    if Path(FILE).is_file() and not is_trusted(Path(FILE)):
        return f"./{FILE} was ignored. Read it, then run `sverka trust` to let it count."
    return ""


def _trust_mark(project: Path) -> Path:
    digest = hashlib.sha256(bytes(project.resolve()) + b"\0" + project.read_bytes())
    return user_folder() / "trusted" / f"v1-{digest.hexdigest()}"


def _read(path: Path) -> Json:
    if not path.is_file():
        return {}
    try:
        return checked(tomllib.loads(path.read_text(encoding="utf-8-sig")), str(path))
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path} is not valid TOML in UTF-8: {error}. Correct it.") from error


def _environment() -> Json:
    prefix = "SVERKA_"
    found = {k[len(prefix) :].lower(): v for k, v in os.environ.items() if k.startswith(prefix)}
    return {
        key: value
        for key, value in found.items()
        if value and (key in Settings.model_fields or key in [f"{r}_model" for r in ROLES])
    }
