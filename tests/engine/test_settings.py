from pathlib import Path

import pytest
from support.toy import diligent, toy

from sverka.cli.main import run
from sverka.records.errors import UsageError
from sverka.roles.settings import Settings, load_settings

PROJECT = """
model = "ours:big"
judge_model = "cli:claude"
test_command = "make"
mcp_servers = ["server --stdio"]
endpoints.ours.url = "http://127.0.0.1:1/v1"
"""


@pytest.fixture(autouse=True)
def user_file(tmp_path, monkeypatch):
    monkeypatch.setenv("SVERKA_CONFIG", str(tmp_path))
    return tmp_path / "sverka.toml"


def test_a_projects_file_counts_only_while_it_is_the_one_that_was_trusted(tmp_path, monkeypatch):
    Path("sverka.toml").write_text(PROJECT)
    assert load_settings() == Settings()
    assert any("sverka trust" in note for note in toy(diligent()).notes)
    assert run(["trust"]) == 0
    assert load_settings().models == ["ours:big", "cli:claude"]
    Path("sverka.toml").write_text(PROJECT.replace("make", "make evil"))
    assert load_settings() == Settings()
    (tmp_path / "other").mkdir()
    monkeypatch.chdir(tmp_path / "other")
    Path("sverka.toml").write_text(PROJECT)
    assert load_settings() == Settings()


def test_flags_outrank_variables_and_variables_the_file(user_file, monkeypatch):
    user_file.write_text("max_calls = 1\nmax_roles = 1\nmax_tokens = 1", encoding="utf-8-sig")
    monkeypatch.setenv("SVERKA_MAX_CALLS", "2")
    monkeypatch.setenv("SVERKA_MAX_ROLES", "2")
    monkeypatch.setenv("SVERKA_CRITIC_MODEL", "host")
    settings = load_settings({"max_calls": 3, "max_roles": None})
    assert (settings.max_calls, settings.max_roles, settings.max_tokens) == (3, 2, 1)
    assert (settings.model_for("critic"), settings.model_for("judge")) == ("host", "none")


def test_naming_a_model_overrules_weaker_role_models(user_file):
    user_file.write_text('judge_model = "openai:big"')
    assert load_settings({"model": "none"}).models == []
    assert load_settings({"model": "ollama:m"}).models == ["ollama:m"]


def test_a_key_in_the_environment_is_not_consent(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "made-up-key")
    assert load_settings().models == []


def test_the_allow_list_holds_for_every_role(user_file):
    user_file.write_text('allowed_models = ["script*"]')
    assert toy(diligent()).status == "passed"
    with pytest.raises(UsageError, match="host is not in allowed_models"):
        toy(diligent(), judge_model="host")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("max_cals = 3", "max_cals: no such setting"),
        ("max_cost = -1", "max_cost"),
        ("max_cost = nan", "max_cost"),
        ("model = ", "not valid TOML"),
        ("format = 2", "format"),
        ('role_models = 3\njudge_model = "host"', "role_models"),
        ('jugde_model = "host"', "jugde"),
    ],
)
def test_a_wrong_setting_is_named_with_its_file(user_file, text, cause):
    user_file.write_text(text)
    with pytest.raises(UsageError, match=f"sverka.toml.*{cause}"):
        load_settings()


def test_the_manuals_example_is_valid(user_file):
    manual = (Path(__file__).parents[2] / "docs" / "models.md").read_text(encoding="utf-8")
    user_file.write_text(manual.split("```toml")[1].split("```")[0])
    settings = load_settings()
    assert settings.model in settings.prices and len(settings.models) == 2
