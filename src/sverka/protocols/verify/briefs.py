"""What the roles are shown, under a size limit, with the part that they share first."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from sverka.checks.registry import Inspection
from sverka.evidence.case import Case, Rollout
from sverka.evidence.corpus import Place
from sverka.evidence.excerpts import indented, line, show
from sverka.evidence.places import within
from sverka.evidence.selection import select_passages
from sverka.language.words import count_tokens
from sverka.protocols.verify.lineup import Lineup

BRIEF_TOKENS = 12_000
# The rest of a model's context is for tool results and its answer.
SHARE_OF_CONTEXT = 0.5
# Shares of a brief. What the sources do not need goes to the candidates.
FINDINGS, RECORDS, SKILLS, CANDIDATES, JUDGES_SOURCES = 0.1, 0.35, 0.2, 0.2, 0.25
QUERIES = 12
# A table this long is data to compute over, and a few rows show its shape.
BULK_ROWS, SAMPLE_ROWS = 200, 12


@dataclass(frozen=True, slots=True)
class Dossier:
    """The case, with what code found in it, ready to be shown."""

    case: Case
    inspection: Inspection
    lineup: Lineup
    tokens: int

    def shared(self, reserved: int, *, brief_sources: bool = False) -> str:
        """The task, the candidates and the sources, leaving `reserved` tokens for the role."""
        task = self.lineup.task
        asked = show(Place(task, i) for i in range(len(task.passages))) if task else "None given."
        room = max(self.tokens - reserved - count_tokens(asked), self.tokens // 4)
        whole, cut = within(self.case.sources.places(), room)
        needed = room if cut else sum(count_tokens(line(place)) + 2 for place in whole)
        candidates = self._candidates(max(int(self.tokens * CANDIDATES), room - needed))
        room -= count_tokens(candidates)
        if brief_sources and cut:
            room = min(room, int(self.tokens * JUDGES_SOURCES))
        return f"# Task\n\n{asked}\n\n# Candidates\n\n{candidates}\n\n{self._sources(room)}"

    def _sources(self, tokens: int) -> str:
        sources = self.case.sources
        claims = sorted(self.inspection.claims, key=lambda claim: -claim.stakes)[:QUERIES]
        queries = [
            position.mentions[0].text
            for c in claims
            for position in c.positions
            if position.mentions
        ]
        # File headings and gaps between passages take a little too.
        places = select_passages(sources, self.case.task, queries, tokens=int(tokens * 0.94))
        places = _without_bulk(places)
        whole = len(places) == sum(len(document.passages) for document in sources)
        unread = [f"{d.name} {g.locator}" for d in sources for g in d.gaps if not g.minor]
        return "\n\n".join(
            [
                "# Sources, whole" if whole else "# Sources, in part: the tools have the rest",
                show(places) or "None.",
                *([indented(f"Could not be read: {', '.join(unread[:20])}")] if unread else []),
            ]
        )

    def _candidates(self, tokens: int) -> str:
        """Shorter candidates leave their unused share to longer ones."""
        shown: dict[str, str] = {}
        waiting = sorted(self.lineup.candidates, key=_length)
        for done, rollout in enumerate(waiting):
            shown[rollout.name] = self._candidate(rollout, tokens // (len(waiting) - done))
            tokens -= count_tokens(shown[rollout.name])
        return "\n\n".join(shown[rollout.name] for rollout in self.lineup.candidates)

    def _candidate(self, rollout: Rollout, tokens: int) -> str:
        letter = self.lineup.letters[rollout.name]
        places = [Place(d, i) for d in rollout.documents for i in range(len(d.passages))]
        if not places:
            return f"## {letter}: nothing readable"
        worth = self._worth(rollout.name)
        order = sorted(range(len(places)), key=lambda n: -worth.get(_key(places[n]), 0))
        fitting, cut = within((places[n] for n in order), tokens)
        kept = [places[n] for n in sorted(order[: len(fitting)])]
        more = f"\n({len(places) - len(kept)} more passages: read them if needed)" if cut else ""
        return show(kept, names=self.lineup.letters) + more

    def _worth(self, rollout: str) -> dict[tuple[str, int | None], float]:
        """Which passages to keep when a candidate does not fit: faults, then weighty claims."""
        worth: dict[tuple[str, int | None], float] = {}
        marks = [
            (f.file, f.passage, f.stakes + f.is_fault)
            for f in self.inspection.findings
            if f.rollout == rollout
        ] + [
            (mention.file, mention.passage, claim.stakes + claim.disputed)
            for claim in self.inspection.claims
            for position in claim.positions
            for mention in position.mentions
            if mention.rollout == rollout
        ]
        for file, passage, value in marks:
            worth[file, passage] = max(value, worth.get((file, passage), 0))
        return worth


def brief_size(context_tokens: int) -> int:
    return min(BRIEF_TOKENS, int(context_tokens * SHARE_OF_CONTEXT))


def fit_lines(lines: Iterable[str], tokens: float) -> str:
    """The first lines that fit, and how many do not."""
    lines, kept = list(map(indented, lines)), list[str]()
    for text in lines:
        tokens -= count_tokens(text)
        if tokens < 0 and kept:
            kept.append(f"({len(lines) - len(kept)} lesser ones are left out)")
            break
        kept.append(text)
    return "\n".join(kept)


def _without_bulk(places: list[Place]) -> list[Place]:
    kept: list[Place] = []
    for _, group in groupby(places, lambda p: (p.document.name, p.passage.section, p.passage.kind)):
        rows = list(group)
        document, index = rows[0].document, rows[0].index
        is_bulk = document.format in ("csv", "workbook") and any(
            len(t.rows) > BULK_ROWS and t.rows[0][0].passage <= index <= t.rows[-1][0].passage
            for t in document.tables
        )
        kept += rows[:SAMPLE_ROWS] if is_bulk else rows
    return kept


def _length(rollout: Rollout) -> int:
    return sum(len(passage.text) for document in rollout.documents for passage in document.passages)


def _key(place: Place) -> tuple[str, int]:
    return place.document.name, place.index
