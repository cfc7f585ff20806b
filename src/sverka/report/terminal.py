"""The few lines that a command prints when it ends."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from pathlib import Path

from sverka.records.citation import Citation
from sverka.records.finding import Finding
from sverka.records.result import Result
from sverka.report import wording as words
from sverka.report.agenda import Agenda, Item
from sverka.report.links import PAGE
from sverka.report.wording import count, harmless, one_line, place

WIDTH = 96
SHOWN = 8
"""Entries under one heading. The report has the rest."""
FOLLOWERS = 4
_DETAIL = 360
_ALLOWED = ("passed", "corrected")


def summary(result: Result) -> str:
    """The outcome, each root cause with what follows from it, the coverage and the files."""
    agenda = Agenda(result)
    unread = [_entry(f"{place(p.file, p.locator)}: not read", p.reason) for p in agenda.unread]
    made, left, settled, noted = (
        [_item(item, agenda) for item in agenda.having(state)]
        for state in ("made", "open", "settled", "noted")
    )
    blocks = [
        harmless(result.text).strip(),
        _first_line(agenda) + (f"\n{_wrapped(result.summary, '', 600)}" if result.summary else ""),
        _section("Changed", made),
        _section("Needs a person", left + unread),
        _section("Decided", settled, shown=4),
        _section(agenda.aside_title, noted, shown=4),
        _section("Not picked", _losers(agenda), shown=4),
        "\n".join(_footer(agenda)),
    ]
    return "\n\n".join(filter(None, blocks))


def _first_line(agenda: Agenda) -> str:
    result, left = agenda.result, len(agenda.unchecked)
    if not left or result.protocol != "verify" or result.status not in ("needs_human", *_ALLOWED):
        return _wrapped(f"{words.HEADLINES[result.status]}: {result.case}", "", 200)
    mend = f"Run: {result.next_command or words.open_command(result)}"
    if result.status in _ALLOWED:
        mend = f"{words.HEADLINES[result.status]}, since unchecked claims were allowed."
    elif not result.run:
        mend = "" if result.roles else "Name a model to check the rest."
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


def _item(item: Item, agenda: Agenda) -> str:
    decided = words.decided(item.decision) if item.decision else ""
    if question := item.question:
        label = " ".join(filter(None, (question.id, place(question.file, question.locator))))
        head = f"{label}: {question.question}" if label else question.question
        if question.answer:
            return _entry(head, decided or question.answer)
        readings = (f"({number}) {text}" for number, text in enumerate(question.readings[:4], 1))
        return _entry(head, *readings, _sources(question.evidence, ""))
    finding = item.findings[0]
    changes = agenda.changes.get(finding.id, [])
    label = " ".join(filter(None, (_id(finding), place(finding.file, finding.locator))))
    if item.title and not changes:
        first = one_line(finding.value or finding.text, 50)
        return _entry(f"{label}: {item.title}, from “{first}”", decided or finding.reason)
    what = "; ".join(map(words.edit, changes)) or _said(finding)
    if item.state != "made":
        what = f"{one_line(what, 200)} [{finding.severity or item.verdict}]"
    problems = (f"Not changed. {c.problem}" for c in changes[:1] if c.state != "applied")
    why = [decided] if decided else [finding.reason, _sources(finding.evidence, finding.reason)]
    return _entry(f"{label}: {what}" if label else what, *why, *problems, _followers(item, agenda))


def _id(finding: Finding) -> str:
    """The id by which `sverka decide` knows it."""
    return finding.id * ("#" not in finding.id)


def _said(finding: Finding) -> str:
    if finding.value and finding.derived:
        return f"{finding.value} → {finding.derived}"
    if finding.kind == "figure" and finding.value != finding.text:
        return f"{finding.value} in “{one_line(finding.text, 150)}”"
    return finding.text


def _followers(item: Item, agenda: Agenda) -> str:
    shown = []
    for finding in item.followers[:FOLLOWERS]:
        changes = agenda.changes.get(finding.id)
        what = words.edit(changes[0]) if changes else _said(finding).partition(" in “")[0]
        file = finding.file * (finding.file != item.findings[0].file)
        shown.append(f"{one_line(what, 60)} ({place(file, finding.locator)})")
    more = f"; and {rest:,} more" if (rest := len(item.followers) - len(shown)) else ""
    return f"With it: {'; '.join(shown)}{more}" if shown else ""


def _losers(agenda: Agenda) -> list[str]:
    """Each other rollout, by its weightiest fault that the base does not share."""
    result, names = agenda.result, dict[str, list[str]]()
    worst = agenda.losers_faults
    for standing in result.ranking:
        if agenda.is_pool and standing.rollout != result.base:
            why = standing.reason
            for fault in worst.get(standing.rollout, [])[:1]:
                why = (
                    f"{one_line(fault.value or fault.text, 60)} is {fault.verdict}. {fault.reason}"
                )
            names.setdefault(why, []).append(standing.rollout)
    return [_entry(f"{', '.join(sorted(group))}: {why}") for why, group in names.items()]


def _sources(evidence: Iterable[Citation], reason: str) -> str:
    """The places of the evidence, unless the reason names them all."""
    cited, said = words.places(evidence), one_line(reason, _DETAIL)
    if all(re.search(rf"{re.escape(where)}(?!\w)", said) for where in cited):
        return ""
    more = f" and {len(cited) - 3} more" if len(cited) > 3 else ""
    return f"See {'; '.join(one_line(p, 100) for p in cited[:3])}{more}"


def _footer(agenda: Agenda) -> list[str]:
    result = agenda.result
    report = str(Path(result.run) / PAGE) if result.run else ""
    is_about_runs = result.protocol in ("eval", "learn", "evolve")
    rows = [
        ("Checked", agenda.coverage if result.status != "error" and not is_about_runs else ""),
        ("Models", words.spending(result.usage) if result.usage.model_calls else ""),
        *(("Note", note) for note in result.notes),
        ("Signed", words.signed(result.signed) if result.signed else ""),
    ]
    lines = [f"{label:<9}{_wrapped(text, ' ' * 9, 600).lstrip()}" for label, text in rows if text]
    paths = [("Result", result.deliverables), ("Report", report)]
    lines += [f"{label:<9}{words.near(path)}" for label, path in paths if path]
    is_tied = result.run and any(finding.kind != "other" for finding in result.findings)
    return lines + [f"{'Sign':<9}{words.open_command(result)}"] * bool(
        is_tied and not result.signed
    )
