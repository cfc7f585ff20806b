"""Scripted roles for `research`, over three small documents."""

from pathlib import Path

from support.citing import cite, echo_claims, tied

import sverka
from sverka.roles.models.model import ModelError
from sverka.roles.scripted import Scripted

FACTS = {
    "Quill": "Quill retries a job 5 times.",
    "Heron": "Heron keeps jobs for 7 days.",
    "Marten": "Marten runs 12 workers.",
}
ACCEPT = {"decision": "accept"}
DEAD = ModelError("request", "The model is down.")


def report(request):
    fact = FACTS[request.lane]
    return {"claims": [{"id": "c1", "text": tied(request, fact), "source": [cite(request, fact)]}]}


def hole(severity, lane="Heron", problem="It is outdated.", **more):
    found = {"claim": "c1", "problem": problem, "severity": severity, **more}
    return lambda request: {"holes": [found] if request.lane == lane else []}


def contest(*subjects, decision="recheck"):
    return {"decision": decision, "contested": [{"subject": s, "claim": "c1"} for s in subjects]}


def models(**script):
    script = {
        "researcher": report,
        "critic": {"holes": []},
        "judge": ACCEPT,
        "synthesis": echo_claims,
        **script,
    }
    return {
        "model": Scripted(script, name="first"),
        "critic_model": Scripted(script, name="second"),
        "judge_model": Scripted(script, name="third"),
    }


def research(options, question="Which queue is best?", **more):
    Path("docs").mkdir(exist_ok=True)
    for name, fact in FACTS.items():
        Path("docs", f"{name}.md").write_text(fact)
    return sverka.research(question, **{"subjects": [*FACTS], "sources": "docs", **options, **more})


def states(result):
    names = ("surviving", "dropped", "contested", "unchecked")
    return {claim["subject"]: name for name in reversed(names) for claim in result.details[name]}
