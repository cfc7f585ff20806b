import asyncio
import json
import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

import sverka
from sverka.api import host
from sverka.api.blocks import Role, run_protocol
from sverka.api.running import RunOptions
from sverka.roles import person
from sverka.roles.models.model import ModelError
from sverka.roles.scripted import Scripted

EXAMPLE = Path(__file__).parents[2] / "examples" / "second_opinion.py"
SAFE = {"reason": "Fine.", "safe": True}


@pytest.fixture
def example():
    return runpy.run_path(str(EXAMPLE))


def critics(**by_lane):
    return Scripted({"critic": lambda request: by_lane.get(request.lane, SAFE)})


def doubting():
    return critics(cost={"reason": "Dear.", "safe": False})


def test_the_manual_shows_the_example_of_about_thirty_lines():
    assert EXAMPLE.read_text() in (EXAMPLE.parents[1] / "docs/protocols.md").read_text("utf-8")
    assert len([line for line in EXAMPLE.read_text().splitlines() if line]) <= 30


def test_a_failed_lane_is_collected_and_a_resume_pays_for_it_alone(example):
    model = critics(cost=ModelError("request", "down"))
    result = run_protocol(example["second_opinion"], "Ship it.", model=model)
    assert result.status == "incomplete"
    assert sorted(role.status for role in result.roles) == ["done", "done", "failed"]
    mended = critics()
    resumed = sverka.resume(result.run, RunOptions(model=mended))
    assert (resumed.status, resumed.text) == ("passed", "No critic objected.")
    assert [request.lane for request in mended.requests] == ["cost"]


def test_the_budget_binds_a_users_protocol(example):
    model = critics()
    result = run_protocol(example["second_opinion"], "Ship it.", model=model, max_calls=2)
    assert result.status == "incomplete"
    assert len(model.requests) <= 2


def test_outcomes_come_as_they_end(example):
    order, last = [], asyncio.Event()

    async def answer(request):
        if request.lane == "slow":
            await last.wait()
        return SAFE

    async def protocol(steps):
        role = Role("critic", "Judge.", example["Opinion"])
        async for name, _ in steps.play_many(role, {"slow": "a", "quick": "b"}):
            order.append(name)
            last.set()
        return ""

    run_protocol(protocol, model=Scripted({"critic": answer}))
    assert order == ["quick", "slow"]


def test_the_example_runs_as_a_script_with_a_host_agent_and_a_later_answer():
    arguments = [sys.executable, EXAMPLE, "host", "Ship it."]
    printed = subprocess.run(arguments, capture_output=True, text=True, check=True).stdout
    status, _, run = printed.splitlines()
    assert status == "waiting"
    for role in host.pending(run):
        opinion = {"reason": "Dear.", "safe": role.lane != "cost"}
        result = asyncio.run(host.submit(run, role.id, json.dumps(opinion))).result
    assert (result.status, result.open[0].question) == ("needs_human", "Go on despite cost: Dear.?")
    answered = sverka.answer(run, "stop")
    assert (answered.status, answered.text) == ("passed", "Decision: Stop")


@pytest.fixture
def keyboard(monkeypatch):
    """A terminal on standard input, and the end at which a person types."""
    typing, terminal = pytest.importorskip("pty").openpty()
    before = os.dup(0)
    os.dup2(terminal, 0)
    monkeypatch.setattr(person, "has_terminal", lambda: True)
    yield typing
    os.dup2(before, 0)
    for descriptor in (before, terminal, typing):
        os.close(descriptor)


def test_a_person_at_a_terminal_is_asked_at_once(example, keyboard, capsys):
    os.write(keyboard, b"1\n")
    result = run_protocol(example["second_opinion"], "Ship it.", model=doubting())
    assert (result.status, result.text) == ("passed", "Decision: Go on")
    assert "1. Go on\n  2. Stop" in capsys.readouterr().err
    kept = json.loads(Path(result.run, "answers.json").read_text())["answers"]
    assert [answer["answer"] for answer in kept.values()] == ["Go on"]


def test_a_person_who_does_not_answer_in_time_leaves_the_run_open(keyboard, monkeypatch):
    monkeypatch.setattr(person, "WAIT_RANGE", (0, 1))

    async def protocol(steps):
        return await steps.ask("Go on?", ["Yes", "No"], wait=0.05)

    assert run_protocol(protocol, model=critics()).status == "needs_human"
