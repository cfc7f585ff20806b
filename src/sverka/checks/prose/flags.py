"""Sentences that contradict a yes-or-no field of a structured source, or fill in an empty one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from sverka.checks.prose.lookup import holding_all
from sverka.checks.prose.statements import Statement, all_statements
from sverka.checks.structured.fields import Field, fields_of
from sverka.evidence.case import Case
from sverka.evidence.corpus import Corpus
from sverka.language.words import content_words, tokens
from sverka.language.words_common import NEGATION
from sverka.records.finding import Finding

CHECK = "contradicted-field"
_VALUES = {
    **dict.fromkeys(("true", "yes", "ja", "да", "是"), True),
    **dict.fromkeys(("false", "no", "nein", "нет", "否"), False),
    **dict.fromkeys(("null", "unknown", "n/a"), None),
}
_HINT = re.compile(rf"(?:^|[:|] )(?:{'|'.join(_VALUES)})(?:$| \|)", re.IGNORECASE)
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})|[_\s-]+")
_CLAUSE = re.compile(
    r"[;；]|\b(?:but|however|although|though|while|whereas|yet|aber|jedoch|но|однако)\b|但"
    r"|\b(?:and|und)(?= (?:it|its|they|their|there|the|all|has|have|is|are|does|do|es|sie) )"
    r"|, (?=(?:it|they|the|there|with|which) |(?:\w+ ){1,2}is )",
    re.IGNORECASE,
)
_NOT_ASSERTED = re.compile(
    r"\b(?:whether|if|unknown|unclear|unspecified|information|specif|mention|listed|stated|data"
    r"|ob\b|unbekannt|angabe|ли\b|неизвестн|указан)|是否|未知",
    re.IGNORECASE,
)
_ASIDE = re.compile(r"(?:,|\b(?:and|with|und|и|has|have|offers?|is \w+)) ?(?:does|do|is)? ?$")
SHORTEST_ALONE = 5
"""A shorter word, such as `lot` or `paid`, names its field only beside its parent or record."""


@dataclass(frozen=True, slots=True)
class Flag:
    """A field that is true, false or empty, with the words that a sentence would use for it."""

    field: Field
    value: bool | None
    words: tuple[str, ...]
    context: frozenset[str]
    """A sentence must also hold one of these, if there are any."""
    record: frozenset[str]
    """And all of these, where several records have the field."""


def check_flags(case: Case) -> Iterator[Finding]:
    for statement in all_statements(case):
        if not statement.is_sentence or not (flags := case.sources.once(_flags)):
            continue
        in_sentence = set(statement.words)
        for clause in _CLAUSE.split(statement.text):
            if _NOT_ASSERTED.search(clause):
                continue
            words = _with_compounds(tokens(clause))
            named = [
                flag
                for word in sorted(words)
                for flag in flags.get(word, ())
                if (word == "".join(flag.words) or words.issuperset(flag.words))
                and (not flag.context or flag.context & in_sentence)
                and flag.record <= in_sentence
            ]
            for flag in {id(flag): flag for flag in named}.values():
                if finding := _judge(case, statement, flag, not _denies(clause, flag)):
                    yield finding


def _denies(clause: str, flag: Flag) -> bool:
    """A negation covers the words after it, and those before it only as their verb."""
    negation = NEGATION.search(clause)
    if not negation:
        return False
    before, after = clause[: negation.start()], clause[negation.end() :]
    words = _with_compounds(tokens(after))
    return flag.words[-1] in words or "".join(flag.words) in words or not _ASIDE.search(before)


def _with_compounds(words: list[str]) -> set[str]:
    """Writers join and part words freely: take-out, takeout."""
    return {*words, *(a + b for a, b in pairwise(words))}


def _judge(case: Case, statement: Statement, flag: Flag, affirms: bool) -> Finding | None:
    quote = flag.field.quote()
    stands = f"{quote.file} has {flag.field.label}: {flag.field.text}."
    if flag.value == affirms:
        return statement.finding(CHECK, "supported", stands, evidence=[quote], stakes=0.3)
    # Free text elsewhere may be what the sentence rests on.
    words = [*flag.words, *flag.record]
    if affirms and any(
        not _HINT.search(place.passage.text) and len(place.passage.text.split()) > 8
        for place in holding_all(case.sources, content_words(" ".join(words)))
    ):
        return None
    said = "says that it is so" if affirms else "denies it"
    if flag.value is None:
        reason = f"{stands} That leaves it unknown, yet the sentence {said}."
        return statement.finding(CHECK, "unsupported", reason, evidence=[quote])
    return statement.finding(CHECK, "suspect", f"{stands} The sentence {said}.", evidence=[quote])


def _flags(sources: Corpus) -> dict[str, list[Flag]]:
    """The flags of the sources, each under the words that can lead to it."""
    found: defaultdict[str, list[Flag]] = defaultdict(list)
    for document in sources:
        if document.format not in ("json", "csv", "workbook"):
            continue
        if not any(_HINT.search(passage.text) for passage in document.passages):
            continue
        fields = [f for f in fields_of(document) if f.name and f.text.lower() in _VALUES]
        for flag in _describe([f for f in fields if not f.record.startswith("#")]):
            leads = sorted(flag.record)[:1] if flag.record else {flag.words[0], "".join(flag.words)}
            for word in leads:
                found[word].append(flag)
    return found


def _describe(fields: list[Field]) -> Iterator[Flag]:
    paths = {field.name: [_HUMP.split(key) for key in field.name.split(".")] for field in fields}
    # A word that starts several keys, as in user_active and user_locked, says nothing about any.
    prefixes = Counter(key[0] for key in {tuple(k) for p in paths.values() for k in p} if key[1:])
    for field in fields:
        *parents, key = paths[field.name]
        key = key[1:] if key[1:] and prefixes[key[0]] > 1 else key
        words = tuple(token for part in key for token in tokens(part)[:1])
        while words[1:] and words[0] in ("is", "has"):
            words = words[1:]
        if not content_words(" ".join(words)):
            continue
        record = frozenset(content_words(field.record))
        short = len("".join(key)) < SHORTEST_ALONE and parents and not record
        context = frozenset(content_words(parents[-1][-1]) if short else ())
        yield Flag(field, _VALUES[field.text.lower()], words, context, record)
