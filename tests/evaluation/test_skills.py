"""`skills list`, `learn` and `evolve`."""

import json
import re
from pathlib import Path

import pytest
from support.measuring import QUIET, RIGHT, WRONG, refund_pool, values
from support.pools import NO_POINTS, objects, picks
from support.verifying import write

import sverka
from sverka.api import host
from sverka.api.running import RunOptions, resume, wait
from sverka.cli.main import run
from sverka.evaluation.skills import evolve, learn
from sverka.evaluation.skills.leaks import Secrets
from sverka.records.errors import UsageError
from sverka.roles.scripted import Scripted
from sverka.skills.loader import PROJECT, load_skills

STEP = "Find who holds the authority in the governing text."
CLEAR = {"reason": "It is general.", "gives_away": False}
SECRETS = Secrets(
    [
        "Our lease with Halvorsen runs until the tenant gives written notice of three months.",
        "Site | Visits\nMillbrook | 4,510\nPart PX-204 costs $1,204,500.",
        "Write to halvorsen@example.org. We sell an apple crate to Apple.",
        "Поставщик — компания Северсталь.",
        "客房收入为4,315万元。",
    ],
    ["Q3_ledger.xlsx"],
    ["The right term is 7 years."],
)


def lesson(step=STEP, name="authority"):
    skill = {
        "name": name,
        "description": "Finds a wrong signer: use it on rules.",
        "checks": [step],
    }
    return {"cause": "Nobody compared the signer.", "skills": [skill]}


@pytest.mark.parametrize(
    "text",
    [
        "Expect about 1.2 million.",
        "Look for 4510.",
        "A term is often 7 years long.",
        "A discount of 5% is usual.",
        "Check the year 2025.",
        "Ask halvorsen first.",
        "Millbrook is often wrong.",
        "Check what Apple pays.",
        "Check part px-204.",
        "Open q3_ledger.xlsx.",
        "Проверьте Северсталь.",
        "Check 客房收入.",
        "See whether the tenant gives written notice of anything.",
    ],
)
def test_a_name_a_figure_or_a_phrase_of_the_case_is_a_leak(text):
    assert SECRETS.leaked_by(text)


def test_general_words_are_no_leak():
    assert not SECRETS.leaked_by("Write down each party.")
    assert not SECRETS.leaked_by("Count visits by site. Divide by 12, or by 1,000 for thousands.")
    assert not [s.name for s in load_skills() if SECRETS.leaked_by(s.body)]


@pytest.fixture
def missed():
    return sverka.verify(refund_pool("pool", 1) / "c0").run


def learn_from(missed, **script):
    model = Scripted({"teacher": lesson(), "screener": CLEAR} | script)
    result = wait(learn.start(missed, "Only the manager may.", PROJECT, RunOptions(model=model)))
    return result, model


def test_a_learned_skill_reaches_the_roles_of_the_next_run(missed, capfd):
    result, model = learn_from(missed)
    assert result.exit_code == 0 and f"+- {STEP}" in result.text
    assert "Only the manager may." in model.requests[0].prompt
    later = Scripted(QUIET)
    sverka.verify("pool/c0", model=later)
    assert all(STEP in request.instructions for request in later.requests)
    assert run(["skills", "list"]) == 0
    assert re.search(r"authority +project", capfd.readouterr().out)
    assert resume(result.run, RunOptions(model=model)).exit_code == 0


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ({"teacher": lesson("At Tarnwick, ask the manager.")}, "the name Tarnwick"),
        ({"teacher": lesson(name="units")}, "units is taken"),
        ({"teacher": {"cause": "It was luck.", "skills": []}}, "No general check"),
        ({"screener": {"reason": "It names the signer.", "gives_away": True}}, "names the signer"),
    ],
)
def test_a_skill_that_leaks_or_replaces_another_is_refused(missed, script, said):
    result, _ = learn_from(missed, **script)
    assert result.exit_code == 1 and said in result.summary
    assert not PROJECT.exists()


def test_a_leak_may_be_corrected_once(missed):
    result, _ = learn_from(missed, teacher=[lesson("Ask Tarnwick."), lesson()])
    assert "Tarnwick" not in Path(result.deliverables).read_text()


def test_a_host_agent_can_teach(missed):
    feedback = ["--feedback", "Only the manager may.", "--into", "ours"]
    assert run(["skills", "learn", missed, *feedback, "--model", "host", "--out", "run"]) == 4
    for role, answer in (("teacher", lesson()), ("screener", CLEAR)):
        assert not Path("ours").exists()
        done = wait(host.submit("run", role, json.dumps(answer)))
    assert done.result.deliverables == str(Path("ours/authority/SKILL.md").absolute())


def test_one_skill_is_printed_and_a_wrong_name_refused(capfd):
    write(".", {"own.txt": "VAT is included -> compare with the net column"})
    assert run(["skills", "list", "vat-is-included", "--skills", "own.txt"]) == 0
    assert "net column" in capfd.readouterr().out
    assert run(["skills", "list", "vat-is-included"]) == 2


def evolving(useful):
    """The resolver sees the fault only if it has the useful skill."""

    def resolver(request):
        return (
            objects(WRONG, "@<signature>")(request) if STEP in request.instructions else NO_POINTS
        )

    def teacher(request):
        return lesson() if request.lane.endswith(useful) else lesson("Read twice.", "care")

    roles = {"resolver": resolver, "judge": picks(RIGHT), "teacher": teacher, "screener": CLEAR}
    return Scripted(QUIET | roles)


def evolve_on(count, model, rounds=1, **options):
    # Alike in all that code can see, so that the first is picked unless a role objects.
    notes = {"r1": WRONG, "r2": WRONG, "r3": RIGHT}
    pool = refund_pool("pool", count, notes, good_bases=["r3"], explanation="A manager signs.")
    for policy in pool.rglob("policy.md"):
        policy.write_text(policy.read_text() + "\nAny cashier signs off returns.\n")
    request = evolve.Request(sets=[pool], rounds=rounds, candidates=2)
    return wait(evolve.start(request, RunOptions(model=model, **options)))


def rules_seen(requests):
    return {f"pool/c{n}" for r in requests for n in re.findall(r"Rule (\d+)", r.prompt)}


def test_a_useful_library_is_adopted_and_tried_once_on_untouched_cases():
    model = evolving("b")
    result = evolve_on(12, model)
    outcomes = {name: own["outcome"] for name, own in result.details["candidates"].items()}
    assert outcomes == {"round-1-a": "not proven", "round-1-b": "adopted"}
    assert [values(result, m)["good_picks"] for m in ("first", "evolved")] == [0, 100]
    assert f"+- {STEP}" in Path(result.run, "skills.diff").read_text()
    assert [s.name for s in load_skills([Path(result.deliverables)], library=False)] == [
        "authority"
    ]
    parts = {part: {g[0] for g in groups} for part, groups in result.details["split"].items()}
    assert rules_seen(r for r in model.requests if r.role == "teacher") == parts["learn"]
    first = next(n for n, r in enumerate(model.requests) if rules_seen([r]) & parts["test"])
    assert rules_seen(model.requests[first:]) == parts["test"]
    assert result.usage.model_calls == len(model.requests)
    assert not PROJECT.exists()


def test_a_spent_budget_decides_nothing_and_useless_skills_are_never_adopted():
    model = evolving("none")
    result = evolve_on(14, model, rounds=2, max_calls=25)
    assert result.status == "incomplete" and len(model.requests) <= 25
    result = resume(result.run, RunOptions(model=model, max_calls=500))
    assert (result.status, result.deliverables) == ("passed", None)
    assert list(result.details["candidates"])[-1] == "round-2-b"
    assert result.usage.model_calls == len(model.requests)
    assert not rules_seen(model.requests) & {g[0] for g in result.details["split"]["test"]}


def test_a_dry_run_counts_every_library_on_every_part():
    (share,) = evolve_on(12, evolving("a"), dry_run=True).details["estimate"]["models"]
    assert share["roles"]["challenger"] == 3 + 6 * 3 + 3 * 2


def test_too_few_cases_are_refused_before_anything_is_paid():
    model = evolving("a")
    with pytest.raises(UsageError, match="at least 12"):
        evolve_on(5, model)
    assert not model.requests
