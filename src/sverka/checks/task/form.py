"""The files, sheets, sections and length that the task asks for."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from sverka.checks.prose.statements import PROSE_FORMATS
from sverka.checks.task.answering import answering_rollouts
from sverka.checks.task.demands import Limit, limits, named_files, named_parts
from sverka.evidence.case import Case, Rollout
from sverka.language.words import HAN, fold, sentences
from sverka.records.document import Document
from sverka.records.finding import Finding, Verdict

FILE, PART, LENGTH = "required-file", "required-part", "length-limit"
COUNTING_SLACK = 0.1
"""Programs count words differently, so a limit on them is broken only beyond this share."""
FULLEST_PAGE = 1000
"""Words that no ordinary page holds. Pages of a file with no fixed layout are not known."""


def unmet(
    check: str, rollout: str, file: str, demand: str, verdict: Verdict, reason: str
) -> Finding:
    """A verdict on something that the task demands."""
    return Finding(
        rollout=rollout,
        file=file,
        text=f"The task asks for {demand}.",
        verdict=verdict,
        check=check,
        reason=reason,
        stakes=0.7,
    )


def _base(name: str) -> str:
    return fold(PurePosixPath(name).name)


def _is_named(document: Document, name: str) -> bool:
    """The task's name may be the last word of one that has spaces."""
    return _base(document.name) == _base(name) or _base(document.name).endswith(f" {_base(name)}")


def check_files(case: Case) -> Iterator[Finding]:
    required = [
        name
        for name, written in dict(named_files(case.task)).items()
        if written and not any(_is_named(source, name) for source in case.sources)
    ]
    for rollout in answering_rollouts(case):
        # A patch makes its files only once it is applied.
        if not any(document.format == "patch" for document in rollout.documents):
            for name in required:
                if not any(_is_named(document, name) for document in rollout.documents):
                    yield _missing_file(rollout, name)


def _missing_file(rollout: Rollout, name: str) -> Finding:
    alike = [d for d in rollout.documents if _base(d.name).endswith(PurePosixPath(name).suffix)]
    if len(alike) != 1:
        reason = "The rollout has no such file."
        return unmet(FILE, rollout.name, "", f"the file {name}", "refuted", reason)
    # Attempts kept side by side as plain files cannot all bear the name.
    alone = len(rollout.documents) == 1 and rollout.name in (
        alike[0].name,
        PurePosixPath(alike[0].name).stem,
    )
    reason = f"The rollout's file is named {alike[0].name}."
    verdict: Verdict = "qualified" if alone else "refuted"
    return unmet(FILE, rollout.name, alike[0].name, f"the file {name}", verdict, reason)


def check_parts(case: Case) -> Iterator[Finding]:
    """A name that the sources have may point at them, so it is not demanded."""
    sheets, sections = named_parts(case.task, "sheet"), named_parts(case.task, "section")
    if not sheets and not sections:
        return
    wanted = {
        "sheet": [n for n in sheets if not any(_has_sheet(d, n) for d in case.sources)],
        "section": [n for n in sections if not any(_has_section(d, n) for d in case.sources)],
    }
    for rollout in answering_rollouts(case):
        for kind, has, formats in (
            ("sheet", _has_sheet, {"workbook"}),
            ("section", _has_section, PROSE_FORMATS),
        ):
            documents = [d for d in rollout.documents if d.format in formats and d.passages]
            for name in wanted[kind] if documents else ():
                if not any(has(document, name) for document in documents):
                    demand, reason = f"a {kind} named {name}", f"There is no such {kind}."
                    yield unmet(PART, rollout.name, documents[0].name, demand, "suspect", reason)


def _has_sheet(document: Document, name: str) -> bool:
    return any(fold(table.name).strip() == fold(name).strip() for table in document.tables)


def _has_section(document: Document, name: str) -> bool:
    """Headings are also made by hand, as a short or a leading run of bold words."""
    return any(
        fold(name) in fold(p.text if p.kind == "heading" else p.text[: len(name) + 12])
        for p in document.passages
    )


def check_length(case: Case) -> Iterator[Finding]:
    for limit in limits(case.task):
        formats = {"slides"} if limit.unit == "slide" else PROSE_FORMATS
        for rollout in answering_rollouts(case):
            documents = [d for d in rollout.documents if d.format in formats and d.passages]
            if len(documents) == 1 and (reason := _breach(documents[0], limit)):
                yield unmet(LENGTH, rollout.name, documents[0].name, limit.words, "refuted", reason)


def _breach(document: Document, limit: Limit) -> str:
    body = [p for p in document.passages if p.kind in ("text", "item", "row", "heading")]
    text = " ".join(passage.text for passage in body if not passage.hidden)
    words = len(re.findall(rf"[{HAN}]{{1,2}}|[^\s{HAN}]*\w[^\s{HAN}]*", text))
    slack = COUNTING_SLACK if limit.unit in ("word", "character") else 0
    if limit.unit == "word":
        count = words
    elif limit.unit == "character":
        count = len(re.sub(r"\s" if re.search(f"[{HAN}]", text) else r" \|", "", text))
    elif limit.unit == "sentence":
        count = sum(len(sentences(p.text)) for p in body if p.kind in ("text", "item"))
    elif document.format in ("pdf", "slides"):
        locators = [p.locator for p in document.passages] + [gap.locator for gap in document.gaps]
        count = max((int(n[1]) for x in locators if (n := re.match(r"\D+(\d+)", x))), default=0)
    elif limit.most and words > limit.most * FULLEST_PAGE:
        return f"It has {words:,} words, which is more than that holds."
    else:
        return ""
    too_long = limit.most is not None and count > limit.most * (1 + slack)
    return f"It has {count:,}." if too_long or count < limit.least * (1 - slack) else ""
