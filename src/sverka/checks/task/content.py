"""What the task supplies, and a rollout passes over or leaves unfinished."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import PurePosixPath

from sverka.checks.prose.lookup import find_phrase
from sverka.checks.prose.statements import all_statements
from sverka.checks.task.answering import answering_rollouts
from sverka.evidence.case import Case
from sverka.evidence.search import PassageIndex
from sverka.language.words import content_words
from sverka.records.finding import Finding

PLACEHOLDER, UNUSED = "placeholder", "unused-source"
_PLACEHOLDER = re.compile(
    r"[\[<](?:(?:insert|enter|add|your|todo|tbd|placeholder|вставьте|вставить|укажите)\b"
    r"|[请請]填)"
    r"[^\]>]{0,60}[\]>]|\[[^\]]{1,30} einfügen\]|\{\{ ?\w[\w. ]{0,40}\}\}|lorem ipsum"
    r"|(?-i:\bTODO:|[$€£]X[X,.]+|\bXX+(?:\.X+)? ?%)",
    re.IGNORECASE,
)
MOST_SOURCES = 30
"""Among more files than this, such as a repository, most are rightly left alone."""


def words_by_rollout(case: Case) -> dict[str, frozenset[str]]:
    """Every content word of each rollout. Get it with `case.once`."""
    return {
        rollout.name: frozenset(
            word
            for document in rollout.documents
            for passage in document.passages
            for word in content_words(passage.text)
        )
        for rollout in case.rollouts
    }


def check_placeholders(case: Case) -> Iterator[Finding]:
    if re.search(r"template|placeholder|vorlage|шаблон|模板|[范範]本", case.task, re.IGNORECASE):
        return
    for statement in all_statements(case):
        for match in _PLACEHOLDER.finditer(statement.text):
            place = find_phrase(case.sources, statement.text)
            if not place or place.document.format not in ("code", "patch"):
                reason = f"{match[0]} was left in place of real content."
                yield statement.finding(PLACEHOLDER, "suspect", reason, span=match.span())


def check_unused_sources(case: Case) -> Iterator[Finding]:
    """A source may be rightly ignored, so this too is a lead for a model."""
    if not 1 < len(case.sources) <= MOST_SOURCES or not answering_rollouts(case):
        return
    index = case.sources.once(PassageIndex)
    words: dict[str, set[str]] = {document.name: set() for document in case.sources}
    for place, bag in zip(index.places, index.words, strict=True):
        words[place.document.name].update(bag)
    files = Counter(word for held in words.values() for word in held)
    used = frozenset().union(*case.once(words_by_rollout).values()) - set(content_words(case.task))
    opened = " ".join(p.text for r in case.rollouts for d in r.trajectory for p in d.passages)
    for name, held in words.items():
        own = {word for word in held if files[word] == 1 and len(word) > 1}
        if not own or not own.isdisjoint(used) or PurePosixPath(name).name in opened:
            continue
        for rollout in answering_rollouts(case):
            yield Finding(
                rollout=rollout.name,
                file=rollout.documents[0].name,
                text=f"The result takes account of {name}.",
                verdict="unchecked",
                check=UNUSED,
                reason="No word or figure that only this source has is in any rollout, and no "
                "trajectory names it. It may hold something that they all missed.",
                stakes=0.3,
            )
