import os
import socket
import sys
from pathlib import Path

import pytest
from support.sandbox import needs_sandbox

from sverka.evidence.sandbox import run_suite


@pytest.fixture
def trees(tmp_path, monkeypatch):
    copy, origin, home = (tmp_path / name for name in ("copy", "origin", "home"))
    for folder in (copy, origin, home):
        folder.mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    return copy, origin


@needs_sandbox
def test_the_copy_stands_in_for_the_original_with_its_dependencies(trees):
    copy, origin = trees
    (origin / "a").write_text("old")
    (copy / "a").write_text("new")
    (origin / "node_modules").mkdir()
    (origin / "node_modules" / "b").write_text(" lent")
    run = run_suite(f"cat {origin}/a node_modules/b; echo x > a; echo x > node_modules/b", *trees)
    assert run.output.startswith("new lent")
    assert (origin / "a").read_text() == "old"
    assert (origin / "node_modules" / "b").read_text() == " lent"


@needs_sandbox
def test_home_and_environment_are_out_of_sight(trees, monkeypatch):
    (Path.home() / "note").write_text("private-note")
    (Path.home() / "bin").mkdir()
    monkeypatch.setenv("PATH", f"{Path.home()}/bin:{Path.home()}:{os.environ['PATH']}")
    monkeypatch.setenv("MADE_UP_VALUE", "private-value")
    command = "cat ~/note; echo $MADE_UP_VALUE"
    assert "private" not in run_suite(command, *trees).output
    assert run_suite(command, *trees, sandbox=False).output == "private-noteprivate-value"


@needs_sandbox
def test_there_is_no_network(trees):
    with socket.create_server(("127.0.0.1", 0)) as server:
        command = f'python -c "import socket; socket.create_connection({server.getsockname()})"'
        assert "ConnectionRefusedError" in run_suite(command, *trees).output
        assert run_suite(command, *trees, sandbox=False).passed


def test_without_bubblewrap_nothing_runs(trees, monkeypatch):
    monkeypatch.setenv("PATH", str(trees[1]))
    run = run_suite("echo x > ran", *trees)
    assert run.exit_code is None
    assert "--no-sandbox" in run.problem
    assert not (trees[0] / "ran").exists()


def test_a_sandbox_that_cannot_start_is_not_a_failing_test(trees, monkeypatch):
    broken = trees[1] / "bwrap"
    broken.write_text("#!/bin/sh\necho 'no user namespaces' >&2\nexit 1\n")
    broken.chmod(0o755)
    monkeypatch.setenv("PATH", str(trees[1]))
    run = run_suite("true", *trees)
    assert run.exit_code is None
    assert "no user namespaces" in run.problem


@pytest.mark.parametrize("sandbox", [pytest.param(True, marks=needs_sandbox), False])
def test_a_hang_or_a_missing_program_is_no_verdict(trees, sandbox):
    assert "did not end" in run_suite("sleep 60", *trees, sandbox=sandbox, timeout=0.2).problem
    assert "not be started" in run_suite("no-such-runner", *trees, sandbox=sandbox).problem
