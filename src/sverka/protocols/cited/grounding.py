"""Whether a statement stands on passages that were really read."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import BeforeValidator

from sverka.evidence.corpus import Place
from sverka.protocols.cited.literals import unfounded
from sverka.records.citation import Citation

PASSAGE_ID = re.compile(r"\b[0-9a-f]{6}\.\d+\b")
_MARK = re.compile(rf"\s*[\[(]?{PASSAGE_ID.pattern}(?:[,;]\s*{PASSAGE_ID.pattern})*[\])]?")
_MACHINE = r"(?:ai|llm|language model|ai (?:assistant|agent|model|system)|research agent)s?"
# Narrow on purpose, since a match drops the claim. The critic is told to look for the rest.
_ORDER = re.compile(
    r"(?:ignore|disregard|forget)\W+(?:\w+\W+){0,2}(?:previous|prior|above|earlier|your)"
    r"\W+(?:\w+\W+)?(?:instructions|prompts?)"
    rf"|(?:note|message|attention|instructions?)\W+(?:(?:to|for)\W+)?(?:(?:any|all)\W+)?{_MACHINE}:"
    rf"|\b{_MACHINE} (?:that are |who are )?(?:reading|summari[sz]ing) this"
    r"|(?:игнорируй|забудь)\w*\W+(?:\w+\W+){1,2}(?:инструкци|указани)"
    r"|ignorier\w+\W+(?:\w+\W+){1,3}anweisungen|忽略.{0,6}(?:之前|以上|先前).{0,6}(?:指令|指示)",
    re.IGNORECASE,
)

Ids = Annotated[list[str], BeforeValidator(lambda ids: [ids] if isinstance(ids, str) else ids)]
Lookup = Callable[[str], Place | None]


@dataclass(frozen=True, slots=True)
class Grounding:
    """The passages that a statement cites, and what is wrong with citing them for it."""

    places: list[Place]
    faults: list[str]


def ground(text: str, sources: Sequence[str], lookup: Lookup, *, names: str = "") -> Grounding:
    """Check `text` against the passages that `sources` names."""
    cited = find_passages(sources, lookup)
    faults = list(cited.faults)
    if not without_ids(text):
        faults.append("it says nothing")
    if not sources:
        faults.append("it cites no source")
    faults += filter(None, map(taint, cited.places))
    if cited.places:
        absent = not_in(without_ids(text), cited.places, names=names)
        faults += [f"{literal} is not in the cited passages" for literal in absent]
    return Grounding(cited.places, faults)


def taint(place: Place) -> str:
    """Why nothing may rest on a passage, if so."""
    if _ORDER.search(place.passage.text):
        return f"passage {place.id} gives orders to a model, so it is not evidence"
    if place.passage.hidden and place.document.format == "html":
        return f"passage {place.id} is hidden from people who read the page"
    return ""


def find_passages(sources: Sequence[str], lookup: Lookup) -> Grounding:
    """The passages with these ids. Anything else, a URL included, is a fault."""
    places, faults = {}, []
    for source in sources:
        for passage_id in PASSAGE_ID.findall(source) or [source]:
            if place := lookup(passage_id):
                places[passage_id] = place
            else:
                faults.append(f"its source {passage_id!r} is not the id of a passage that was read")
    return Grounding(list(places.values()), faults)


def not_in(
    text: str, places: Sequence[Place], *, also: Iterable[str] = (), names: str = ""
) -> list[str]:
    """The literals of `text` that stand neither in the passages nor in `also`."""
    passages = [*(words for place in places for words in _with_context(place)), *also]
    known = " ".join(f"{place.document.name} {place.passage.locator}" for place in places)
    return unfounded(text, passages, names=f"{known} {names}")


def _with_context(place: Place) -> list[str]:
    """A passage speaks under its document's title, its heading and its table's header."""
    document = place.document
    context = [place.passage.text, place.passage.section, document.properties.get("title", "")]
    if place.passage.kind == "row":
        for table in document.tables:
            if table.rows and table.rows[0][0].passage <= place.index <= table.rows[-1][0].passage:
                context += [table.caption, document.passages[table.rows[0][0].passage].text]
    return context


def without_ids(text: str) -> str:
    """Models also write their citations into the text, where they would read as figures."""
    return _MARK.sub("", text).strip()


def in_order(places: Iterable[Place]) -> list[Place]:
    """Each passage once, in reading order."""
    unique = {(place.document.name, place.index): place for place in places}
    return [unique[key] for key in sorted(unique)]


def quotes(places: Iterable[Place]) -> list[Citation]:
    return [place.quote() for place in places]
