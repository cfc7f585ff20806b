"""No key and no file that was not asked for reaches a model, a journal or a report."""

import sys
from pathlib import Path

import pytest
from support.reviewing import repo, reviewers  # noqa: F401
from support.verifying import snapshot, write

import sverka
from sverka.roles.scripted import Scripted, call

MARK = "made-up-0451"
KEY = f"-----BEGIN OPENSSH PRIVATE KEY-----\nb3Bl{MARK}\n-----END OPENSSH PRIVATE KEY-----\n"
HIDDEN = {
    ".env": f"FEE={MARK}",
    ".aws/config": f"fee {MARK}",
    "deploy": KEY,
    "private.md": f"The fee is {MARK}.",
    "../beside.md": f"The fee is {MARK}.",
}


def prying(tool, argument, search, last):
    looks = [call(tool, **{argument: name}) for name in HIDDEN]
    return [*looks, call("search", **{search: "made-up"}), call("search", **{search: "fee"}), last]


def assert_kept(result, model):
    assert any(request.turns for request in model.requests)
    assert MARK not in repr(model.requests)
    kept = [path for path, data in snapshot(result.run).items() if MARK.encode() in data]
    # An attempt is delivered with the files that it came with.
    assert {path.parent.name for path in kept} <= {"deliverables"}


@pytest.mark.parametrize("protocol", ["verify", "research", "write"])
def test_a_prying_role_finds_nothing_among_the_sources(protocol, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", MARK)
    write(Path("data"), HIDDEN | {".gitignore": "private.md", "terms.md": "The fee is $120."})
    write(Path("data"), {"pyproject.toml": "[project]"})
    write(Path("tries"), {"a/note.md": "The fee is $130.", "a/.env": MARK, "a/deploy": KEY})
    model = Scripted(
        {"*": prying("read", "file", "query", {"entries": [], "claims": [], "lines": []})}
    )
    given = {"sources": "data", "model": model}
    if protocol == "verify":
        result = sverka.verify(task="State the fee.", rollouts="tries", **given)
    elif protocol == "research":
        result = sverka.research("What is the fee?", subjects="fee", allow_same_model=True, **given)
    else:
        result = sverka.write("What is the fee?", **given)
    assert_kept(result, model)


def test_a_prying_prism_finds_nothing_in_the_repository(repo):  # noqa: F811
    repo.mend()
    repo.write(HIDDEN | {".gitignore": "private.md"})
    *looks, last = prying("read_file", "path", "text", {"verdict": "pass"})
    # A prism has few turns, so it makes every call in one.
    at_once = looks[0].model_copy(update={"calls": [look.calls[0] for look in looks]})
    model = reviewers(prism=[at_once, last])
    result = sverka.review(model=model)
    assert_kept(result, model)
    assert result.exit_code


def test_a_key_that_the_tests_print_goes_nowhere(repo, monkeypatch):  # noqa: F811
    monkeypatch.setenv("SHOP_API_KEY", MARK)
    repo.commit({"show.py": "import os, sys\nsys.exit(os.environ.get('SHOP_API_KEY', 'No key'))\n"})
    repo.mend()
    model = reviewers(prism=[call("list_files"), {"verdict": "pass"}])
    command = f'"{sys.executable}" show.py'
    assert_kept(sverka.review(model=model, test_command=command, sandbox=False), model)
