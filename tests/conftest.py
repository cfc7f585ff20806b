import os

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test sees the user's settings, cache or runs."""
    home = tmp_path_factory.mktemp("home")
    for name in [n for n in os.environ if n.startswith("SVERKA_") and "_TEST_" not in n]:
        monkeypatch.delenv(name)
    for kind in ("CONFIG", "CACHE", "DATA", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
    monkeypatch.chdir(tmp_path_factory.mktemp("cwd"))


@pytest.fixture
def scratch_home(tmp_path_factory, monkeypatch):
    """A home folder in which no coding agent has settings."""
    home = tmp_path_factory.mktemp("user")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    agents = ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME")
    for name in (*agents, "OPENCLAW_STATE_DIR", "OPENCLAW_CONFIG_PATH"):
        monkeypatch.delenv(name, raising=False)
    return home
