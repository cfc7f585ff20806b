"""Where each claim stands after code, its critic and the judge have seen it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import cast

from pydantic import JsonValue

from sverka.evidence.corpus import Place
from sverka.protocols.cited.grounding import Grounding, quotes
from sverka.protocols.research.schemas import Gap, Hole
from sverka.records.finding import Finding, Verdict

STATES = ("surviving", "dropped", "contested", "unchecked")


@dataclass(eq=False)
class Tested:
    """One claim of one report."""

    subject: str
    id: str
    text: str
    round: int
    grounding: Grounding
    holes: list[tuple[Hole, list[Place]]] = field(default_factory=list)
    unchecked: str = "no critic has seen it"
    """Why nothing can be said of it. Empty once a critic has."""
    contested: bool = False

    @property
    def grave_holes(self) -> list[tuple[Hole, list[Place]]]:
        return [(hole, places) for hole, places in self.holes if hole.severity != "minor"]

    @property
    def verdict(self) -> Verdict:
        if self.grounding.faults:
            return "unsupported"
        if self.grave_holes:
            return "refuted" if any(places for _, places in self.grave_holes) else "unsupported"
        if self.unchecked:
            return "unchecked"
        if self.contested:
            return "suspect"
        return "qualified" if self.holes else "supported"

    @property
    def survives(self) -> bool:
        return self.verdict in ("supported", "qualified")

    @property
    def state(self) -> str:
        states = {"unchecked": "unchecked", "suspect": "contested"}
        return "surviving" if self.survives else states.get(self.verdict, "dropped")

    def repeats(self, other: "Tested") -> bool:
        return self.text == other.text and self.source_ids == other.source_ids

    @property
    def source_ids(self) -> list[str]:
        return [place.id for place in self.grounding.places]

    def finding(self) -> Finding:
        places = self.grounding.places
        remarks = "; ".join(hole.problem for hole, _ in self.holes)
        check, role, reason = "hole", "critic", remarks or "The critic found no hole."
        if self.grounding.faults:
            check, role, reason = "citation", "", "; ".join(self.grounding.faults)
        elif self.verdict == "unchecked":
            role, reason = "", self.unchecked
        elif self.verdict == "suspect":
            check, role, reason = "contested", "judge", f"The judge contested it. {remarks}".strip()
        severities = {hole.severity for hole, _ in self.holes}
        return Finding(
            file=places[0].document.name if places else "",
            locator=places[0].passage.locator if places else "",
            text=self.text,
            verdict=self.verdict,
            check=check,
            reason=reason,
            evidence=quotes({p.id: p for p in [*places, *self._against()]}.values()),
            by="model" if role else "code",
            role=role,
            skill=next((hole.skill for hole, _ in self.holes if hole.skill), ""),
            claim=f"{self.subject}/{self.id}",
            severity=next((s for s in ("fatal", "major", "minor") if s in severities), ""),
        )

    def _against(self) -> list[Place]:
        return [place for _, places in self.holes for place in places]


@dataclass
class Lane:
    """One subject and its latest report."""

    subject: str
    claims: list[Tested] = field(default_factory=list)
    withdrawn: list[Tested] = field(default_factory=list)
    """Claims that fell in an earlier report, kept for the record."""
    gaps: list[Gap] = field(default_factory=list)
    """What its researcher could not establish. Nobody checks it, so it stays out of the text."""

    @property
    def gap_lines(self) -> list[str]:
        return [f"{gap.kind}: {' '.join(gap.text.split())}" for gap in self.gaps]

    def replace(self, claims: list[Tested]) -> None:
        """Take a new report. A claim that fell uncontested is not revived by being repeated."""
        for old in self.claims:
            again = next((new for new in claims if new.repeats(old)), None)
            if again is None and not old.survives:
                self.withdrawn.append(old)
            elif again and not old.contested:
                again.holes += old.grave_holes
        self.claims = claims


def by_state(claims: Iterable[Tested]) -> dict[str, JsonValue]:
    """The claims that are in the text, and apart from them those that are not."""
    states: dict[str, list[JsonValue]] = {state: [] for state in STATES}
    for claim in claims:
        entry = {"subject": claim.subject, "id": claim.id, "round": claim.round, "text": claim.text}
        states[claim.state].append(cast(JsonValue, entry))
    return dict(states)


def listed(claims: Iterable[Tested]) -> str:
    """Claims as a role is shown them, each with what is known against it."""
    lines = []
    for claim in claims:
        where = (f"[{p.id}] {p.document.name}" for p in claim.grounding.places)
        lines.append(f"- {claim.id}: {claim.text} (source: {', '.join(where) or 'none'})")
        lines += [f"  - fatal, found by code: {fault}" for fault in claim.grounding.faults]
        lines += [f"  - {hole.severity}: {hole.problem}" for hole, _ in claim.holes]
    # A line break in a claim could otherwise pass for another claim or for a hole.
    return "\n".join(" ".join(line.splitlines()) for line in lines)
