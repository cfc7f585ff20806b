"""One subject's round: a researcher, code's check of the report, then a critic."""

import asyncio
from collections import Counter

from sverka.claims.extracts import extracts_for
from sverka.claims.manuscript import Manuscript, as_definitions, defined
from sverka.claims.ties import Ties
from sverka.evidence.corpus import Place
from sverka.evidence.excerpts import indented, show_sources
from sverka.language.words import count_tokens
from sverka.protocols.cited.composing import Composed
from sverka.protocols.cited.stage import Stage, ids_shown
from sverka.protocols.research.schemas import MAX_GAPS, Claim, Critique, Report
from sverka.protocols.research.standing import Lane, Tested, listed

RESEARCHER_TOKENS = 12_000
CRITIC_TOKENS = 6_000


async def run_lane(stage: Stage, lane: Lane, round: int) -> None:
    """Bring a lane up to date. If its researcher fails, the earlier report stands."""
    contested = [claim for claim in lane.claims if claim.contested]
    composed = await _research(stage, lane, contested, round)
    if composed and any(not claim.problem for claim in lane.claims):
        await _criticise(stage, lane, composed, contested)


async def _research(
    stage: Stage, lane: Lane, contested: list[Tested], round: int
) -> Composed | None:
    views: dict[str, str] = {}

    async def problems(report: Report) -> list[str]:
        claims, _ = await asyncio.to_thread(_tested, stage, lane, report, views, round)
        return [f"{claim.id}: {claim.problem}" for claim in claims if claim.problem]

    kept = [claim for claim in lane.claims if claim.survives or claim.contested]
    brief = stage.prompt(
        "researcher_brief",
        question=stage.question,
        subject=lane.subject,
        previous="\n".join(filter(None, [*as_definitions(lane.names), listed(kept)])),
        gaps=lane.gap_lines,
        contested=", ".join(claim.id for claim in contested),
        passages=await stage.opening("researcher", lane.subject, RESEARCHER_TOKENS),
        cited=show_sources(stage.library.corpus, _cited(kept)),
    )
    role = await stage.reader("researcher", Report, problems, views=views)
    outcome = await stage.play(role, brief, lane=lane.subject, round=round)
    if outcome.value is None:
        return None
    claims, composed = await asyncio.to_thread(_tested, stage, lane, outcome.value, views, round)
    sound = (f.sentence.text for f in composed.kept if f.sentence.kind == "definition")
    lane.gaps, lane.names = outcome.value.gaps[:MAX_GAPS], defined(sound, "researcher")
    lane.replace(claims)
    return composed


def _tested(
    stage: Stage, lane: Lane, report: Report, views: dict[str, str], round: int
) -> tuple[list[Tested], Composed]:
    """A report is composed as a list, so that its claims are proved as any document's are."""
    lines = [_line(stage, claim) for claim in report.claims]
    definitions = Manuscript([*as_definitions(Ties(views=views)), *report.definitions]).definitions
    composed = stage.composer("researcher").compose(Manuscript([*lines, *definitions]))
    uses: Counter[str] = Counter()
    claims = []
    for at, claim in enumerate(report.claims):
        uses[claim.id] += 1
        # Holes name claims by id, so two claims must never share one.
        name = claim.id if uses[claim.id] == 1 else f"{claim.id}#{uses[claim.id]}"
        own = [filled for filled in composed.sentences if filled.sentence.line == at]
        tested = Tested(lane.subject, name, round, own, stage.passages(claim.source)[1])
        tested.problem = tested.problem or next((f.problem for f in own if f.problem), "")
        if not (tested.problem or tested.places):
            tested.problem = "it cites no source"
        claims.append(tested)
    return claims, composed


def _line(stage: Stage, claim: Claim) -> str:
    ids = [f"@{stage.library.corpus.number(place)}" for place in stage.passages(claim.source)[0]]
    words = claim.text.split() if any(map(str.isalnum, claim.text)) else ["…"]
    return " ".join(["-", *words, f"{{{' '.join(ids)}}}" * bool(ids)])


async def _criticise(stage: Stage, lane: Lane, report: Composed, contested: list[Tested]) -> None:
    by_id = {claim.id: claim for claim in lane.claims if not claim.problem}

    async def problems(critique: Critique) -> list[str]:
        unknown = [f"there is no claim {h.claim!r}" for h in critique.holes if h.claim not in by_id]
        faults = ((hole.claim, stage.passages(hole.source)[1]) for hole in critique.holes)
        return unknown + [f"the hole in {claim}: {fault}" for claim, fault in faults if fault]

    claims, room = list(by_id.values()), await stage.room("critic", CRITIC_TOKENS)
    passages = await asyncio.to_thread(_passages, stage, claims, report, room)
    shown = Counter(
        place.document.name for n in ids_shown(passages) if (place := stage.library.corpus.at(n))
    )
    cited = {place.document.name: len(place.document.passages) for place in _cited(claims)}
    role = await stage.reader("critic", Critique, problems)
    brief = stage.prompt(
        "critic_brief",
        question=stage.question,
        subject=lane.subject,
        definitions=[f.shown for f in report.kept if f.sentence.kind == "definition"],
        claims=listed(claims, holes=False),
        contested=listed(contested),
        sources=[
            (indented(name), "shown whole" if shown[name] == size else "shown in part")
            for name, size in cited.items()
        ],
        passages=passages,
        links=stage.reach.links(_cited(claims), stage.question) if role.tools else "",
    )
    outcome = await stage.play(role, brief, lane=lane.subject, round=claims[0].round)
    if outcome.value is None:
        return
    # A hole that names no claim could be in any of them.
    if any(hole.claim not in by_id for hole in outcome.value.holes):
        outcome.record.error = "It named a claim that does not exist"
        return
    for claim in claims:
        claim.unchecked = ""
    for hole in outcome.value.holes:
        (places, fault), hole.skill = stage.passages(hole.source), stage.skill(hole.skill)
        if fault:
            by_id[hole.claim].unchecked = f"the critic objected without evidence: {hole.problem}"
        else:
            by_id[hole.claim].holes.append((hole, places))


def _passages(stage: Stage, claims: list[Tested], report: Composed, tokens: int) -> str:
    """The cited passages, then what stands around them and what other sources say.

    Pages that only other lanes fetched are left to the tools, so that the brief is the same
    whichever lane ends first, and replays.
    """
    corpus, given, places = stage.library.corpus, stage.library.given, _cited(claims)
    documents = {d.name: d for d in [*(place.document for place in places), *given]}
    for document in documents.values():
        whole = [Place(document, index) for index in range(len(document.passages))]
        size = sum(count_tokens(place.passage.text) + 2 for place in whole[:tokens])
        if size <= tokens / 4:
            places, tokens = [*places, *whole], tokens - size
    if report.claims:
        shown, lines = set(map(corpus.number, places)), report.claims.lines
        places += extracts_for(report.claims, lines, given, stage.question, tokens, shown)
    return show_sources(corpus, places[::-1])


def _cited(claims: list[Tested]) -> list[Place]:
    return [place for claim in claims for place in claim.places]
