"""Check an investigator's record by code, and turn it into findings."""

from collections.abc import Iterator

from sverka.evidence.citations import as_figure, holds
from sverka.evidence.corpus import Place
from sverka.evidence.excerpts import line
from sverka.evidence.testimony import Proof, examine
from sverka.protocols.verify.answers import Entry, Question, Record
from sverka.protocols.verify.lineup import Lineup
from sverka.protocols.verify.plan import Plan
from sverka.records.finding import Finding
from sverka.records.result import OpenQuestion

CENTRAL, DETAIL = 0.9, 0.3


def record_problems(record: Record, lineup: Lineup) -> list[str]:
    """What to send back for the one correction."""
    return [
        f"Entry {number}: {problem}"
        for number, entry in enumerate(record.entries, 1)
        for problem in _examine(entry, lineup).problems
    ]


def enter(record: Record, role: str, skills: set[str], lineup: Lineup, plan: Plan) -> None:
    """Add a record to the plan. A verdict whose evidence fails becomes `unchecked`."""
    by_code: dict[tuple[str, str, int | None], list[Finding]] = {}
    for found in plan.findings:
        if found.by == "code" and found.claim and found.value:
            by_code.setdefault((found.rollout, found.file, found.passage), []).append(found)
    for entry in record.entries:
        proof = _examine(entry, lineup)
        failure = f"The {role}'s evidence failed: {'; '.join(proof.problems)}."
        # It leaves the claim where code left it, so it is no reason to call a person.
        is_failed_support = proof.problems and entry.verdict in ("supported", "qualified")
        finding = Finding(
            text=entry.claim,
            verdict="unchecked" if proof.problems else entry.verdict,
            check=role,
            reason=failure if proof.problems else entry.reason,
            evidence=[] if proof.problems else proof.citations,
            by="model",
            role=role,
            skill=entry.skill if entry.skill in skills else "",
            stakes=CENTRAL if entry.central and not is_failed_support else DETAIL,
        )
        copies = [finding.model_copy(update=where) for where in _places(entry, lineup)]
        for copy in copies or [finding]:
            beside = by_code.get((copy.rollout, copy.file, copy.passage), [])
            copy.claim = next((f.claim for f in beside if holds(copy.value, f.value)), "")
            plan.add(copy)
    for question in record.open:
        ask(question, role, lineup, plan)


def ask(question: Question, role: str, lineup: Lineup, plan: Plan) -> None:
    asked = OpenQuestion(question=question.question, readings=question.readings, role=role)
    if place := lineup.place(question.at):
        asked.file, asked.locator = place.document.name, place.passage.locator
        asked.passage = place.index
    plan.ask(asked, place.document.rollout if place else None)


def _examine(entry: Entry, lineup: Lineup) -> Proof:
    proof = examine(entry.evidence, lineup.corpus)
    if not proof.problems:
        proof.problems += dict.fromkeys(_lacking(entry, proof, lineup))
    for spot in entry.at:
        place = lineup.place(spot.id)
        if place is None:
            proof.problems.append(f"{spot.id} is not a passage of a candidate")
        elif spot.words and not _shows(place, spot.words):
            proof.problems.append(f"passage {spot.id} does not hold “{spot.words}”")
    for letter in entry.missing_in:
        if not lineup.rollouts(letter):
            proof.problems.append(f"there is no candidate {letter}")
    if not entry.at and not entry.missing_in:
        proof.problems.append("say where it stands (`at`) or who lacks it (`missing_in`)")
    return proof


def _lacking(entry: Entry, proof: Proof, lineup: Lineup) -> Iterator[str]:
    """What the verdict needs and its evidence does not give."""
    if entry.verdict in ("suspect", "unchecked"):
        return
    if not proof.citations:
        yield f"`{entry.verdict}` needs evidence: a cite, a calculation or absent words"
    elif entry.verdict in ("supported", "qualified"):
        if not any(c.kind != "quote" or not c.rollout for c in proof.citations):
            yield "a candidate is no evidence for itself: cite a source"
        for spot in entry.at:
            number = as_figure(spot.words)
            if (
                number
                and number.kind == "amount"
                and not proof.gives(number, lineup.place(spot.id))
            ):
                yield f"the evidence neither states nor computes {spot.words}"


def _shows(place: Place, words: str) -> bool:
    return holds(place.passage.text, words) or words in line(place)


def _places(entry: Entry, lineup: Lineup) -> Iterator[dict[str, object]]:
    """Every rollout and place that an entry is about, identical rollouts included."""
    for spot in entry.at:
        if place := lineup.place(spot.id):
            start = place.passage.text.find(spot.words)
            for rollout in lineup.rollouts(lineup.letters[place.document.rollout]):
                yield {
                    "rollout": rollout,
                    "file": lineup.file_in(rollout, place.document),
                    "locator": place.passage.locator,
                    "passage": place.index,
                    "value": spot.words,
                    "start": start if spot.words and start >= 0 else None,
                }
    for letter in entry.missing_in:
        for rollout in lineup.rollouts(letter):
            yield {"rollout": rollout, "file": next(iter(lineup.files[rollout]), "")}
