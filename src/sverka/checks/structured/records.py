"""Rows and items that were copied from a source must be copied whole and right."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from sverka.checks.prose.lookup import find_phrase
from sverka.checks.structured.fields import Field, delivered_fields, fields_of, plain, same_value
from sverka.evidence.case import Case
from sverka.evidence.corpus import Corpus
from sverka.language.words import tokens
from sverka.records.citation import Search
from sverka.records.finding import Finding

VALUE, UNKNOWN, MISSING = "field-value", "unknown-record", "missing-record"
COPIED = 0.75
"""A column counts as copied, not worked out, when this share of it equals its source."""
FEWEST_ROWS = 3
_EVERY = re.compile(
    r"\b(?:all|every|each|alle|jede[nrs]?|все[хм]?|кажд[а-я]+)\b|所有|每|全部", re.I
)
_FILTER = re.compile(
    r"\b(?:only|except|exclud|without|where|whose|that|which|with|over|above|below|under|top|filter"
    r"|remov|drop|duplicate|nur|ohne|außer|только|кроме|без|котор|исключ)|[仅僅只除]",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"total|sum|other|gesamt|sonstige|итог|всего|проч|[合总總][计計]|其他", re.I)

Records = dict[str, dict[tuple[str, ...], Field]]
"""Fields by their record and then by the words of their name."""


@dataclass(frozen=True, slots=True)
class Pairing:
    """A delivered table or list, and the one in the sources that has most of its records."""

    delivered: Records
    source: Records


def check_values(case: Case) -> Iterator[Finding]:
    for pairing in case.once(_pairings):
        columns: defaultdict[tuple[str, ...], list[tuple[Field, Field]]] = defaultdict(list)
        for record, fields in pairing.delivered.items():
            for name, original in pairing.source.get(record, {}).items():
                if name in fields and plain(original.text) != record:
                    columns[name].append((fields[name], original))
        for pairs in columns.values():
            yield from _check_column(case, pairs)


def _check_column(case: Case, pairs: list[tuple[Field, Field]]) -> Iterator[Finding]:
    equal = [same_value(field.text, original.text) for field, original in pairs]
    if sum(equal) < max(FEWEST_ROWS - 1, COPIED * len(pairs)):
        return
    first, source = pairs[equal.index(True)]
    reason = (
        f"{sum(equal)} of {len(pairs)} values of {first.name} equal those of the same records in "
        f"{source.place.document.name}."
    )
    yield first.finding(VALUE, "supported", reason, [source.quote()])
    for (field, original), same in zip(pairs, equal, strict=True):
        if not same and not _is_update(case, field):
            quote = original.quote()
            said = f"{quote.file}, {quote.locator} has {original.text} for {field.record}."
            yield field.finding(VALUE, "suspect", f"{said} {reason}", [quote])


def _is_update(case: Case, field: Field) -> bool:
    """Whether the task, or a passage about this record, gives the new value."""
    if re.search(rf"(?<!\w){re.escape(field.text)}(?!\w)", case.task):
        return True
    place = find_phrase(case.sources, field.text)
    return place is not None and plain(field.record) in plain(place.passage.text)


def check_unknown(case: Case) -> Iterator[Finding]:
    for pairing in case.once(_pairings):
        for record, fields in pairing.delivered.items():
            if record in pairing.source or _TOTAL.search(record) or record in plain(case.task):
                continue
            if not find_phrase(case.sources, record):
                field = next((f for f in fields.values() if plain(f.text) == record), None)
                if field:
                    reason = f"No source holds {field.record}, though they hold most of the others."
                    yield field.finding(UNKNOWN, "unsupported", reason, [Search(query=field.text)])


def check_missing(case: Case) -> Iterator[Finding]:
    """Only where the task asks for every record, since a filter rightly drops some."""
    if not _EVERY.search(case.task) or _FILTER.search(case.task):
        return
    for pairing in case.once(_pairings):
        missing = [r for r in pairing.source if r not in pairing.delivered and not _TOTAL.search(r)]
        if len(missing) > (1 - COPIED) * len(pairing.source):
            continue
        document = _first(next(iter(pairing.delivered.values()))).place.document
        for record in missing:
            original = _first(pairing.source[record])
            yield Finding(
                rollout=document.rollout,
                file=document.name,
                text=f"{original.record} is left out.",
                verdict="suspect",
                check=MISSING,
                reason=f"The task asks for every record, and {original.place.document.name} has "
                f"this one at {original.locator}.",
                evidence=[original.quote()],
            )


def _first(fields: dict[tuple[str, ...], Field]) -> Field:
    return next(iter(fields.values()))


def _groups(fields: list[Field]) -> list[Records]:
    groups: defaultdict[str, Records] = defaultdict(dict)
    names = {name: tuple(tokens(name)) for name in {field.name for field in fields}}
    for field in fields:
        if field.record and not field.record.startswith("#"):
            groups[field.group].setdefault(plain(field.record), {})[names[field.name]] = field
    return [records for records in groups.values() if len(records) >= FEWEST_ROWS]


def _source_groups(sources: Corpus) -> dict[str, list[Records]]:
    """For each record, the tables and lists that have it."""
    found: defaultdict[str, list[Records]] = defaultdict(list)
    for document in sources:
        if document.format in ("json", "csv", "workbook"):
            for records in _groups(fields_of(document)):
                for record in records:
                    found[record].append(records)
    return found


def _pairings(case: Case) -> list[Pairing]:
    pairings = []
    for fields in case.once(delivered_fields).values():
        for records in _groups(fields):
            by_record = case.sources.once(_source_groups)
            holders = [group for record in records for group in by_record.get(record, ())]
            shared = Counter(map(id, holders))
            for source in {id(group): group for group in holders}.values():
                if shared[id(source)] >= max(COPIED * len(records), *shared.values()):
                    pairings.append(Pairing(records, source))
                    break
    return pairings
