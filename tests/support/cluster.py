"""A real Temporal server, workers, and a model on loopback that they can all reach."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from support.providers import Says
from support.tying import role
from temporalio.service import RPCError

from sverka.api.cluster import connect
from sverka.api.running import wait
from sverka.records.errors import UsageError
from sverka.runs.journal import Journal

MODEL = "ollama:m"


@contextmanager
def temporal_server():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["temporal", "server", "start-dev", "--headless", "--ip", "127.0.0.1"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*command, "--port", str(port)], **quiet) as server:
        try:
            while server.poll() is None and not _answers(f"127.0.0.1:{port}"):
                time.sleep(0.2)
            yield f"127.0.0.1:{port}"
        finally:
            server.kill()


def _answers(address):
    async def ask():
        async for _ in (await connect(address)).list_workflows():
            pass

    try:
        wait(ask())
    except (UsageError, RPCError):
        return False
    return True


@contextmanager
def worker(address, jobs=1, **variables):
    command = [sys.executable, "-m", "sverka", "worker", "--temporal", address, f"--jobs={jobs}"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, env=os.environ | variables) as process:
        try:
            assert b"Taking cases" in process.stderr.readline()
            yield process
        finally:
            process.kill()


def is_judge(body):
    return body["messages"][0]["content"].startswith("You judge")


def agreeable(body):
    """The challenger finds no source for the one figure, and the judge agrees and picks A."""
    brief = body["messages"][1]["content"]
    request = SimpleNamespace(role="judge" * is_judge(body), brief=brief, prompt=brief)
    lines = role("1,S1 confirm | Not there." if is_judge(body) else "1,S1 none | Not there.")
    return Says(json.dumps({"points": [], "base": "A", "why": "First."} | lines(request)))


def calls_of(run):
    return [entry.key for entry in Journal(Path(run)).entries if entry.kind == "call"]


def substance(result):
    """All of a result that does not depend on where and when it ran."""
    parts = {"case", "status", "base", "findings", "changes", "open", "coverage", "summary"}
    files = sorted(Path(result.deliverables).rglob("*")) if result.deliverables else []
    return result.model_dump(include=parts), [(file.name, file.read_bytes()) for file in files]


def history(address):
    """Every byte that Temporal keeps about the cases."""

    async def fetch():
        client = await connect(address)
        handles = [
            client.get_workflow_handle(w.id, run_id=w.run_id) async for w in client.list_workflows()
        ]
        return [event for handle in handles for event in (await handle.fetch_history()).events]

    return b"".join(event.SerializeToString() for event in wait(fetch()))
