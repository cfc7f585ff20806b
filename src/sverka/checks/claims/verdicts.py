"""How the findings bear on each position in the table of claims."""

from collections import defaultdict
from collections.abc import Iterable

from sverka.checks.workbooks.sheets import delivered
from sverka.documents.workbook.addresses import address, parse_locator
from sverka.documents.workbook.dependents import Dependents
from sverka.evidence.case import Case
from sverka.records.citation import Quote
from sverka.records.dispute import Dispute, Mention, Position
from sverka.records.finding import Finding


class Verdicts:
    """The findings, by the words or the cell that each is about."""

    def __init__(self, case: Case, findings: Iterable[Finding]) -> None:
        self._at: defaultdict[tuple[object, ...], list[Finding]] = defaultdict(list)
        for finding in findings:
            file = finding.rollout, finding.file
            self._at[file].append(finding)
            self._at[*file, finding.locator].append(finding)
            self._at[*file, finding.passage, finding.start].append(finding)
        self._spoiled = self._spoiled_cells(case)

    def _spoiled_cells(self, case: Case) -> set[tuple[str, str, str]]:
        """Each faulty cell of a delivered workbook, and every cell that is worked out from one."""
        spoiled = set()
        for book in case.once(delivered):
            file = book.document.rollout, book.document.name
            faults = (f for f in self._at.get(file, []) if f.verdict in ("refuted", "suspect"))
            areas = filter(None, (parse_locator(fault.locator) for fault in faults))
            if cells := {(sheet, area.top, area.left) for sheet, area in areas}:
                for sheet, row, column in Dependents(book.resolver).reach(cells):
                    spoiled.add((*file, f"{sheet}!{address(row, column)}"))
        return spoiled

    def on(self, mention: Mention) -> list[Finding]:
        file = mention.rollout, mention.file
        if mention.start is None:
            return self._at.get((*file, mention.locator) if mention.locator else file, [])
        return self._at.get((*file, mention.passage, mention.start), []) + [
            finding
            for finding in (self._at.get((*file, mention.locator), []))
            if finding.start is None and "!" in mention.locator
        ]

    def of(self, position: Position) -> list[Finding]:
        return [finding for mention in position.mentions for finding in self.on(mention)]

    def support(self, position: Position) -> Finding | None:
        """A finding for it. A rollout's own cells prove only that it agrees with itself."""
        return next(
            (
                finding
                for finding in self.of(position)
                if finding.verdict == "supported" and not any(q.rollout for q in finding.quotes)
            ),
            None,
        )

    def strength(self, position: Position) -> int:
        """-1 for a position that the evidence is against, 1 for one that it is for, else 0."""
        findings = self.of(position)
        cited = (quote for finding in findings for quote in finding.quotes)
        places: list[Mention | Quote] = [*position.mentions, *cited]
        if any((place.rollout, place.file, place.locator) in self._spoiled for place in places):
            return -1
        if any(finding.verdict in ("refuted", "suspect") for finding in findings):
            return -1
        return 1 if self.support(position) else 0

    def link(self, claims: Iterable[Dispute]) -> None:
        """Tell each finding its row."""
        for claim in claims:
            for position in claim.positions:
                for finding in self.of(position):
                    finding.claim = finding.claim or claim.id
