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
from sverka.evidence.corpus import Corpus
from sverka.evidence.figures.derived import leaves
from sverka.evidence.figures.wording import STEM, terms, with_synonyms
from sverka.evidence.search import PassageIndex
from sverka.language.cues import says
from sverka.language.dates import find_dates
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
_WHEN = re.compile(r"\b(?:when|deadline|wann|frist|когда|сроки?)\b|何[时時]|期限", re.IGNORECASE)
_BREAKDOWN = re.compile(
    r"\b(?:by|per|each|\w+ly|breakdown|split|je|pro|nach|по|кажд\w+)\b|[各每]", re.IGNORECASE
)


def check_items(case: Case) -> Iterator[Finding]:
    items, language = listed_items(case.task), language_of(case.task)
    rollouts = [
        (rollout, document)
        for rollout in (answering_rollouts(case) if items else ())
        for document in [max(rollout.documents, key=lambda d: len(d.passages))]
        if document.format not in ("patch", "code") and document_language(document) == language
    ]
    said = {rollout.name: _said(case, rollout) for rollout, _ in rollouts}
    shared = Counter(word for item in items for word in _words(item.text))
    for item in (item for item in items if not _MANNER.search(item.text)):
        # A word that several items have cannot show which of them was taken up.
        own = {word for word in _words(item.text) if shared[word] == 1}
        spellings = [with_synonyms(frozenset([word])) for word in own]
        lacking = [
            (rollout, document)
            for rollout, document in rollouts
            if sum(not s.isdisjoint(said[rollout.name]) for s in spellings) < COVERED * len(own)
        ]
        # A miss may be a paraphrase, but hardly where the sources use the same words, or where
        # no rollout has any of the words of an item that stands on a line of its own.
        by_all = item.is_set_apart and len(lacking) == len(rollouts) and len(own) > 1
        is_plain = by_all or _is_in_sources(case, own, least=1 if item.is_set_apart else 2)
        for rollout, document in lacking:
            is_sure = is_plain and not _has_kind(case, rollout, item)
            if finding := _left_out(case, document, item, is_sure):
                yield finding


def _has_kind(case: Case, rollout: Rollout, item: Item) -> bool:
    """An item that asks only for a change, a date or a breakdown is answered without its words."""
    figures = [trace.figure for trace in case.once(traces)[rollout.name]]
    if any(says(cue, item.text) for cue in ("change", "rise", "fall")):
        return any(figure.is_percent for figure in figures)
    if _WHEN.search(item.text):
        return any(find_dates(p.text) for d in rollout.documents for p in d.passages)
    return bool(_BREAKDOWN.search(item.text)) and len(figures) > 2 * len(listed_items(case.task))


def _words(text: str) -> set[str]:
    return {word for word in terms(text) if word[0].isalpha() and len(word) > 1}


def _said(case: Case, rollout: Rollout) -> set[str]:
    """Its words, and what the sources call the figures that it gives in words of its own."""
    traced = (trace.support for trace in case.once(traces)[rollout.name] if trace.support)
    names = {f"{fact.label} {fact.header}" for support in traced for fact in leaves(support)}
    words = {*case.once(words_by_rollout)[rollout.name], *content_words(" ".join(names))}
    return {word[:STEM] for word in words}


def _left_out(case: Case, document: Document, item: Item, is_sure: bool) -> Finding | None:
    """A miss that may be a paraphrase is only a lead for a model."""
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
    elif not (is_prose and is_sure):
        finding.verdict, finding.stakes = "unchecked", 0.3
    return finding


def _is_in_sources(case: Case, words: set[str], *, least: int) -> bool:
    """Whether the sources have something to say on it, in just these words."""
    return len(words) >= least and words <= case.sources.once(_source_stems)


def _source_stems(sources: Corpus) -> set[str]:
    return {word[:STEM] for word in sources.once(PassageIndex).vocabulary}
