"""The researcher, and the evidence that it really saw."""

import asyncio
import json

from pydantic import BaseModel

from sverka.claims.manuscript import as_definitions
from sverka.claims.ties import Ties
from sverka.evidence.excerpts import indented, show_sources
from sverka.evidence.overview import overview
from sverka.evidence.places import within
from sverka.language.words import count_tokens
from sverka.protocols.cited.authoring import Author, Text
from sverka.protocols.cited.stage import Stage, ids_shown
from sverka.records.citation import Observation

OPENING_TOKENS = 16_000
EVIDENCE_TOKENS = 48_000


class Evidence(BaseModel):
    """All that the writer and the reviewer are given."""

    shown: str = ""
    seen: set[int] = set()
    definitions: list[str] = []
    notes: list[str] = []
    observations: list[Observation] = []


async def gather(stage: Stage) -> Evidence | None:
    """None if the researcher gave no answer. Its notes count only where it was shown the same."""
    opening = await stage.opening("researcher", "", OPENING_TOKENS)
    composer = stage.composer("researcher")

    async def check(answer: Text) -> list[str]:
        composer.definitions = as_definitions(Ties(views=stage.reach.views))
        return await author.check(answer)

    author = Author(composer.compose)
    role = await stage.reader("researcher", Text, check, served=True, amends=True)
    outcome = await stage.play(role, f"{opening}\n\nTask: {stage.question}")
    if outcome.value is None:
        return None
    observations = [
        Observation(
            tool=o.tool, arguments=json.dumps(o.arguments, ensure_ascii=False), result=o.result
        )
        for o in outcome.observations
        if not o.failed
    ]
    seen = ids_shown(*(observation.result for observation in observations), opening)
    number = stage.library.corpus.number
    notes = [
        note
        for note in author.composed.kept
        if all(number(given.place) in seen for given in note.worked.inputs)
    ]
    room = min([await stage.room(name, EVIDENCE_TOKENS) for name in ("writer", "reviewer")])
    evidence = Evidence(observations=observations, notes=[note.shown for note in notes])
    own = [note.sentence.text for note in notes if note.sentence.kind == "definition"]
    evidence.definitions = [*composer.definitions, *own]
    evidence.notes[:0] = composer.definitions
    wanted = [*(number(given.place) for note in notes for given in note.worked.inputs), *seen]
    evidence.shown = await asyncio.to_thread(_shown, stage, evidence, wanted, room)
    evidence.seen = {*ids_shown(evidence.shown), *wanted[: len(wanted) - len(seen)]}
    return evidence


def _shown(stage: Stage, evidence: Evidence, wanted: list[int], room: int) -> str:
    """The sources, the passages read, the queries run and the notes, as far as they fit."""
    sources = stage.library.corpus
    text, shown = overview(stage.library.given, min(OPENING_TOKENS, room) // 2)
    notes = "\n".join(evidence.notes)
    room -= count_tokens(text + notes)
    queries = []
    for observation in reversed(evidence.observations):
        query = f"- {observation.arguments}\n  {indented(observation.result)}"
        if observation.tool == "query" and count_tokens(query) < room / 2:
            queries.append(query)
            room -= count_tokens(query)
    places = filter(None, (sources.at(n) for n in dict.fromkeys(wanted) if n not in shown))
    parts = {
        "Sources": text,
        "Passages read": show_sources(sources, within(places, room)[0]),
        "Queries run": "\n".join(reversed(queries)),
        "Researcher's notes": notes,
    }
    return "\n\n".join(f"# {title}\n\n{part}" for title, part in parts.items() if part)
