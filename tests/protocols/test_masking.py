"""A secret inside an ordinary file reaches no model, journal or report, and the result says so."""

import sys
from pathlib import Path

import pytest
from support.keys import GITHUB, OPENAI, PEM, PEM_LINES
from support.reviewing import blocks, repo, reviewers  # noqa: F401
from support.verifying import snapshot, write

import sverka
from sverka.protocols.review.answers import Rewrite
from sverka.protocols.review.fixing import rewritten
from sverka.protocols.review.repository import Repository
from sverka.roles.scripted import Scripted, call

SECRETS = (OPENAI, GITHUB, "swordfish", PEM_LINES[0])
LOGINS = "site,password,fee\n" + "".join(f"s{n}.example,swordfish{n},120\n" for n in range(12))
FILES = {"config.py": f'FEE = 120\nKEY = "{OPENAI}"\n', "logins.csv": LOGINS}


def assert_kept(result, model):
    assert "[secret•" in repr(model.requests)
    seen = repr(model.requests).encode() + b"".join(snapshot(result.run).values())
    assert not [secret for secret in SECRETS if secret.encode() in seen]
    assert Path(result.run).stat().st_mode & 0o077 == 0
    assert Path(result.run, "journal.jsonl").stat().st_mode & 0o077 == 0
    assert "Secrets were masked" in Path(result.run, "report.html").read_text()


@pytest.mark.parametrize("protocol", ["check", "research", "write"])
def test_sources_and_the_task(protocol):
    write(Path("data"), FILES | {"../note.md": "The fee is $130 a month."})
    looks = [call("read", file=name) for name in FILES]
    model = Scripted({"*": [*looks, {"entries": [], "claims": [], "lines": []}]})
    given, task = {"sources": "data", "model": model}, f"What is the fee for {GITHUB}?"
    if protocol == "check":
        result = sverka.check("note.md", task=task, **given)
    elif protocol == "research":
        result = sverka.research(task, subjects="fee", allow_same_model=True, **given)
    else:
        result = sverka.write(task, **given)
    assert_kept(result, model)
    assert [(m.file, m.kind, m.places) for m in result.coverage.masked] == [
        ("the question" if protocol == "research" else "the task", "key or token", 1),
        ("config.py", "key or token", 1),
        ("logins.csv", "password", 12),
    ]


def test_a_review_blocks_a_secret_that_it_never_sees(repo):  # noqa: F811
    repo.commit({"logins.csv": LOGINS, "old.py": f'KEY = "{GITHUB}"\nPEM = """{PEM}"""\n'})
    repo.write(FILES | {"logins.csv": LOGINS + "new.example,swordfish,7\n"})
    quote = f'KEY = "[secret{"•" * (len(OPENAI) - 8)}]"'
    found = {"title": "Adds a key", "severity": "critical", "reason": "It is committed."}
    found |= {"file": "config.py", "line": 2, "quote": quote}
    looks = [call("read_file", path="old.py"), call("search", text="KEY"), blocks(found)]
    looks.insert(0, call("search", text=f"{GITHUB[:9]}.", regex=True))
    model = reviewers({"security": lambda request: looks[min(len(request.turns), 3)]})
    tests = f"{sys.executable} -c \"print(open('config.py').read()); exit(1)\""
    result = sverka.review(model=model, test_command=tests, sandbox=False)
    assert_kept(result, model)
    assert "No line holds it" in repr(model.requests)
    assert result.status == "blocked"
    assert ("config.py", "L2") in [(f.file, f.locator) for f in result.remaining]
    assert {"config.py", "logins.csv"} <= {each.file for each in result.coverage.masked}
    assert sverka.audit(result.run).holds


@pytest.mark.parametrize("name", ["change.diff", "plan.md"])
def test_a_patch_or_a_plan_with_no_repository(name):
    lines = [f'KEY = "{OPENAI}"', *PEM.splitlines()]
    head = f"--- a/a.py\n+++ b/a.py\n@@ -1 +1,{len(lines) + 1} @@\n import os\n"
    Path(name).write_text(head + "".join(f"+{line}\n" for line in lines))
    result = sverka.review(name, model=(model := reviewers({})))
    assert_kept(result, model)


def test_a_fix_keeps_or_removes_the_real_secret(repo):  # noqa: F811
    repo.write(FILES)
    tree = Repository.around(repo.root).working_tree([])
    shown = tree.text("config.py")
    kept = rewritten(tree, [Rewrite(file="config.py", old=shown, new=shown.replace("120", "9"))])
    assert kept.data("config.py").decode() == FILES["config.py"].replace("120", "9")
    gone = rewritten(tree, [Rewrite(file="config.py", old=shown.split("\n")[1], new="KEY = key()")])
    assert gone.data("config.py") == b"FEE = 120\nKEY = key()\n"
