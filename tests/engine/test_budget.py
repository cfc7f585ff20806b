"""Caps under concurrency, and failures that must never read as verdicts."""

import asyncio
import random
from pathlib import Path

import pytest
from support.toy import RIGHT, Request, diligent, toy

from sverka.api.running import RunOptions, batch, execute, resume, wait
from sverka.records.errors import UsageError
from sverka.records.usage import Usage
from sverka.roles.models.model import UNREPORTED, ModelError, Reply
from sverka.roles.scripted import Scripted, call


class Greedy(Scripted):
    """Uses a tool whenever it may, and every token that it is allowed."""

    def __init__(self):
        super().__init__({})
        self.spent = {"calls": 0, "tokens": 0, "cost": 0}
        self.at_once = self.peak = 0
        self.roles = set()

    def price(self, input_tokens, output_tokens):
        return (3 * input_tokens + 15 * output_tokens) / 1e6

    async def reply(self, request):
        self.at_once += 1
        self.peak = max(self.peak, self.at_once)
        self.roles.add(request.id)
        await asyncio.sleep(0.001)
        self.at_once -= 1
        sent = len(request.opening.encode()) + sum(
            t.reply.usage.output_tokens for t in request.turns
        )
        got = request.max_tokens
        usage = Usage(input_tokens=sent, output_tokens=got, cost=self.price(sent, got))
        for what, amount in (("calls", 1), ("tokens", sent + got), ("cost", usage.cost)):
            self.spent[what] += amount
        reply = Reply(text='{"value": 120}') if request.final else call("look", name="revenue")
        return reply.model_copy(update={"usage": usage})


@pytest.mark.parametrize(
    ("what", "cap"),
    [
        *(("calls", cap) for cap in (2, 7, 33, 90)),
        *(("tokens", cap) for cap in (20_000, 150_000, 900_000)),
        *(("cost", cap) for cap in (0.15, 1, 7.5)),
    ],
)
def test_32_roles_at_once_stay_under_the_cap_and_leave_the_judge_its_part(what, cap):
    model = Greedy()
    result = toy(model, readers=32, max_parallel=32, **{f"max_{what}": cap})
    assert cap * 0.6 < model.spent[what] <= cap
    assert result.usage.model_calls == model.spent["calls"]
    assert result.details["verdict"] == 120 and 120 in result.details["values"]
    assert all(f"--max-{what}" in role.error for role in result.roles if role.status != "done")


def test_roles_at_once_and_in_all_are_capped():
    model = Greedy()
    result = toy(model, readers=32, max_parallel=5, max_roles=11)
    assert model.peak == 5 and 8 < len(model.roles) <= 11
    assert (result.status, result.details["verdict"]) == ("incomplete", 120)


def test_the_default_is_finite():
    model = diligent()
    assert toy(model, readers=400).status == "incomplete"
    assert len(model.requests) <= 300


def test_time_is_kept_back_for_the_judge():
    model = Scripted({"reader": lambda _: asyncio.Event().wait(), "judge": RIGHT})
    result = toy(model, max_seconds=2)
    assert [role.status for role in result.roles] == ["timeout", "timeout", "done"]
    assert "--max-seconds" in result.roles[0].error


def test_usage_that_nobody_reports_is_unknown_and_still_uses_up_the_cap():
    model = Scripted({"*": Reply(text='{"value": 120}', usage=UNREPORTED)})
    result = toy(model, readers=32, max_tokens=100_000)
    assert (result.usage.tokens, result.usage.cost) == (None, None)
    assert sum(request.max_tokens for request in model.requests) <= 100_000


def test_a_cap_covers_every_sitting_and_can_be_raised():
    model = diligent()
    first = toy(model, readers=6, max_calls=5)
    assert resume(first.run, RunOptions(model=model)).status == "incomplete"
    assert len(model.requests) <= 5
    assert resume(first.run, RunOptions(model=model, max_calls=50)).status == "passed"


def test_a_batch_shares_one_cap():
    model = Greedy()

    async def cases():
        async with batch(RunOptions(model=model, max_calls=40)) as options:
            return await asyncio.gather(*(execute("toy", Request(), options) for _ in range(8)))

    results = wait(cases())
    assert len({result.run for result in results}) == 8
    assert 30 < model.spent["calls"] <= 40


@pytest.mark.parametrize("cap", ["max_cost", "max_tokens"])
def test_a_cap_that_cannot_hold_for_a_host_is_refused(cap):
    with pytest.raises(UsageError, match="--max-calls"):
        toy("host", **{cap: 5000})


@pytest.mark.parametrize("seed", range(4))
def test_with_a_third_of_calls_failing_no_failure_becomes_a_verdict(seed):
    """Each fault carries the value 666, which no good answer holds."""
    chance = random.Random(seed)
    faults = [
        ModelError("rate_limit", '{"value": 666}', retry_after=0),
        ModelError("transient", "HTTP 666", usage=UNREPORTED),
        ModelError("request", "Refused 666"),
        Reply(text='{"value": 666}', cut=True),
        '<think>{"value": 666}',
        '{"value": 666',
        "It is 666.",
        '{"error": {"value": 666}}',
        "",
    ]

    def step(request):
        if chance.random() < 1 / 3:
            return chance.choice(faults)
        return RIGHT if request.turns or request.final else call("look", name="revenue")

    result = toy(Scripted({"*": step}), readers=32, max_parallel=32)
    values = [*result.details["values"], result.details["verdict"]]
    assert values == [120 if role.status == "done" else None for role in result.roles]
    assert 0 < values.count(None) < 12 and result.status == "incomplete"
    assert resume(result.run, RunOptions(model=diligent())).status == "passed"


def test_a_dry_run_calls_nothing_keeps_nothing_and_says_what_goes_where(tmp_path):
    source = tmp_path / "ledger.csv"
    source.write_text("120")
    model = Greedy()
    result = toy(model, source=source, dry_run=True, padding=1000)
    assert not model.spent["calls"] and not list(Path.cwd().iterdir())
    (share,) = result.details["estimate"]["models"]
    assert (share["roles"], share["calls"]) == ({"reader": 2, "judge": 1}, [3, 9])
    assert 0 < share["cost"][0] < share["cost"][1]
    assert "ledger.csv" in result.summary and "scripted sends to a script" in result.summary
