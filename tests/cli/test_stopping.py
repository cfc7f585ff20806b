"""One signal ends a command whatever it is doing. Left alone, each of these would not end."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest
from support import stuck
from support.pdfs import pdf, put
from support.providers import Says, provider
from support.toy import RIGHT

from sverka import stopping
from sverka.api.running import resume
from sverka.documents import cache
from sverka.documents.reader import read_document

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends signals")
ANSWER = Says(json.dumps(RIGHT))


def stopped(way, number, tmp_path):
    """Start a run, signal it once it is stuck, and return its exit code."""
    paths = [str(Path(stuck.__file__).parents[1]), *filter(None, sys.path)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths), "TMPDIR": str(tmp_path)}
    command = [sys.executable, "-m", "support.stuck", way]
    process = subprocess.Popen(
        command, env=environment, stderr=subprocess.PIPE, text=True, start_new_session=True
    )
    while not any(Path().glob("stuck-*")):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.02)
    parent = psutil.Process(process.pid)
    family = [parent, *parent.children(recursive=True)]
    try:
        # A terminal signals the whole group, and a supervisor only the process.
        (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
        errors = process.communicate(timeout=20)[1]
        deadline = time.monotonic() + 5
        while any(map(is_running, family)):
            assert time.monotonic() < deadline, "a child process was left running"
            time.sleep(0.02)
    finally:
        for left in filter(is_running, family):
            left.kill()
    assert "Stopped" in errors and "Traceback" not in errors
    return process.returncode


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("way", "number"),
    [
        ("thread", signal.SIGINT),
        ("thread", signal.SIGTERM),
        ("library", signal.SIGINT),
        ("program", signal.SIGTERM),
        ("processes", signal.SIGINT),
    ],
)
def test_one_signal_ends_a_run_and_its_children_and_it_resumes(way, number, monkeypatch, tmp_path):
    with provider(ANSWER) as wire:
        monkeypatch.setenv("OLLAMA_HOST", wire.url)
        code = stopped(way, number, tmp_path)
        # On a busy machine the watchdog may be first, even where it is not needed.
        assert code == -signal.SIGKILL or (code == 130 and not any(tmp_path.iterdir()))
        assert (resume("out").status, len(wire.bodies)) == ("passed", 1)


def test_a_model_call_that_hangs_is_given_up(monkeypatch, tmp_path):
    over = threading.Event()

    def hang(_):
        Path("stuck-in-call").touch()
        over.wait()
        return ANSWER

    with provider(hang, ANSWER) as wire:
        monkeypatch.setenv("OLLAMA_HOST", wire.url)
        try:
            stopped("thread", signal.SIGTERM, tmp_path)
        finally:
            over.set()
        assert resume("out").status == "passed"


def test_a_reading_that_ends_after_the_signal_is_not_cached(monkeypatch):
    stored = []
    monkeypatch.setattr(cache, "store", lambda _, document: stored.append(document))
    monkeypatch.setattr(stopping, "requested", threading.Event())
    Path("a.pdf").write_bytes(pdf([put(72, 90, "Berth 1 is free.")]))
    read_document("a.pdf")
    stopping.requested.set()
    read_document("a.pdf")
    assert len(stored) == 1
