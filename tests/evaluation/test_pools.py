"""`eval` on pools: the marks, the baselines that need no model, floors and comparisons."""

import json
import shutil
from pathlib import Path

import openpyxl
import pytest
from support.measuring import (
    QUIET,
    RIGHT,
    figures,
    label,
    measure,
    refund_pool,
    values,
)
from support.pools import objects, picks, revenue_case, revenue_model
from support.tying import role
from support.verifying import write_case

from sverka.api.running import RunOptions, resume
from sverka.cli.main import run
from sverka.evaluation.evaluation import Evaluation
from sverka.records.errors import UsageError
from sverka.roles.models.model import ModelError
from sverka.roles.scripted import Scripted, call


def objects_to_all(request):
    """So that the judge is asked, whichever rollout leads."""
    return objects("signs off", "@<signature>")(request)


def chooses(words):
    return {"resolver": objects_to_all, "judge": picks(words, overturned=[1])}


def only_sverka(script, **options):
    model = Scripted(QUIET | script)
    return {"methods": ["sverka"], "options": {"model": model, **options}}, model


def test_random_vote_and_oracle_come_with_every_pool():
    result = measure(refund_pool("pool"))
    good = {m: f.value for (metric, m), f in figures(result).items() if metric == "good_picks"}
    assert (good["random"], good["vote"], good["oracle"]) == (33.3, 0, 100)
    assert values(result, "random")["words"] == 6.7
    assert result.usage.model_calls == 0


def test_a_repair_counts_as_right_though_no_rollout_was():
    revenue_case("pool/demo")
    own = {"good_bases": ["r02"], "clean_rollouts": [], "must_match": ["€120 million"]}
    result = measure(
        label("pool", {"demo": own}), methods=["sverka"], options={"model": revenue_model()}
    )
    assert values(result)["right"] == 100
    assert values(result, "oracle")["right"] == 0
    assert values(result)["caught"] == 100
    assert "harm" not in values(result)


def test_an_edit_that_spoils_a_right_pick_is_harm_and_a_false_alarm():
    bad = "S1 bad @<signature> | The store manager | Nobody | The policy differs."
    request, _ = only_sverka({"challenger": role(bad), "judge": role(bad, "S1 confirm | So.")})
    found = values(measure(refund_pool("pool", 1, {"r2": RIGHT}), **request))
    assert (found["good_picks"], found["right"], found["harm"]) == (100, 0, 100)
    assert (found["edited"], found["false_alarms"], found["revisions"]) == (100, 100, 1)


def test_a_single_document_is_marked_by_its_labelled_faults():
    note = "Sales were $130 and costs $80.\n\nRent was $80. Tax was $9."
    source = "Sales were $120, costs $70, rent $80 and tax $8."
    write_case("pool/c", "Sum up.", {"s.md": source}, {"r": note})
    spans = [{"text": "$130"}, {"text": "$80", "context": "costs $80"}]
    ties = ["1,2,3,4 = 120@<Sales>; 80@<Sales>; 70@<Sales>; 8@<Sales>", "S1-S3 ok"]
    request, _ = only_sverka({"challenger": role(*ties), "judge": role()})
    pool = label("pool", {"c": {"rollouts": {"r": {"good": False, "spans": spans}}}})
    found = values(measure(pool, **request))
    assert (found["caught"], found["found"], found["precision"]) == (100, 50, 33.3)


def test_a_pick_with_no_label_is_not_counted_either_way():
    rollouts = {"r1": {"good": None}, "r2": {"good": True}, "r3": {"good": None}}
    result = measure(refund_pool("pool", 1, rollouts=rollouts))
    assert values(result, "random")["good_picks"] == 100
    assert "good_picks" not in values(result, "vote")


def test_cells_are_compared_at_the_precision_of_the_label():
    case = write_case(Path("pool/c"), "Fill in the rate.", {"a.md": "Rates."}, {})
    for name, rate in {"near": 0.03412, "far": 0.0352}.items():
        book = openpyxl.Workbook()
        book.active.append(["Rate", rate])
        (case / "rollouts" / name).mkdir(parents=True)
        book.save(case / "rollouts" / name / "out.xlsx")
    golden = {"Sheet!A1": "Rate", "Sheet!B1": 0.034, "Sheet!C1": None}
    assert values(measure(label("pool", {"c": {"golden": golden}})), "random")["right"] == 50


def test_an_unfinished_case_fails_and_only_it_is_paid_for_again():
    def judge(request):
        return ModelError("request", "Down.") if "Rule 1" in request.prompt else best(request)

    best = chooses(RIGHT)["judge"]
    request, first = only_sverka(
        {"resolver": objects("signs off", "@<signature> @<Rule>"), "judge": judge}
    )
    result = measure(refund_pool("pool"), floors={"right": 10}, **request)
    assert (result.exit_code, values(result)["right"]) == (3, 66.7)
    assert "c1" in result.summary
    model = Scripted(QUIET | {"judge": best})
    result = resume(result.run, RunOptions(model=model))
    assert (result.exit_code, values(result)["right"]) == (0, 100)
    assert [request.role for request in model.requests] in (["judge"], ["judge", "challenger"])
    assert result.usage.model_calls == len(first.requests) + len(model.requests)


def test_one_budget_covers_every_case_and_every_sitting():
    request, model = only_sverka({}, max_calls=5)
    result = measure(refund_pool("pool", 4), **request)
    assert (result.status, len(model.requests)) == ("incomplete", 4)
    resume(result.run, RunOptions(model=model))
    assert len(model.requests) == 4


def test_a_case_that_cannot_be_read_fails_and_the_rest_go_on():
    pool = refund_pool("pool", 2)
    for note in Path("pool/c0").rglob("note.md"):
        note.unlink()
    result = measure(pool)
    assert (result.status, values(result, "oracle")["right"]) == ("incomplete", 50)


def test_no_role_is_shown_a_label_or_can_open_one():
    pool = refund_pool("pool", 1, good_bases=["r2"], explanation="CANARY")
    steps = [
        call("list"),
        call("read", file="../../labels.json"),
        call("search", query="good_bases explanation"),
    ]
    script = {"challenger": [*steps, QUIET["challenger"]], "baseline": {"reason": "", "best": "A"}}
    model = Scripted(QUIET | script)
    result = measure(pool, options={"model": model})
    seen = [[r.prompt, *(o.result for t in r.turns for o in t.results)] for r in model.requests]
    assert "policy.md" in str(seen) and "CANARY" not in str(seen)
    assert not any(b"CANARY" in p.read_bytes() for p in Path(result.run).rglob("*") if p.is_file())


@pytest.mark.parametrize("put", [shutil.copy, lambda own, to: Path(to).symlink_to(own)])
def test_labels_among_a_cases_files_are_refused(put):
    pool = refund_pool("pool", 1)
    put(Path("pool/labels.json").absolute(), "pool/c0/workspace/notes.txt")
    with pytest.raises(UsageError, match="could read the labels"):
        measure(pool)


@pytest.mark.parametrize(
    ("labels", "said"),
    [
        ('{"c0": {"good_bases": ["r9"]}}', "no rollout r9"),
        ('{"c0": {"must_mach": ["x"]}}', "misspelling of must_match"),
        ('{"c0": {"must_match": ["("]}}', "not a regular expression"),
        ('{"c0": {"note": "x"}}', "nothing to measure"),
        ('{"c0": 3}', "under c0"),
        ('{"c9": {"good_bases": []}}', "does not exist"),
        ('{"c0": {}, "c0": {}}', "c0 stands twice"),
        ('{"format": 2, "c0": {}}', "not in format 1"),
        ("[]", "has no cases"),
        ("{", "not valid JSON"),
    ],
)
def test_a_bad_label_gets_one_line_and_leaves_no_run(labels, said, capfd):
    refund_pool("pool", 1)
    Path("pool/labels.json").write_text(labels, encoding="utf-16")
    assert run(["eval", "pool", "--out", "out"]) == 2
    (line,) = capfd.readouterr().err.splitlines()
    assert said in line
    assert not list(Path("out").iterdir())


@pytest.mark.parametrize(
    ("floor", "code"),
    [("right=100", 0), ("harm=0", 0), ("caught=101", 2), ("speed=1", 2), ("precision=0", 1)],
)
def test_floors_set_the_exit_code(floor, code):
    refund_pool("pool", 1, {"r1": RIGHT}, must_match=["manager"])
    assert run(["eval", "pool", "--floor", floor]) == code


def test_a_figure_under_its_floor_is_named():
    result = measure(refund_pool("pool", 1, must_match=["owner"]), floors={"right": 50})
    assert result.exit_code == 1
    assert "Right after repair is 0.0%, under the limit of 50%" in result.summary


def test_two_runs_are_compared_on_the_cases_that_both_have():
    pool = refund_pool("pool")
    request, _ = only_sverka(chooses("No more"))
    before = measure(pool, cases=["c0", "c1"], **request)
    request, model = only_sverka(chooses(RIGHT))
    after = measure(pool, **request)
    paid = len(model.requests)
    result = measure(after.run, against=before.run, options={"model": model})
    earlier = figures(result)["right", "earlier"]
    assert (earlier.value, earlier.of, earlier.lead.value) == (0, 2, 100)
    assert "1 case" in result.notes[0]
    assert len(model.requests) == paid


def test_several_sets_weigh_the_same_and_a_third_is_held_out():
    refund_pool("sets/a", 4, must_match=["refunds"])
    refund_pool("sets/b", 1, must_match=["owner"])
    result = measure("sets")
    assert figures(result, "")["right", "sverka"].value == 50
    rows = Evaluation.within(measure(result.run, part="held-out")).rows
    assert {(r.set, r.case) for r in rows} == {("a", "c0"), ("a", "c3"), ("b", "c0")}


def test_a_dry_run_adds_up_every_case_and_method():
    model = Scripted({})
    result = measure(refund_pool("pool"), options={"model": model, "dry_run": True})
    (share,) = result.details["estimate"]["models"]
    assert share["roles"] == {"resolver": 3, "challenger": 3, "baseline": 3}
    assert result.details["estimate"]["files"].count("c0: policy.md") == 1
    assert "Each case stops at" in result.summary
    assert not model.requests


def test_the_page_has_a_chart_and_keeps_names_as_text(capfd):
    refund_pool("pool", 1, must_match=["<script>"])
    assert run(["eval", "pool", "--json", "--quiet"]) == 0
    result = json.loads(capfd.readouterr().out)
    assert result["details"]["evaluation"]["figures"][0]["metric"] == "right"
    page = Path(result["run"], "report.html").read_text(encoding="utf-8")
    assert page.count("<svg") == 4
    assert "lacks &lt;script&gt;" in page


def test_the_shipped_pool_is_measured_with_no_model(capfd):
    assert run(["eval", "--example", "pool", "--floor", "harm=0"]) == 0
    assert "oracle" in capfd.readouterr().out
