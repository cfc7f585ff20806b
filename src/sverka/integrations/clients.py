"""Give a coding agent our skill and our MCP entry, and take them back."""

import hashlib
import os
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from sverka.integrations.splice import Json, Toml
from sverka.records.errors import UsageError
from sverka.roles.prompts import render
from sverka.roles.settings import Caps, Settings, load_settings
from sverka.runs.folder import quoted

Name = Literal["claude", "codex", "gemini", "cursor", "openclaw"]
_STAMP = re.compile(r"(.*)\n<!-- sverka install, format 1, (\w+) -->\s*", re.DOTALL)
CALL_SECONDS = 1800
"""With a model of its own, a whole run is one call."""
PROVIDERS = ("openai", "anthropic", "google", "gemini", "ollama", "vllm", "llamacpp")
VARIABLES = (
    *("OLLAMA_HOST", "GOOGLE_GEMINI_BASE_URL", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"),
    *("AZURE_OPENAI_API_KEY", "AZURE_OPENAI_ENDPOINT", "OPENAI_API_VERSION"),
    *("HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy", "SSL_CERT_FILE"),
)
_WITHHELD = re.compile("TOKEN|SECRET|PASSWORD|KEY|AUTH|CREDENTIAL", re.IGNORECASE)


@dataclass(frozen=True)
class Client:
    """Where one agent looks for skills and for MCP servers."""

    skills: Path
    settings: Path
    servers: tuple[str, ...] = ("mcpServers",)
    extra: dict[str, Any] = field(default_factory=dict)
    folder: str = ""
    """What to serve, for an agent that does not start its servers in the project's folder."""

    @property
    def skill(self) -> Path:
        return self.skills / "sverka" / "SKILL.md"

    @property
    def keys(self) -> tuple[str, ...]:
        return (*self.servers, "sverka")

    @property
    def syntax(self) -> type[Json] | type[Toml]:
        return Toml if self.settings.suffix == ".toml" else Json


def client(name: Name, *, project: bool = False) -> Client:
    """For the user, or for the project in this folder."""
    root = Path.cwd() if project else Path.home()

    def moved(variable: str, usual: Path) -> Path:
        return usual if project else Path(os.environ.get(variable) or usual).expanduser()

    extra: dict[str, Any]
    match name:
        case "claude":
            file = moved("CLAUDE_CONFIG_DIR", root) / (".mcp.json" if project else ".claude.json")
            skills = moved("CLAUDE_CONFIG_DIR", root / ".claude") / "skills"
            return Client(skills, file, extra={"type": "stdio"})
        case "codex":
            file = moved("CODEX_HOME", root / ".codex") / "config.toml"
            # Codex passes on only PATH, HOME and a few more, unless variables are named.
            extra = {"tool_timeout_sec": CALL_SECONDS, "env_vars": _variables()}
            return Client(root / ".agents" / "skills", file, ("mcp_servers",), extra)
        case "gemini":
            own = moved("GEMINI_CLI_HOME", root) / ".gemini"
            # Gemini CLI withholds what looks like a secret, unless the entry refers to it.
            named = {name: f"${name}" for name in _variables() if _WITHHELD.search(name)}
            extra = {"timeout": CALL_SECONDS * 1000, "env": named}
            return Client(own / "skills", own / "settings.json", extra=extra)
        case "cursor":
            own = root / ".cursor"
            extra = {"type": "stdio"}
            return Client(
                own / "skills", own / "mcp.json", extra=extra, folder="${workspaceFolder}"
            )
    if project:
        raise UsageError("OpenClaw has no settings for one project. Leave --project out.")
    own = moved("OPENCLAW_STATE_DIR", root / ".openclaw")
    file = moved("OPENCLAW_CONFIG_PATH", own / "openclaw.json")
    extra = {"requestTimeoutMs": CALL_SECONDS * 1000}
    return Client(own / "skills", file, ("mcp", "servers"), extra, str(own / "workspace"))


def _variables() -> list[str]:
    """The names of the variables that a run may need. No value goes into an agent's settings."""
    try:
        settings = load_settings()
    except UsageError:
        # `sverka mcp` and `sverka doctor` name a fault in the settings.
        settings = Settings()
    named = [name.partition(":")[0] for name in settings.models]
    others = [name for name in named if name not in ("host", "cli", *settings.endpoints)]
    providers = [re.sub(r"\W", "_", name).upper() for name in (*PROVIDERS, *others)]
    names = [f"{provider}_{part}" for provider in providers for part in ("API_KEY", "BASE_URL")]
    names += [endpoint.key_variable for endpoint in settings.endpoints.values()]
    own = ["config", "model", "allowed_models", *Caps.model_fields]
    names += [f"SVERKA_{name.upper()}" for name in own]
    names += [name for name in os.environ if name.startswith("SVERKA_")]
    return sorted({*names, *VARIABLES} - {""})


def install(client: Client, command: Sequence[str], folders: Sequence[Path]) -> list[str]:
    """Say what was done. What the user has written or changed is never replaced."""
    served = [str(folder.absolute()) for folder in folders] or filter(None, [client.folder])
    entry = {"command": command[0], "args": [*command[1:], "mcp", *served], **client.extra}
    text = _settings(client)
    if has_entry(client):
        server = f"MCP server: {client.settings} has one already. To replace it, --undo first."
    else:
        try:
            _store(client.settings, client.syntax.added(text, client.keys, entry))
        except ValueError as error:
            raise _unusable(client, error) from error
        server = f"MCP server: added to {client.settings}"
    if _is_the_users(client.skill):
        return [f"Skill: {client.skill} has your own changes, and is left as it is.", server]
    skill = render(__package__, "skill", sverka=quoted(*command)).rstrip() + "\n"
    _store(client.skill, f"{skill}\n<!-- sverka install, format 1, {_digest(skill)} -->\n")
    return [f"Skill: {client.skill}", server]


def uninstall(client: Client) -> list[str]:
    done = []
    if has_entry(client):
        try:
            text = client.syntax.without(_settings(client), client.keys)
        except ValueError as error:
            raise _unusable(client, error) from error
        if "".join(text.split()) in ("", "{}") and not client.settings.is_symlink():
            client.settings.unlink()
        else:
            _store(client.settings, text)
        done.append(f"MCP server: taken out of {client.settings}")
    if _is_the_users(client.skill):
        done.append(f"Skill: {client.skill} has your own changes, so deleting it is left to you.")
    elif client.skill.exists():
        client.skill.unlink()
        if not any(client.skill.parent.iterdir()):
            client.skill.parent.rmdir()
        done.append(f"Skill: deleted {client.skill}")
    return done or ["It was not installed."]


def has_entry(client: Client) -> bool:
    try:
        return client.syntax.has(_settings(client), client.keys)
    except ValueError as error:
        raise _unusable(client, error) from error


def _settings(client: Client) -> str:
    try:
        return client.settings.read_bytes().decode() if client.settings.exists() else ""
    except ValueError as error:
        raise _unusable(client, error) from error


def _unusable(client: Client, error: ValueError) -> UsageError:
    return UsageError(
        f"{client.settings} cannot be edited safely: {error}. Nothing was changed. Mend the file, "
        "or edit it by hand: the server's command is `sverka mcp`."
    )


def _store(path: Path, text: str) -> None:
    """In one step, through a link, and no more open to others than it was: it may hold keys."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.sverka")
    try:
        partial.touch(0o600 if path.exists() else 0o666)
        partial.write_bytes(text.encode())
        if path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _is_the_users(skill: Path) -> bool:
    if not skill.exists():
        return False
    stamped = _STAMP.fullmatch(skill.read_text(encoding="utf-8", errors="replace"))
    return not stamped or stamped[2] != _digest(stamped[1])


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]
