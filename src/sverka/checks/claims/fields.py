"""The rows of the table for JSON and CSV, field by field, and for the files themselves."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from sverka.checks.claims.positions import claim_of
from sverka.checks.claims.stakes import stakes_of
from sverka.checks.claims.table import MOST_ROWS
from sverka.checks.claims.twins import distinct_answers
from sverka.checks.structured.fields import Field, delivered_fields, plain, same_value
from sverka.evidence.case import Case
from sverka.language.words import tokens
from sverka.records.dispute import Dispute, Mention


def field_claims(case: Case) -> Iterator[Dispute]:
    rollouts = distinct_answers(case)
    delivered = case.once(delivered_fields)
    same_field: defaultdict[tuple[object, ...], list[Field]] = defaultdict(list)
    for rollout in rollouts:
        files = [d.name for d in rollout.documents if (rollout.name, d.name) in delivered]
        for file in files:
            for field in delivered[rollout.name, file]:
                if field.name and field.text == field.record:
                    continue
                # A lone file is the same file under any name.
                place = file if files[1:] else ""
                key = place, _key(field.group), plain(field.record), _key(field.name)
                same_field[key].append(field)
    # A big table has far more fields than the table of claims has rows, so few become claims.
    alike: list[list[Field]] = []
    unlike: list[list[Field]] = []
    for fields in same_field.values():
        agreed = all(same_value(fields[0].text, field.text) for field in fields[1:])
        (alike if agreed else unlike).append(fields)
    alike.sort(key=lambda fields: len(fields) == len(rollouts))
    for fields in (unlike + alike)[:MOST_ROWS]:
        stated = len({field.place.document.rollout for field in fields}) / len(rollouts)
        # Free text differs in its wording, which settles nothing.
        exact = all(len(tokens(field.text)) <= 4 for field in fields)
        stakes = stakes_of(asked=exact, stated=stated, prominent=exact and not fields[0].record)
        said = ((_mention(field), field.text) for field in fields)
        yield claim_of(fields[0].label, stakes, said, same=same_value)


def file_claims(case: Case) -> Iterator[Dispute]:
    """Each file that only some rollouts deliver. Lone files are one file under several names."""
    rollouts = distinct_answers(case)
    if all(len(rollout.documents) == 1 for rollout in rollouts):
        return
    holders: defaultdict[str, list[Mention]] = defaultdict(list)
    for rollout in rollouts:
        for document in rollout.documents:
            name = document.name
            # No finding has this locator: a fault inside a file says nothing against having it.
            holders[name].append(
                Mention(rollout=rollout.name, file=name, locator="file", text=name)
            )
    for name, mentions in holders.items():
        if len(mentions) < len(rollouts):
            stated = len(mentions) / len(rollouts)
            stakes = stakes_of(asked=name in case.task, stated=stated, prominent=False)
            yield claim_of(f"The file {name}", stakes, ((m, "delivered") for m in mentions))


@lru_cache(maxsize=1024)
def _key(name: str) -> str:
    """Total_EUR, totalEur and "Total (EUR)" are one name."""
    return "".join(
        character for character in plain(name) if character.isalnum() or character == "."
    )


def _mention(field: Field) -> Mention:
    document = field.place.document
    return Mention(
        rollout=document.rollout,
        file=document.name,
        locator=field.locator,
        text=f"{field.label}: {field.text}",
        passage=field.place.index,
        start=field.start,
    )
