import difflib
import os
import sys
from pathlib import Path
from shutil import which

import pytest
from support.sandbox import needs_sandbox

from sverka import check
from sverka.checks.patches.disputes import patch_disputes
from sverka.checks.patches.verdicts import check_applies, check_old_tests, check_tests
from sverka.protocols.verify.inputs import list_case, read_case

CODE = "def half(n):\n    return n // 2\n\n\ndef double(n):\n    return n * 2\n"
TESTS = """import unittest
from maths import double, half

class Maths(unittest.TestCase):
    def test_half(self):
        self.assertEqual(half(3), 1.5)

    def test_double(self):
        self.assertEqual(double(3), 6)
"""
COMMAND = "python -m unittest -v"


def diff(old, new, name="maths.py", text=CODE, prefixes=("a/", "b/")):
    sides = (side.splitlines(keepends=True) for side in (text, text.replace(old, new)))
    return "".join(difflib.unified_diff(*sides, *(prefix + name for prefix in prefixes)))


@pytest.fixture
def case_of(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")

    def build(rollouts, file="fix.patch", **options):
        files = {"spec/task.md": "Mend half.", "workspace/maths.py": CODE}
        files["workspace/test_maths.py"] = TESTS
        files |= {f"rollouts/{name}/deliverables/{file}": text for name, text in rollouts.items()}
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text.encode())
        return read_case(list_case(tmp_path), **options)

    return build


def verdicts(case, id):
    found = [*check_applies(case), *check_tests(case), *check_old_tests(case)]
    return {finding.rollout: finding.verdict for finding in found if finding.check == id}


def groups(claim):
    return {position.value: position.rollouts for position in claim.positions}


def test_a_patch_applies_or_is_refuted(case_of):
    case = case_of(
        {
            "git": diff("//", "/"),
            "bare": diff("//", "/", prefixes=("", "")),
            "windows": diff("//", "/").replace("\n", "\r\n"),
            "unended": diff("//", "/").rstrip("\n"),
            "stale": diff("//", "/", text=CODE.replace("n //", "number //")),
            "invented": diff("//", "/", name="algebra.py"),
            "outside": "--- /dev/null\n+++ b/../escaped\n@@ -0,0 +1 @@\n+x\n",
            "prose": "I would change the division.\n",
            "applied": diff("%", "//", text=CODE.replace("//", "%")),
        }
    )
    assert verdicts(case, "patch-applies") == {
        **dict.fromkeys(("git", "bare", "windows", "unended"), "supported"),
        **dict.fromkeys(("stale", "invented", "outside", "prose"), "refuted"),
        "applied": "unchecked",
    }
    assert verdicts(case, "patch-tests") == {}
    assert (case.workspace / "maths.py").read_text() == CODE


def test_without_tests_patches_are_grouped_by_their_changed_lines(case_of):
    rollouts = {"a": diff("//", "/"), "b": diff("//", "/", prefixes=("", ""))}
    (claim,) = patch_disputes(case_of(rollouts | {"c": diff("// 2", "* 0.5")}))
    assert list(groups(claim).values()) == [["a", "b"], ["c"]]


@needs_sandbox
def test_rollouts_are_judged_and_grouped_test_by_test(case_of):
    rollouts = {
        "divide": diff("//", "/"),
        "multiply": diff("// 2", "* 0.5"),
        "breaks": diff(
            "// 2\n\n\ndef double(n):\n    return n *", "/ 2\ndef double(n): return n +"
        ),
        "idle": diff("// 2", ">> 1"),
        "bends": diff("1.5", "1", "test_maths.py", TESTS),
    }
    case = case_of(rollouts, test_command=COMMAND)
    assert verdicts(case, "patch-tests") == {
        **dict.fromkeys(("divide", "multiply", "bends"), "supported"),
        **dict.fromkeys(("breaks", "idle"), "refuted"),
    }
    assert verdicts(case, "patch-changes-tests") == {"bends": "suspect"}
    failing = {
        claim.label.split(".")[-1]: groups(claim)["failed"] for claim in patch_disputes(case)
    }
    assert failing == {"test_double": ["breaks"], "test_half": ["idle"]}
    assert sorted(path.name for path in case.workspace.iterdir()) == ["maths.py", "test_maths.py"]


def test_whole_files_are_tested_too(case_of):
    rollouts = {"good": CODE.replace("//", "/"), "bad": CODE.replace("*", "+")}
    case = case_of(rollouts, "maths.py", test_command=COMMAND, sandbox=False)
    assert verdicts(case, "patch-tests") == {"good": "supported", "bad": "refuted"}


def test_tests_that_cannot_run_leave_the_patch_unchecked(case_of):
    case = case_of({"a": diff("//", "/")}, test_command="no-such-runner", sandbox=False)
    assert verdicts(case, "patch-tests") == {"a": "unchecked"}


@needs_sandbox
@pytest.mark.parametrize(
    ("command", "status"),
    [(f"{sys.executable} -m pytest -q", "passed"), ("no-such-runner", "needs_human")],
)
def test_a_patch_passes_check_only_if_its_tests_ran(case_of, monkeypatch, command, status):
    case = case_of({"a": diff("//", "/")})
    monkeypatch.setenv("PATH", os.pathsep.join([os.defpath, str(Path(which("bwrap")).parent)]))
    patch = case.rollouts[0].documents[0].path
    assert check(patch, sources=[case.workspace], test_command=command).status == status


def test_the_usual_test_command_runs_for_changes_to_code_and_not_for_a_note(
    case_of, tmp_path, monkeypatch
):
    monkeypatch.setenv("SVERKA_TEST_COMMAND", COMMAND)
    case_of({"a": diff("n * 2", "n * 3")})
    (tmp_path / "note.md").write_text("It halves.")
    ran = [
        [f.verdict for f in result.findings if f.check == "patch-tests"]
        for file in ("rollouts/a/deliverables/fix.patch", "note.md")
        for result in [check(tmp_path / file, sources=tmp_path / "workspace", sandbox=False)]
    ]
    assert ran == [["refuted"], []]
