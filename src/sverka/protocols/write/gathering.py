"""The researcher, and the evidence that it really saw."""

import asyncio
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from sverka.evidence.corpus import Place
from sverka.evidence.excerpts import show
from sverka.evidence.places import within
from sverka.protocols.cited.grounding import PASSAGE_ID, Lookup, ground, in_order, without_ids
from sverka.protocols.cited.stage import Stage
from sverka.protocols.write.schemas import Notes, Statement, citing
from sverka.protocols.write.searches import further_queries
from sverka.records.citation import Observation
from sverka.roles.role import Json

OPENING_TOKENS = 3000
EVIDENCE_TOKENS = 12_000
BEST_HITS = 3
_SHOWN = re.compile(rf"^\[({PASSAGE_ID.pattern})\] ", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Evidence:
    """All that the writer and the reviewer are given."""

    places: dict[str, Place]
    notes: list[Statement]
    observations: list[Observation]

    @property
    def shown(self) -> str:
        return f"# Passages\n\n{show(in_order(self.places.values()))}"


async def gather(stage: Stage) -> Evidence | None:
    """None if the researcher gave no answer. Its notes count only where a tool showed the same."""
    has_tools = (await stage.run.abilities("researcher")).tools
    searches = await _first_searches(stage, has_tools)
    opening = await _opening(stage, searches)

    def problems(notes: Notes) -> list[str]:
        return [
            f"note {number}: {fault}"
            for number, note in enumerate(notes.notes, 1)
            for fault in ground(note.text, note.source, stage.library.corpus.place).faults
        ]

    if not (has_tools or opening):
        return Evidence({}, [], searches)
    output = Notes if has_tools else citing(Notes, list(opening))
    role = await stage.reader("researcher", output, problems, served=True)
    passages = await stage.opening("researcher", list(opening.values()))
    outcome = await stage.play(role, f"{passages}\n\nTask: {stage.question}".lstrip())
    if outcome.value is None:
        return None
    observations = [
        *searches,
        *(_kept(o.tool, o.arguments, o.result) for o in outcome.observations),
    ]
    seen = _seen(stage, observations) if has_tools else opening
    grounded = [ground(note.text, note.source, seen.get) for note in outcome.value.notes]
    # What the notes point at goes first, in case not all that was read fits.
    wanted = {place.id: place for grounding in grounded for place in grounding.places} | seen
    room = min([await stage.room(name, EVIDENCE_TOKENS) for name in ("writer", "reviewer")])
    places = {place.id: place for place in within(wanted.values(), room)[0]}
    return Evidence(places, _sound(outcome.value.notes, places.get), observations)


async def _first_searches(stage: Stage, has_tools: bool) -> list[Observation]:
    """Code makes the first call, and for a model with no tool calling, all of them."""
    shelf = await stage.shelf(stage.question)
    state = sorted(document.name + document.sha256 for document in shelf)

    async def search(arguments: Json) -> Observation:
        call = partial(stage.reach.files.call, "search", arguments)
        result = ""
        if state:
            result = await stage.run.remember(["first search", arguments, state], call)
        return _kept("search", arguments, result)

    tokens = await stage.room("researcher", OPENING_TOKENS)
    further = [] if has_tools else await asyncio.to_thread(further_queries, stage.question, shelf)
    calls: list[Json] = [{"query": stage.question, "tokens": tokens}]
    return [await search(call) for call in [*calls, *({"query": query} for query in further)]]


async def _opening(stage: Stage, searches: list[Observation]) -> dict[str, Place]:
    """The best hits of each further search, in turn, and then what fits of the first."""
    first, *further = (list(_seen(stage, [search]).values()) for search in searches)
    if not further:
        return {place.id: place for place in first}
    tokens = await stage.room("researcher", 2 * OPENING_TOKENS)
    turns = (hits[rank] for rank in range(BEST_HITS) for hits in further if rank < len(hits))
    best = within({place.id: place for place in turns}.values(), tokens // 2)[0]
    places = within({place.id: place for place in [*best, *first]}.values(), tokens)[0]
    return {place.id: place for place in in_order(places)}


def _kept(tool: str, arguments: Json, result: str) -> Observation:
    written = json.dumps(arguments, ensure_ascii=False)
    return Observation(tool=tool, arguments=written, result=result)


def _seen(stage: Stage, observations: Iterable[Observation]) -> dict[str, Place]:
    ids = (found for observation in observations for found in _SHOWN.findall(observation.result))
    return {place.id: place for place in filter(None, map(stage.library.corpus.place, ids))}


def _sound(notes: list[Statement], lookup: Lookup) -> list[Statement]:
    sound = {
        without_ids(note.text): [place.id for place in grounding.places]
        for note in notes
        if not (grounding := ground(note.text, note.source, lookup)).faults
    }
    return [Statement(text=text, source=source) for text, source in sound.items()]
