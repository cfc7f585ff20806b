import sys
from collections import Counter

import pytest
from support.reviewing import (
    LEAK,
    SCOPED,
    TABLES,
    UNSCOPED,
    Repo,
    blocks,
    mends,
    reviewers,
    verdicts,
)

from sverka import resume, review
from sverka.api.running import RunOptions
from sverka.protocols.review.answers import Rewrite
from sverka.protocols.review.fixing import RewriteError, rewritten
from sverka.protocols.review.repository import Repository
from sverka.roles.models.model import ModelError

TESTS = {"test_command": f"{sys.executable} -m unittest -v", "sandbox": False}


def scoped(repo):
    return [table for table in TABLES if SCOPED in repo.read(f"shop/{table}.py")]


def test_all_three_places_are_mended_and_round_two_is_dry(repo):
    before = repo.git("status", "--porcelain").stdout, repo.git("count-objects").stdout
    result = review(model=reviewers(), fix=True, **TESTS)
    assert result.status == "blocked"
    assert "round two is dry" in result.summary
    assert set(verdicts(result, 2).values()) == {"pass"}
    assert [vote["vote"] for vote in result.details["rounds"][1]["votes"].values()] == ["done"] * 2
    assert {change.finding for change in result.changes} == {f.id for f in result.remaining}
    assert (repo.git("status", "--porcelain").stdout, repo.git("count-objects").stdout) == before
    assert scoped(repo) == []
    repo.git("apply", result.deliverables)
    assert scoped(repo) == list(TABLES)


def test_only_affected_prisms_judge_again(repo):
    repo.write({"page.css": "a { color: red }\n"})
    model = reviewers()
    result = review(model=model, fix=True)
    heard = Counter(request.lane for request in model.requests)
    assert (heard["tenancy"], heard["regression"], heard["accessibility"]) == (2, 2, 1)
    assert verdicts(result, 2)["accessibility"] == "pass"
    again = [request for request in model.requests if request.round == 2]
    assert {"prism", "voter", "skeptic"} <= {request.role for request in again}
    assert all(
        "includes a fix" in r.shared and LEAK["title"] in r.shared
        for r in again
        if r.role != "router"
    )


def test_the_tree_changes_only_when_asked_and_the_fix_is_not_paid_for_again(repo):
    review(model=reviewers(), fix=True)
    result = review(model=reviewers(), apply=True)
    assert (result.status, result.exit_code, result.usage.model_calls) == ("corrected", 0, 0)
    assert scoped(repo) == list(TABLES)
    assert repo.git("diff", "--cached").stdout == ""
    assert resume(result.run, RunOptions(model=reviewers())).status == "corrected"


def test_after_two_rounds_it_stops_and_applies_nothing(repo):
    stubborn = LEAK | {"quote": "SELECT * FROM orders WHERE id", "shape": None}
    model = reviewers({"tenancy": blocks(stubborn)}, fixer=lambda r: mends(r, ["orders"]))
    result = review(model=model, apply=True)
    assert (result.status, verdicts(result, 2)["tenancy"]) == ("blocked", "block")
    assert [change.state for change in result.changes] == ["listed"]
    assert [request.role for request in model.requests].count("fixer") == 1
    assert scoped(repo) == []


def test_a_fix_that_breaks_the_tests_is_sent_back(repo):
    def fixer(request):
        answer = mends(request)
        if not request.turns:
            answer["edits"][1]["new"] = UNSCOPED.replace("?", "? AND owner = ?")
        return answer

    model = reviewers(fixer=fixer)
    assert review(model=model, apply=True, **TESTS).status == "corrected"
    second = [request for request in model.requests if request.role == "fixer"][1]
    assert "test_an_invoice_is_found" in second.turns[0].words


def test_a_place_that_is_passed_over_is_reported(repo):
    def fixer(request):
        answer = mends(request, ["orders"])
        return answer | {"mended": answer["mended"][:1]}

    result = review(model=reviewers(fixer=fixer), apply=True)
    assert "shop/invoices.py L6: the fixer passed it over" in result.text
    assert result.status == "needs_human"
    assert [finding.file for finding in result.remaining] == [
        "shop/customers.py",
        "shop/invoices.py",
    ]


def test_a_fixer_that_fails_leaves_the_review_incomplete(repo):
    result = review(model=reviewers(fixer=ModelError("request", "down")), fix=True)
    assert (result.status, result.deliverables, len(result.remaining)) == ("incomplete", None, 3)


def test_an_agent_cli_edits_a_copy_that_holds_no_secret(repo):
    repo.write({".env": "made-up-value"})
    repo.git("add", ".env")
    repo.git("commit", "--quiet", "--message=Settings")

    def agent(request):
        assert not request.workspace.is_relative_to(repo.root)
        assert not (request.workspace / ".env").exists()
        copy = Repo(request.workspace)
        copy.mend()
        copy.write({"NOTES.md": "Scoped.\n", "shop/__pycache__/a.pyc": "ignored"})
        return {"mended": mends(request)["mended"]}

    options = {"model": reviewers(), "fixer_model": reviewers(name="cli:fake", fixer=agent)}
    result = review(fix=True, **options)
    changed = sorted({change.file for change in result.changes})
    assert changed == ["NOTES.md", *sorted(f"shop/{table}.py" for table in TABLES)]
    assert scoped(repo) == []
    again = review(fix=True, **options)
    assert (again.changes, again.usage.model_calls) == (result.changes, 0)


def test_an_edit_keeps_a_files_line_endings_and_encoding(repo):
    repo.write({"old.py": b"# caf\xe9\r\na = 1\r\nb = 2\r\n"})
    edit = Rewrite(file="old.py", old="a = 1\nb = 2", new="a = 2\nb = 3")
    tree = rewritten(Repository(repo.root).working_tree([]), [edit])
    assert tree.data("old.py") == b"# caf\xe9\r\na = 2\r\nb = 3\r\n"


def test_an_edit_stays_among_the_repositorys_plain_files(repo):
    (repo.root / "link").symlink_to("shop")
    tree = Repository(repo.root).working_tree([])
    names = ("../x", "/x", ".git/hooks/x", ".env", "link", "link/x", "shop", "README.md", "")
    for name in names:
        with pytest.raises(RewriteError):
            rewritten(tree, [Rewrite(file=name, old="", new="x")])
    with pytest.raises(RewriteError, match="2 times"):
        rewritten(tree, [Rewrite(file="shop/orders.py", old="SELECT", new="x")])
