"""Runs that are killed, interrupted, locked, or short of disk."""

import asyncio
import errno
import os
import random
import signal
import sys
from pathlib import Path

import pytest
from support.toy import RIGHT, diligent, toy

from sverka.api.running import RunOptions, load_result, resume
from sverka.cli.main import run as sverka
from sverka.records.errors import UsageError
from sverka.roles.models.model import ModelError
from sverka.roles.scripted import Scripted, call
from sverka.runs.journal import Journal

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork")
ENGINE = tuple(str(Path("sverka", part)) for part in ("roles", "runs", "api"))


def corrected():
    return Scripted({"reader": [call("look", name="revenue"), {"value": 1}, RIGHT], "judge": RIGHT})


def traced(out, kill_at=None):
    """Run, counting the engine's calls and returns, and die by SIGKILL at one of them."""
    points = 0

    def count(frame, *_):
        nonlocal points
        if any(part in frame.f_code.co_filename for part in ENGINE):
            points += 1
            if points == kill_at:
                os.kill(os.getpid(), signal.SIGKILL)

    sys.setprofile(count)
    try:
        return toy(corrected(), readers=3, out=out), points
    finally:
        sys.setprofile(None)


def essence(result):
    timeless = {"roles": {"__all__": {"started", "seconds"}}, "run": True}
    return result.model_dump(exclude=timeless)


@posix
@pytest.mark.filterwarnings("ignore:.*fork")
def test_killed_at_100_random_points_a_run_resumes_to_the_same_result():
    traced("warm")
    whole, points = traced("whole")
    resumed, progress = 0, set()
    for point in random.Random(0).sample(range(1, points), 200):
        out = Path(f"killed-{point}")
        if (child := os.fork()) == 0:
            try:
                traced(out, point)
            finally:
                os._exit(0)
        status = os.waitpid(child, 0)[1]
        if not (out / "run.json").exists() or not (out / "run.json").stat().st_size:
            assert not (out / "journal.jsonl").exists()
            continue
        assert os.WTERMSIG(status) == signal.SIGKILL
        kept = {entry.key for entry in Journal(out).entries if entry.kind == "call"}
        model = corrected()
        assert essence(resume(out, RunOptions(model=model))) == essence(whole)
        asked = {f"{request.id}/{len(request.turns)}" for request in model.requests}
        assert not asked & kept and len(asked) + len(kept) == 10
        progress.add(len(kept))
        if (resumed := resumed + 1) == 100:
            break
    assert resumed == 100 and len(progress) > 8


def test_a_torn_line_is_dropped_and_the_rest_kept():
    whole = toy(diligent())
    path = Path(whole.run, "journal.jsonl")
    path.write_bytes(path.read_bytes()[:-40])
    for calls in (1, 0):
        model = diligent()
        assert essence(resume(whole.run, RunOptions(model=model))) == essence(whole)
        assert len(model.requests) == calls


def test_a_failed_role_goes_on_from_its_last_good_step():
    first = toy(Scripted({"reader": [call("look", name="revenue"), "Prose."], "judge": RIGHT}), 1)
    model = diligent()
    assert resume(first.run, RunOptions(model=model)).status == "passed"
    assert [(r.role, len(r.turns)) for r in model.requests] == [("reader", 1), ("judge", 0)]


def test_a_changed_input_is_noticed_from_any_folder(tmp_path, monkeypatch):
    source = Path("ledger.csv")
    source.write_text("120")
    first = toy(diligent(), source=source)
    source = source.absolute()
    monkeypatch.chdir(tmp_path)
    source.write_text("121")
    with pytest.raises(UsageError, match=r"ledger\.csv\. Put them back"):
        resume(first.run, RunOptions(model=diligent()))
    source.write_text("120")
    assert resume(first.run, RunOptions(model=diligent())).status == "passed"


def test_two_cannot_work_on_one_run(capsys):
    codes = []

    async def intrude(_):
        for command in ("resume", "runs"):
            codes.append(await asyncio.to_thread(sverka, [command, "busy"]))
        return RIGHT

    toy(Scripted({"judge": intrude}), readers=0, out="busy")
    printed = capsys.readouterr()
    assert codes == [2, 0] and "Another process" in printed.err and "running" in printed.out


def test_a_full_disk_ends_with_one_line_and_the_run_resumes(monkeypatch):
    real = os.open

    def full(name, *arguments, **options):
        path = Path(name)
        if path.name == "journal.jsonl" and path.exists() and path.stat().st_size > 1500:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(name, *arguments, **options)

    with (
        monkeypatch.context() as patch,
        pytest.raises(UsageError, match=r"No space.*sverka resume"),
    ):
        patch.setattr(os, "open", full)
        toy(diligent(), readers=4, out="full")
    model = diligent()
    assert resume("full", RunOptions(model=model)).status == "passed"
    assert 0 < len(model.requests) < 9


def test_a_place_that_cannot_hold_a_run_is_named():
    Path("file").touch()
    for out in ("file", "file/run"):
        with pytest.raises(UsageError, match=r"Cannot make a run folder.*--out"):
            toy(diligent(), out=out)


def test_ctrl_c_says_how_to_go_on():
    def interrupt(_):
        raise KeyboardInterrupt

    events = []
    with pytest.raises(KeyboardInterrupt):
        toy(Scripted({"reader": RIGHT, "judge": interrupt}), out="cut", progress=events.append)
    assert "sverka resume" in events[-2].text
    with pytest.raises(UsageError, match="no result"):
        load_result("cut")
    model = diligent()
    assert resume("cut", RunOptions(model=model)).status == "passed"
    assert len(model.requests) == 1


def test_no_run_is_overwritten():
    runs = [toy(diligent(), out=out).run for out in (None, None, "мой run", "мой run")]
    names = [".sverka/runs/toy", ".sverka/runs/toy-2", "мой run", "мой run/toy"]
    assert [Path(run).relative_to(Path.cwd()).as_posix() for run in runs] == names


def test_an_earlier_runs_answers_are_reused_for_nothing_but_its_failures_are_not():
    earlier = toy(Scripted({"reader": RIGHT, "judge": "Prose."}))
    model = diligent()
    later = toy(model, reuse=Path(earlier.run))
    assert (later.status, later.usage.model_calls, len(model.requests)) == ("passed", 1, 1)


def test_runs_are_listed_by_run_role_and_day(capsys):
    toy(diligent())
    toy(Scripted({"*": ModelError("request", "No.")}))
    Path(".sverka/runs/broken").mkdir()
    Path(".sverka/runs/broken/run.json").write_text("{")

    def rows(*flags):
        assert sverka(["runs", *flags]) == 0
        return [line.split() for line in capsys.readouterr().out.splitlines()[1:]]

    assert {row[0]: row[-4] for row in rows()[:3]} == {
        "toy": "passed",
        "toy-2": "incomplete",
        "broken": "damaged",
    }
    assert [row[:2] for row in rows("--by", "role")] == [
        ["judge", "2"],
        ["reader", "6"],
        ["Total", "8"],
    ]
    assert rows("--by", "day")[-1][1] == "8"
