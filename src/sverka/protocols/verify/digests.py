"""Findings, disputes and questions as short lines for a brief."""

from collections import Counter
from collections.abc import Iterable, Iterator

from sverka.evidence.corpus import Place
from sverka.protocols.verify.changes import cite, new_words
from sverka.protocols.verify.lineup import Lineup
from sverka.protocols.verify.outcome import is_unchecked_figure
from sverka.records.dispute import Dispute
from sverka.records.finding import Finding
from sverka.records.result import OpenQuestion


def code_findings(findings: Iterable[Finding], lineup: Lineup, first: str | None) -> Iterator[str]:
    """A count of the verdicts, then each fault and unchecked figure, those of `first` first."""
    shown = [f for f in _of_candidates(findings, lineup) if f.by == "code"]
    counts = Counter(finding.verdict for finding in shown)
    yield (
        f"Claims that it found in a source: {counts['supported']}. That it could not check: "
        f"{counts['unchecked']}. Faults: {sum(f.is_fault for f in shown) or 'none'}."
    )
    faults = [finding for finding in shown if finding.is_fault or is_unchecked_figure(finding)]
    letter = lineup.letters.get(first or "")
    faults.sort(key=lambda f: (lineup.letters[f.rollout] != letter, -f.stakes))
    for group in _alike(faults):
        yield _fault(group, lineup)


def _fault(group: list[Finding], lineup: Lineup) -> str:
    first = group[0]
    proof = ", a proof" if first.binding else ""
    fixes = [f"“{new_words(edit)}”" for edit in first.fix]
    fix = f" Code will change it to {', '.join(fixes)}." if fixes else ""
    reason = lineup.neutral(first.reason)
    return f"- {_where(group, lineup)} {first.verdict}{proof}: {_subject(first)}. {reason}{fix}"


def model_findings(findings: Iterable[Finding], lineup: Lineup) -> Iterator[str]:
    """The investigators' entries, faults first, with the evidence that code resolved."""
    shown = [f for f in _of_candidates(findings, lineup) if f.by == "model"]
    for group in _alike(sorted(shown, key=lambda f: (not f.is_fault, -f.stakes))):
        first = group[0]
        evidence = "".join(f"\n{words}" for words in map(cite, first.evidence))
        yield f"- {_where(group, lineup)} {first.verdict}: {first.text}. {first.reason}{evidence}"


def disputes(claims: Iterable[Dispute], lineup: Lineup) -> Iterator[str]:
    """Each dispute with its positions, those between two values first."""
    ordered = sorted(
        (claim for claim in claims if claim.disputed),
        key=lambda c: (sum(p.value is not None for p in c.positions) < 2, -c.stakes),
    )
    for claim in ordered:
        positions = [
            f"{position.value or 'nothing'} "
            f"({', '.join(sorted({lineup.letters[name] for name in position.rollouts}))})"
            for position in claim.positions
        ]
        yield f"- {claim.label}: {' | '.join(positions)}"


def questions(open_questions: Iterable[OpenQuestion], lineup: Lineup) -> Iterator[str]:
    for question in open_questions:
        yield lineup.neutral(
            f"- {question.id}: {question.question} {' | '.join(question.readings)}"
        )


def _of_candidates(findings: Iterable[Finding], lineup: Lineup) -> list[Finding]:
    names = {rollout.name for rollout in lineup.candidates}
    return [finding for finding in findings if finding.rollout in names]


def _alike(findings: Iterable[Finding]) -> Iterable[list[Finding]]:
    """The same finding in several candidates takes one line."""
    groups: dict[tuple[str, ...], list[Finding]] = {}
    for finding in findings:
        value = finding.value if finding.by == "code" else ""
        groups.setdefault((finding.verdict, finding.reason, value), []).append(finding)
    return groups.values()


def _where(group: list[Finding], lineup: Lineup) -> str:
    parts = []
    for finding in sorted(group, key=lambda f: lineup.letters[f.rollout]):
        document = lineup.corpus.get(finding.file, finding.rollout)
        spot = finding.locator
        if document and finding.passage is not None and "!" not in spot:
            spot = f"[{Place(document, finding.passage).id}]"
        parts.append(f"{finding.id} in {lineup.letters[finding.rollout]} {spot}".strip())
    return ", ".join(parts)


def _subject(finding: Finding) -> str:
    return f"“{finding.value or finding.text[:120]}”"
