"""Files, lines and pages that a rollout cites must exist."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath

from sverka.checks.prose.lookup import find_phrase, not_found
from sverka.checks.prose.statements import Statement, all_statements
from sverka.evidence.case import Case
from sverka.language.words import fold
from sverka.records.citation import Observation
from sverka.records.document import Document
from sverka.records.finding import Finding

CHECK = "cited-file"
FILE_NAME = re.compile(
    r"(?<![\w./:@\\-])(?:[\w.-]{1,80}/){0,12}\w[\w.-]{0,120}\."
    r"(?:xls[xm]?|ods|docx?|pptx?|pdf|csv|tsv|jsonl?|md|txt|html?|eml|ya?ml|toml|xml|sql|diff|patch"
    r"|py|tsx?|java|go|rs|rb|cpp|sh)(?![A-Za-z0-9_/]|\.\w)"
)
_POSITION = re.compile(
    r"[`*]{0,2}(?:(?::L?|#L|,? \(?(?:lines?|строк[аи]|Zeilen?) )(?P<line>\d+)"
    r"|,? \(?(?:pp?\. ?|pages? |стр\. ?|S\. ?|Seite )(?P<page>\d+))"
)
# A file that the writer proposes, or says is absent, is not cited.
_NOT_CITED = re.compile(
    r"\b(?:creat|add|new|renam|sav|generat|could|should|would|missing|no\b|not\b|e\.g|example"
    r"|erstell|neue|fehl|kein|nicht|созда|нов|отсутств|нет\b|не\b)|新[增建]|[没沒]有|缺少",
    re.IGNORECASE,
)


def check_references(case: Case) -> Iterator[Finding]:
    if not len(case.sources):
        return
    for statement in all_statements(case):
        for match in FILE_NAME.finditer(statement.text):
            rollout = statement.place.document.rollout
            documents = [d for d in _named(case, match[0]) if d.rollout in ("", rollout)]
            if len(documents) == 1:
                yield from _check_position(statement, match, documents[0])
            elif not documents and not _is_mentioned(case, statement, match[0]):
                yield not_found(case, statement, CHECK, match.span(), "file")


def _named(case: Case, cited: str) -> list[Document]:
    """Names may hold spaces, and Chinese sets none around them, so either may end the other."""
    name = fold(PurePosixPath(cited).name)
    by_suffix = case.once(_by_suffix)[PurePosixPath(name).suffix]
    if name in by_suffix:
        same = by_suffix[name]
        return [d for d in same if fold(d.name).endswith(fold(cited))] or same
    return [
        document
        for other, documents in by_suffix.items()
        if other.endswith(f" {name}") or (not name.isascii() and name.endswith(other))
        for document in documents
    ]


def _by_suffix(case: Case) -> defaultdict[str, dict[str, list[Document]]]:
    found: defaultdict[str, dict[str, list[Document]]] = defaultdict(dict)
    for document in case.everything:
        path = PurePosixPath(fold(document.name))
        found[path.suffix].setdefault(path.name, []).append(document)
    return found


def _is_mentioned(case: Case, statement: Statement, cited: str) -> bool:
    """Whether the task, a source or the rollout's own work speaks of a file that we lack."""
    name = PurePosixPath(cited).name
    if name in case.task or _NOT_CITED.search(statement.text.replace(cited, " ")):
        return True
    rollout = next(r for r in case.rollouts if r.name == statement.place.document.rollout)
    own = [*rollout.trajectory, *(d for d in rollout.documents if d.format == "patch")]
    if any(name in f"{p.locator} {p.text}" for document in own for p in document.passages):
        return True
    return find_phrase(case.sources, name) is not None


def _check_position(
    statement: Statement, match: re.Match[str], document: Document
) -> Iterator[Finding]:
    position = _POSITION.match(statement.text, match.end())
    if not position or document.gaps:
        return
    if position["line"] and document.format in ("code", "text", "markdown", "csv", "json"):
        unit, cited, last = "line", position["line"], len(document.path.read_bytes().splitlines())
    elif position["page"] and document.format == "pdf":
        pages = [n for p in document.passages for n in re.findall(r"\d+", p.locator)]
        unit, cited, last = "page", position["page"], max(map(int, pages), default=0)
    else:
        return
    if len(cited) > 9 or int(cited) > last:
        yield statement.finding(
            CHECK,
            "unsupported",
            f"{document.name} ends at {unit} {last}, so it has no {unit} {cited}.",
            span=(match.start(), position.end()),
            evidence=[
                Observation(tool=f"count {unit}s", arguments=document.name, result=str(last))
            ],
        )
