"""With no model, right work is never edited or refuted, and wrong work never passes."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import sverka

BUILD = Path(__file__).parents[2] / "benchmarks/cases/build.py"


@pytest.fixture(scope="module")
def sets(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sets")
    subprocess.run([sys.executable, BUILD, folder], check=True)
    return folder


@pytest.mark.parametrize("name", ["notes", "office"])
def test_right_work_is_not_harmed_and_wrong_work_does_not_pass(sets, name, tmp_path):
    labels = json.loads((sets / name / "labels.json").read_text(encoding="utf-8"))
    outcomes = {}
    for case, label in labels.items():
        for rollout in sorted((sets / name / case / "rollouts").iterdir()):
            out = tmp_path / f"{case}-{rollout.name}"
            result = sverka.verify(sets / name / case, rollouts=[rollout], model="none", out=out)
            if rollout.name in label["clean_rollouts"]:
                is_fine = not any(finding.verdict == "refuted" for finding in result.findings)
            else:
                is_fine = result.status == "needs_human"
            outcomes[out.name] = is_fine and not result.changes
    assert len(outcomes) > 100
    assert [run for run, is_fine in outcomes.items() if not is_fine] == []
