import sys

import pytest
from support.reviewing import DONE, LEAK, PASS, asked, blocks, reviewers, states, verdicts
from support.sandbox import needs_sandbox

from sverka import UsageError, audit, check, review
from sverka.cli.main import run
from sverka.roles.models.model import ModelError, Reply
from sverka.roles.scripted import call

NOWHERE = LEAK | {"quote": "db.run(something_else)", "shape": None}
ROUTE = {"file": "shop/orders.py", "line": 9, "quote": '@router.get("/api/orders/:id")'}
TESTS = {"test_command": f"{sys.executable} -m unittest -v", "sandbox": False}


def test_tenancy_vetoes_and_the_whole_class_is_listed(repo):
    model = reviewers()
    result = review(model=model)
    assert (result.status, result.exit_code) == ("blocked", 1)
    others = dict.fromkeys(("regression", "security", "maintainability", "product"), "pass")
    assert verdicts(result) == {"tenancy": "block", **others}
    assert [(f.file, f.locator, f.by) for f in result.remaining] == [
        ("shop/orders.py", "L11", "model"),
        ("shop/customers.py", "L6", "code"),
        ("shop/invoices.py", "L6", "code"),
    ]
    assert {request.role for request in model.requests} == {"router", "prism"}
    assert audit(result.run).holds
    repo.mend()
    assert len(audit(result.run).failures) == 3


def test_prisms_share_the_diff_as_their_opening_and_nothing_else(repo):
    model = reviewers()
    review(model=model)
    assert len({(request.instructions, request.shared) for request in asked(model)}) == 1
    for request in asked(model):
        assert request.prompt.startswith("# The change")
        assert request.prompt.count("# Your prism") == 1
        assert LEAK["title"] not in request.prompt


def test_a_pass_takes_both_votes(repo):
    model = reviewers({"maintainability": blocks(LEAK | {"severity": "minor"}, verdict="warn")})
    result = review(model=model)
    assert (result.status, result.remaining) == ("passed", [])
    assert sorted(request.role for request in model.requests[-2:]) == ["skeptic", "voter"]
    assert result.findings[0].verdict == "suspect"


def test_a_vetos_critical_finding_blocks_whatever_it_votes(repo):
    assert review(model=reviewers({"tenancy": blocks(LEAK, verdict="pass")})).status == "blocked"


def test_a_vote_against_blocks_with_its_evidence(repo):
    result = review(model=reviewers({}, skeptic=DONE | {"vote": "not done", "findings": [LEAK]}))
    assert (result.status, result.remaining[0].role) == ("blocked", "skeptic")


@pytest.mark.parametrize(
    "script",
    [
        {"prisms": {"tenancy": ModelError("request", "down")}},
        {"prisms": {"maintainability": "Looks good to me!"}},
        {"prisms": {"tenancy": {"findings": []}}},
        {"prisms": {"tenancy": blocks(NOWHERE, verdict="warn")}},
        {"prisms": {"product": blocks()}},
        {"prisms": {}, "skeptic": ModelError("request", "down")},
        {"prisms": {}, "voter": DONE | {"vote": "not done"}},
        {"prisms": {}, "voter": DONE | {"findings": [NOWHERE]}},
    ],
)
def test_what_failed_or_cannot_be_shown_is_neither_pass_nor_block(repo, script):
    result = review(model=reviewers(**script))
    assert (result.status, result.exit_code) == ("incomplete", 3)
    assert set(states(result).values()) == {"not reviewed"}


def test_a_misquote_gets_one_correction(repo):
    result = review(model=reviewers({"tenancy": lambda r: blocks(LEAK if r.turns else NOWHERE)}))
    assert (result.status, result.remaining[0].locator) == ("blocked", "L11")


def test_a_finding_that_two_prisms_make_is_listed_once_under_a_lasting_id(repo):
    again = LEAK | {"title": "Orders of any organization can be read", "severity": "major"}
    prisms = {"tenancy": blocks(LEAK), "security": blocks(again)}
    first = review(model=reviewers(prisms))
    assert len(first.findings) == 3
    assert "Also found by security" in first.findings[0].reason
    repo.write({"shop/orders.py": '"""Orders."""\n\n' + repo.read("shop/orders.py")})
    second = review(model=reviewers(prisms))
    assert second.findings[0].locator == "L13"
    assert [f.id for f in second.findings] == [f.id for f in first.findings]


@pytest.mark.parametrize(
    ("state", "status", "verdict"),
    [("met", "passed", "supported"), ("unclear", "needs_human", "unchecked")],
)
def test_each_requirement_names_the_check_that_confirmed_it(repo, state, status, verdict):
    answer = {"id": "R1", "state": state, "how": "Traced a request.", **ROUTE}
    ballot = DONE | {"requirements": [answer]}
    result = review(model=reviewers({}, voter=ballot, skeptic=ballot), requirements="Add a route.")
    assert (result.status, result.findings[0].verdict) == (status, verdict)
    assert ("The skeptic: Traced a request." in result.text) == (state == "met")


def test_an_unmet_requirement_blocks(repo):
    answer = {"id": "R1", "state": "unmet", "how": "It never logs.", **ROUTE}
    against = DONE | {"vote": "not done", "requirements": [answer]}
    result = review(model=reviewers({}, skeptic=against), requirements="Log each read.")
    assert (result.status, result.remaining[0].text) == ("blocked", "R1 is not met: Log each read.")


@pytest.mark.parametrize("sandbox", [pytest.param(True, marks=needs_sandbox), False])
def test_a_broken_test_blocks_though_every_role_approves(repo, sandbox):
    repo.write({"shop/web.py": repo.read("shop/web.py").replace("401", "403")})
    result = review(model=reviewers({}), test_command="python3 -m unittest -v", sandbox=sandbox)
    assert (result.status, result.remaining[0].by) == ("blocked", "code")
    assert "test_a_stranger_is_refused" in result.remaining[0].reason


def test_an_old_failure_does_not_block_but_every_role_hears_of_it(repo):
    repo.commit({"shop/web.py": repo.read("shop/web.py").replace("401", "403")})
    repo.write({"README.md": "Shop\n"})
    model = reviewers({})
    assert review(model=model, **TESTS).status == "passed"
    assert "Failing before the change too" in asked(model)[0].shared == model.requests[-1].shared


@pytest.mark.parametrize(
    ("command", "status"), [("no-such-runner", "incomplete"), ("exit 1", "needs_human")]
)
def test_tests_that_tell_nothing_are_no_pass(repo, command, status):
    assert review(model=reviewers({}), test_command=command, sandbox=False).status == status


def test_a_loosened_test_is_run_as_it_was_by_review_and_by_check(repo, tmp_path):
    repo.commit()
    repo.write(
        {name: repo.read(name).replace("401", "403") for name in ("shop/web.py", "test_api.py")}
    )
    result = review(model=(model := reviewers({})), **TESTS)
    (tests,) = result.findings
    assert tests.verdict == "suspect"
    assert "As they were, these fail with it: test_api." in tests.reason
    assert all(tests.reason in request.shared for request in asked(model))
    assert "AssertionError" in asked(model)[0].shared
    (patch := tmp_path / "change.patch").write_text(repo.git("diff").stdout)
    repo.git("restore", ".")
    checked = check(patch, sources=repo.root, **TESTS)
    assert tests.reason in [f.reason for f in checked.findings if f.verdict == "suspect"]


def test_an_unchanged_diff_is_not_paid_for_twice(repo):
    first = review(model=reviewers())
    repo.commit()
    model = reviewers({})
    second = review(model=model, base="HEAD~1", head="HEAD")
    assert (second.status, second.usage.model_calls, model.requests) == ("blocked", 0, [])
    assert second.findings == first.findings
    assert review(model=model, base="HEAD~1", fresh=True).status == "passed"


def test_only_the_role_that_failed_is_asked_again(repo):
    review(model=reviewers({}, skeptic=ModelError("request", "down")))
    model = reviewers({})
    assert review(model=model).status == "passed"
    assert [request.role for request in model.requests] == ["skeptic"]


def test_prisms_read_the_repository_but_no_secret_and_nothing_outside(repo, tmp_path):
    (tmp_path / "outside").write_text("made-up-value")
    (repo.root / "link").symlink_to(tmp_path / "outside")
    repo.write({".env": "made-up-value", ".gitignore": "ignored\n", "ignored": "made-up-value"})
    repo.git("add", ".env", ".gitignore", "link")
    repo.git("commit", "--quiet", "--message=More")
    names = ("shop/web.py", ".env", "link", "ignored", "../outside")
    looks = [call("read_file", path=name) for name in names]
    looks += [call("search", text="made-up|class User", regex=True), call("list_files")]
    steps = [Reply(calls=[look.calls[0] for look in looks]), PASS]
    model = reviewers(prism=steps)
    review(model=model)
    last = [request for request in model.requests if request.role == "prism"][-1]
    seen = "\n".join(result.result for turn in last.turns for result in turn.results)
    assert "8: class User" in seen
    assert "=== shop/web.py\n5: " in seen
    assert "shop/store.py" in seen
    assert "made-up-value" not in seen


def test_with_no_model_it_says_so(repo, capsys):
    assert run(["review"]) == 2
    assert "needs a model" in capsys.readouterr().err


def test_a_clean_tree_is_no_pass_by_default(repo):
    repo.commit()
    with pytest.raises(UsageError, match="--base main"):
        review(model=reviewers())
    assert review(model=reviewers(), base="HEAD").summary == "Nothing has changed."
