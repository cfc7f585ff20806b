import json
import sys

import pytest
from support.providers import Fails, Says, provider
from support.reviewing import DONE, ROUTED, judge, repo, reviewers  # noqa: F401

from sverka import review
from sverka.api.review import Order
from sverka.api.running import RunOptions
from sverka.cli.main import run
from sverka.integrations import git_hook
from sverka.protocols.review.repository import Repository
from sverka.protocols.review.subject import NOTHING

ZEROS = "0" * 40


@pytest.fixture
def shop(repo, tmp_path):  # noqa: F811
    """The example with a remote that has its first commit, and the new route committed."""
    repo.git("init", "--quiet", "--bare", tmp_path / "remote")
    repo.git("remote", "add", "origin", tmp_path / "remote")
    repo.git("push", "--quiet", "origin", "main")
    repo.commit()
    return repo


def reviewer(body):
    prompt = "\n".join(message.get("content") or "" for message in body["messages"])
    other = ROUTED if "# Prisms" in prompt else DONE
    return Says(json.dumps(judge(prompt) if "Your prism" in prompt else other))


def is_pushed(shop):
    return shop.git("rev-parse", "HEAD").stdout.strip() in shop.git("ls-remote", "origin").stdout


def push(shop):
    done = shop.git("push", "origin", "main", check=False)
    assert (done.returncode == 0) == is_pushed(shop)
    return done.stdout + done.stderr


def test_a_push_is_stopped_and_goes_through_after_the_fix(shop, monkeypatch):
    with provider(reviewer) as wire:
        monkeypatch.setenv("OLLAMA_HOST", wire.url)
        assert run(["hook", "install", "--model", "ollama:m"]) == 0
        assert "shop/invoices.py L6" in push(shop)
        calls = len(wire.bodies)
        # What is pushed counts, and not the working tree.
        shop.mend()
        assert "veto by tenancy" in push(shop)
        assert (is_pushed(shop), len(wire.bodies)) == (False, calls)
        shop.commit()
        push(shop)
    assert is_pushed(shop)


def test_commits_that_have_passed_are_not_reviewed_again(shop, monkeypatch):
    shop.mend()
    shop.commit()
    with provider(reviewer) as wire:
        monkeypatch.setenv("OLLAMA_HOST", wire.url)
        model = ["--model", "ollama:m"]
        run(["hook", "install", *model])
        assert run(["review", "origin/main..HEAD", *model]) == 0
        shop.write({"first.py": "x = 1\n"})
        assert run(["review", *model]) == 0
        shop.commit()
        wire.bodies.clear()
        assert "passed its review already" in push(shop)
        assert (is_pushed(shop), wire.bodies) == (True, [])
        shop.commit({"second.py": "x = 2\n"})
        assert run(["review", "HEAD", *model]) == 0
        shop.commit({"third.py": "x = 3\n"})
        wire.bodies.clear()
        push(shop)
        assert is_pushed(shop)
        assert "third.py" in str(wire.bodies)
        assert "second.py" not in str(wire.bodies)


@pytest.mark.parametrize(
    "stricter", [{"test_command": "make test"}, {"requirements": "Log it."}, {"model": "host"}]
)
def test_a_pass_on_easier_terms_does_not_count(shop, stricter):
    assert review(head="HEAD", model=reviewers({})).status == "passed"
    base, head = (commit[:12] for commit in shop.git("rev-parse", "HEAD~1", "HEAD").stdout.split())

    def rest(model="scripted", **terms):
        order = Order(base=base, head=head, **terms)
        return git_hook.still_to_review(Repository(shop.root), order, RunOptions(model=model))

    assert rest() is None
    assert rest(**stricter).base == base
    assert review(head="HEAD", model=reviewers(), fresh=True).status == "blocked"
    assert rest().base == base


def test_an_outage_stops_the_push_until_a_person_overrides(shop, monkeypatch):
    with provider(Fails(400, {"error": "broken"})) as wire:
        monkeypatch.setenv("OLLAMA_HOST", wire.url)
        run(["hook", "install", "--model", "ollama:m"])
        assert "sverka hook override" in push(shop)
        assert not is_pushed(shop)
        assert run(["hook", "override", " "]) == 2
        assert run(["hook", "override", "The model is down"]) == 0
        assert "overridden by Example" in push(shop)
        assert is_pushed(shop)
        assert "The model is down" in shop.read(".git/sverka-overrides.jsonl")
        shop.commit({"more.py": "x = 1\n"})
        push(shop)
    assert not is_pushed(shop)


def test_with_no_model_nothing_is_installed_and_nothing_passes(shop, capsys):
    assert run(["hook", "install"]) == 2
    assert not (shop.root / ".git/hooks/pre-push").exists()
    assert run(["hook", "pre-push", "--pre-commit"]) == 2
    assert capsys.readouterr().err.count("needs a model") == 2


@pytest.mark.parametrize(
    "script",
    [
        '#!/bin/sh\n{ echo "$1"; cat; } > seen\nexit 1\n',
        f"#!{sys.executable}\nimport sys\n"
        "open('seen', 'w').write(sys.argv[1] + '\\n' + sys.stdin.read())\nsys.exit(1)\n",
    ],
)
def test_a_hook_that_was_there_still_runs_and_is_given_back(shop, script):
    shop.write({".git/hooks/pre-push": script})
    (shop.root / ".git/hooks/pre-push").chmod(0o755)
    for _ in range(2):
        git_hook.install(Repository(shop.root), ["sh", "-c", "cat >> ours"])
    push(shop)
    assert not is_pushed(shop)
    assert shop.read("seen") == "origin\n" + shop.read("ours")
    assert shop.read("ours").startswith("refs/heads/main ")
    assert run(["hook", "uninstall"]) == 0
    assert shop.read(".git/hooks/pre-push") == script


def test_flags_reach_the_hook_as_text(shop):
    wording = "It's $(touch made) `touch made`\n# sverka ends\n-- and more"
    run(["hook", "install", "--model", "host", f"--requirements={wording}"])
    assert "wait for you" in push(shop)
    assert not (shop.root / "made").exists()
    assert "It's $(touch made)" in shop.read(".sverka/runs/review/run.json")
    run(["hook", "uninstall"])
    assert not (shop.root / ".git/hooks/pre-push").exists()


def test_a_shared_folder_of_hooks_is_left_alone(shop, tmp_path):
    shop.git("config", "core.hooksPath", tmp_path / "shared")
    assert run(["hook", "install", "--model", "host"]) == 2
    assert not (tmp_path / "shared").exists()


def test_what_each_kind_of_push_adds(shop):
    old, new = shop.git("rev-parse", "HEAD~1", "HEAD").stdout.split()

    def ranges(local, remote):
        found = git_hook.pushes(
            Repository(shop.root), f"refs/heads/a {local} refs/heads/a {remote}"
        )
        return [(push.base, push.head) for push in found]

    added = [(old[:12], new[:12])]
    assert ranges(new, old) == ranges(new, ZEROS) == ranges(new, "1" * 40) == added
    assert ranges(ZEROS, old) == ranges(old, ZEROS) == []
    rebased_from = shop.git("commit-tree", "-m", "Old tip", "-p", old, "HEAD^{tree}").stdout.strip()
    shop.git("push", "--quiet", "origin", "main")
    shop.commit({"more.py": "x = 1\n"})
    newest = shop.git("rev-parse", "HEAD").stdout.strip()
    assert ranges(newest, rebased_from) == [(new[:12], newest[:12])]
    shop.git("remote", "remove", "origin")
    assert ranges(new, ZEROS) == [(NOTHING, new[:12])]
