"""Report each fault once: under its root cause, or as a question with what hangs on it."""

import hashlib

from sverka.claims.prove import Prover
from sverka.claims.verdicts import Verdicts
from sverka.records.finding import Finding
from sverka.records.result import OpenQuestion, Option


def link_causes(verdicts: Verdicts, findings: list[Finding]) -> None:
    """Set `cause` on each fault that follows from another, or repeats it."""
    faults = {f.id: f for f in findings if f.is_fault and f.id in verdicts.claims.all}
    firsts: dict[tuple[object, ...], str] = {}
    parents: dict[str, str] = {}
    for id, finding in faults.items():
        proof, ruling = verdicts.prover[id], verdicts.ruling(id)
        if proof.state == "none":
            alike: tuple[object, ...] = ("none", finding.reason)
        else:
            alike = (finding.value, finding.derived, proof.worked.words or id)
        candidates = [
            *verdicts.wrong_inputs(id),
            ruling.first if ruling else "",
            proof.waits_on,
            verdicts.prover.copies.original.get(id, "") if proof.state == "differs" else "",
            firsts.setdefault(alike, id),
        ]
        # Each link is to a fault whose own chain does not lead back here.
        parent = next((c for c in candidates if c in faults and _root(parents, c) != id), "")
        if parent:
            parents[id] = parent
    for id in parents:
        faults[id].cause = _root(parents, id)


def _root(parents: dict[str, str], id: str) -> str:
    while id in parents:
        id = parents[id]
    return id


def open_questions(verdicts: Verdicts) -> list[OpenQuestion]:
    """One question for each choice that the sources leave open, with what each answer gives."""
    prover, groups = verdicts.prover, dict[str, list[str]]()
    for id in verdicts.claims.all:
        proof, ruling = prover[id], verdicts.ruling(id)
        if ruling and ruling.verb == "open" and proof.state != "holds":
            groups.setdefault(ruling.why or ruling.body or "Which is meant?", []).append(id)
        elif proof.state == "either" and proof.tie:
            groups.setdefault(proof.tie.why or "Which reading is meant?", []).append(id)
    questions = []
    for words, ids in groups.items():
        first = verdicts[ids[0]]
        options = _options(prover, ids)
        readings = [
            f"{o.label}: {o.figures[first.id]}" if first.id in o.figures else o.label
            for o in options
        ]
        question = OpenQuestion(
            id=f"Q{hashlib.sha256(words.encode(errors='replace')).hexdigest()[:6]}",
            question=words,
            readings=readings,
            options=options,
            claim=first.id,
            claims=ids,
            evidence=[c for _, p in prover[first.id].readings for c in p.worked.evidence]
            or first.evidence,
            role=first.role,
            **first.model_dump(include={"file", "locator", "passage"}),
        )
        questions.append(question)
    return questions


def _options(prover: Prover, ids: list[str]) -> list[Option]:
    readings = prover[ids[0]].readings
    if not readings:
        written = {id: prover.claims[id].value for id in ids if prover[id].derived}
        derived = {id: prover[id].derived for id in written}
        labels = ("As written", "As derived from the sources")
        return [
            Option(label=a, figures=b) for a, b in zip(labels, (written, derived), strict=True)
        ] * bool(written)
    options = []
    for number, (label, _) in enumerate(readings):
        own = {id: prover[id].readings[number][1] for id in ids if prover[id].readings[number:]}
        fixed = {id: proof.worked.value for id, proof in own.items()}
        other = Prover(prover.claims, prover.sources, prover.ties, fixed)
        resting = set(own)
        for _ in range(2):
            # A figure may rest on one that stands further down.
            resting |= {
                id for id in prover.claims.numbers if resting.intersection(other[id].worked.uses)
            }
        figures = {
            id: own.get(id, other[id]).derived for id in prover.claims.numbers if id in resting
        }
        options.append(Option(label=label, figures=figures))
    return options
