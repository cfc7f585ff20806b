import asyncio
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import toy
from support.batches import cases, finish_flaky, flaky_jobs
from support.verifying import write

import sverka
from sverka.api.jobs import Job
from sverka.api.running import RunOptions, wait
from sverka.api.scheduler import run_each
from sverka.cli.main import run
from sverka.roles.models.model import ModelError
from sverka.roles.scripted import Scripted


def results_of(jobs, /, **options):
    async def collect():
        return [result async for result in run_each(jobs, RunOptions(**options))]

    return wait(collect())


def toys(count):
    return [Job("toy", {"readers": 2}, f"t{n}", Path(f"t{n}").absolute()) for n in range(count)]


def test_a_batch_gives_what_its_cases_give_alone_and_a_bad_one_stops_nothing(capsys):
    good = cases("pool", 3)
    write("pool/c0-bad", {"spec/task.md": "Write a note."})
    assert run(["verify", "pool", "--json", "--out", "out"]) == 2
    printed = capsys.readouterr()
    lines = [json.loads(line) for line in printed.out.splitlines()]
    assert [line["case"] for line in lines] == ["c0", "c0-bad", "c1", "c2"]
    assert "c0-bad has no rollouts" in printed.err
    for line, case in zip([lines[0], *lines[2:]], good, strict=True):
        alone = sverka.verify(case).model_dump(mode="json")
        for part in ("status", "base", "findings", "changes"):
            assert line[part] == alone[part]
    assert "c2/report.html" in Path("out/summary.html").read_text("utf-8")


def test_a_dry_run_has_one_estimate_for_the_cases_that_can_run():
    first, _ = cases("pool", 2)
    write("pool/bad", {"spec/task.md": "Write a note."})
    model = Scripted({})
    alone = sverka.verify(first, model=model, dry_run=True).details["estimate"]
    both = sverka.verify_many("pool", model=model, dry_run=True)
    (share,) = both.details["estimate"]["models"]
    assert share["calls"] == [2 * calls for calls in alone["models"][0]["calls"]]
    assert "c1: report.md" in both.details["estimate"]["files"]
    assert "Left out: bad" in both.summary
    assert not model.requests


def test_a_batch_is_not_audited_as_if_it_had_no_evidence():
    with pytest.raises(sverka.UsageError, match="Audit its cases"):
        sverka.audit(sverka.verify_many(cases("pool", 1)).run)


def test_cases_of_one_name_are_kept_apart():
    (north,), (south,) = cases("north", 1), cases("south", 1)
    batch = sverka.verify_many([north, south, north], jobs=1)
    results = list(sverka.each_result(batch))
    assert [result.case for result in results] == ["north/c0", "south/c0", "north/c0-2"]
    assert len({result.run for result in results}) == 3


def test_one_case_starts_no_process(monkeypatch):
    monkeypatch.setattr("sverka.api.job_workers.Worker", None)
    assert sverka.verify_many(cases("pool", 1)).status == "needs_human"


def test_a_case_that_raises_or_kills_its_process_costs_only_itself(monkeypatch):
    monkeypatch.setattr("sverka.api.job_workers.finish_ticket", finish_flaky)
    results = results_of(flaky_jobs("raise", "pass", "die", "pass"), jobs=2)
    assert [result.status for result in results] == ["error", "passed", "error", "passed"]
    assert "ZeroDivisionError" in results[0].summary
    assert "ended with code 7" in results[2].summary


def test_one_budget_holds_across_the_cases_and_across_a_resume():
    model = toy.diligent()
    first = results_of(toys(6), model=model, max_calls=20, jobs=3)
    paid = len(model.requests)
    assert 0 < paid <= 20
    assert "incomplete" in [result.status for result in first]
    results_of(toys(6)[::-1], model=model, max_calls=20, jobs=1)
    assert len(model.requests) <= 20
    last = results_of(toys(6), model=model, max_calls=100)
    assert {result.status for result in last} == {"passed"}
    assert sum(result.usage.model_calls for result in last) == len(model.requests)


def test_what_a_later_case_spent_is_not_there_for_an_earlier_one():
    model, jobs = toy.diligent(), toys(3)
    results_of(jobs[1:], model=model)
    assert len(model.requests) == 10
    assert results_of(jobs, model=model, max_calls=10, jobs=1)[0].status == "incomplete"
    assert len(model.requests) == 10


def test_cases_overlap_but_share_one_limit_on_calls_at_once():
    calling, peaks = [], []

    async def slowly(request):
        calling.append(request)
        peaks.append(len(calling))
        await asyncio.sleep(0.02)
        calling.remove(request)
        return toy.RIGHT

    results_of(toys(8), model=Scripted({"*": slowly}), max_parallel=5)
    assert max(peaks) == 5


def test_a_spent_quota_is_found_once_for_the_whole_batch():
    model = Scripted({"*": ModelError("quota", "No credit.")})
    results = results_of(toys(6), model=model, max_parallel=1)
    assert {result.status for result in results} == {"incomplete"}
    assert len(model.requests) == 1


@pytest.mark.skipif(os.name == "nt", reason="sends a signal to a process group")
def test_ctrl_c_leaves_a_batch_that_resumes(capsys):
    cases("pool", 40)
    command = [sys.executable, "-m", "sverka", "verify", "pool", "--out", "out", "--jobs", "1"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate()
    assert "sverka resume" in errors
    assert "Traceback" not in errors
    ended = {path: path.stat().st_mtime_ns for path in Path("out").glob("*/result.json")}
    assert 0 < len(ended) < 40
    assert run(["resume", "out", "--json", "--jobs", "1"]) == 1
    assert len(capsys.readouterr().out.splitlines()) == 40
    assert ended == {path: path.stat().st_mtime_ns for path in ended}
