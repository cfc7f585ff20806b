"""The rows of the table for figures and dates."""

from collections.abc import Iterator
from itertools import chain

from sverka.checks.claims.alignment import align
from sverka.checks.claims.answers import final_figures
from sverka.checks.claims.positions import claim_of
from sverka.checks.claims.stakes import asked_share, stakes_of, task_words
from sverka.checks.claims.values import Value, values_by_rollout
from sverka.evidence.case import Case
from sverka.language.cues import says
from sverka.records.dispute import Dispute


def figure_claims(case: Case) -> Iterator[Dispute]:
    by_rollout = case.once(values_by_rollout)
    opening = {(v[0].mention.rollout, v[0].mention.text) for v in by_rollout.values() if v}
    answers = set(case.once(final_figures).values())
    stated = (value for value in chain.from_iterable(by_rollout.values()) if value not in answers)
    for values in align(stated, case.once(task_words)):
        # A value that is named only to be rejected is no position.
        held = [value for value in values if not value.aside] or values
        # The value that says most stands for those that leave out a currency or a direction.
        held.sort(key=lambda value: (not value.currency, not value.direction, value.precision))
        best = max(held, key=lambda value: (asked_share(case, value.words), -len(value.name)))
        stakes = stakes_of(
            asked=asked_share(case, best.words),
            stated=len({value.mention.rollout for value in held}) / len(by_rollout),
            prominent=any(_is_prominent(value, opening) for value in held),
        )
        yield claim_of(
            best.name,
            stakes,
            ((value.mention, value) for value in held),
            same=Value.agrees,
            show=lambda value: value.shown,
        )


def _is_prominent(value: Value, opening: set[tuple[str, str]]) -> bool:
    first = (value.mention.rollout, value.mention.text) in opening
    return value.unit != "date" and (first or value.concludes or bool(says("total", value.name)))
