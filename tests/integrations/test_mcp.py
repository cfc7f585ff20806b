import asyncio
import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from support.pools import NOTE, REVENUE_ROLES, revenue_case, revenue_model
from support.reviewing import DONE, PASS, ROUTED, repo  # noqa: F401
from support.verifying import snapshot, write

import sverka
from sverka.cli.main import run
from sverka.cli.mcp import _roots
from sverka.mcp_server.fence import Fence
from sverka.mcp_server.server import TOKEN, build_server

COMMAND = [sys.executable, "-m", "sverka", "mcp"]
SECRET = "The merger price is $77 million."
needs_links = pytest.mark.skipif(os.name == "nt", reason="needs links")


@pytest.fixture
def served(tmp_path, monkeypatch):
    write(tmp_path, {"outside/plan.md": SECRET})
    revenue_case(tmp_path / "served" / "case")
    monkeypatch.chdir(write(tmp_path / "served", {"note.md": "The price is $5.", ".env": SECRET}))
    return Path.cwd().resolve()


def call(name, /, fence=None, flags=None, **arguments):
    async def ask():
        server = build_server(fence or Fence([Path.cwd().resolve()]), flags or {})
        async with Client(server) as client:
            return await client.call_tool(name, arguments)

    return asyncio.run(ask())


def refusal(name, /, **arguments):
    reply = call(name, **arguments)
    assert reply.is_error
    assert "$77" not in reply.content[0].text
    return reply.content[0].text


def scripted_answer(role, brief):
    lane = "pick" * ("# Candidates" in brief)
    return REVENUE_ROLES[role](SimpleNamespace(role=role, lane=lane, brief=brief, prompt=brief))


async def host_a_run(client):
    """Lead a run and play its roles, as an agent would."""

    async def ask(name, **arguments):
        reply = await client.call_tool(name, arguments, progress_callback=note)
        assert not reply.is_error, reply.content
        return reply.structured_content or reply.content[0].text

    async def note(step, total, message):
        progress.append(message)

    async def play(role):
        me = {"run": state["run"], "role": role["id"]}
        assert role["id"] in role["prompt"]
        brief = await ask("brief", **me)
        answer = scripted_answer(role["role"], brief["brief"])
        if role["role"] != "judge":
            found = await ask("role_tool", **me, tool="search", arguments={"query": "revenue"})
            assert "sales_report_v3.md" in str(found)
            assert (await ask("submit", **me, answer={"entries": 3}))["correction"]
        receipt = await ask("submit", **me, answer=answer)
        if receipt["correction"]:
            receipt = await ask("submit", **me, answer=answer)
        assert receipt["accepted"]
        played.append(role["role"])

    progress, played = [], []
    state = await ask("verify", case="case")
    while state["status"] == "waiting":
        await asyncio.gather(*map(play, state["waiting"]))
        state = await ask("next", run=state["run"])
    assert {"resolver", "challenger", "judge"} == set(played)
    assert state["status"] == "corrected"
    assert "120" in Path(state["deliverables"], NOTE).read_text("utf-8")
    assert "reading" in progress
    assert (await ask("audit", run=state["run"]))["failures"] == []


@contextmanager
def over_http(**variables):
    command, environment = [*COMMAND, "--http", "--port", "0"], os.environ | variables
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as server:
        try:
            yield server.stderr.readline().split()[-1]
        finally:
            server.terminate()


def test_the_official_client_drives_a_whole_run_over_stdio(served):
    async def drive():
        program = StdioServerParameters(command=COMMAND[0], args=COMMAND[1:], env=dict(os.environ))
        async with Client(program) as client:
            await host_a_run(client)

    before = snapshot("case")
    asyncio.run(drive())
    assert snapshot("case") == before


def test_the_official_client_drives_a_whole_run_over_http_with_its_token(served):
    async def drive(url):
        async with httpx2.AsyncClient(timeout=100, trust_env=False) as http:
            for shown in ({}, {"Authorization": "Bearer wrong"}):
                assert (await http.post(url, json={}, headers=shown)).status_code == 401
            http.headers["Authorization"] = f"Bearer {token}"
            async with Client(streamable_http_client(url, http_client=http)) as client:
                await host_a_run(client)

    token = "a-long-enough-test-token"
    with over_http(**{TOKEN: token}) as url:
        asyncio.run(drive(url))


def test_with_no_token_it_serves_loopback_and_no_web_page(served):
    async def drive(url):
        async with httpx2.AsyncClient(timeout=100, trust_env=False) as http:
            for header in ({"Host": "site.example"}, {"Origin": "https://site.example"}):
                assert (await http.post(url, json={}, headers=header)).status_code in (403, 421)
            async with Client(streamable_http_client(url, http_client=http)) as client:
                assert "$5" in (await client.call_tool("read", {"file": "note.md"})).content[0].text

    with over_http() as url:
        assert url.startswith("http://127.0.0.1:")
        asyncio.run(drive(url))


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "box.example"])
def test_another_address_needs_a_token(host, monkeypatch, capsys):
    monkeypatch.setattr("socket.create_server", None)
    assert run(["mcp", "--http", "--host", host]) == 2
    assert TOKEN in capsys.readouterr().err


@pytest.mark.parametrize("model", ["none", "host"])
def test_a_text_comes_back_with_each_claim_and_its_offsets(served, model):
    text, before = "\n- Revenue was **€121 million**.", snapshot(".")
    passages = ["Revenue came to €120 million."]
    state = call("check", text=text, passages=passages, model=model).structured_content
    while state["status"] == "waiting":
        me = {"run": state["run"], "role": state["waiting"][0]["id"]}
        brief = call("brief", **me).structured_content
        answer = scripted_answer(state["waiting"][0]["role"], brief["brief"])
        assert call("submit", **me, answer=answer).structured_content["accepted"]
        state = call("next", run=state["run"]).structured_content
    figure = next(finding for finding in state["findings"] if finding["value"])
    assert text[figure["start"] : figure["end"]] == "€121 million"
    if model == "none":
        assert (figure["verdict"], state["share"], snapshot(".")) == ("unchecked", 0, before)
    else:
        assert (figure["verdict"], figure["derived"]) == ("refuted", "€120 million")
        assert "passage-1.md" in figure["evidence"][0]
        assert run(["runs", "--prune", "--older-than", "0"]) == 0
        assert not list(Path(".sverka/texts").iterdir())


def test_kept_ties_and_unchecked_claims_are_the_clients_to_name(served):
    def status(**given):
        return call("verify", case="case", model="none", **given).structured_content["status"]

    assert (status(), status(allow_unchecked=True)) == ("needs_human", "passed")
    assert status(ties=sverka.verify("case", model=revenue_model()).run) == "corrected"


def test_the_evidence_tools_need_no_run(served):
    assert "case/spec/task.md" in call("list_files").content[0].text
    assert call("search", query="price").structured_content["hits"][0]["file"] == "note.md"
    given = {"code": "a * b", "inputs": {"a": 3, "b": "note.md:L1"}, "sources": ["note.md"]}
    assert call("compute", **given).structured_content["result"] == 15


@pytest.mark.parametrize("name", ["write", "research"])
def test_write_and_research_start_with_roles_for_the_client(name, served):
    asked = {"task" if name == "write" else "question": "What is the price?"}
    state = call(name, sources=["note.md"], **asked).structured_content
    assert call("brief", run=state["run"], role=state["waiting"][0]["id"]).structured_content


def test_a_review_is_played_to_its_end_by_roles_that_submit_at_once(repo):  # noqa: F811
    answers = {"router": ROUTED, "prism": PASS}

    async def submit_all(state):
        moves = [
            {"run": state["run"], "role": r["id"], "answer": answers.get(r["role"], DONE)}
            for r in state["waiting"]
        ]
        async with Client(build_server(Fence([repo.root]), {})) as client:
            return await asyncio.gather(*(client.call_tool("submit", move) for move in moves))

    state = call("review").structured_content
    while state["status"] == "waiting":
        assert not any(reply.is_error for reply in asyncio.run(submit_all(state)))
        state = call("next", run=state["run"]).structured_content
    assert state["status"] == "passed"
    assert "outside" in refusal("review", fence=Fence([repo.root / "shop"]), folder="shop")


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("read", {"file": "../outside/plan.md"}),
        ("list_files", {"folder": ".."}),
        ("search", {"query": "merger", "sources": ["../outside"]}),
        ("compute", {"code": "1", "sources": ["../outside"]}),
        ("check", {"files": ["../outside/plan.md"]}),
        ("check", {"files": ["note.md"], "sources": ["../outside"]}),
        ("check", {"files": ["note.md"], "task": "../outside/plan.md"}),
        ("check", {"files": ["note.md"], "ties": "../outside/plan.md"}),
        ("check", {"text": "It is $5.", "sources": ["../outside"], "model": "none"}),
        ("verify", {"case": "case", "rollouts": ["../outside"]}),
        ("write", {"task": "Price?", "sources": ["../outside"]}),
        ("review", {"file": "note.md", "requirements": "../outside/plan.md"}),
        ("next", {"run": "../outside"}),
    ],
)
def test_no_tool_takes_a_path_outside(name, arguments, served):
    assert "outside the served folders" in refusal(name, **arguments)


@needs_links
@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("case/workspace/more.md", "outside/plan.md"),
        ("case/workspace/more", "outside"),
        ("case/spec/task.md", "outside/plan.md"),
        ("case/rollouts", "outside"),
        (".sverka", "outside"),
    ],
)
def test_no_link_leads_a_run_outside(link, target, served):
    shutil.rmtree(link, ignore_errors=True)
    Path(link).unlink(missing_ok=True)
    Path(link).symlink_to(served.parent / target)
    assert "link that leads out" in refusal("verify", case="case")
    assert list(snapshot(served.parent / "outside").values()) == [SECRET.encode()]


@needs_links
@pytest.mark.parametrize("link", ["case/workspace/more.md", ".sverka/runs/case/journal.jsonl"])
def test_a_link_that_comes_later_stops_the_run(link, served):
    assert not call("verify", case="case", model="none").is_error
    assert not call("resume", run="case").is_error
    Path(link).unlink(missing_ok=True)
    Path(link).symlink_to(served.parent / "outside/plan.md")
    assert "link that leads out" in refusal("resume", run="case")


def test_keys_models_and_the_web_are_the_users_to_allow(served):
    assert "may hold keys" in refusal("read", file=".env")
    assert "not allowed" in refusal("verify", case="case", model="unheard:of")
    allowing = Fence([served], models=["unheard:*"])
    assert "not allowed" not in refusal("verify", fence=allowing, case="case", model="unheard:of")
    assert "--web" in refusal("write", task="Price?", sources=["https://site.example/a"])
    assert "--web" in refusal("research", question="Price?")


def test_a_cap_on_the_servers_model_does_not_bar_host_mode(served):
    reply = call("verify", flags={"model": "unheard:of", "max_cost": 1}, case="case", model="host")
    assert reply.structured_content["status"] == "waiting"


def test_only_its_own_unedited_runs_go_on(served):
    assert "not started by this server" in refusal("resume", run=sverka.verify("case").run)
    manifest = Path(call("verify", case="case").structured_content["run"], "run.json")
    edited = json.loads(manifest.read_text("utf-8"))
    edited["request"]["test_command"] = "echo"
    manifest.write_text(json.dumps(edited), "utf-8")
    assert "edited since" in refusal("resume", run=str(manifest.parent))


def test_the_home_folder_is_served_only_when_it_is_named(scratch_home, monkeypatch):
    monkeypatch.chdir(scratch_home)
    assert "No folder is served" in refusal("list_files", fence=Fence(_roots(())))
    assert _roots((scratch_home,)) == [scratch_home.resolve()]


def test_an_agent_records_the_users_decision_and_signature_as_its_own_doing(served):
    run = call("check", files=["note.md"], model="none").structured_content["run"]
    assert "Still open" in refusal("sign", run=run, by="The owner")
    choices = [{"finding": id, "action": "dismiss", "reason": "Known."} for id in ("F1", "S1")]
    assert call("decide", run=run, choices=choices).structured_content["status"] == "passed"
    record = call("sign", run=run, by="The owner").structured_content
    assert {act["via"] for act in (record["signed"], *record["decisions"])} == {"agent"}
    assert call("audit", run=run).structured_content["fingerprint"] == record["fingerprint"]
