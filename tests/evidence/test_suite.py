import pytest

from sverka.evidence.suite import WHOLE, compare, is_test_file, read_run


@pytest.mark.parametrize(
    ("output", "good", "bad"),
    [
        ("PASSED t.py::a[x y]\nFAILED t.py::b - assert 1", "t.py::a[x y]", "t.py::b"),
        ("a (m.T.a) ... ok\nb (m.T.b) ... FAIL\nFAIL: b (m.T.b)", "m.T.a", "m.T.b"),
        ("a (m.T)\nIts docstring. ... warning\nok\nERROR: b (m.T)", "m.T.a", "m.T.b"),
        ("PASSED t.py::a\nPASSED t.py::b\nSUBFAILED(i=1) t.py::b - no", "t.py::a", "t.py::b"),
        ("test m::a ... ok\ntest m::b ... FAILED", "m::a", "m::b"),
        ("--- PASS: TestA (0.00s)\n    --- FAIL: TestB/x (0.01s)", "TestA", "TestB/x"),
        ("ok 1 - adds\nnot ok 2 - divides", "adds", "divides"),
        ("  \x1b[32m✓\x1b[0m adds (3 ms)\n  ✕ divides (1.5ms)", "adds", "divides"),
    ],
)
def test_each_runner_is_read_test_by_test(output, good, bad):
    assert read_run("t", 1, output).tests == {good: "passed", bad: "failed"}


def run(**fates):
    lines = [f"{fate} t.py::{name}" for name, fate in fates.items()]
    return read_run("t", int("FAILED" in fates.values()), "\n".join(lines))


def test_an_old_failure_is_not_blamed_on_the_change():
    before = run(a="PASSED", b="FAILED", c="FAILED", d="PASSED")
    found = compare(before, run(a="FAILED", b="FAILED", c="PASSED"))
    assert (found.broken, found.still_failing) == (["t.py::a"], ["t.py::b"])
    assert (found.fixed, found.lost) == (["t.py::c"], ["t.py::d"])


def test_deleting_a_failing_test_does_not_mend_it():
    found = compare(run(a="PASSED", b="FAILED"), run(a="PASSED"))
    assert (found.fixed, found.lost) == ([], ["t.py::b"])


def test_a_file_that_did_not_load_is_mended_when_its_tests_pass():
    assert compare(read_run("t", 2, "ERROR t.py"), run(a="PASSED")).fixed == ["t.py"]


def test_a_command_that_names_no_tests_is_judged_whole():
    good, bad = read_run("lint", 0, "fine"), read_run("lint", 1, "x.py:1 unused import")
    assert compare(good, bad).broken == compare(bad, good).fixed == [WHOLE]
    assert compare(bad, bad).still_failing == [WHOLE]
    assert not compare(bad, bad).broken


def test_a_named_failure_outweighs_an_exit_code_of_zero():
    assert not read_run("pytest | tee log", 0, "FAILED t.py::a").passed


def test_test_files_are_known_by_name_or_folder():
    assert all(map(is_test_file, ["tests/a.py", "a/b_test.go", "x/A.spec.ts", "test_a.py"]))
    assert not any(map(is_test_file, ["latest/a.py", "contest.py", "test"]))


def test_passed_tests_do_not_crowd_a_failure_out_of_the_output():
    passed = "".join(f"PASSED test_a.py::test_{number}\n" for number in range(500))
    run = read_run("pytest", 1, f"E  assert 1 == 2\n{passed}FAILED test_a.py::test_b\n")
    assert (len(run.named("passed")), "assert 1 == 2" in run.output) == (500, True)
