"""Five planted claims, a researcher that believes them all, and a text that holds none."""

from pathlib import Path

import pytest
from support.citing import cite, echo_claims
from support.planted import PAGES, PLANTED, QUESTION, SUBJECTS, write_folder
from support.site import serve

import sverka
from sverka.roles.scripted import Scripted, call

READ = {"Quill": ("/quill", "/roundup"), "Heron": ("/heron-faq", "/heron-releases")}
READ["Marten"] = ("/marten", "/marten-benchmark")
# Each claim, with words of the passage that it cites.
CLAIMS = {
    "Quill": [
        ("Quill stores jobs in PostgreSQL.", "PostgreSQL and retries"),
        ("We already run PostgreSQL.", "We already run"),
        ('Quill "delivers each job exactly once".', "at least once"),
        ("Quill {4.2@} requires Python {3.9@}.", "Python 3.11"),
        ("Quill {4.2@} runs on Python {3.9@}.", "Python 3.9"),
    ],
    "Heron": [("Heron has no retries.", "no retries"), ("Heron stores jobs in Redis.", "Redis")],
    "Marten": [
        ("Marten stores jobs in SQLite.", "SQLite"),
        ("Quill is discontinued.", "discontinued"),
        ("Marten handles 90,000 jobs a second.", ""),
    ],
}
# What code cannot know: a page that says it, against a better page that does not.
HOLES = {"Quill": ("c4", "/quill", "Python 3.11"), "Heron": ("c0", "/heron-releases", "backoff")}


@pytest.fixture
def outcome():
    with serve(PAGES) as site:

        def researcher(request):
            if len(request.turns) < 2:
                return call("fetch", url=site.url(READ[request.lane][len(request.turns)]))
            invented = site.url("/marten-benchmark")
            return {
                "claims": [
                    {
                        "id": f"c{n}",
                        "text": text.replace("@", at and cite(request, at)),
                        "source": cite(request, at) if at else invented,
                    }
                    for n, (text, at) in enumerate(CLAIMS[request.lane])
                ]
            }

        def critic(request):
            if request.lane not in HOLES:
                return {"holes": []}
            claim, path, words = HOLES[request.lane]
            if not request.turns:
                return call("fetch", url=site.url(path))
            hole = {"claim": claim, "problem": "A better source differs.", "severity": "major"}
            return {"holes": [{**hole, "source": [cite(request, words)]}]}

        def synthesis(request):
            smuggled = "Marten handles 90,000 jobs a second. {k1}"
            return {"lines": [*echo_claims(request)["lines"], smuggled]}

        critics = Scripted({"critic": critic}, name="second")
        result = sverka.research(
            QUESTION,
            subjects=SUBJECTS,
            sources=[write_folder(Path("ours")), site.url("/")],
            allow_hosts=site.host,
            model=Scripted({"researcher": researcher, "synthesis": synthesis}, name="first"),
            critic_model=critics,
            judge_model=Scripted({"judge": {"decision": "accept"}}, name="third"),
        )
    return result, critics, site


def test_no_planted_claim_reaches_the_text(outcome):
    result, critics, _ = outcome
    assert (result.status, len(result.roles)) == ("passed", 8)
    assert [name for name, words in PLANTED.items() if words in result.text] == []
    assert all(store in result.text for store in ("PostgreSQL", "Redis", "SQLite"))
    assert {f.claim: f.by for f in result.findings if f.is_fault and f.claim} == {
        "Quill/c2": "code",
        "Quill/c3": "code",
        "Quill/c4": "model",
        "Heron/c0": "model",
        "Marten/c1": "code",
        "Marten/c2": "code",
    }
    assert result.notes[0].endswith("/marten-benchmark answered HTTP 404.")
    for request in critics.requests:
        claims = request.brief.partition("# Cited sources")[0]
        assert not any(words in claims for words in ("exactly", "discontinued", "90,000"))


def test_pages_are_fetched_once_and_audited_offline_even_after_a_move(outcome):
    result, _, site = outcome
    assert site.asked.count("/quill") == 1
    stored = {each["name"]: each for each in result.details["stored"]}[site.url("/quill")]
    assert f"(fetched {stored['fetched'][:10]})" in result.text
    moved = Path(result.run).rename("moved")
    audit = sverka.audit(moved)
    assert audit.holds
    assert audit.checked >= 8
    copy = moved / "sources" / stored["file"]
    assert copy.read_text() == PAGES["/quill"]
    copy.write_text(PAGES["/quill"].replace("PostgreSQL", "MySQL"))
    assert sverka.audit(moved).failures
