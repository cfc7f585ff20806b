import json
import os
from pathlib import Path

import jsonschema
import pytest
from support.reviewing import LEAK, blocks, repo, reviewers  # noqa: F401

from sverka import review

SCHEMA = os.environ.get("SVERKA_TEST_SARIF_SCHEMA")


@pytest.fixture
def log(repo):  # noqa: F811
    repo.write({"a b#.py": "x = 1\n", "logo.png": b"\0"})
    (repo.root / "README.md").unlink()
    odd = {"title": "See [here](http://x)", "file": "a b#.py", "quote": "x = 1", "shape": None}
    gone = {"title": "The README is gone", "file": "README.md", "quote": "", "severity": "minor"}
    prisms = {
        "tenancy": blocks(LEAK),
        "regression": blocks(LEAK | odd | {"severity": "major"}, LEAK | gone, verdict="warn"),
        "security": blocks(LEAK | {"quote": "not in the file"}),
    }
    return json.loads(Path(review(model=reviewers(prisms)).run, "review.sarif").read_text())


def test_each_place_is_a_result_and_what_has_none_is_a_notice(log):
    (run,) = log["runs"]
    places = [
        (where["artifactLocation"]["uri"], where["region"]["startLine"], result["level"])
        for result in run["results"]
        for where in [result["locations"][0]["physicalLocation"]]
    ]
    assert places[:-1] == [
        ("shop/orders.py", 11, "error"),
        ("shop/customers.py", 6, "error"),
        ("shop/invoices.py", 6, "error"),
        ("a%20b%23.py", 1, "warning"),
        ("README.md", 1, "note"),
    ]
    assert run["results"][3]["message"]["text"].startswith(r"See \[here\]")
    assert [rule["id"] for rule in run["tool"]["driver"]["rules"]][:2] == ["regression", "tenancy"]
    (invocation,) = run["invocations"]
    notices = json.dumps(invocation["toolExecutionNotifications"])
    assert "logo.png" in notices
    assert "could not be tied" in notices


def test_github_takes_an_unfinished_review_and_shows_that_it_is_one(log):
    (run,) = log["runs"]
    (invocation,) = run["invocations"]
    assert (invocation["executionSuccessful"], invocation["exitCode"]) == (True, 3)
    assert (run["results"][-1]["ruleId"], run["results"][-1]["level"]) == (
        "review-unfinished",
        "error",
    )
    rules = {rule["id"] for rule in run["tool"]["driver"]["rules"]}
    assert all(result["ruleId"] in rules and result["locations"] for result in run["results"])


@pytest.mark.skipif(not SCHEMA, reason="SVERKA_TEST_SARIF_SCHEMA names no schema")
def test_it_validates_against_the_schema(log):
    schema = json.loads(Path(SCHEMA).read_text(encoding="utf-8-sig"))
    jsonschema.validate(log, schema)
    log["runs"][0]["results"][0]["level"] = "fatal"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(log, schema)
