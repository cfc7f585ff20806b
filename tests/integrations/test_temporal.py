import shutil
import socket
import threading
from contextlib import ExitStack

import pytest
from support.batches import cases
from support.cluster import (
    MODEL,
    agreeable,
    calls_of,
    history,
    is_judge,
    substance,
    temporal_server,
    worker,
)
from support.providers import Fails, provider
from support.verifying import write

import sverka
from sverka.cli.main import run

KEY = "a-key-for-this-test"


@pytest.fixture(scope="module")
def address():
    if not shutil.which("temporal"):
        pytest.skip("needs the temporal program")
    with temporal_server() as address:
        yield address


def test_a_killed_worker_loses_no_case_and_repeats_no_journalled_call(address, monkeypatch):
    cases("pool", 4)
    write("pool/c9", {"spec/task.md": "A case with no rollouts."})
    monkeypatch.setattr("sverka.api.cluster.SILENT_SECONDS", 6)
    killed = threading.Event()

    def reply(body):
        if is_judge(body) and not killed.is_set():
            killed.set()
            first.kill()
            workers.enter_context(worker(address))
            return Fails(500, {})
        return agreeable(body)

    with provider(reply) as model, ExitStack() as workers:
        monkeypatch.setenv("OLLAMA_HOST", model.url)
        monkeypatch.setenv("OLLAMA_API_KEY", KEY)
        first = workers.enter_context(worker(address))
        there = list(sverka.each_result(sverka.verify_many("pool", model=MODEL, temporal=address)))
        asked = len(model.bodies)
        here = list(sverka.each_result(sverka.verify_many("pool", model=MODEL)))
    assert killed.is_set()
    assert list(map(substance, there)) == list(map(substance, here))
    assert [result.status for result in there].count("error") == 1
    assert [calls_of(result.run) for result in there[:4]] == [calls_of(r.run) for r in here[:4]]
    # Only the call that the kill cut short was made twice.
    assert asked == len(model.bodies) - asked + 1
    kept = history(address)
    assert b".ticket" in kept
    assert not any(word in kept for word in (b"evenue", b"no rollouts", KEY.encode(), b"report.md"))


def test_a_cap_holds_across_workers_and_the_batch_resumes(address, monkeypatch, capsys):
    cases("pool", 3)
    flags = ["--temporal", address, "--model", MODEL]
    with provider(agreeable) as model, worker(address, 2, OLLAMA_HOST=model.url) as hand:
        monkeypatch.setenv("OLLAMA_HOST", model.url)
        assert run(["verify", "pool", "--out", "out", "--max-calls", "4", *flags]) == 3
        assert 0 < len(model.bodies) <= 4
        assert run(["resume", "out", "--max-calls", "100", *flags]) < 2
        assert run(["eval", "--example", "pool", "--temporal", address]) == 0
        hand.terminate()
        assert hand.wait() == 0


def test_a_server_that_is_not_there_gets_one_line(capsys):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert run(["worker", "--temporal", f"127.0.0.1:{unused.getsockname()[1]}"]) == 2
    assert "Cannot reach Temporal" in capsys.readouterr().err
