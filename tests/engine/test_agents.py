"""Agent CLIs and commands, played by small scripts."""

import json
import os
import shlex
import sys
import time
from pathlib import Path

import pytest
from support.toy import JUDGE, READER, RIGHT, play

import sverka
from sverka.api.running import resume
from sverka.records.errors import UsageError
from sverka.roles.agents import process
from sverka.roles.scripted import Scripted, call

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-ins are shell scripts")
ANSWER = json.dumps(RIGHT)


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Only the stand-ins are on PATH, so no real agent can be started."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))

    def write(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\nPATH=/usr/bin:/bin\n{script}\n")
        (tmp_path / name).chmod(0o755)

    return write


def prints(*events):
    return "\n".join(f"printf '%s\\n' {shlex.quote(json.dumps(event))}" for event in events)


def result(text, **more):
    return prints({"type": "result", "subtype": "success", "result": text, **more})


def assert_ends(pid_file):
    """A child that was killed may stay a zombie for a moment, and no longer."""
    for _ in range(500):
        state = os.popen(f"PATH=/usr/bin:/bin ps -o stat= -p {pid_file.read_text()}").read().strip()
        if state[:1] in ("", "Z"):
            return
        time.sleep(0.01)
    pytest.fail("The child still runs.")


FINISHED = {
    "claude": result(ANSWER),
    "codex": prints(
        {"type": "item.completed", "item": {"type": "agent_message", "text": "Let me see."}},
        {"type": "item.completed", "item": {"type": "agent_message", "text": ANSWER}},
        {"type": "turn.completed"},
    ),
    "gemini": prints(
        *({"type": "message", "role": "assistant", "content": c} for c in (ANSWER[:4], ANSWER[4:])),
        {"type": "result", "status": "success"},
    ),
    "openclaw": prints({"ok": True, "final": ANSWER}),
}


@pytest.mark.parametrize("agent", FINISHED)
def test_an_answer_is_read_and_unreported_usage_is_unknown(install, agent):
    install(agent, f"cat >/dev/null; echo 'A warning'; {FINISHED[agent]}")
    outcome = play(f"cli:{agent}", JUDGE)
    assert (outcome.value.value, outcome.record.usage.tokens) == (120, None)


@pytest.mark.parametrize("agent", FINISHED)
@pytest.mark.parametrize("script", ["exit 0", f"echo '{ANSWER}'; exit 1"])
def test_an_agent_that_does_not_finish_has_failed(install, agent, script):
    install(agent, script)
    assert "ended with code" in play(f"cli:{agent}", JUDGE).error


def test_a_limit_that_is_called_a_success_is_a_failure(install):
    install("claude", result(f"You've hit your limit {ANSWER}", is_error=True))
    outcome = play("cli:claude", JUDGE)
    assert outcome.value is None and "quota is spent" in outcome.error


def test_an_agent_asks_for_our_tools_in_its_reply(install):
    calls = json.dumps({"calls": [{"tool": "look", "arguments": {"name": "revenue"}}]})
    install("claude", f"if grep -q Выручка; then {result(ANSWER)}; else {result(calls)}; fi")
    outcome = play("cli:claude", READER)
    assert (outcome.value.value, len(outcome.observations)) == (120, 1)


@pytest.mark.parametrize(("first", "status"), [("", "timeout"), (result(ANSWER), "done")])
def test_the_whole_process_group_ends(install, tmp_path, monkeypatch, first, status):
    monkeypatch.setattr(process, "LINGER_SECONDS", 0.05)
    install("claude", f"sleep 300 & echo $! > {tmp_path}/pid\n{first}\nwait")
    assert play("cli:claude", JUDGE, role_seconds=30 if first else 1).status == status
    assert_ends(tmp_path / "pid")


def test_a_missing_agent_says_how_to_install_it(install):
    with pytest.raises(UsageError, match="npm install -g @openai/codex"):
        play("cli:codex", JUDGE)


@pytest.fixture
def generate():
    Path("sources").mkdir()
    Path("sources/ledger.md").write_text("Revenue in 2025 was 120 million.\n")
    Path("sources/.env").write_text("KEY=made-up")
    task = "State the revenue; $(touch gone) `touch gone`"
    return lambda count, **more: sverka.verify(
        task=task, sources=["sources"], generate=count, **more
    )


def files(folder):
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())


def test_each_attempt_has_its_own_copy_and_is_made_once(generate):
    Path("agent.py").write_text(
        "import os, sys\n"
        "assert os.listdir() == ['ledger.md'] and sys.argv[1] == sys.stdin.read()\n"
        "open('note.md', 'w').write(open('ledger.md').read())\n"
        "os.remove('ledger.md')\n"
        f"open({str(Path('starts').absolute())!r}, 'a').write('.')\n"
        "print('Read the ledger.')\n"
    )
    made = generate(2, agent=shlex.join([sys.executable, "agent.py", "{task}"]))
    assert made.status == "passed" and Path("sources/ledger.md").exists()
    assert files(Path(made.run, "rollouts")) == [
        f"{name}/{part}"
        for name in ("r01", "r02")
        for part in ("deliverables/note.md", "trajectory/output.log")
    ]
    assert resume(made.run).status == "passed" and Path("starts").read_text() == ".."


def test_one_failed_attempt_is_noted_and_all_failing_is_an_error(generate, install, tmp_path):
    install("agent", f"mkdir {tmp_path}/once && exit 9; echo 'Revenue in 2025 was 120 million.'")
    made = generate(3, agent="agent", max_parallel=1)
    assert len(made.ranking) == 2 and any("r01 was not made" in note for note in made.notes)
    install("agent", "true")
    with pytest.raises(UsageError, match=r"No rollout was made.*printed nothing"):
        generate(2, agent="agent")


def test_an_agent_cli_makes_rollouts(generate, install):
    install("claude", f"cp ledger.md note.md; {result('Done.')}")
    assert files(Path(generate(1, agent="cli:claude").deliverables)) == ["note.md"]


def test_a_model_makes_independent_rollouts_and_cannot_write_elsewhere(generate):
    def deliver(name):
        return {"files": [{"name": name, "text": "Revenue in 2025 was 120 million."}]}

    steps = [call("read", file="ledger.md"), deliver("../../out.md"), deliver("note.md")]
    model = Scripted({"generator": steps})
    made = generate(2, generator_model=model)
    assert len(model.requests) == 6 and not list(Path.cwd().rglob("out.md"))
    assert "120 million" in Path(made.run, "rollouts/r02/trajectory/steps.jsonl").read_text()
