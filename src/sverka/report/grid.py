"""The findings as rows: claims by rollouts where rollouts can be compared, else a plain list."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from sverka.records.dispute import Dispute
from sverka.records.finding import FAULTS, Finding, Verdict
from sverka.records.result import Result

_WORST_FIRST: tuple[Verdict, ...] = (
    "refuted", "unsupported", "suspect", "unchecked", "qualified", "supported",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Cell:
    """What one rollout says about a claim."""

    rollout: str
    value: str | None
    """None if it says nothing."""
    verdict: Verdict | None
    corrected: str = ""
    """What the delivered copy says instead."""


@dataclass(frozen=True, slots=True)
class Row:
    """One claim, or one finding that belongs to none."""

    label: str
    cells: list[Cell]
    groups: list[list[Finding]]
    """Its findings, worst first. Those that differ only in their rollout stand together."""

    @property
    def verdict(self) -> Verdict:
        return self.groups[0][0].verdict if self.groups else "unchecked"

    @property
    def kinds(self) -> list[Verdict]:
        return list(dict.fromkeys(group[0].verdict for group in self.groups)) or ["unchecked"]

    @property
    def is_fault(self) -> bool:
        return self.verdict in FAULTS


class Grid:
    """Every finding of a result in exactly one row, faults first."""

    def __init__(self, result: Result) -> None:
        self.rollouts = [standing.rollout for standing in result.ranking]
        self._corrected = {
            change.finding: change.after
            for change in reversed(result.changes)
            if change.state == "applied" and change.edit.kind == "replace"
        }
        claims = result.disputes if len(self.rollouts) > 1 else []
        known = {claim.id for claim in claims}
        by_claim: dict[str, list[Finding]] = defaultdict(list)
        for finding in result.findings:
            by_claim[finding.claim if finding.claim in known else ""].append(finding)
        by_stakes = sorted(claims, key=lambda claim: -claim.stakes)
        rows = [self._row(claim, by_claim[claim.id]) for claim in by_stakes]
        self.claims = sorted(rows, key=lambda row: not row.is_fault)
        self.others = [Row(group[0].text, [], [group]) for group in _grouped(by_claim[""])]

    def _row(self, claim: Dispute, findings: list[Finding]) -> Row:
        values: dict[str, str | None] = {}
        for position in claim.positions:
            values |= dict.fromkeys(position.rollouts, position.value)
        groups = _grouped(findings)
        verdicts = {f.rollout: f.verdict for group in reversed(groups) for f in group}
        mended = {f.rollout: self._corrected[f.id] for f in findings if f.id in self._corrected}
        cells = [
            Cell(name, values.get(name), verdicts.get(name), mended.get(name, ""))
            for name in self.rollouts
        ]
        return Row(claim.label, cells, groups)


def _grouped(findings: Iterable[Finding]) -> list[list[Finding]]:
    groups: dict[tuple[str, ...], list[Finding]] = defaultdict(list)
    for f in findings:
        said = f.value if f.claim and f.value else f.text
        evidence = "".join(citation.model_dump_json() for citation in f.evidence)
        how = f.by, f.role, f.skill, f.check, f.severity
        groups[said, f.value, f.verdict, f.reason, evidence, *how].append(f)
    return sorted(groups.values(), key=lambda group: _WORST_FIRST.index(group[0].verdict))
