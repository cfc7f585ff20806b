import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from support.reviewing import ROOT, repo  # noqa: F401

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
    """Run the action's own review step, as a runner would."""
    steps = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]
    (review,) = [step for step in steps if step.get("id") == "review"]
    (tmp_path / "sverka-venv").symlink_to(Path(sys.executable).parents[1])
    repo.git("update-ref", "refs/remotes/origin/main", "HEAD")
    repo.commit()

    def run(**inputs):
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


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_actionlint_accepts_it(repo):  # noqa: F811
    action = (ROOT / "action.yml").read_text()
    repo.write({"action.yml": action, ".github/workflows/review.yml": WORKFLOW})
    done = subprocess.run(["actionlint"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
