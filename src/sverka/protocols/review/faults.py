"""Check the roles' objections, merge those that say the same, and find the rest of each class."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from sverka.language.words import content_words
from sverka.protocols.review.anchors import Anchor, AnchorError, anchor, anchor_at
from sverka.protocols.review.answers import SEVERITIES, Objection
from sverka.protocols.review.change import Change
from sverka.protocols.review.shapes import MAX_PLACES, Match, ShapeError, find_shape, matches_in

# The share of the shorter objection's words that the other must hold to be the same objection.
SAME_WORDS = 0.4


@dataclass(slots=True)
class Fault:
    """An objection, and what code made of it."""

    role: str
    objection: Objection
    anchor: Anchor | None
    problem: str = ""
    """Why it has no anchor."""
    blocking: bool = False
    id: str = ""
    also: list[str] = field(default_factory=list)
    """Other roles that found it."""
    kin: list[Anchor] = field(default_factory=list)
    """Other places of the same shape."""
    class_note: str = ""
    """Why `kin` may not be the whole class."""

    @property
    def places(self) -> dict[str, Anchor]:
        """Its own place and then the rest of its class, by id."""
        own = {self.id: self.anchor} if self.anchor else {}
        return own | {f"{self.id}.{place.fingerprint}": place for place in self.kin}

    @property
    def serious(self) -> bool:
        return self.objection.severity != "minor"

    @property
    def critical(self) -> bool:
        return self.objection.severity == "critical"


def fault_of(change: Change, role: str, objection: Objection) -> Fault:
    try:
        return Fault(role, objection, anchor(change, *_place(objection)))
    except AnchorError as error:
        return Fault(role, objection, None, str(error))


def problems_of(change: Change, objections: Iterable[Objection]) -> list[str]:
    """What a role is asked to correct."""
    problems = []
    for objection in objections:
        fault, name = fault_of(change, "", objection), f"Finding {objection.title[:60]!r}"
        if fault.anchor is None:
            problems.append(f"{name}: {fault.problem}")
        elif fault.anchor.ambiguous:
            problems.append(f"{name}: its quote stands on several lines. Give the right `line`.")
        else:
            try:
                _check_shape(change, fault)
            except ShapeError as error:
                problems.append(f"{name}, its shape: {error}")
    return problems


def settle(change: Change, faults: Iterable[Fault]) -> list[Fault]:
    """Merged, gravest first, each with a lasting id and the other places of its class."""
    kept: list[Fault] = []
    by_file: dict[str, list[Fault]] = {}
    for fault in sorted(faults, key=_rank):
        nearby = by_file.setdefault(fault.anchor.path, []) if fault.anchor else []
        twin = next((other for other in nearby if _same(other, fault)), None)
        if twin is None:
            kept.append(fault)
            nearby.append(fault)
            continue
        twin.blocking |= fault.blocking
        twin.also = sorted({*twin.also, fault.role, *fault.also} - {twin.role})
        if fault.objection.shape and not twin.objection.shape:
            twin.objection = twin.objection.model_copy(update={"shape": fault.objection.shape})
    seen: Counter[str] = Counter()
    taken = {(f.role, f.anchor.path, f.anchor.position) for f in kept if f.anchor}
    for fault in kept:
        name = fault.anchor.fingerprint if fault.anchor else "unanchored"
        seen[name] += 1
        fault.id = name if seen[name] == 1 else f"{name}-{seen[name]}"
        _find_kin(change, fault, taken)
    return kept


def _place(objection: Objection) -> tuple[str, int, str]:
    return objection.file, objection.line, objection.quote


def _rank(fault: Fault) -> tuple[int, bool, str, int, str, str]:
    objection, place = fault.objection, fault.anchor
    where = (place.path, place.position) if place else (objection.file, objection.line)
    return (
        SEVERITIES.index(objection.severity),
        not fault.blocking,
        *where,
        fault.role,
        objection.title,
    )


def _same(one: Fault, other: Fault) -> bool:
    assert one.anchor and other.anchor
    if not _overlap(one.anchor, other.anchor):
        return False
    first, second = (
        set(content_words(f"{f.objection.title} {f.objection.reason}")) for f in (one, other)
    )
    return len(first & second) >= SAME_WORDS * min(len(first), len(second))


def _overlap(one: Anchor, other: Anchor) -> bool:
    if one.line is None or other.line is None or one.removed != other.removed:
        return one.line == other.line
    return one.line.number <= other.last and other.line.number <= one.last


def _covers(match: Match, place: Anchor) -> bool:
    return match.path == place.path and match.first <= place.last and place.position <= match.last


def _check_shape(change: Change, fault: Fault) -> bool:
    """Whether there is a shape to search for. One that misses its own fault is an error."""
    shape, place = fault.objection.shape, fault.anchor
    if not (shape and (shape.pattern or shape.contains) and place and place.line):
        return False
    if change.artifact or place.removed or not change.head.lines(place.path):
        return False
    if not any(_covers(match, place) for match in matches_in(change.head, shape, place.path)):
        raise ShapeError("it does not match the quoted line. Try it with `find_shape`, or drop it.")
    return True


def _find_kin(change: Change, fault: Fault, taken: set[tuple[str, str, int]]) -> None:
    try:
        if not _check_shape(change, fault):
            return
        assert fault.objection.shape and fault.anchor
        matches = find_shape(change.head, fault.objection.shape, fault.anchor.path)
    except ShapeError as error:
        fault.class_note = f"Its class was not searched for: {str(error).split('. ')[0]}."
        return
    others = [
        match
        for match in matches
        if not any((fault.role, match.path, n) in taken for n in range(match.first, match.last + 1))
        and not _covers(match, fault.anchor)
    ]
    if len(others) > MAX_PLACES:
        fault.class_note = f"{len(others)} more places have its shape; {MAX_PLACES} are listed."
    for match in others[:MAX_PLACES]:
        taken.add((fault.role, match.path, match.first))
        fault.kin.append(anchor_at(change, match.path, match.first))
