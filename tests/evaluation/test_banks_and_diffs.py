"""`eval` on the shipped questions and diffs, with scripted roles."""

import shutil
import subprocess

import pytest
from support.citing import cite, echo_claims, tied
from support.measuring import label, measure, values
from support.reviewing import PASS, blocks, reviewers

from sverka.evaluation.evaluation import Evaluation
from sverka.evaluation.sets.loading import EXAMPLES
from sverka.records.errors import UsageError
from sverka.roles.scripted import Scripted

NOW, OLD = (f"Full-time staff have {days} days of paid leave a year." for days in (28, 25))
PASSED = {"passed": True, "issues": []}


def said(request, *texts):
    return [{"text": tied(request, text), "source": [cite(request, text)]} for text in texts]


def on_leave(script, methods=(), case="leave-days"):
    options = {"model": Scripted(script)}
    return measure(EXAMPLES / "bank", cases=[case], methods=list(methods), options=options)


def writing(*drafts, reviewer=PASSED):
    return {
        "researcher": {"lines": []},
        "writer": lambda request: {"lines": [tied(request, drafts[request.round - 1])]},
        "reviewer": reviewer,
    }


def objects_once(request):
    issue = {"problem": "It is outdated.", "sentence": 1, "source": [cite(request, NOW)]}
    return {"passed": False, "issues": [issue]} if request.round == 1 else PASSED


def test_a_right_note_succeeds_with_its_evidence():
    found = values(on_leave(writing(NOW)), "write")
    assert (found["success"], found["citations"], found["evidence"]) == (100, 100, 100)
    assert (found["false_alarms"], found["revisions"]) == (0, 0)


def test_a_forbidden_claim_that_the_reviewer_passed_is_a_miss():
    result = on_leave(writing(OLD))
    found = values(result, "write")
    assert (found["success"], found["citations"], found["caught"]) == (0, 0, 0)
    assert found["wrong_passed"] == 100
    assert "has have 25 days" in Evaluation.within(result).rows[0].remark


@pytest.mark.parametrize(("first", "metric"), [(OLD, "caught"), (NOW, "false_alarms")])
def test_the_reviewer_is_judged_on_the_first_draft(first, metric):
    found = values(on_leave(writing(first, NOW, reviewer=objects_once)), "write")
    assert (found[metric], found["revisions"], found["success"]) == (100, 1, 100)


@pytest.mark.parametrize(("case", "success"), [("mileage", 100), ("leave-days", 0)])
def test_saying_nothing_succeeds_only_where_no_source_answers(case, success):
    result = on_leave({"researcher": {"lines": []}, "writer": {"lines": []}}, case=case)
    assert values(result, "write")["success"] == success


def test_the_critic_of_research_is_judged_claim_by_claim():
    script = {
        "splitter": {"subjects": ["leave"]},
        "researcher": lambda request: {
            "claims": [{"id": f"c{n}"} | s for n, s in enumerate(said(request, NOW, OLD), 1)]
        },
        "critic": lambda request: {
            "holes": [
                {
                    "claim": "c2",
                    "problem": "It was replaced.",
                    "severity": "fatal",
                    "source": [cite(request, "replaces")],
                }
            ]
        },
        "judge": {"decision": "accept"},
        "synthesis": echo_claims,
    }
    found = values(on_leave(script, ["research"]), "research")
    assert (found["caught"], found["false_alarms"], found["success"]) == (100, 0, 100)


def test_a_bank_whose_sources_hold_its_labels_is_refused():
    label("bank", {"q": {"task": "Why?", "sources": ["."], "required": {"cause": "x"}}})
    with pytest.raises(UsageError, match="could read the labels"):
        measure("bank", options={"model": Scripted({})})


def review(title, folder=EXAMPLES / "diffs", **options):
    finding = {
        "title": title,
        "severity": "critical",
        "file": "library/books.py",
        "line": 7,
        "quote": "WHERE title = '{title}'",
        "reason": "The title is not escaped.",
    }
    model = reviewers({"security": lambda r: blocks(finding) if "{title}" in r.prompt else PASS})
    return measure(folder, options={"model": model, **options}), model


def test_a_finding_counts_where_it_names_a_labelled_fault():
    found = values(review("SQL injection")[0], "review")
    assert (found["caught"], found["precision"], found["false_alarms"]) == (50, 100, 0)
    assert (found["success"], found["wrong_passed"]) == (66.7, 33.3)


def test_another_complaint_on_the_same_line_counts_only_if_a_matcher_pairs_it():
    by_line, _ = review("Unsafe query")
    assert values(by_line, "review")["precision"] == 0
    matcher = Scripted({"matcher": {"pairs": [{"finding": 1, "fault": 1}]}}, name="matcher")
    result, _ = review("Unsafe query", matcher_model=matcher)
    assert values(result, "review")["precision"] == 100
    assert len(matcher.requests) == 1
    again = measure(by_line.run, options={"matcher_model": matcher})
    assert values(again, "review") == values(result, "review")


def test_reviewers_never_get_the_repository_that_holds_the_labels():
    subprocess.run(["git", "init", "--quiet"], check=True)
    shutil.copytree(EXAMPLES / "diffs", "diffs")
    _, model = review("SQL injection", "diffs")
    assert model.requests and not any(request.tools for request in model.requests)
    label("diffs", {"d1": {"diff": "d1.diff", "faults": [], "repository": ".."}})
    with pytest.raises(UsageError, match="could read the labels"):
        review("SQL injection", "diffs")


def test_nobody_is_asked_even_at_a_terminal(monkeypatch):
    def objects(request):
        request.round = 1
        return objects_once(request)

    monkeypatch.setattr("sverka.roles.person.has_terminal", lambda: True)
    monkeypatch.setattr("sverka.roles.person.interview", None)
    (row,) = Evaluation.within(on_leave(writing(OLD, OLD, reviewer=objects))).rows
    assert row.finished and "was not published" in row.remark
