import json
import shlex
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from support import notes_server
from support.citing import seen, tied
from support.pdfs import pdf, put
from support.planted import PAGES, write_folder
from support.site import Reply, serve

import sverka
from sverka.api.running import RunOptions
from sverka.roles.scripted import Scripted, call
from sverka.roles.sources.choice import choose_sources

SERVER = shlex.join([sys.executable, notes_server.__file__])
FACT = "Quill retries a job 5 times."


def model(*calls, words="5 times", tools=True):
    script = {
        "researcher": [*calls, {"lines": []}],
        "writer": lambda request: {"lines": [tied(request, FACT, words)]},
        "reviewer": {"passed": True, "issues": []},
    }
    return Scripted(script, tools=tools)


def write(model, **sources):
    return sverka.write("How often does Quill retry?", model=model, **sources)


def searxng(pages):
    def results(handler):
        url = f"http://{handler.headers['Host']}"
        hits = [
            {"url": url + path, "title": "Quill", "content": FACT} for path in ("/no", "/quill")
        ]
        handler.send_response(200)
        handler.end_headers()
        handler.wfile.write(json.dumps({"results": hits}).encode())

    return {**pages, "/search": results}


def test_only_read_only_and_listed_tools_of_a_server_can_be_called():
    scripted = model(call("erase"), call("search_2", query="Quill"))
    result = write(scripted, mcp=SERVER, allow_tools="unmarked")
    names = [tool.name for tool in scripted.requests[0].tools]
    assert names == ["list", "search", "read", "search_2", "unmarked"]
    assert not Path("erased").exists()
    assert result.status == "passed"
    assert '[1] mcp:search_2 {"query": "Quill"}' in result.text
    assert sverka.audit(result.run).holds


def test_a_server_over_http_is_searched_by_code_for_a_model_without_tools():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([*shlex.split(SERVER), str(port)], stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            result = write(model(tools=False), mcp=f"http://127.0.0.1:{port}/mcp")
        finally:
            server.terminate()
    assert result.status == "passed"
    # All that the server said is in the run, so it need not be there to resume.
    assert sverka.resume(result.run, RunOptions(model=model(tools=False))).text == result.text


def test_a_run_folder_from_elsewhere_starts_no_program():
    result = write(model(), sources=write_folder(Path("ours")), max_roles=0)
    manifest = json.loads(Path(result.run, "run.json").read_text())
    manifest["request"]["sources"]["mcp"] = [SERVER]
    Path(result.run, "run.json").write_text(json.dumps(manifest))
    with pytest.raises(sverka.UsageError, match="you have not named"):
        sverka.resume(result.run, RunOptions(model=model()))


def test_a_search_servers_results_are_not_evidence_and_its_secret_is_not_stored(monkeypatch):
    with serve(PAGES) as site:
        monkeypatch.setenv("SECRET_URL", site.url("/quill"))
        scripted = model(call("search_2", query="Quill"), call("fetch", url=site.url("/quill")))
        search = f"mcp:NOTES_URL=${{SECRET_URL}} {SERVER}"
        result = write(scripted, search=search, allow_hosts=site.host)
    assert "cannot be cited" in seen(scripted.requests[1])
    assert site.url("/quill") in seen(scripted.requests[1])
    assert [each.file for each in result.inputs][1:-1] == [site.url("/quill")]
    assert "/quill" not in Path(result.run, "run.json").read_text()


@pytest.mark.parametrize("tools", [True, False])
def test_searxng_leads_to_pages_and_only_the_pages_are_cited(tools):
    with serve(searxng(PAGES)) as site:
        calls = [call("web_search", query="Quill"), call("fetch", url=site.url("/quill"))]
        scripted = model(*calls * tools, tools=tools)
        result = write(scripted, search=site.url(""), allow_hosts=site.host)
    assert result.status == "passed"
    assert result.details["sources"] == [site.url("/quill")]


def test_the_providers_search_is_given_to_the_researcher_alone():
    with serve(PAGES) as site:
        scripted = model(call("fetch", url=site.url("/quill")))
        write(scripted, search="provider", allow_hosts=site.host)
    assert {(r.role, r.web_search) for r in scripted.requests} == {
        ("researcher", True),
        ("writer", False),
        ("reviewer", False),
    }


def test_passages_keep_their_ids_when_a_run_that_fetched_pages_is_resumed():
    with serve(PAGES) as site:
        pages = [call("fetch", url=site.url(path)) for path in ("/roundup", "/quill", "/marten")]
        result = write(model(*pages), search="provider", allow_hosts=site.host)
    resumed = sverka.resume(result.run, RunOptions(model=Scripted({})))
    assert (resumed.status, resumed.text) == ("passed", result.text)


def test_check_finds_the_sources_of_several_folders_under_the_same_names():
    Path("notes").mkdir()
    Path("notes/quill.md").write_text(FACT)
    folders = ["notes", write_folder(Path("ours"))]
    result = write(model(), sources=folders)
    assert sverka.check(result.deliverables, sources=folders, ties=result.run).status == "passed"


def test_a_model_without_tools_and_nothing_to_read_is_refused():
    with pytest.raises(sverka.UsageError, match="cannot call tools"):
        write(model(tools=False), search="provider")


def test_a_named_page_on_loopback_needs_its_host_allowed():
    with serve(PAGES) as site, pytest.raises(sverka.UsageError, match="--allow-host"):
        write(model(), sources=site.url("/quill"))
    assert site.asked == []


def test_a_named_page_that_is_gone_is_listed_and_needs_a_person():
    with serve(PAGES) as site:
        result = write(model(), sources=map(site.url, ["/quill", "/gone"]), allow_hosts=site.host)
    assert result.status == "needs_human"
    assert [gap.file for gap in result.coverage.unread] == [site.url("/gone")]


def test_a_pdf_at_any_address_is_cited_by_page():
    page = Reply(pdf([put(72, 100, FACT)]), headers={"Content-Type": "application/octet-stream"})
    with serve({"/download": page}) as site:
        result = write(model(), sources=site.url("/download?id=4"), allow_hosts=site.host)
    assert "/download?id=4, p. 1 (fetched" in result.text
    assert sverka.audit(result.run).holds


def test_beside_private_files_a_role_cannot_make_up_a_url():
    named = ["https://docs.example/start"]
    known = {"https://other.example/page"}.__contains__
    mixed = choose_sources([Path(), *named], (), "", (), ())
    assert mixed.may_ask_for("https://docs.example/more", known)
    assert mixed.may_ask_for("https://other.example/page#part", known)
    assert not mixed.may_ask_for("https://other.example/page?notes=secret", known)
    assert choose_sources(named, (), "", (), ()).may_ask_for("https://any.example/", known)


def test_a_file_added_during_a_run_is_no_source_and_a_changed_one_is_refused():
    folder = Path("ours")
    folder.mkdir()
    (folder / "quill.md").write_text(FACT)
    result = write(model(), sources=folder)
    (folder / "answer.json").write_text('{"quill": "retry"}')
    again = RunOptions(model=model())
    assert sverka.resume(result.run, again).usage.model_calls == 3
    (folder / "quill.md").write_text("Quill retries a job 6 times.")
    with pytest.raises(sverka.UsageError, match=r"quill\.md"):
        sverka.resume(result.run, again)


@pytest.mark.skipif(not shutil.which("mcp-server-filesystem"), reason="needs the reference server")
def test_the_reference_filesystem_server_is_a_source():
    Path("quill.txt").write_text(FACT)
    scripted = model(call("read_text_file", path=str(Path("quill.txt").resolve())))
    result = write(scripted, mcp="mcp-server-filesystem .")
    assert result.status == "passed"
    assert not {"write_file", "edit_file", "move_file"} & {
        t.name for t in scripted.requests[0].tools
    }
    assert sverka.audit(result.run).holds
