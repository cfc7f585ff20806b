"""The baselines that use a model, the ablations, and host mode."""

import json
import math
import re

import pytest
from support.measuring import QUIET, RIGHT, figures, measure, refund_pool, values

from sverka.api import host
from sverka.api.running import load_result, resume, wait
from sverka.cli.main import run
from sverka.evaluation.baselines.methods import expected_grade
from sverka.evaluation.evaluation import Evaluation
from sverka.roles.models.model import Reply
from sverka.roles.role import Token
from sverka.roles.scripted import Scripted, call


def shown(request):
    return dict(re.findall(r"# Candidate (\w+)\n\n## .*\n(.*)", request.brief))


def wise(request):
    texts = shown(request)
    return {"reason": "", "best": max(texts, key=lambda letter: RIGHT in texts[letter])}


def beside(method, step, count=1, **abilities):
    model = Scripted(QUIET | {"baseline": step}, **abilities)
    result = measure(refund_pool("pool", count), methods=[method], options={"model": model})
    return result, [request for request in model.requests if request.role == "baseline"]


def test_the_judge_is_the_default_rival_and_sees_everything_once():
    model = Scripted(QUIET | {"baseline": wise})
    result = measure(refund_pool("pool"), options={"model": model})
    assert values(result, "judge")["good_picks"] == 100
    asked = [request for request in model.requests if request.role == "baseline"]
    assert all("signature" in r.prompt and len(shown(r)) == 3 for r in asked)
    spent = {s.method: s.usage.model_calls for s in Evaluation.within(result).spending}
    assert spent == {"sverka": 6, "judge": 3}


def test_the_tournament_asks_each_pair_in_both_orders():
    result, asked = beside("tournament", wise)
    orders = [tuple(shown(request)) for request in asked]
    assert len(orders) == 4 and all(order[::-1] in orders for order in orders)
    assert values(result, "tournament")["good_picks"] == 100


def test_the_score_comes_from_probabilities_even_when_the_grades_tie():
    def grade(request):
        other = "9" if RIGHT in request.brief else "1"
        top = {"5": math.log(0.6), other: math.log(0.4)}
        return Reply(text='{"grade": 5}', tokens=[Token(text="5", logprob=top["5"], top=top)])

    result, _ = beside("score", grade, count=3)
    assert values(result, "score")["good_picks"] == 100


def test_the_expected_grade_ignores_tokens_that_are_no_grade():
    top = {" 8": math.log(0.3), "4": math.log(0.1), "null": math.log(0.6)}
    tokens = [Token(text=" 8", logprob=top[" 8"], top=top), Token(text="}", logprob=0)]
    assert expected_grade(tokens) == pytest.approx(7)


@pytest.mark.parametrize(("method", "calls"), [("score", 1), ("agent", 0)])
def test_a_baseline_that_the_model_cannot_play_is_left_out_and_not_beaten(method, calls):
    model = Scripted(QUIET | {"baseline": {"grade": 5}}, tools=False)
    result = measure(refund_pool("pool", 1), methods=[method], options={"model": model})
    assert not values(result, method)
    assert result.exit_code == 0 and result.notes[0].startswith(f"{method} is left out")
    assert sum(request.role == "baseline" for request in model.requests) == calls


def test_the_agent_has_tools_and_may_correct_its_pick():
    def answer(request):
        assert "signature" in request.turns[0].results[0].result
        wrong = next(letter for letter, text in shown(request).items() if RIGHT not in text)
        return {"reason": "", "best": wrong, "files": [{"name": "note.md", "text": RIGHT}]}

    result, _ = beside("agent", [call("read", file="policy.md"), answer])
    assert (values(result, "agent")["good_picks"], values(result, "agent")["right"]) == (0, 100)


@pytest.mark.parametrize(("name", "right"), [("note.md", 100), ("../../note.md", 0)])
def test_a_merge_is_marked_by_what_it_wrote_inside_its_folder(name, right):
    result, _ = beside("merge", {"files": [{"name": name, "text": RIGHT}]})
    assert values(result, "merge") == {"right": right}


def test_a_merge_is_not_paid_for_when_no_label_could_mark_it():
    pool = refund_pool("pool", 1, good_bases=["r2"])
    result = measure(pool, methods=["merge"], options={"model": Scripted(QUIET)})
    assert result.exit_code == 0 and "merge was not run" in result.notes[0]


def test_each_ablation_leaves_its_part_out():
    model = Scripted(QUIET)
    result = measure(refund_pool("pool", 1), methods=["ablations"], options={"model": model})
    spent = {s.method: s.usage for s in Evaluation.within(result).spending}
    runs = {row.method: row.run for row in Evaluation.within(result).rows}
    for method, roles in {
        "sverka": {"resolver", "challenger"},
        "no-resolver": {"challenger", "judge"},
        "no-challenger": {"resolver"},
    }.items():
        assert {role.role for role in load_result(runs[method]).roles} == roles
    assert spent["no-skills"].input_tokens < spent["sverka"].input_tokens
    assert figures(result)["right", "no-checks"].lead


def test_a_host_plays_every_run_before_anything_is_marked(capfd):
    result = measure(refund_pool("pool", 1), options={"model": "host"})
    assert result.exit_code == 4 and not Evaluation.within(result)
    assert run(["next", result.run]) == 0
    assert capfd.readouterr().out.count("sverka next") == 2
    answers = QUIET | {"baseline": {"reason": "", "best": "A"}}
    for folder in result.details["waiting"]:
        for role in host.pending(folder):
            answer = answers[role.role]
            answer = answer(role) if callable(answer) else answer
            wait(host.submit(folder, role.id, json.dumps(answer)))
    result = resume(result.run)
    assert result.exit_code == 0 and "good_picks" in values(result, "judge")
