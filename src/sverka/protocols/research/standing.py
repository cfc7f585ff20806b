"""Where each claim stands after code, its critic and the judge have seen it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import cast

from pydantic import JsonValue

from sverka.claims.filling import Filled
from sverka.claims.ties import Ties
from sverka.evidence.corpus import Place
from sverka.protocols.research.schemas import Gap, Hole
from sverka.records.finding import Finding, Verdict

STATES = ("surviving", "dropped", "contested", "unchecked")


@dataclass(eq=False)
class Tested:
    """One claim of a report: its sentences, and what has been said against them."""

    subject: str
    id: str
    round: int
    sentences: list[Filled]
    problem: str = ""
    """Why code refused it."""
    holes: list[tuple[Hole, list[Place]]] = field(default_factory=list)
    unchecked: str = "no critic has seen it"
    """Why nothing can be said of it. Empty once a critic has."""
    contested: bool = False

    @property
    def text(self) -> str:
        return " ".join(filled.text for filled in self.sentences)

    @property
    def places(self) -> list[Place]:
        return [place for filled in self.sentences for place in filled.places]

    @property
    def grave_holes(self) -> list[tuple[Hole, list[Place]]]:
        return [(hole, places) for hole, places in self.holes if hole.severity != "minor"]

    @property
    def verdict(self) -> Verdict:
        if self.problem:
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
        return self.text == other.text and self.cited == other.cited

    @property
    def cited(self) -> set[tuple[str, int]]:
        return {(place.document.name, place.index) for place in self.places}

    def finding(self) -> Finding:
        remarks = "; ".join(hole.problem for hole, _ in self.holes)
        check, role, reason = "hole", "critic", remarks or "The critic found no hole."
        if self.problem:
            check, role, reason = "tie", "", f"Its tie was refused: {self.problem}."
        elif self.verdict == "unchecked":
            role, reason = "", self.unchecked
        elif self.verdict == "suspect":
            check, role, reason = "contested", "judge", f"The judge contested it. {remarks}".strip()
        severities = {hole.severity for hole, _ in self.holes}
        return Finding(
            text=self.text,
            verdict=self.verdict,
            check=check,
            reason=reason,
            evidence=[
                *(citation for filled in self.sentences for citation in filled.worked.evidence),
                *(place.quote() for _, places in self.holes for place in places),
            ],
            by="model" if role else "code",
            role=role,
            skill=next((hole.skill for hole, _ in self.holes if hole.skill), ""),
            claim=f"{self.subject}/{self.id}",
            severity=next((s for s in ("fatal", "major", "minor") if s in severities), ""),
        )


@dataclass
class Lane:
    """One subject and its latest report."""

    subject: str
    claims: list[Tested] = field(default_factory=list)
    withdrawn: list[Tested] = field(default_factory=list)
    """Claims that fell in an earlier report, kept for the record."""
    names: Ties = field(default_factory=Ties)
    """The views and values that its claims use."""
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


def listed(claims: Iterable[Tested], *, holes: bool = True) -> str:
    """Claims as a role is shown them, each with its ties and what is known against it."""
    lines = []
    for claim in claims:
        files = ", ".join(dict.fromkeys(place.document.name for place in claim.places))
        shown = " ".join(filled.shown for filled in claim.sentences)
        lines.append(f"- {claim.id}: {shown} (source: {files or 'none'})")
        lines += [f"  - fatal, found by code: {claim.problem}"] * bool(claim.problem)
        lines += [f"  - {hole.severity}: {hole.problem}" for hole, _ in claim.holes if holes]
    # A line break in a claim could otherwise pass for another claim or for a hole.
    return "\n".join(" ".join(line.splitlines()) for line in lines)
