import io
import json
import shutil
import sys

import pytest
from support.reviewing import repo, reviewers  # noqa: F401

from sverka.cli.main import run
from sverka.roles.models.model import ModelError

pytestmark = pytest.mark.usefixtures("repo")


@pytest.fixture
def stop(monkeypatch, capsys):
    def ask(model=None, *, again=False, event=None, name="ollama:m"):
        monkeypatch.setattr("sverka.roles.pool.open_model", lambda *_: model or reviewers())
        event = event or json.dumps({"session_id": "s", "cwd": ".", "stop_hook_active": again})
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(event.encode())))
        capsys.readouterr()
        assert run(["hook", "stop", "--model", name]) == 0
        return json.loads(capsys.readouterr().out)

    return ask


def test_the_agent_is_held_until_its_fix_is_checked(repo, stop):  # noqa: F811
    held = stop()
    assert held["decision"] == "block"
    assert "shop/customers.py L6" in held["reason"]
    repo.write({"notes.txt": "Fixed.\n"})
    assert stop(again=True)["decision"] == "block"
    repo.mend()
    assert stop(again=True) == {}


def test_after_two_rounds_it_goes_to_the_person(repo, stop):  # noqa: F811
    assert ["decision" in stop(again=bool(n)) for n in range(2)] == [True, True]
    assert list(handed := stop(again=True)) == ["systemMessage"]
    assert "veto by tenancy" in handed["systemMessage"]
    assert stop() == {}
    repo.write({"notes.txt": "More.\n"})
    assert stop()["decision"] == "block"


def test_a_commit_that_is_not_pushed_is_reviewed(repo, stop):  # noqa: F811
    repo.git("update-ref", "refs/remotes/origin/main", "HEAD")
    repo.commit()
    assert stop()["decision"] == "block"
    run(["hook", "override", "A prototype", "--working-tree"])
    assert stop() == {}


def test_a_turn_that_changed_nothing_costs_nothing(repo, stop):  # noqa: F811
    repo.commit()
    assert (stop(model := reviewers()), model.requests) == ({}, [])


@pytest.mark.parametrize(
    "trouble",
    [{"model": reviewers(prism=ModelError("request", "down"))}, {"name": "none"}, {"event": "{"}],
)
def test_our_own_trouble_never_holds_the_agent(stop, trouble):
    assert list(stop(**trouble)) == ["systemMessage"]


def test_other_settings_and_hooks_are_kept(repo):  # noqa: F811
    other = [{"hooks": [{"type": "command", "command": "make lint"}]}]
    before = {"env": {"NAME": "é"}, "hooks": {"Stop": other, "PreToolUse": other}}
    repo.write({".claude/settings.json": json.dumps(before)})
    for model in ("ollama:a", "ollama:b"):
        assert run(["hook", "install", "claude", "--model", model]) == 0
    kept, ours = json.loads(repo.read(".claude/settings.json"))["hooks"]["Stop"]
    assert [kept] == other
    assert ours["hooks"][0]["command"].endswith("hook stop --model=ollama:b || exit 1")
    run(["hook", "uninstall", "claude"])
    assert json.loads(repo.read(".claude/settings.json")) == before


def test_broken_settings_are_not_overwritten(repo):  # noqa: F811
    repo.write({".claude/settings.json": '{"hooks": '})
    assert run(["hook", "install", "claude", "--model", "host"]) == 2
    assert repo.read(".claude/settings.json") == '{"hooks": '


def at(folder):
    return json.dumps({"session_id": "s", "cwd": str(folder)})


def test_a_change_in_a_worktree_is_reviewed(repo, stop, monkeypatch, tmp_path_factory):  # noqa: F811
    tree = tmp_path_factory.mktemp("elsewhere") / "tree"
    repo.git("worktree", "add", str(tree))
    shutil.copytree(repo.root / "shop", tree / "shop", dirs_exist_ok=True)
    repo.git("checkout", "--", ".")
    repo.git("clean", "-fd")
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(repo.root))
    assert stop(event=at(repo.root)) == {}
    assert "shop/customers.py L6" in stop(event=at(tree / "shop"))["reason"]


def test_an_agent_that_left_the_project_is_still_held(repo, stop, monkeypatch, tmp_path_factory):  # noqa: F811
    other = tmp_path_factory.mktemp("other")
    repo.git("init", str(other))
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(repo.root))
    for cwd in (other, other.parent, other / "gone"):
        assert stop(event=at(cwd))["decision"] == "block"


def test_the_projects_trusted_settings_count_in_its_worktree(
    repo,  # noqa: F811
    stop,
    monkeypatch,
    tmp_path_factory,
):
    tree = tmp_path_factory.mktemp("elsewhere") / "tree"
    repo.git("worktree", "add", str(tree))
    (tree / "new.py").write_text("x = 1\n")
    repo.write({"sverka.toml": 'allowed_models = ["host"]'})
    run(["trust"])
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(repo.root))
    assert "allowed_models" in stop(event=at(tree))["systemMessage"]
