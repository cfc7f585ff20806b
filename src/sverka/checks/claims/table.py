"""The table of disputes and consensus, and how the findings bear on it."""

from collections import defaultdict
from collections.abc import Iterable

from sverka.checks.claims.twins import twins
from sverka.checks.task.answering import answering_rollouts
from sverka.evidence.case import Case
from sverka.records.claim import Claim, Mention, Position
from sverka.records.finding import Finding

MOST_ROWS = 200


def tabulate(case: Case, claims: Iterable[Claim]) -> list[Claim]:
    """Number the weightiest claims, and give each rollout that answers a position in each."""
    # A clash of values is worth more than one rollout's silence.
    ranked = sorted(claims, key=lambda claim: -claim.stakes - 0.2 * claim.disputed)[:MOST_ROWS]
    ranked.sort(key=lambda claim: (not claim.is_answer, -claim.stakes))
    order = {rollout.name: n for n, rollout in enumerate(case.rollouts)}
    answering = [rollout.name for rollout in answering_rollouts(case)]
    for number, claim in enumerate(ranked, 1):
        claim.id = f"C{number}"
        speakers = {name for position in claim.positions for name in position.rollouts}
        for position in claim.positions:
            _add_twins(case, position, speakers)
            position.rollouts.sort(key=order.__getitem__)
        claim.positions.sort(key=lambda position: -len(position.rollouts))
        speakers.update(name for position in claim.positions for name in position.rollouts)
        if silent := [name for name in answering if name not in speakers]:
            claim.positions.append(Position(value=None, rollouts=silent))
    return ranked


def _add_twins(case: Case, position: Position, speakers: set[str]) -> None:
    """A rollout that was left out as identical to another holds the same positions."""
    for mention in list(position.mentions):
        for twin in case.once(twins).get(mention.rollout, [])[1:]:
            if twin.name not in speakers:
                file = mention.file if twin.documents[1:] else twin.documents[0].name
                update = {"rollout": twin.name, "file": file}
                position.mentions.append(mention.model_copy(update=update))
    position.rollouts = list({*position.rollouts, *(m.rollout for m in position.mentions)})


class Verdicts:
    """The findings, by the words or the cell that each is about."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self._at: defaultdict[tuple[object, ...], list[Finding]] = defaultdict(list)
        for finding in findings:
            file = finding.rollout, finding.file
            self._at[file].append(finding)
            self._at[*file, finding.locator].append(finding)
            self._at[*file, finding.passage, finding.start].append(finding)

    def on(self, mention: Mention) -> list[Finding]:
        file = mention.rollout, mention.file
        if mention.start is not None:
            return self._at.get((*file, mention.passage, mention.start), [])
        return self._at.get((*file, mention.locator) if mention.locator else file, [])

    def of(self, position: Position) -> list[Finding]:
        return [finding for mention in position.mentions for finding in self.on(mention)]

    def strength(self, position: Position) -> int:
        """-1 for a position that the evidence is against, 1 for one that it is for, else 0."""
        findings = self.of(position)
        if any(finding.verdict == "refuted" for finding in findings):
            return -1
        if any(finding.verdict == "supported" for finding in findings):
            return 1
        return -any(finding.is_fault for finding in findings)

    def link(self, claims: Iterable[Claim]) -> None:
        """Tell each finding its row."""
        for claim in claims:
            for position in claim.positions:
                for finding in self.of(position):
                    finding.claim = finding.claim or claim.id
