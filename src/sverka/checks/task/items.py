"""Items that the task lists, and a rollout passes over."""

import re
from collections import Counter
from collections.abc import Iterator

from sverka.checks.figures.tracing import traces
from sverka.checks.prose.statements import PROSE_FORMATS, document_language
from sverka.checks.task.answering import answering_rollouts
from sverka.checks.task.content import words_by_rollout
from sverka.checks.task.demands import Item, listed_items
from sverka.checks.task.form import unmet
from sverka.checks.task.rows import select_rows
from sverka.evidence.case import Case, Rollout
from sverka.evidence.figures.derived import leaves
from sverka.evidence.figures.wording import STEM, terms, with_synonyms
from sverka.evidence.search import PassageIndex
from sverka.language.words import content_words, language_of
from sverka.records.document import Document
from sverka.records.edit import Insert
from sverka.records.finding import Finding

CHECK = "listed-item"
COVERED = 0.2
"""The share of an item's own words from which it counts as taken up."""
# Such an item says how to work, and a result may obey it without a word about it.
_MANNER = re.compile(
    r"^(?:use|keep|do not|don['’]t|no|never|avoid|exclude|ignore|round|format|follow|treat|assume"
    r"|write|make|only|all|verwende\w*|nutze\w*|keine?|nicht|ohne|runde\w*|не|без|использ\w+"
    r"|округл\w+|исключ\w+|учитыва\w+)\b|\b(?:must|should|muss|soll\w*|долж\w+)\b"
    r"|^(?:不|使用|保留|排除|剔除|按|以)",
    re.IGNORECASE,
)


def check_items(case: Case) -> Iterator[Finding]:
    items, language = listed_items(case.task), language_of(case.task)
    shared = Counter(word for item in items for word in _words(item.text))
    for rollout in answering_rollouts(case) if items else ():
        document = max(rollout.documents, key=lambda d: len(d.passages))
        if document.format in ("patch", "code") or document_language(document) != language:
            continue
        said = _said(case, rollout)
        for item in items:
            # A word that several items have cannot show which of them was taken up.
            own = {word for word in _words(item.text) if shared[word] == 1}
            taken = [word for word in own if not with_synonyms(frozenset([word])).isdisjoint(said)]
            missing = len(taken) < COVERED * len(own) and not _MANNER.search(item.text)
            if missing and (finding := _left_out(case, document, item, own)):
                yield finding


def _words(text: str) -> set[str]:
    return {word for word in terms(text) if word[0].isalpha() and len(word) > 1}


def _said(case: Case, rollout: Rollout) -> set[str]:
    """Its words, and what the sources call the figures that it gives in words of its own."""
    traced = (trace.support for trace in case.once(traces)[rollout.name] if trace.support)
    names = {f"{fact.label} {fact.header}" for support in traced for fact in leaves(support)}
    words = {*case.once(words_by_rollout)[rollout.name], *content_words(" ".join(names))}
    return {word[:STEM] for word in words}


def _left_out(case: Case, document: Document, item: Item, own: set[str]) -> Finding | None:
    """An item in running text may be covered in other words, so that miss is only a lead."""
    reason = "None of its own words is in the result, so it seems to have been left out."
    finding = unmet(CHECK, document.rollout, document.name, f"“{item.text}”", "suspect", reason)
    is_prose = document.format in PROSE_FORMATS
    if rows := select_rows(case.sources, item.text):
        if rows.are_in(document):
            return None
        finding.reason = f"The result leaves this out. {rows.evidence[0].file} gives {rows.text}."
        finding.evidence = list(rows.evidence)
        if is_prose:
            finding.fix = [Insert(file=document.name, text=rows.sentence(item.text))]
    elif not (is_prose and (item.is_set_apart or _is_in_sources(case, own))):
        finding.verdict, finding.stakes = "unchecked", 0.3
    return finding


def _is_in_sources(case: Case, words: set[str]) -> bool:
    """Whether the sources have something to say on it, in just these words."""
    known = {word[:STEM] for word in case.sources.once(PassageIndex).vocabulary}
    return len(words) > 1 and words <= known
