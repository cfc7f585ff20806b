"""How the agent CLIs differ: how each is started, and how its output is read."""

import json
import os
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from sverka.records.usage import Usage
from sverka.roles.models.model import UNREPORTED
from sverka.roles.role import Json

_CODEX_TEMPORARY = ("slash_tmp", "tmpdir_env_var")
"""Unless told not to, Codex may write there, and there the other attempts work."""


@dataclass(frozen=True)
class Start:
    arguments: list[str]
    environment: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Said:
    text: str = ""
    error: str = ""
    model: str = ""
    usage: Usage = field(default_factory=lambda: UNREPORTED)


@dataclass(frozen=True)
class Agent:
    package: str
    """On npm."""
    start: Callable[[bool, Path], Start]
    """Given whether it may edit its folder, and a place for files that configure it."""
    read: Callable[[list[Json]], Said | None]
    """Given the JSON objects that it printed. None if it has not finished."""


def _start_claude(editing: bool, scratch: Path) -> Start:
    # `--bare` would also drop the login of a subscription.
    arguments = "-p --output-format stream-json --verbose --restricted --safe-mode"
    arguments += " --strict-mcp-config --disable-slash-commands --no-session-persistence"
    arguments += " --permission-prompts none --permission-mode"
    tools = ["acceptEdits", "--tools", "Read,Grep,Glob,Edit,Write"]
    return Start(
        arguments.split() + (tools if editing else ["dontAsk", "--tools", ""]),
        {"CLAUDE_CODE_DISABLE_ATTACHMENTS": "1", "CLAUDE_CODE_MAX_RETRIES": "2"},
    )


def _read_claude(events: list[Json]) -> Said | None:
    last = _last(events, "result")
    if last is None:
        return None
    text, used = last.get("result") or "", last.get("usage") or {}
    # A rate limit comes with the subtype `success`, so only `is_error` can be believed.
    failure = (
        f"{last.get('api_error_status') or ''} {text or last.get('errors') or last.get('subtype')}"
    )
    kinds = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
    return Said(
        text,
        error=failure if last.get("is_error") else "",
        model=(_last(events, "assistant") or {}).get("message", {}).get("model", ""),
        usage=Usage(
            input_tokens=sum(used.get(kind) or 0 for kind in kinds) if used else None,
            cached_tokens=used.get("cache_read_input_tokens"),
            output_tokens=used.get("output_tokens"),
            cost=last.get("total_cost_usd"),
        ),
    )


def _start_codex(editing: bool, scratch: Path) -> Start:
    off = ["apps", "plugins", "hooks", "multi_agent", "browser_use", "computer_use", "goals"]
    off += ["image_generation", "sleep_tool", "tool_suggest", "unbounded_connection_retries"]
    # Its read-only sandbox can still read the whole disk, so a role gets no shell at all.
    off += [] if editing else ["shell_tool", "unified_exec", "view_image"]
    overrides = [f"features.{name}=false" for name in off] + ["web_search=disabled"]
    overrides += [f"sandbox_workspace_write.exclude_{name}=true" for name in _CODEX_TEMPORARY]
    overrides += [f"mcp_servers.{name}.enabled=false" for name in _codex_servers()]
    arguments = [
        "exec",
        "--json",
        "--ephemeral",
        "--skip-git-repo-check",
        "--ignore-rules",
        "--sandbox",
    ]
    arguments.append("workspace-write" if editing else "read-only")
    return Start(arguments + [word for override in overrides for word in ("-c", override)])


def _codex_servers() -> list[str]:
    """The user's settings name their provider and so must count, but not their MCP servers."""
    path = Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex", "config.toml")
    try:
        return list(tomllib.loads(path.read_text(encoding="utf-8")).get("mcp_servers", {}))
    except (OSError, ValueError):
        return []


def _read_codex(events: list[Json]) -> Said | None:
    if failed := _last(events, "turn.failed"):
        return Said(error=failed.get("error", {}).get("message") or "Its turn failed.")
    last = _last(events, "turn.completed")
    if last is None:
        return None
    items = [event["item"] for event in events if event.get("type") == "item.completed"]
    used = last.get("usage") or {}
    return Said(
        (_last(items, "agent_message") or {}).get("text", ""),
        usage=Usage(
            input_tokens=used.get("input_tokens"),
            cached_tokens=used.get("cached_input_tokens"),
            output_tokens=used.get("output_tokens"),
            cost=None,
        ),
    )


def _start_gemini(editing: bool, scratch: Path) -> Start:
    # Its `plan` mode is not read-only: a headless run may leave it unasked.
    rules = '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 998\n'
    if editing:
        tools = ["read_file", "list_directory", "glob", "grep_search", "write_file", "replace"]
        rules += f'[[rule]]\ntoolName = {json.dumps(tools)}\ndecision = "allow"\npriority = 999\n'
    policy = scratch / "policy.toml"
    policy.write_text(rules, encoding="utf-8")
    arguments = "--output-format stream-json --approval-mode default --skip-trust"
    arguments += " --extensions none --allowed-mcp-server-names none --policy"
    return Start([*arguments.split(), str(policy)])


def _read_gemini(events: list[Json]) -> Said | None:
    last = _last(events, "result")
    if last is None:
        return None
    text = ""
    for event in events:
        if event.get("type") == "tool_result":
            text = ""
        elif event.get("type") == "message" and event.get("role") == "assistant":
            text += event.get("content", "")
    used = last.get("stats") or {}
    failure = (last.get("error") or _last(events, "error") or {}).get("message") or "It failed."
    return Said(
        text,
        error="" if last.get("status") == "success" else failure,
        model=next(reversed(used.get("models") or {}), ""),
        usage=Usage(
            input_tokens=used.get("input_tokens"),
            cached_tokens=used.get("cached"),
            output_tokens=used.get("output_tokens"),
            cost=None,
        ),
    )


def _start_openclaw(editing: bool, scratch: Path) -> Start:
    state = Path(os.environ.get("OPENCLAW_STATE_DIR") or Path.home() / ".openclaw")
    own = Path(os.environ.get("OPENCLAW_CONFIG_PATH") or state / "openclaw.json").resolve()
    tools: Json = {"deny": ["*"]}
    if editing:
        kept_out = [
            "runtime",
            "web",
            "ui",
            "messaging",
            "automation",
            "sessions",
            "nodes",
            "memory",
        ]
        kept_out += ["agents", "media", "plugins", "openclaw"]
        tools = {"deny": [f"group:{name}" for name in kept_out], "fs": {"workspaceOnly": True}}
    config = scratch / "openclaw.json"
    included = {"$include": str(own)} if own.exists() else {}
    config.write_text(json.dumps({**included, "tools": tools}), encoding="utf-8")
    roots = filter(None, (str(own.parent), os.environ.get("OPENCLAW_INCLUDE_ROOTS")))
    # Our own deadline ends it.
    arguments = "agent exec --message-file - --json --code-mode direct --timeout 86400 --config"
    return Start(
        [*arguments.split(), str(config)], {"OPENCLAW_INCLUDE_ROOTS": os.pathsep.join(roots)}
    )


def _read_openclaw(events: list[Json]) -> Said | None:
    last = next((event for event in reversed(events) if "ok" in event), None)
    if last is None:
        return None
    used = last.get("usage") or {}
    failure = (last.get("error") or {}).get("message") or str(last.get("status"))
    kinds = ("input", "cacheRead", "cacheWrite")
    return Said(
        last.get("final") or "",
        error="" if last["ok"] else failure,
        model=last.get("model") or "",
        usage=Usage(
            input_tokens=sum(used.get(kind, 0) for kind in kinds) if used else None,
            cached_tokens=used.get("cacheRead"),
            output_tokens=used.get("output"),
            cost=last.get("costUsd"),
        ),
    )


def _last(events: list[Json], kind: str) -> Json | None:
    return next((event for event in reversed(events) if event.get("type") == kind), None)


AGENTS = {
    "claude": Agent("@anthropic-ai/claude-code", _start_claude, _read_claude),
    "codex": Agent("@openai/codex", _start_codex, _read_codex),
    "gemini": Agent("@google/gemini-cli", _start_gemini, _read_gemini),
    "openclaw": Agent("openclaw", _start_openclaw, _read_openclaw),
}
