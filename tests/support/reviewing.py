"""Scratch repositories, and reviewers that follow a script."""

import os
import re
import runpy
import subprocess
from pathlib import Path

import pytest

from sverka.roles.scripted import Scripted

ROOT = Path(__file__).parents[2]
PASS = {"verdict": "pass"}
DONE = {"checked": "Followed the main path.", "vote": "done"}
UNSCOPED = 'id = ?", request.params["id"]'
SCOPED = 'id = ? AND organization_id = ?", request.params["id"], request.user.organization_id'
CLEARED = {"cleared": ["security", "tenancy", "gating", "data-integrity"]}
ROUTED = {
    "needed": ["tenancy", "security", "product", "maintainability"],
    "cleared": ["gating", "data-integrity"],
}
TABLES = ("orders", "invoices", "customers")
LEAK = {
    "title": "Any user can read any organization's order",
    "severity": "critical",
    "file": "shop/orders.py",
    "line": 11,
    "quote": f'db.one("SELECT * FROM orders WHERE {UNSCOPED})',
    "reason": "Nothing ties the id to the caller's organization.",
    "shape": {"pattern": "db.one($$$)", "lacks": ["organization_id"]},
}


class Repo:
    def __init__(self, root):
        self.root = root

    def git(self, *arguments, check=True):
        command = ["git", "-C", self.root, *arguments]
        return subprocess.run(command, capture_output=True, text=True, check=check)

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)

    def commit(self, files=None, message="Change"):
        self.write(files or {})
        self.git("add", "--all")
        self.git("commit", "--quiet", f"--message={message}")

    def read(self, name):
        return (self.root / name).read_text()

    def mend(self):
        names = [f"shop/{table}.py" for table in TABLES]
        self.write({name: self.read(name).replace(UNSCOPED, SCOPED) for name in names})


@pytest.fixture
def repo(tmp_path, monkeypatch):
    """The orders example, with its new route not yet committed, as the working folder."""
    (tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for name in [name for name in os.environ if name.startswith(("GIT_", "CLAUDE_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    runpy.run_path(ROOT / "examples/orders/create.py")["create"](tmp_path / "shop")
    monkeypatch.chdir(tmp_path / "shop")
    return Repo(tmp_path / "shop")


def blocks(*findings, verdict="block"):
    return {"verdict": verdict, "findings": findings}


def judge(prompt):
    """Tenancy objects for as long as the unscoped query is among the added lines."""
    leaks = re.search(r"\+ .*FROM orders WHERE " + re.escape(UNSCOPED), prompt)
    return blocks(LEAK) if leaks and "Your prism: tenancy" in prompt else PASS


def mends(request, tables=TABLES):
    edits = [{"file": f"shop/{table}.py", "old": UNSCOPED, "new": SCOPED} for table in tables]
    return {"edits": edits, "mended": re.findall(r"## Place (\S+):", request.brief)}


def reviewers(prisms=None, *, name="scripted", context_tokens=200_000, **roles):
    """With `prisms`, each one named there gives that answer and the rest pass."""

    def prism(request):
        answer = judge(request.prompt) if prisms is None else prisms.get(request.lane, PASS)
        return answer(request) if callable(answer) else answer

    script = {
        "router": ROUTED,
        "prism": prism,
        "voter": DONE,
        "skeptic": DONE,
        "fixer": mends,
    } | roles
    return Scripted(script, name=name, context_tokens=context_tokens)


def asked(model, role="prism"):
    return [request for request in model.requests if request.role == role]


def verdicts(result, round=1):
    prisms = result.details["rounds"][round - 1]["prisms"]
    return {name: prism["verdict"] for name, prism in prisms.items()}


def states(result):
    return {file.file: file.state for file in result.coverage.files}
