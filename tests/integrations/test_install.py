import json
import os
import tomllib
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from support.verifying import snapshot, write

from sverka.cli.main import COMMANDS, run
from sverka.integrations.splice import Json, Toml

PLACES = {
    "claude": (".claude/skills", ".claude.json", ["mcpServers"]),
    "codex": (".agents/skills", ".codex/config.toml", ["mcp_servers"]),
    "gemini": (".gemini/skills", ".gemini/settings.json", ["mcpServers"]),
    "cursor": (".cursor/skills", ".cursor/mcp.json", ["mcpServers"]),
    "openclaw": (".openclaw/skills", ".openclaw/openclaw.json", ["mcp", "servers"]),
}
KEYS, ENTRY = ("mcp", "sverka"), {"command": "C:\\Мои\\sverka", "args": ["mcp"]}


@pytest.fixture(autouse=True)
def home(scratch_home):
    return scratch_home


@pytest.mark.parametrize("agent", PLACES)
def test_each_agent_gets_a_skill_and_a_server_and_gives_them_back(agent, home):
    skills, file, keys = PLACES[agent]
    assert run(["install", agent]) == 0
    settings = (tomllib if agent == "codex" else json).loads((home / file).read_text("utf-8"))
    for key in [*keys, "sverka"]:
        settings = settings[key]
    assert Path(settings["command"]).is_file()
    assert settings["args"][0] == "mcp"
    _, head, body = (home / skills / "sverka/SKILL.md").read_text("utf-8").split("---\n", 2)
    assert yaml.safe_load(head)["name"] == "sverka"
    assert len(yaml.safe_load(head)["description"]) <= 1024
    named = {part.split()[0] for part in body.split(f"`{settings['command']} ")[1:]}
    assert {"verify", "next"} <= named <= set(COMMANDS)
    once = snapshot(home)
    assert run(["install", agent]) == 0
    assert snapshot(home) == once
    assert run(["install", agent, "--undo"]) == 0
    assert snapshot(home) == {}


@pytest.mark.parametrize(
    ("agent", "text"),
    [
        ("claude", '{\n  "mcpServers": {\n    "db": {"command": "db"}\n  },\n  "n": 1.10\n}'),
        ("claude", '\ufeff{\r\n\t"projects": {"/a": {"mcpServers": {"sverka": {}}}}\r\n}\r\n'),
        ("gemini", '// mine\n{ // why\n  "url": "http://a//b", /* } */ "mcpServers": {"a": {}}}'),
        ("openclaw", "{\n  mcp: {ttl: 5,},\n  name: 'it\\'s {',\n}\n"),
        ("codex", '# mine\nmodel = "x"\n\n[mcp_servers.db]\ncommand = "db" # why\n'),
        ("codex", 'model = "x"\r\n[tui]\r\nbell = true'),
    ],
)
def test_the_users_settings_come_back_byte_for_byte(agent, text, home):
    file = write(home, {PLACES[agent][1]: text}) / PLACES[agent][1]
    assert run(["install", agent]) == 0
    assert len(file.read_bytes()) > len(text.encode())
    assert run(["install", agent, "--undo"]) == 0
    assert file.read_bytes() == text.encode()


@pytest.mark.parametrize(
    ("agent", "content"),
    [
        ("claude", '{"a": 1 "b": 2}'),
        ("claude", '{"mcpServers": {'),
        ("cursor", '{"mcpServers": []}'),
        ("gemini", '{"a": "é"}'.encode("utf-16")),
        ("codex", "model = "),
        ("codex", 'mcp_servers = {db = {command = "db"}}'),
    ],
)
def test_settings_that_cannot_be_edited_safely_are_left_alone(agent, content, home, capsys):
    before = snapshot(write(home, {PLACES[agent][1]: content}))
    assert run(["install", agent]) == 2
    assert "Nothing was changed" in capsys.readouterr().err
    assert snapshot(home) == before


def test_an_entry_or_a_skill_that_the_user_changed_is_kept(home):
    run(["install", "cursor"])
    skill = home / ".cursor/skills/sverka/SKILL.md"
    skill.write_text(skill.read_text("utf-8").replace("You lead", "Ask first. You lead"), "utf-8")
    write(home, {".cursor/mcp.json": '{"mcpServers": {"sverka": {"command": "mine"}}}'})
    before = snapshot(home)
    run(["install", "cursor"])
    assert snapshot(home) == before
    run(["install", "cursor", "--undo"])
    assert snapshot(home) == {skill: before[skill]}


@pytest.mark.skipif(os.name == "nt", reason="needs links and modes")
def test_a_linked_private_file_stays_linked_and_private(home):
    real = write(home, {"dotfiles/claude.json": '{"key": "k"}'}) / "dotfiles/claude.json"
    real.chmod(0o600)
    (home / ".claude.json").symlink_to(real)
    run(["install", "claude"])
    assert (home / ".claude.json").is_symlink()
    assert "sverka" in json.loads(real.read_text("utf-8"))["mcpServers"]
    assert real.stat().st_mode & 0o777 == 0o600


def test_a_project_install_leaves_the_home_alone(home):
    Path("data").mkdir()
    assert run(["install", "claude", "--project", "--folders", "data"]) == 0
    entry = json.loads(Path(".mcp.json").read_text("utf-8"))["mcpServers"]["sverka"]
    assert entry["args"] == ["mcp", str(Path("data").absolute())]
    assert Path(".claude/skills/sverka/SKILL.md").exists()
    assert snapshot(home) == {}


values = st.recursive(
    st.text('a"\\/{},:*', max_size=4) | st.integers(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("abc"), inner),
    max_leaves=5,
)
objects = st.dictionaries(st.sampled_from("axz"), values)


@given(objects, objects, st.sampled_from([None, 2]), st.booleans())
def test_json_is_the_same_but_for_the_entry_even_after_the_agent_rewrote_it(top, own, indent, sort):
    before = top | ({"mcp": own} if own else {})
    added = json.loads(Json.added(json.dumps(before, indent=indent), KEYS, ENTRY))
    assert added == top | {"mcp": own | {"sverka": ENTRY}}
    rewritten = json.dumps(added, indent=indent, sort_keys=sort)
    assert json.loads(Json.without(rewritten, KEYS)) == before


def test_a_toml_entry_is_taken_from_the_middle_with_its_own_tables():
    ours = '[mcp.sverka]\ncommand = "s"\nargs = [\n  "mcp",\n]\n\n[mcp.sverka.env]\nA = "1"\n'
    edited = Toml.without(f"a = 1\n{ours}\n# about tui\n[tui]\nb = 2\n", KEYS)
    assert tomllib.loads(edited) == {"a": 1, "tui": {"b": 2}}
    assert "# about tui" in edited


def as_codex(entry, shell):
    return {name: shell[name] for name in entry["env_vars"] if name in shell}


def as_gemini(entry, shell):
    inherited = {k: v for k, v in shell.items() if "KEY" not in k and "TOKEN" not in k}
    return inherited | {name: shell.get(value[1:], "") for name, value in entry["env"].items()}


@pytest.mark.parametrize(("agent", "passed"), [("codex", as_codex), ("gemini", as_gemini)])
def test_the_server_gets_the_keys_that_its_agent_would_withhold(agent, passed, home, monkeypatch):
    own = 'model = "groq:m"\n[endpoints.ours]\nurl = "http://127.0.0.1"\nkey_variable = "OUR_TOKEN"'
    write("config", {"sverka.toml": own})
    monkeypatch.setenv("SVERKA_CONFIG", "config")
    needed = ["OPENAI_API_KEY", "OPENAI_BASE_URL", "GROQ_API_KEY", "OUR_TOKEN", "OLLAMA_HOST"]
    shell = dict.fromkeys([*needed, "SVERKA_MAX_TOKENS", "GITHUB_TOKEN"], "12345678")
    for name, value in shell.items():
        monkeypatch.setenv(name, value)
    assert run(["install", agent]) == 0
    _, file, (servers,) = PLACES[agent]
    text = (home / file).read_text("utf-8")
    entry = (tomllib if agent == "codex" else json).loads(text)[servers]["sverka"]
    given = {name for name, value in passed(entry, shell).items() if value}
    assert given == set(shell) - {"GITHUB_TOKEN"}
    assert "12345678" not in text
