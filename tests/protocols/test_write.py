import os
from pathlib import Path

import pytest
from support.citing import cite

import sverka
from sverka.api.running import RunOptions
from sverka.roles.models.model import ModelError
from sverka.roles.scripted import Scripted, call

TASK = "How are the default model and the endpoint configured? Keep defaults and variables."
CONFIG = """import os

MODEL = os.getenv("APP_MODEL", "qwen3:8b")

HOST = os.getenv("OLLAMA_HOST", "http://localhost:11434")
"""
MODEL = "`APP_MODEL` sets the model, which is `qwen3:8b` by default."
HOST = "`OLLAMA_HOST` sets the endpoint, by default http://localhost:11434."
PASSED = {"passed": True, "issues": []}


def said(request, *texts):
    words = {text: "OLLAMA_HOST" if "endpoint" in text else "APP_MODEL" for text in texts}
    return [{"text": text, "source": [cite(request, words[text])]} for text in texts]


def drafts(*rounds):
    return lambda r: {"statements": said(r, *rounds[min(r.round, len(rounds)) - 1])}


def failed(**issue):
    def review(request):
        source = (
            [cite(request, "APP_MODEL")] if issue.get("source") is True else issue.get("source")
        )
        return {"passed": False, "issues": [{**issue, "source": source or []}]}

    return review


def scripted(tools=True, context_tokens=200_000, **script):
    script = {
        "researcher": lambda request: {"notes": said(request, MODEL, HOST)},
        "writer": drafts([MODEL, HOST]),
        "reviewer": PASSED,
        **script,
    }
    return Scripted(script, tools=tools, context_tokens=context_tokens)


def write(model, **options):
    Path("project").mkdir(exist_ok=True)
    Path("project/config.py").write_text(CONFIG)
    Path("project/.env").write_text("APP_MODEL=default-model-of-hunter2\n")
    return sverka.write(TASK, sources="project", model=model, **options)


def briefs(model, role):
    return [request.prompt for request in model.requests if request.role == role]


@pytest.mark.parametrize("tools", [True, False])
def test_a_passed_review_ends_the_run_after_three_calls(tools):
    model = scripted(tools)
    result = write(model)
    assert (result.status, result.usage.model_calls) == ("passed", 3)
    assert f"{MODEL} [1]\n\n{HOST} [2]" in result.text
    assert result.text.endswith("1. config.py, L3\n2. config.py, L5\n")
    assert (result.details["revisions"], result.details["sources"]) == (0, ["config.py"])
    assert "APP_MODEL" in result.details["observations"][0]["result"]
    assert [bool(request.tools) for request in model.requests] == [tools, False, False]
    assert not any("hunter2" in request.prompt for request in model.requests)
    assert sverka.audit(result.run).holds
    Path("project/config.py").write_text(CONFIG.replace("8b", "4b"))
    assert not sverka.audit(result.run).holds


def test_the_writer_gets_what_was_really_read_and_no_invented_note():
    Path("project").mkdir()
    Path("project/far.txt").write_text("Zebras graze.\n\n" * 900 + "The port is 8123.")
    Path("project/unseen.txt").write_text("Yaks graze.\n\n" * 900 + "The key is 77.")

    def notes(request):
        port = cite(request, "8123")
        texts = ["The port is 8123.", "The port is 9999."]
        return {"notes": [{"text": text, "source": [port]} for text in texts]}

    model = scripted(researcher=[call("search", query="port"), notes])
    result = write(model)
    (brief,) = briefs(model, "writer")
    assert "L1801: The port is 8123." in brief
    assert "9999" not in brief
    assert "key is 77" not in brief
    assert [o["arguments"] for o in result.details["observations"]][1] == '{"query": "port"}'


def test_a_real_issue_gets_one_revision():
    omission = failed(problem="The endpoint is missing.", requirement="the endpoint")
    model = scripted(
        writer=drafts([MODEL], [MODEL, HOST]),
        reviewer=lambda r: omission(r) if r.round == 1 else PASSED,
    )
    result = write(model)
    assert (result.status, result.details["revisions"]) == ("passed", 1)
    assert "The endpoint is missing." in briefs(model, "writer")[1]
    assert HOST in result.text


@pytest.mark.parametrize(
    ("issue", "why"),
    [
        ({"problem": "Speed is not covered.", "requirement": "performance"}, "does not ask"),
        ({"problem": "Speed is not covered.", "requirement": "the"}, "does not ask"),
        ({"problem": "Speed is not covered.", "requirement": "defaults"}, "does not ask"),
        ({"problem": "It seems wrong.", "statement": 1, "source": ["abc123.4"]}, "not the id"),
        ({"problem": "The port is 8080.", "statement": 2, "source": True}, "8080 is not in"),
        ({"problem": "APP_PORT is left out.", "requirement": "variables"}, "APP_PORT is not in"),
    ],
)
def test_an_invented_or_off_task_issue_is_recorded_and_never_reaches_the_writer(issue, why):
    model = scripted(reviewer=failed(**issue))
    result = write(model)
    assert (result.status, len(briefs(model, "writer"))) == ("passed", 1)
    (aside,) = result.details["reviews"][0]["set_aside"]
    assert why in aside["why"]
    assert issue["problem"] in result.notes[0]


def test_only_the_sound_issue_of_two_reaches_the_writer():
    issues = [
        {"problem": "The endpoint is missing.", "requirement": "endpoint"},
        {"problem": "Add a benchmark.", "requirement": "benchmarks"},
    ]
    model = scripted(reviewer=lambda r: {"passed": True, "issues": issues[: 2 * (r.round == 1)]})
    write(model)
    assert "endpoint is missing" in briefs(model, "writer")[1]
    assert "benchmark" not in briefs(model, "writer")[1]


def test_a_second_failed_review_goes_to_a_person_and_stays_failed():
    model = scripted(reviewer=failed(problem="Statement 1 misreads it.", statement=1, source=True))
    result = write(model)
    assert (result.status, result.deliverables, result.usage.model_calls) == (
        "needs_human",
        None,
        5,
    )
    assert [review["passed"] for review in result.details["reviews"]] == [False, False]
    assert [(f.text, f.verdict) for f in result.findings] == [
        (MODEL, "refuted"),
        (HOST, "supported"),
    ]
    assert MODEL not in Path(result.run, "draft.md").read_text()

    assert sverka.resume(result.run, RunOptions(model=scripted())).status == "needs_human"
    answered = sverka.answer(result.run, "Publish", model=model)
    assert (answered.status, answered.exit_code) == ("blocked", 1)
    assert HOST in Path(answered.deliverables).read_text()


def test_code_keeps_a_wrong_value_from_the_reviewer_and_the_text():
    model = scripted(writer=drafts([MODEL, HOST.replace("11434", "8080")]))
    result = write(model)
    assert "8080" not in result.text + briefs(model, "reviewer")[0]
    assert [finding.verdict for finding in result.findings] == ["supported", "unsupported"]


def test_an_empty_answer_never_passes():
    result = write(scripted(writer={"statements": []}))
    assert (result.status, result.text) == ("needs_human", "")
    assert [review["by"] for review in result.details["reviews"]] == ["code", "code"]


@pytest.mark.parametrize(
    ("role", "fault"),
    [
        ("researcher", ModelError("request", "down")),
        ("writer", ModelError("request", "down")),
        ("reviewer", ModelError("request", "down")),
        ("reviewer", "Looks good to me."),
        ("reviewer", {"issues": []}),
        ("reviewer", {"passed": False, "issues": []}),
        ("reviewer", call("read", file="config.py")),
    ],
)
def test_a_role_with_no_usable_answer_is_never_a_pass(role, fault):
    result = write(scripted(**{role: fault}))
    assert (result.status, result.deliverables, result.usage.tool_calls) == ("incomplete", None, 0)
    assert {finding.verdict for finding in result.findings} <= {"unchecked"}


def test_briefs_fit_a_small_context():
    Path("project").mkdir()
    Path("project/long.md").write_text("Another line about some other variables.\n\n" * 3000)
    model = scripted(tools=False, context_tokens=2048)
    assert write(model).status == "passed"
    assert max(len(request.prompt) for request in model.requests) < 2048 * 2


@pytest.mark.skipif(not os.environ.get("SVERKA_TEST_OLLAMA"), reason="needs a model on Ollama")
def test_a_real_local_model_takes_the_schemas_and_only_checked_words_get_through():
    result = write(f"ollama:{os.environ['SVERKA_TEST_OLLAMA']}", answer_tokens=400)
    assert result.usage.output_tokens
    # A tiny model may never finish an answer, but no server error may be the cause.
    assert all("Its " in failure["cause"] for failure in result.details["failures"])
    assert not any(f"\n{f.text} [" in result.text for f in result.findings if f.is_fault)
    assert sverka.audit(result.run).holds


def test_for_a_model_without_tools_code_follows_a_word_of_the_task_to_its_variable():
    Path("project").mkdir()
    for number in range(40):
        echo = f"How is the mail server's address configured? See chapter {number}.\n\n"
        Path(f"project/faq{number}.md").write_text(echo * 30)
    Path("project/net.py").write_text("x = 1\n\n" * 400 + 'MAIL_HOST = "relay:2525"\n')
    for tools in (True, False):
        model = Scripted({"researcher": {"notes": []}, "*": {"statements": []}}, tools=tools)
        sverka.write("How is the mail server's address configured?", sources="project", model=model)
        assert ("relay:2525" in briefs(model, "writer")[0]) == (not tools)


@pytest.mark.parametrize("where", [{}, {"statement": 1}, {"statement": 7, "source": True}])
def test_a_failing_review_that_points_at_nothing_is_no_pass(where):
    model = scripted(reviewer=failed(problem="It seems wrong.", **where))
    result = write(model)
    assert (result.status, result.deliverables) == ("needs_human", None)
    assert {finding.verdict for finding in result.findings} == {"unchecked"}
    assert len(briefs(model, "writer")) == 1


@pytest.mark.parametrize("text", [TASK, "How is the model configured?", "default model"])
def test_an_echo_of_the_task_or_a_bare_heading_is_no_statement(text):
    result = write(scripted(writer=drafts([text])))
    assert (result.status, result.text) == ("needs_human", "")
