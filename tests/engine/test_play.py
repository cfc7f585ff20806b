"""One role: its tools, its correction and its limits."""

import asyncio
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from support.toy import JUDGE, READER, RIGHT, diligent, play, toy

from sverka.cli.progress import Display
from sverka.roles.models.model import Call, ModelError, Reply
from sverka.roles.role import tool
from sverka.roles.scripted import Scripted, call

LOOK = call("look", name="revenue")


def script(*steps, **options):
    return Scripted({"*": list(steps)}, **options)


def test_problems_that_outlast_the_one_correction_come_back_with_the_value():
    model = script({"value": 100}, {"value": 90}, RIGHT)
    outcome = play(model, READER)
    assert (outcome.value.value, outcome.problems) == (90, ["90 is not in the source"])
    assert len(model.requests) == 2


def test_a_role_may_look_again_before_it_corrects():
    outcome = play(script({"value": 100}, LOOK, RIGHT), READER)
    assert (outcome.value.value, outcome.problems, len(outcome.observations)) == (120, [], 1)


def test_a_ruined_correction_leaves_the_first_answer_and_its_problems():
    outcome = play(script({"value": 100}, '{"value'), READER)
    assert (outcome.value.value, outcome.problems) == (100, ["100 is not in the source"])


@pytest.mark.parametrize("step", ["Looks fine.", "", {"value": "high"}, LOOK])
@pytest.mark.parametrize("role", [READER, JUDGE], ids=["tools", "none"])
def test_a_model_that_never_answers_fails_within_bounds(step, role):
    model = script(step)
    outcome = play(model, role)
    assert (outcome.status, outcome.value) == ("failed", None)
    assert len(model.requests) <= (5 if role.tools else 2)
    assert len(outcome.observations) == (3 if role.tools and step is LOOK else 0)


def test_a_tools_faults_go_to_the_model_as_text():
    def broken() -> str:
        """Fail."""
        raise KeyError("x")

    wishes = [("look", {"name": "cost"}), ("look", {"nam": 1}), ("write", {}), ("broken", {})]
    calls = Reply(calls=[Call(tool=name, arguments=given) for name, given in wishes])
    outcome = play(script(calls, RIGHT), replace(READER, tools=[*READER.tools, tool(broken)]))
    assert all(seen.failed for seen in outcome.observations)
    causes = ["no cost", "Wrong arguments", "Yours are: look, broken", "KeyError"]
    assert all(c in seen.result for c, seen in zip(causes, outcome.observations, strict=True))


def test_results_that_overflow_the_context_are_cut_openly_and_end_the_search():
    model = script(call("look", name="revenue", times=5000), RIGHT, context_tokens=4000)
    (seen,) = play(model, READER).observations
    assert seen.result.endswith("does not fit in your context.") and len(seen.result) < 6000
    assert model.requests[1].final


def test_a_brief_that_cannot_fit_is_not_sent():
    model = script(RIGHT, context_tokens=2000)
    assert "does not fit" in play(model, JUDGE, "word " * 3000).error
    assert not model.requests


def test_a_role_that_hangs_times_out_and_its_call_is_counted():
    outcome = play(script(lambda _: asyncio.Event().wait()), JUDGE, role_seconds=0.05)
    assert (outcome.status, outcome.record.usage.model_calls) == ("timeout", 1)
    assert outcome.record.usage.cost is None and "--role-seconds" in outcome.error


def test_each_role_starts_fresh_on_its_own_model():
    reader, judge = diligent(), Scripted({"judge": RIGHT}, name="other")
    result = toy(reader, judge_model=judge)
    assert [role.model for role in result.roles] == ["scripted", "scripted", "other"]
    (request,) = judge.requests
    assert not request.turns and not request.tools and "Выручка" not in request.opening


@pytest.mark.parametrize("step", [ModelError("request", "Bad schema, id 7"), "Prose."])
def test_many_failures_alike_stop_the_run_early(step):
    model = script(step)
    result = toy(model, readers=100, max_parallel=1)
    assert len({request.id for request in model.requests}) == 5
    assert result.status == "incomplete" and "failed alike" in result.roles[-1].error


def test_a_wait_of_hours_is_a_spent_quota():
    model = script(ModelError("rate_limit", "Slow down.", retry_after=7200))
    assert "quota is spent" in toy(model, max_parallel=1).roles[-1].error
    assert len(model.requests) == 1


def test_progress_tells_of_each_phase_role_and_tool():
    events = []
    toy(diligent(), readers=1, progress=events.append)
    kinds = "opened phase started tool ended started ended closed"
    assert [event.kind for event in events] == kinds.split()
    assert events[-1].usage.model_calls == 3


def test_a_run_can_start_inside_an_event_loop():
    async def notebook():
        return toy(diligent())

    assert asyncio.run(notebook()).status == "passed"


def test_with_no_model_no_provider_code_is_imported():
    code = "import sys, sverka.api.running, sverka.api.host; sys.exit('pydantic_ai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=Path.cwd()).returncode == 0


@pytest.mark.parametrize("terminal", [False, True])
def test_progress_goes_to_standard_error_and_cannot_steer_it(terminal, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    model = Scripted({"reader": RIGHT, "judge": ModelError("request", "No.\x1b]0;title\x07")})
    toy(model, progress=Display())
    printed = capsys.readouterr()
    assert not printed.out and "judge: failed. No." in printed.err and "\x1b]" not in printed.err
    assert ("reader (0): done" in printed.err) != terminal
