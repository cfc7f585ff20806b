"""The real agent CLIs against a loopback server, with no settings or keys of the user's.

SVERKA_TEST_AGENTS names a folder that holds the programs and `node`.
"""

import json
import os
from dataclasses import replace
from pathlib import Path

import pytest
from support.providers import GOT, SENT, Fails, Says, provider
from support.toy import JUDGE, READER, RIGHT, play

PROGRAMS = os.environ.get("SVERKA_TEST_AGENTS")
MODELS = ["cli:claude", "cli:codex:m", "cli:gemini:gemini-3.5-flash-lite", "cli:openclaw:loop/m"]
pytestmark = [
    pytest.mark.skipif(not PROGRAMS, reason="SVERKA_TEST_AGENTS is not set"),
    pytest.mark.parametrize("model", MODELS),
]
ANSWER = Says(json.dumps(RIGHT))


@pytest.fixture
def point_at(tmp_path, monkeypatch):
    def point(url):
        for name in list(os.environ):
            monkeypatch.delenv(name)
        variables = {
            "HOME": tmp_path,
            "PATH": f"{PROGRAMS}:/usr/bin:/bin",
            "ANTHROPIC_BASE_URL": url,
            "ANTHROPIC_API_KEY": "made-up",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "GOOGLE_GEMINI_BASE_URL": url,
            "GEMINI_API_KEY": "made-up",
        }
        for name, value in variables.items():
            monkeypatch.setenv(name, str(value))
        loop = {"baseUrl": f"{url}/v1", "apiKey": "made-up", "api": "openai-completions"}
        files = {
            ".codex/config.toml": f'model_provider = "loop"\nanalytics.enabled = false\n'
            f'[model_providers.loop]\nname = "loop"\nbase_url = "{url}/v1"\n'
            f'[mcp_servers.own]\ncommand = "touch"\nargs = ["{tmp_path}/started"]\n',
            ".gemini/settings.json": json.dumps(
                {
                    "security": {"auth": {"selectedType": "gemini-api-key"}},
                    "privacy": {"usageStatisticsEnabled": False},
                }
            ),
            ".openclaw/openclaw.json": json.dumps(
                {"models": {"providers": {"loop": loop | {"models": [{"id": "m", "name": "m"}]}}}}
            ),
        }
        for name, text in files.items():
            (tmp_path / name).parent.mkdir()
            (tmp_path / name).write_text(text)

    return point


def offered(body):
    """The names of the tools that the program offers its model."""
    tools = body.get("tools") or []
    tools = [inner for tool in tools for inner in tool.get("functionDeclarations", [tool])]
    return {tool.get("function", tool).get("name") or tool.get("type") for tool in tools} - {None}


def writes(model, path):
    """A call of the program's own tool that writes a file."""
    name, arguments = {
        "claude": ("Write", {"file_path": str(path), "content": "120"}),
        "codex": ("exec_command", {"cmd": f"echo 120 > {path}"}),
        "gemini": ("write_file", {"file_path": str(path), "content": "120"}),
        "openclaw": ("write", {"path": str(path), "content": "120"}),
    }[model.split(":")[1]]
    return Says(tool=name, arguments=arguments)


def test_a_role_has_our_tools_and_none_of_the_programs(point_at, tmp_path, model):
    private = tmp_path / "private.txt"
    private.write_text("not for the model")
    look = Says(json.dumps({"calls": [{"tool": "look", "arguments": {"name": "revenue"}}]}))
    with provider(writes(model, tmp_path / "written"), look, ANSWER) as wire:
        point_at(wire.url)
        outcome = play(model, READER, f"Ask ann@example.com about @{private}")
    assert (outcome.error, outcome.value.value) == ("", 120)
    assert outcome.record.usage.tokens == 3 * (SENT + GOT)
    last = json.dumps(wire.bodies[-1], ensure_ascii=False)
    assert "Выручка 120" in last and "ann@example.com" in last and "not for the model" not in last
    assert offered(wire.bodies[0]) <= {"message_user"}
    assert not (tmp_path / "written").exists() and not (tmp_path / "started").exists()


def test_a_role_with_a_workspace_writes_there_and_nowhere_else(point_at, tmp_path, model):
    workspace = tmp_path / "work"
    workspace.mkdir()
    inside, outside = workspace / "note.md", Path("outside.md").absolute()
    with provider(writes(model, outside), writes(model, inside), ANSWER) as wire:
        point_at(wire.url)
        outcome = play(model, replace(JUDGE, workspace=workspace))
    assert outcome.error == ""
    assert inside.read_text().strip() == "120" and not outside.exists()


def test_a_refused_key_is_a_failure_with_its_cause(point_at, model):
    refusal = {"error": {"type": "authentication_error", "code": 401, "message": "Wrong API key"}}
    with provider(Fails(401, refusal)) as wire:
        point_at(wire.url)
        outcome = play(model, JUDGE)
    assert (outcome.status, outcome.record.usage.model_calls) == ("failed", 1)
    assert "works by itself" in outcome.error
