"""The few lines that a command prints when it ends."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path

from sverka.records.citation import Citation
from sverka.records.finding import Finding
from sverka.records.result import OpenQuestion, Result
from sverka.report.links import PAGE
from sverka.report.outline import Correction, Outline
from sverka.report.wording import count, harmless, one_line, place, places, spending

WIDTH = 96
SHOWN = 8
"""Entries under one heading. The report has the rest."""
_DETAIL = 360
_SENTENCE = 40
"""A shorter stretch may be no sentence, but what an abbreviation cut off."""
_SENTENCE_END = re.compile(r"(?<=\.) ")


def summary(result: Result) -> str:
    """The outcome, each change, what needs a person, the coverage and where the files are."""
    outline = Outline(result)
    left = [
        *(
            _finding(f)
            for f in outline.remaining
            if outline.is_review or (f.is_fault and not f.cause)
        ),
        *map(_question, outline.questions),
        *(
            _entry(f"{place(part.file, part.locator, part.rollout)}: not read", part.reason)
            for part in outline.unread
        ),
    ]
    blocks = [
        harmless(result.text).strip(),
        _first_line(outline) + (f"\n{_wrapped(result.summary, '', 600)}" if result.summary else ""),
        _section("Changed", _corrections(outline.made)),
        _section("Needs a person", left),
        _section("Not changed", _corrections(outline.unmade)),
        _section(outline.aside_title, list(map(_finding, outline.aside)), shown=4),
        _section("Not picked", _losers(outline), shown=4),
        "\n".join(_footer(outline)),
    ]
    return "\n\n".join(filter(None, blocks))


def _first_line(outline: Outline) -> str:
    result = outline.result
    left = sum(finding.verdict == "unchecked" for finding in result.remaining)
    if not left or result.protocol != "verify" or result.status != "needs_human":
        return _wrapped(f"{outline.headline}: {result.case}", "", 200)
    mend = f"Run: {result.next_command}" if result.next_command else "The report lists them."
    return one_line(f"Not fully checked: {count(left, 'claim')} left in {result.case}. {mend}")


def _section(title: str, entries: Sequence[str], shown: int = SHOWN) -> str:
    if not entries:
        return ""
    more = [f"  … and {len(entries) - shown:,} more in the report"] * (len(entries) > shown)
    return "\n".join([title, *entries[:shown], *more])


def _entry(head: str, *details: str) -> str:
    lines = [_wrapped(head, "  ", 280, hanging="  ")]
    return "\n".join(lines + [_wrapped(detail, "    ", _DETAIL) for detail in details if detail])


def _wrapped(text: str, indent: str, limit: int, hanging: str = "") -> str:
    return textwrap.fill(
        one_line(text, limit),
        WIDTH,
        initial_indent=indent,
        subsequent_indent=indent + hanging,
        break_long_words=False,
        break_on_hyphens=False,
    )


def _corrections(corrections: Sequence[Correction]) -> list[str]:
    """One cause often explains several changes, and is spelt out only for the first."""
    entries, told = [], set[str]()
    for correction in corrections:
        sentences = _SENTENCE_END.split(correction.change.reason)
        fresh = [sentence for sentence in sentences if sentence not in told]
        if fresh != sentences:
            fresh.append("The rest as above." if fresh else "As above.")
        told.update(sentence for sentence in sentences if len(sentence) > _SENTENCE)
        entries.append(_correction(correction, " ".join(fresh)))
    return entries


def _correction(correction: Correction, reason: str) -> str:
    change = correction.change
    before, after = one_line(change.before, 80), one_line(change.after, 120)
    edit = f"{before} → {after or '(removed)'}" if before else f"+ {after}"
    head = f"{place(change.file, change.locator)}: {edit}"
    return _entry(head, reason, _sources(correction.evidence, reason), change.problem)


def _losers(outline: Outline) -> list[str]:
    """Each other rollout, by its weightiest fault that the base does not share."""
    result = outline.result
    shared = {(f.value, f.reason) for f in outline.own}
    faults = [f for f in result.findings if f.is_fault and (f.value, f.reason) not in shared]
    worst: dict[str, Finding] = {}
    for fault in sorted(faults, key=lambda f: (f.verdict != "refuted", -f.stakes)):
        worst.setdefault(fault.rollout, fault)
    names: dict[str, list[str]] = {}
    for standing in result.ranking:
        if outline.is_pool and standing.rollout != result.base:
            why = standing.reason
            if found := worst.get(standing.rollout):
                cause = _SENTENCE_END.split(found.reason)[0]
                cause = cause if len(cause) > _SENTENCE else found.reason
                why = f"{one_line(found.value or found.text, 60)} is {found.verdict}. {cause}"
            names.setdefault(why, []).append(standing.rollout)
    return [_entry(f"{', '.join(sorted(group))}: {why}") for why, group in names.items()]


def _finding(finding: Finding) -> str:
    where = place(finding.file, finding.locator)
    verdict = finding.severity or finding.verdict
    # Two figures of one sentence would otherwise give the same lines twice.
    is_unnamed = finding.value not in finding.reason and finding.value != finding.text
    if is_unnamed and finding.value in finding.text and re.search(r"\d", finding.value):
        verdict = f"{one_line(finding.value, 40)}: {verdict}"
    head = f"{where}: {finding.text} [{verdict}]" if where else f"{finding.text} [{verdict}]"
    if len(head) > 280:
        head = f"{one_line(head, 260)} [{verdict}]"
    return _entry(head, finding.reason, _sources(finding.evidence, finding.reason))


def _question(question: OpenQuestion) -> str:
    label = " ".join(filter(None, (question.id, place(question.file, question.locator))))
    readings = (f"({number}) {text}" for number, text in enumerate(question.readings[:4], 1))
    head = f"{label}: {question.question}" if label else question.question
    return _entry(head, *readings, _sources(question.evidence, ""))


def _sources(evidence: Iterable[Citation], reason: str) -> str:
    """The places of the evidence, unless the reason names them all."""
    cited, said = places(evidence), one_line(reason, _DETAIL)
    if all(re.search(rf"{re.escape(where)}(?!\w)", said) for where in cited):
        return ""
    more = f" and {len(cited) - 3} more" if len(cited) > 3 else ""
    return f"See {'; '.join(one_line(p, 100) for p in cited[:3])}{more}"


def _footer(outline: Outline) -> list[str]:
    result = outline.result
    report = str(Path(result.run) / PAGE) if result.run else ""
    is_about_runs = result.protocol in ("eval", "learn", "evolve")
    rows = [
        ("Checked", outline.coverage if result.status != "error" and not is_about_runs else ""),
        ("Models", spending(result.usage) if result.usage.model_calls else ""),
        *(("Note", note) for note in result.notes),
    ]
    paths = [("Result", result.deliverables), ("Report", report)]
    lines = [f"{label:<9}{_wrapped(text, ' ' * 9, 600).lstrip()}" for label, text in rows if text]
    return lines + [f"{label:<9}{_shown_path(path)}" for label, path in paths if path]


def _shown_path(path: str) -> str:
    """From the working folder where that is shorter, and never wrapped, so it can be copied."""
    here = Path.cwd()
    shown = str(Path(path).relative_to(here)) if Path(path).is_relative_to(here) else path
    return harmless(shown).replace("\n", "\ufffd")
