"""One subject's round: a researcher, code's check of the report, then a critic."""

from collections import Counter
from dataclasses import replace

from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.excerpts import indented, line
from sverka.evidence.selection import select_passages
from sverka.language.words import count_tokens
from sverka.protocols.cited.grounding import Grounding, find_passages, ground, in_order, without_ids
from sverka.protocols.cited.stage import Stage
from sverka.protocols.research.schemas import MAX_GAPS, Critique, Report
from sverka.protocols.research.standing import Lane, Tested, listed

RESEARCHER_TOKENS = 3000
CRITIC_TOKENS = 3000


async def run_lane(stage: Stage, lane: Lane, round: int) -> None:
    """Bring a lane up to date. If its researcher fails, the earlier report stands."""
    contested = [claim for claim in lane.claims if claim.contested]
    claims = await _research(stage, lane, contested, round)
    if claims is None:
        return
    lane.replace(claims)
    if standing := [claim for claim in claims if not claim.grounding.faults]:
        await _criticise(stage, standing, contested)


async def _research(
    stage: Stage, lane: Lane, contested: list[Tested], round: int
) -> list[Tested] | None:
    def tested(report: Report) -> list[Tested]:
        uses: Counter[str] = Counter()
        claims = []
        for claim in report.claims:
            lookup = stage.library.corpus.place
            grounding = ground(claim.text, claim.source, lookup, names=lane.subject)
            uses[claim.id] += 1
            # Holes name claims by id, so two claims must never share one.
            name = claim.id if uses[claim.id] == 1 else f"{claim.id}#{uses[claim.id]}"
            claims.append(Tested(lane.subject, name, without_ids(claim.text), round, grounding))
        return claims

    def problems(report: Report) -> list[str]:
        return [f"{c.id}: {fault}" for c in tested(report) for fault in c.grounding.faults]

    kept = [claim for claim in lane.claims if claim.survives or claim.contested]
    tokens = await stage.room("researcher", RESEARCHER_TOKENS)
    queries = [lane.subject, *(claim.text for claim in contested)]
    shelf = await stage.shelf(f"{lane.subject} {stage.question}")
    found = select_passages(shelf, stage.question, queries, tokens=tokens)
    brief = stage.prompt(
        "researcher_brief",
        question=stage.question,
        subject=lane.subject,
        previous=listed(kept),
        gaps=lane.gap_lines,
        contested=", ".join(claim.id for claim in contested),
        passages=await stage.opening("researcher", in_order([*_cited(kept), *found])),
    )
    role = await stage.reader("researcher", Report, problems)
    outcome = await stage.play(role, brief, lane=lane.subject, round=round)
    if outcome.value is None:
        return None
    lane.gaps = outcome.value.gaps[:MAX_GAPS]
    return tested(outcome.value)


async def _criticise(stage: Stage, claims: list[Tested], contested: list[Tested]) -> None:
    by_id = {claim.id: claim for claim in claims}

    def evidence(sources: list[str]) -> Grounding:
        return find_passages(sources, stage.library.corpus.place)

    def problems(critique: Critique) -> list[str]:
        unknown = [f"there is no claim {h.claim!r}" for h in critique.holes if h.claim not in by_id]
        return unknown + [
            f"the hole in {hole.claim}: {fault}"
            for hole in critique.holes
            for fault in evidence(hole.source).faults
        ]

    role = await stage.reader("critic", Critique, problems)
    brief = await _critic_brief(stage, claims, contested)
    outcome = await stage.play(role, brief, lane=claims[0].subject, round=claims[0].round)
    critique = outcome.value
    if critique is None:
        return
    # A hole that names no claim could be in any of them.
    if any(hole.claim not in by_id for hole in critique.holes):
        stage.fail(outcome, "It named a claim that does not exist")
        return
    for claim in claims:
        claim.unchecked = ""
    for hole in critique.holes:
        shown, hole.skill = evidence(hole.source), stage.skill(hole.skill)
        if shown.faults:
            by_id[hole.claim].unchecked = f"the critic objected without evidence: {hole.problem}"
        else:
            by_id[hole.claim].holes.append((hole, shown.places))


async def _critic_brief(stage: Stage, claims: list[Tested], contested: list[Tested]) -> str:
    """The cited passages, then what stands around them and what other sources say.

    Pages that only other lanes fetched are left to the tools, so that the brief is the same
    whichever lane ends first, and replays.
    """
    cited = _cited(claims)
    documents = {place.document.name: place.document for place in cited}
    scope = Corpus({**{d.name: d for d in stage.library.given}, **documents}.values())
    tokens = await stage.room("critic", CRITIC_TOKENS)
    tokens -= sum(count_tokens(line(place)) for place in cited)
    texts = [claim.text for claim in claims]
    places = in_order([*cited, *select_passages(scope, stage.question, texts, tokens=tokens)])
    shown = Counter(place.document.name for place in places)
    return stage.prompt(
        "critic_brief",
        question=stage.question,
        subject=claims[0].subject,
        claims=listed(replace(claim, holes=[]) for claim in claims),
        contested=listed(contested),
        sources=[
            (
                indented(name),
                "shown whole" if shown[name] == len(document.passages) else "shown in part",
            )
            for name, document in documents.items()
        ],
        passages=await stage.opening("critic", places),
    )


def _cited(claims: list[Tested]) -> list[Place]:
    return in_order([place for claim in claims for place in claim.grounding.places])
