"""Intervals, the gate and the split."""

import random
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.verifying import write

from sverka.evaluation.intervals import figures_of
from sverka.evaluation.metrics import Row
from sverka.evaluation.skills import gate
from sverka.evaluation.skills.split import split_cases


def figures(**methods):
    rows = [
        Row(set="s", case=f"c{n}", method=method, held_out=False, marks={"right": (mark, 1)})
        for method, marks in methods.items()
        for n, mark in enumerate(marks)
        if mark is not None
    ]
    return {figure.method: figure for figure in figures_of(rows, next(iter(methods)))}


def test_an_interval_is_as_wide_as_the_binomial_one():
    figure = figures(ours=[1, 0] * 50)["ours"]
    assert (figure.value, figure.low, figure.high) == pytest.approx((50, 40.2, 59.8), abs=1.3)


def test_pairing_shows_a_lead_that_the_separate_intervals_hide():
    found = figures(ours=[1] * 58 + [0] * 42, theirs=[1] * 50 + [0] * 50)
    assert found["ours"].low < found["theirs"].value
    assert found["theirs"].lead.value == 8 and found["theirs"].lead.low > 0


def test_a_case_that_one_method_lacks_gives_it_no_lead():
    found = figures(ours=[1, 1, None, None], theirs=[1, 1, 0, 0])
    assert (found["theirs"].value, found["theirs"].lead.value) == (50, 0)


def test_a_perfect_score_on_few_cases_still_has_doubt():
    found = figures(ours=[1] * 12, theirs=[1] * 12)
    assert (found["ours"].low, found["ours"].high) == (73.5, 100)
    assert (found["theirs"].lead.low, found["theirs"].lead.high) == (-26.5, 26.5)


@given(st.lists(st.lists(st.sampled_from([-1, 0, 1]), min_size=1, max_size=3), max_size=7))
def test_the_gates_chance_is_that_of_trying_every_flip(gains):
    groups = [[(g, n) for n in range(len(group))] for g, group in enumerate(gains)]
    before = {(g, n): int(gains[g][n] < 0) for group in groups for g, n in group}
    after = {(g, n): int(gains[g][n] > 0) for group in groups for g, n in group}
    sums = [sum(group) for group in gains]
    flips = [sum(flip) >= sum(sums) for flip in product(*((s, -s) for s in sums))]
    assert gate.weigh(before, after, groups, 1).chance == pytest.approx(sum(flips) / len(flips))


def test_the_same_gain_proves_less_after_more_tries_or_from_one_source():
    before, after = dict.fromkeys("abcdef", 0), dict.fromkeys("abcdef", 1)
    assert gate.weigh(before, after, list("abcdef"), 1).admits
    assert not gate.weigh(before, after, list("abcdef"), 6).admits
    assert not gate.weigh(before, after, ["abcdef"], 1).admits
    assert gate.fewest_groups(6) == 7


@pytest.mark.parametrize(("gain", "least", "most"), [(0, 0, 0.1), (0.4, 0.5, 1)])
def test_the_gate_refuses_luck_and_admits_a_clear_gain(gain, least, most):
    chance, cases = random.Random(1), range(60)

    def marks(rate):
        return {case: int(chance.random() < rate) for case in cases}

    def is_any_admitted():
        before, groups = marks(0.5), [[case] for case in cases]
        rates = [0.5 + gain, *[0.5] * 5]
        return any(gate.weigh(before, marks(rate), groups, 6).admits for rate in rates)

    assert least <= sum(is_any_admitted() for _ in range(100)) / 100 <= most


def test_cases_that_share_a_source_stay_in_one_part():
    sources = {f"c{n}": {"guide": "For all.", "own": f"Report {n}."} for n in range(20)}
    sources["c1"]["own"] = sources["c2"]["own"]
    sources["c2"]["more"] = sources["c3"]["other name"] = "A filing."
    del sources["c4"]["own"], sources["c5"]["own"]
    split = split_cases({c: list(write(Path(c), own).iterdir()) for c, own in sources.items()})
    parts = [split.learn, split.gate, split.test]
    assert {"".join(g) for part in parts for g in part if len(g) > 1} == {"c1c2c3", "c4c5"}
    assert [sum(map(len, part)) for part in parts] == [5, 10, 5]
