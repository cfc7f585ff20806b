import io
import json
import re
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.reviewing import LEAK, Repo, asked, blocks, reviewers, states, verdicts

from sverka import UsageError, audit, review
from sverka.cli.main import run
from sverka.protocols.review.anchors import AnchorError, placed
from sverka.protocols.review.answers import Shape
from sverka.protocols.review.briefs import split_requirements
from sverka.protocols.review.change import between, load_change
from sverka.protocols.review.repository import Repository, empty_tree
from sverka.protocols.review.rubrics import load_rules
from sverka.protocols.review.shapes import find_shape
from sverka.protocols.review.subject import select
from sverka.records.finding import Finding

CHANGED = {"shop/orders.py": "reviewed", "test_api.py": "reviewed"}


def test_every_kind_of_change_is_listed(repo):
    repo.commit({"gone.bin": b"\0", "moved.txt": "one\ntwo\n", "run.sh": "ls\n", "kind": "x\n"})
    odd = ["a b.py", 'quo"te.py', "новый.py", "line\nbreak.py", "-dash.py", "a/x b/y.py", "empty"]
    repo.write(
        dict.fromkeys(odd[:-1], "x = 1") | {"empty": "", "logo.png": b"\x89\0", "a.pem": "k"}
    )
    (repo.root / "gone.bin").unlink()
    (repo.root / "moved.txt").rename("here.txt")
    (repo.root / "run.sh").chmod(0o755)
    (repo.root / "kind").unlink()
    (repo.root / "kind").symlink_to("run.sh")
    model = reviewers()
    result = review(model=model)
    assert states(result) == {
        **dict.fromkeys([*odd, "gone.bin", "here.txt", "run.sh", "kind"], "reviewed"),
        **dict.fromkeys(["logo.png", "a.pem"], "not reviewed"),
    }
    assert result.status == "needs_human"
    shown = asked(model)[0].shared
    assert "here.txt (renamed from 'moved.txt')" in shown
    assert "mode 100644 to 100755" in shown


def test_a_change_cannot_hide_its_lines_behind_attributes(repo):
    repo.write({".gitattributes": "*.py -diff\n"})
    assert review(model=reviewers()).status == "blocked"


def test_staged_changes_and_ranges(repo):
    repo.git("switch", "--quiet", "--create", "work")
    repo.git("add", "test_api.py")
    assert list(states(review(model=reviewers(), staged=True))) == ["test_api.py"]
    repo.commit()
    repo.git("switch", "--quiet", "main")
    repo.commit({"later.py": "x = 1\n"})
    assert states(review(model=reviewers(), base="main", head="work")) == CHANGED


@pytest.mark.parametrize("place", ["applied", "unapplied", "elsewhere"])
@pytest.mark.parametrize("saved", [str.encode, lambda t: t.replace("\n", "\r\n").encode("utf-16")])
def test_a_patch_file(repo, tmp_path, place, saved):
    (patch := tmp_path / "change.diff").write_bytes(saved(repo.git("diff").stdout))
    if place == "unapplied":
        repo.git("restore", ".")
    result = review(patch, model=reviewers(), folder=tmp_path if place == "elsewhere" else ".")
    assert (states(result), result.remaining[0].locator) == (CHANGED, "L11")
    assert len(result.remaining) == (1 if place == "elsewhere" else 3)


def test_a_plan_is_judged_whole(repo, tmp_path):
    (plan := tmp_path / "plan.md").write_text("# Plan\n\n- **Drop table** orders on Friday.\n")
    fault = LEAK | {"file": "plan.md", "line": 3, "quote": "orders on Friday"}
    result = review(
        plan, model=reviewers({"data-integrity": blocks(fault)}, router={"cleared": []})
    )
    assert {"product", "business", "security"} < verdicts(result).keys()
    assert [(f.file, f.locator) for f in result.remaining] == [("plan.md", "L3")]
    assert audit(result.run).holds
    with pytest.raises(UsageError, match="need a change"):
        review(plan, model=reviewers(), fix=True)


def test_a_20000_line_diff_is_covered_whole(repo):
    repo.commit()
    repo.write({"big.py": "".join(f"v{number} = 0\n" for number in range(20_000))})
    model = reviewers()
    result = review(model=model)
    assert (result.status, states(result)) == ("passed", {"big.py": "reviewed"})
    for who in ("regression", "voter", "skeptic"):
        parts = [r.shared for r in model.requests if who in f"{r.role} {r.lane}"]
        assert len(parts) > 1
        assert len({n for part in parts for n in re.findall(r"\+ v(\d+)", part)}) == 20_000


def test_when_the_budget_ends_the_files_left_over_are_named(repo):
    repo.commit()
    repo.write({f"{name}.txt": f"{name} and a few words\n" * 250 for name in "ab"})
    result = review(model=reviewers(context_tokens=8000), max_roles=3, max_parallel=1)
    assert (result.status, states(result)["b.txt"]) == ("incomplete", "not reviewed")


def test_a_line_too_long_for_the_model_is_no_pass(repo):
    repo.write({"min.js": "f(x); " * 5000})
    result = review(model=reviewers({}, context_tokens=8000))
    assert (result.status, states(result)["min.js"]) == ("needs_human", "not reviewed")


def test_thirteen_prisms_ship_and_five_are_vetoes():
    prisms = load_rules({}).prisms
    vetoes = {"security", "tenancy", "gating", "regression", "data-integrity"}
    assert len(prisms) == 13
    assert {p.name for p in prisms if p.veto} == {p.name for p in prisms if p.weight == 2} == vetoes


def test_a_change_cannot_weaken_its_own_review(repo):
    own = '---\nquestion: Is it kind?\npaths: ["*.py"]\n---\nLook for rudeness.\n'
    weak = {".prisms/settings.toml": 'off = ["tenancy"]\nskip = ["test_*"]', ".prisms/kind.md": own}
    repo.write(weak)
    assert review(model=reviewers()).status == "blocked"
    repo.git("add", ".prisms")
    repo.git("commit", "--quiet", "--message=Rules")
    assert review(model=reviewers(), base="HEAD~1").status == "blocked"
    result = review(model=reviewers())
    assert (result.status, states(result)["test_api.py"]) == ("passed", "exempt")
    assert "kind" in verdicts(result)


def test_a_change_cannot_drop_the_projects_test_command(repo):
    repo.commit({"sverka.toml": 'test_command = "make test"\n'})
    repo.write({"sverka.toml": ""})
    with pytest.raises(UsageError, match="--test-command"):
        review(model=reviewers())


def test_a_projects_file_replaces_only_what_it_gives():
    rules = load_rules(
        {"tenancy.md": "Tenants are schemas.", "design.md": "---\nveto: true\n---\n"}
    )
    prisms = {prism.name: prism for prism in rules.prisms}
    assert (prisms["tenancy"].rubric, prisms["tenancy"].veto) == ("Tenants are schemas.", True)
    assert prisms["design"].veto
    assert "Look for" in prisms["design"].rubric


@pytest.mark.parametrize(
    "files",
    [
        {"settings.toml": 'off = ["tennancy"]'},
        {"settings.toml": "threshold ="},
        {"new.md": "No question."},
        {"user.md": "---\ncontent: ['(']\n---\n"},
        {"user.md": "---\nwieght: 2\n---\n"},
    ],
)
def test_a_bad_rule_names_its_file(files):
    with pytest.raises(UsageError, match=f".prisms/{next(iter(files))}: "):
        load_rules(files)


def test_a_quote_that_stands_twice_goes_by_the_line_given(repo):
    repo.commit({"a.py": "check(user)\n"})
    repo.write({"a.py": "close()\n" + "pass\n" * 20 + "close()\n"})
    change = load_change(select(repo.root, leave_out=[]).subject)
    fault = Finding(file="b/a.py", text="Wrong", verdict="suspect", check="", reason="")
    near = placed(change, fault, 21, "close()", strict=True)
    assert (near.file, near.locator) == ("a.py", "L22")
    assert near.id != placed(change, fault, 1, "1 + close()").id
    assert placed(change, fault, 1, "check(user)").evidence[0].result == "-check(user)"
    for hint, quote in ((11, "close()"), (1, "open()")):
        with pytest.raises(AnchorError):
            placed(change, fault, hint, quote, strict=True)


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.ts", "db.get(\n  id);\ndb.get(id, org);\n// db.get(id)"),
        ("a.go", "package a; func f() { db.get(\nid)\ndb.get(id, org) }"),
        ("a.java", "class A { void f() { db.get(\nid);\ndb.get(id, org); } }"),
        ("a.rb", "db.get(\nid)\ndb.get(id, org)"),
    ],
)
def test_a_shape_is_matched_by_structure(repo, name, code):
    repo.write({name: code})
    shape = Shape(pattern="db.get($$$)", lacks=["org"])
    found = find_shape(Repository(repo.root).working_tree([]), shape, name)
    assert [(match.first, match.last) for match in found] == [(1, 2)]


def test_requirements_are_items_or_sentences():
    text = "# Orders\n\nAdd a route. Keep it fast.\n\nIt must:\n\n- log\n  reads\n- [ ] page\n"
    assert list(split_requirements(text).values()) == [
        *("Add a route.", "Keep it fast.", "It must: log reads", "It must: page")
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--base", "nowhere"], "not a commit"),
        (["main"], "is a branch"),
        (["nowhere^!"], "no file, commit or range"),
        (["main..HEAD", "--staged"], "only one"),
        (["--staged", "--apply"], "working tree only"),
        (["--requirements", "missing.md"], "does not exist"),
        (["-"], "empty"),
    ],
)
def test_bad_usage_gets_one_line(repo, capsys, monkeypatch, arguments, cause):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))
    assert run(["review", *arguments, "--model", "host"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_a_change_of_line_endings_is_said(repo):
    repo.write({"README.md": repo.read("README.md").replace("\n", "\r\n")})
    review(model=(model := reviewers()))
    assert "README.md (modified, lines now end in CRLF)" in asked(model)[0].shared


def test_earlier_runs_are_no_part_of_the_change(repo):
    review(model=reviewers(), out="first")
    assert states(review(model=reviewers(), out="second")) == CHANGED


def test_from_a_subfolder_of_a_linked_worktree(repo, tmp_path):
    repo.git("worktree", "add", "--quiet", tmp_path / "linked")
    Repo(tmp_path / "linked").write({"shop/orders.py": repo.read("shop/orders.py")})
    result = review(model=reviewers(), folder=tmp_path / "linked" / "shop", apply=True)
    assert (result.status, list(states(result))) == ("corrected", ["shop/orders.py"])
    assert "organization_id" not in repo.read("shop/invoices.py")


def test_a_dry_run_gives_a_likely_figure_and_a_cap_and_calls_nobody(repo):
    model = reviewers()
    result = review(model=model, dry_run=True)
    (share,), caps = (result.details["estimate"][key] for key in ("models", "caps"))
    assert share["roles"] == {"router": 1, "prism": 2, "voter": 1, "skeptic": 1}
    assert share["tokens"][0] < share["likely"]["input_tokens"] < caps["tokens"] == 300_000
    assert "Tokens  about " in result.summary
    assert (model.requests, [given.file for given in result.inputs]) == ([], list(CHANGED))
    assert "900,000 tokens" in review(model=model, dry_run=True, max_tokens=900_000).summary


@pytest.mark.parametrize("suffix", ["", "^!"])
def test_one_commit_is_reviewed_against_its_parent(repo, capsys, suffix):
    repo.commit()
    repo.commit({"later.py": "x = 1\n"})
    middle = repo.git("rev-parse", "--short", "HEAD~1").stdout.strip()
    assert run(["review", middle + suffix, "--model", "host", "--dry-run", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["details"]["estimate"]["files"] == list(CHANGED)


def test_a_first_commit_is_new_whole_but_a_shallow_one_is_refused(repo, tmp_path):
    assert "shop/web.py" in states(review(head="HEAD", model=reviewers()))
    repo.commit()
    repo.git("clone", "--quiet", "--depth=1", repo.root.as_uri(), tmp_path / "shallow")
    with pytest.raises(UsageError, match="fetch it first"):
        review(head="HEAD", model=reviewers(), folder=tmp_path / "shallow")


@pytest.mark.parametrize(
    ("name", "start", "status"),
    [
        ("logo.PNG", b"\x89PNG", "passed"),
        ("font.woff2", b"wOF2", "passed"),
        ("logo.png", b"\x7fELF", "needs_human"),
        ("library.jar", b"PK", "needs_human"),
        ("script.js", b"run() //", "needs_human"),
    ],
)
def test_only_a_binary_that_may_run_stops_a_change(repo, name, start, status):
    repo.write({name: start + b"\0"})
    result = review(model=reviewers({}))
    assert (result.status, states(result)[name]) == (status, "not reviewed")
    assert name in Path(result.run, "report.md").read_text()


AWKWARD = [
    "-- a",
    "++ b",
    "@@ -1 +1 @@",
    "diff --git a/x b/x",
    "\\ No",
    "",
    "a\rb",
    "\f",
    "я\u2028x",
]
TEXTS = st.lists(st.sampled_from(AWKWARD), max_size=8)


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(TEXTS, TEXTS)
def test_every_line_of_a_diff_is_the_line_of_that_number(old, new):
    empty = empty_tree()
    base, head = (empty.with_files({"f": "\n".join(lines).encode()}) for lines in (old, new))
    shown = [line for file in between(base, head).files for line in file.lines]
    assert all(line.text == (old if line.sign == "-" else new)[line.number - 1] for line in shown)
    assert set(filter(None, new)) - set(old) <= {line.text for line in shown if line.sign == "+"}


@pytest.mark.parametrize(
    "patch",
    [
        "--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n+run_unseen()\n",
        "diff --git a/x b/x\n--- a/x\n+++ b/x\n@@@ -1 -1 +1 @@@\n++run_unseen()\n",
    ],
)
def test_a_patch_is_read_whole_or_refused(tmp_path, patch):
    (file := tmp_path / "x.patch").write_text(patch)
    with pytest.raises(UsageError, match="outside its hunks"):
        review(file, model=reviewers())


def test_a_series_of_commits_in_colour(repo, tmp_path):
    repo.commit()
    repo.commit({"shop/orders.py": repo.read("shop/orders.py") + "# More\n"})
    for command in (["format-patch", "--stdout"], ["log", "--patch", "--color"]):
        (file := tmp_path / "x.patch").write_text(repo.git(*command, "-2").stdout)
        result = review(file, model=reviewers(), folder=tmp_path)
        assert (states(result), result.status) == (CHANGED, "blocked")
