import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
import yaml
from support.reviewing import LEAK, ROOT, SCOPED, UNSCOPED, blocks, repo, reviewers  # noqa: F401

import sverka
from sverka.integrations.github import MARK

MAIN, INLINE = "/repos/o/r/issues/7/comments", "/repos/o/r/pulls/7/comments"
WORKFLOW = """on: pull_request
jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - id: review
        uses: ./
        with: {model: "host", test-command: make test}
      - run: echo "${{ steps.review.outputs.sarif }}"
"""


@pytest.fixture
def step(repo, tmp_path):  # noqa: F811
    """Run one of the action's own steps, as a runner would."""
    steps = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]
    (programs := tmp_path / "sverka-venv" / "bin").mkdir(parents=True)
    (programs / "sverka").symlink_to(Path(sys.executable).with_name("sverka"))
    # Its first argument, -I, would hide a PYTHONPATH that leads to the code under test.
    (programs / "python").write_text(f'#!/bin/sh\nshift\nexec "{sys.executable}" "$@"\n')
    (programs / "python").chmod(0o755)
    repo.git("update-ref", "refs/remotes/origin/main", "HEAD")
    repo.commit()

    def run(id="review", **inputs):
        (review,) = [step for step in steps if step.get("id") == id]
        given = {"MODEL": "host", "BASE": "0" * 40, "HEAD": "HEAD", "DEFAULT_BRANCH": "main"}
        runner = {"RUNNER_TEMP": str(tmp_path), "GITHUB_TRIGGERING_ACTOR": "someone"}
        files = {f"GITHUB_{name}": str(tmp_path / name) for name in ("OUTPUT", "STEP_SUMMARY")}
        environment = os.environ | dict.fromkeys(review["env"], "") | given | runner | files
        command = ["bash", "-eo", "pipefail", "-c", review["run"]]
        return subprocess.run(command, env=environment | inputs, capture_output=True).returncode

    return run


def test_the_job_ends_as_the_review_does(step, tmp_path):
    assert step(REQUIREMENTS="- $(touch made) works") == 4
    assert not Path("made").exists()
    outputs = dict(line.split("=", 1) for line in (tmp_path / "OUTPUT").read_text().splitlines())
    assert Path(outputs["sarif"]).is_file()
    assert step(MODEL="none") == step(BASE="missing") == 2
    assert step(BASE="HEAD") == 0


def test_an_override_is_recorded(step, tmp_path):
    assert step(MODEL="none", OVERRIDE="Hotfix") == 0
    assert "by someone\n\n    Hotfix" in (tmp_path / "STEP_SUMMARY").read_text()


class GitHub(BaseHTTPRequestHandler):
    """The comments of one pull request, as GitHub's REST API keeps them for a workflow's token."""

    def do_GET(self):
        address = urlsplit(self.path)
        if address.path == "/user":
            return self.reply(403, {})
        start = (int(parse_qs(address.query)["page"][0]) - 1) * 100
        comments = self.server.comments[address.path]
        return self.reply(200, comments[start : start + 100], more=len(comments) > start + 100)

    def do_POST(self):
        given = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.headers["Authorization"] != "Bearer may-write":
            return self.reply(403, {})
        if given.get("path", "shop/orders.py") != "shop/orders.py":
            return self.reply(422, {})
        if self.command == "PATCH":
            id = int(self.path.removeprefix("/repos/o/r/issues/comments/"))
            self.server.comments[MAIN][id - 1].update(given)
        else:
            comments = self.server.comments[self.path]
            comments.append(
                given | {"id": len(comments) + 1, "user": {"login": "github-actions[bot]"}}
            )
        return self.reply(200, {})

    do_PATCH = do_POST

    def reply(self, status, body, more=False):
        self.send_response(status)
        if more:
            self.send_header("Link", '<next-page>; rel="next"')
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


@pytest.fixture
def github(step, tmp_path):
    """The server's comments, and a function that runs the step which posts a result."""
    server = HTTPServer(("127.0.0.1", 0), GitHub)
    copied = [{"id": n, "body": MARK, "user": {"login": "someone"}} for n in range(1, 121)]
    server.comments = {MAIN: copied, INLINE: []}
    threading.Thread(target=server.serve_forever, daemon=True).start()
    (event := tmp_path / "event.json").write_text('{"pull_request": {"number": 7}}')
    runner = {
        "GITHUB_API_URL": f"http://127.0.0.1:{server.server_port}",
        "GITHUB_EVENT_PATH": str(event),
        "GITHUB_REPOSITORY": "o/r",
    }
    yield server.comments, lambda r, token: step("comment", RUN=r.run, GITHUB_TOKEN=token, **runner)
    server.shutdown()
    server.server_close()


def test_the_comment_is_updated_and_a_line_is_commented_on_once(github):
    comments, post = github
    leak = LEAK | {"quote": UNSCOPED, "replacement": SCOPED}
    blocked = sverka.review(head="HEAD", model=reviewers({"tenancy": blocks(leak)}))
    assert post(blocked, "may-only-read") == 0
    assert (len(comments[MAIN]), comments[INLINE]) == (120, [])
    assert post(blocked, "may-write") == post(blocked, "may-write") == 0
    assert "## Blocked" in comments[MAIN][120]["body"]
    (inline,) = comments[INLINE]
    assert (inline["path"], inline["line"], inline["side"]) == ("shop/orders.py", 11, "RIGHT")
    assert f"```suggestion\n{blocked.findings[0].fix[0].new}\n```" in inline["body"]
    assert post(sverka.review(head="HEAD", model=reviewers({}), fresh=True), "may-write") == 0
    assert [c["body"].split(":")[0] for c in comments[MAIN][119:]] == [MARK, f"{MARK}## Passed"]


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_actionlint_accepts_it(repo):  # noqa: F811
    action = (ROOT / "action.yml").read_text()
    repo.write({"action.yml": action, ".github/workflows/review.yml": WORKFLOW})
    done = subprocess.run(["actionlint"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
