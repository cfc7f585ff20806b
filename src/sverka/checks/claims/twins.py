"""Identical rollouts count once: ten copies of one answer are no more evidence than one."""

from sverka.checks.task.answering import answering_rollouts
from sverka.evidence.case import Case, Rollout


def twins(case: Case) -> dict[str, list[Rollout]]:
    """The rollouts that read alike, under the name of the first. Get it with `case.once`."""
    groups: dict[tuple[object, ...], list[Rollout]] = {}
    for rollout in case.rollouts:
        groups.setdefault(_content(rollout), []).append(rollout)
    return {group[0].name: group for group in groups.values()}


def distinct_answers(case: Case) -> list[Rollout]:
    """One of each set of identical rollouts, without those that give no answer."""
    return [rollout for rollout in answering_rollouts(case) if rollout.name in case.once(twins)]


def _content(rollout: Rollout) -> tuple[object, ...]:
    """Office files differ in their bytes each time they are saved, so their text is compared."""
    named = len(rollout.documents) > 1
    return tuple(
        (
            document.name if named else "",
            document.sha256 if document.gaps or document.format == "workbook" else "",
            tuple(passage.text for passage in document.passages if passage.kind != "metadata"),
        )
        for document in rollout.documents
    )
