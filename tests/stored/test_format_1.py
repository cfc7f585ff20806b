"""What d39fc2d stored still opens whole. `create.py` wrote the archive with that commit's code."""

import json
import zipfile
from pathlib import Path

import pytest

import sverka
from sverka.api.history import past_runs
from sverka.api.running import load_result
from sverka.api.waiting import pending
from sverka.roles.settings import load_settings
from sverka.skills.loader import load_skills

FINISHED = {"verify": "passed", "check": "needs_human", "write": "passed", "review": "passed"}
WAITING = ["verify-waiting", "write-waiting", "research-waiting", "review-waiting"]


@pytest.fixture(autouse=True)
def stored(own_home):
    root = json.dumps(Path.cwd().as_posix())[1:-1].encode()
    with zipfile.ZipFile(Path(__file__).with_name("format-1.zip")) as archive:
        for name in archive.namelist():
            if name.endswith("/"):
                Path(name).mkdir()
            else:
                Path(name).write_bytes(archive.read(name).replace(b"@ROOT@", root))


def holds(stored, opened):
    """Whether every value that was stored is in what was opened."""
    if isinstance(stored, dict):
        return all(key in opened and holds(value, opened[key]) for key, value in stored.items())
    if isinstance(stored, list):
        return len(stored) == len(opened) and all(map(holds, stored, opened))
    return stored == opened


def test_every_run_is_listed_as_it_ended():
    listed = {run.run.name: run.status for run in past_runs(Path("runs"))}
    assert listed == FINISHED | dict.fromkeys(WAITING, "waiting") | {
        "verify-incomplete": "incomplete"
    }


@pytest.mark.parametrize("name", FINISHED)
def test_a_finished_run_opens_whole_and_audits_as_before(name):
    written = json.loads(Path("runs", name, "result.json").read_text(encoding="utf-8"))
    written["disputes"] = written.pop("claims")
    assert holds(written, load_result(f"runs/{name}").model_dump(mode="json"))
    assert sverka.audit(f"runs/{name}").holds


def test_its_audit_still_fails_when_a_source_changes():
    Path("sources/terms.md").write_text("The fee is $130 a month.")
    assert sverka.audit("runs/verify").failures


@pytest.mark.parametrize("name", WAITING)
def test_a_waiting_run_says_that_its_roles_start_again_and_resumes(name):
    with pytest.raises(sverka.UsageError, match="must start again"):
        pending(f"runs/{name}")
    result = sverka.resume(f"runs/{name}")
    assert result.status == "waiting"
    assert "start again" in " ".join(result.notes)
    assert pending(f"runs/{name}")


@pytest.mark.parametrize("name", ["verify-incomplete", "check"])
def test_resuming_loses_nothing_that_was_delivered(name):
    run = Path("runs", name)
    before = {
        p.relative_to(run): p.read_bytes()
        for p in [run / "result.json", *run.glob("deliverables/*")]
    }
    assert sverka.resume(run, model="host").status == "waiting"
    assert {path: (run / "from-0.1.0" / path).read_bytes() for path in before} == before


def test_skills_and_settings_open(monkeypatch):
    monkeypatch.setenv("SVERKA_CONFIG", str(Path("config").absolute()))
    assert load_settings({}).max_calls == 77
    [skill] = load_skills([Path("skills")], library=False)
    assert (skill.body, skill.phases) == ("Look for a later fee.", ("challenger", "builder"))
