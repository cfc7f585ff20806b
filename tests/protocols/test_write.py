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
MODEL = "`APP_MODEL` sets the model, which is `qwen3:8b` by default"
HOST = "`OLLAMA_HOST` sets the endpoint, http://localhost:11434 by default"
PASSED = {"passed": True, "issues": []}


def said(request, *texts):
    words = {text: "OLLAMA_HOST" if "endpoint" in text else "APP_MODEL" for text in texts}
    return {"lines": [f"{text}. {{{cite(request, words[text])}}}" for text in texts]}


def drafts(*rounds):
    return lambda request: said(request, *rounds[min(request.round, len(rounds)) - 1])


def failed(**issue):
    return {"passed": False, "issues": [issue]}


def scripted(tools=True, context_tokens=200_000, **script):
    script = {"researcher": {"lines": []}, "writer": drafts([MODEL, HOST]), **script}
    return Scripted({"reviewer": PASSED, **script}, tools=tools, context_tokens=context_tokens)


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
    assert f"{MODEL} [1].\n\n{HOST} [2]." in result.text
    assert result.text.endswith("[1] config.py, L3\n\n[2] config.py, L5\n")
    assert (result.details["revisions"], result.details["sources"]) == (0, ["config.py"])
    assert [bool(request.tools) for request in model.requests] == [tools, False, False]
    assert not any("hunter2" in request.prompt for request in model.requests)
    assert sverka.audit(result.run).holds
    Path("project/config.py").write_text(CONFIG.replace("8b", "4b"))
    assert not sverka.audit(result.run).holds


def test_the_writer_gets_and_may_cite_only_what_was_really_read():
    Path("project").mkdir()
    Path("project/far.txt").write_text("Zebras graze.\n\n" * 1900 + "The port is 8123.")
    Path("project/unseen.txt").write_text("Yaks graze.\n\n" * 1900 + "The floor is 77.")

    def notes(request):
        port = cite(request, "8123")
        return {"lines": [f"The port is {{{number}{port}}}." for number in (8123, 9999)]}

    def guesses(request):
        port = cite(request, "8123")
        guessed = f"The floor is {{77@{int(port[1:]) + 1901}}}."
        return {"lines": [f"The port is {{8123{port}}}.", guessed]}

    model = scripted(researcher=[call("search", query="port"), notes, notes], writer=guesses)
    result = write(model)
    brief = briefs(model, "writer")[0]
    assert "The port is 8123." in brief
    assert "9999" not in brief
    assert "floor is 77" not in brief + result.text
    assert "was not shown to you" in result.findings[-1].reason
    assert [o["arguments"] for o in result.details["observations"]] == ['{"query": "port"}']


def test_a_real_issue_gets_one_revision_which_mends_by_number():
    def writer(request):
        first, second = said(request, MODEL, HOST)["lines"]
        mends = [{"sentence": 1, "text": f"{first}\n{second}"}]
        return {"lines": [first]} if request.round == 1 else {"mends": mends}

    omission = failed(problem="The endpoint is missing.", requirement="the endpoint")
    model = scripted(writer=writer, reviewer=lambda r: omission if r.round == 1 else PASSED)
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
        ({"problem": "It seems wrong.", "sentence": 1, "source": ["@9999"]}, "not the id"),
    ],
)
def test_an_invented_or_off_task_issue_is_recorded_and_never_reaches_the_writer(issue, why):
    model = scripted(reviewer=failed(**issue))
    result = write(model)
    assert (result.status, len(briefs(model, "writer"))) == ("passed", 1)
    (aside,) = result.details["reviews"][0]["set_aside"]
    assert why in aside["why"]
    assert issue["problem"] in result.notes[0]


def test_a_short_correction_adds_to_the_text_and_never_replaces_it():
    first = drafts([MODEL, "It runs on 3 ports", "It is `APP_MODEL`"])
    result = write(scripted(writer=[first, drafts([HOST])]))
    assert MODEL in result.text
    assert HOST in result.text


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
    model = scripted(reviewer=failed(problem="It misreads the file.", sentence=1))
    result = write(model)
    assert (result.status, result.deliverables, result.usage.model_calls) == (
        "needs_human",
        None,
        5,
    )
    assert [review["passed"] for review in result.details["reviews"]] == [False, False]
    assert [f.text for f in result.findings if f.verdict == "refuted"] == [f"{MODEL}."]
    assert MODEL not in Path(result.run, "draft.md").read_text()

    assert sverka.resume(result.run, RunOptions(model=scripted())).status == "needs_human"
    answered = sverka.answer(result.run, "Publish", model=model)
    assert (answered.status, answered.exit_code) == ("blocked", 1)
    assert HOST in Path(answered.deliverables).read_text()


def test_code_keeps_a_miscopied_value_from_the_reviewer_and_the_text():
    model = scripted(writer=drafts([MODEL, HOST.replace("11434", "8080")]))
    result = write(model)
    assert "8080" not in result.text + briefs(model, "reviewer")[0]
    assert [f.rollout for f in result.findings if f.is_fault] == ["left out"]


@pytest.mark.parametrize("lines", [[], ["# The default model"], ["It is fine. {opinion}"]])
def test_an_answer_that_rests_on_nothing_never_passes(lines):
    result = write(scripted(writer={"lines": lines}))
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
    assert not any(finding.basis in ("quoted", "computed") for finding in result.findings)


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
    assert sverka.audit(result.run).holds


@pytest.mark.parametrize("where", [{}, {"sentence": 7}])
def test_a_failing_review_that_points_at_nothing_is_no_pass(where):
    model = scripted(reviewer=failed(problem="It seems wrong.", **where))
    result = write(model)
    assert (result.status, result.deliverables) == ("needs_human", None)
    assert not any(finding.basis in ("quoted", "computed") for finding in result.findings)
    assert len(briefs(model, "writer")) == 1


def test_a_published_note_can_be_reworded_and_signed():
    result = write(scripted())
    first = next(f for f in result.findings if "sets the model" in f.text and not f.value)
    changed = sverka.decide(result.run, first.id, "set", value=first.text.replace("sets", "names"))
    assert "names the model" in changed.text
    record = sverka.sign(result.run)
    assert (record.status, sverka.audit(result.run).holds) == ("corrected", True)
