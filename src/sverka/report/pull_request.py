"""A review as a short comment for a pull request, and as inline comments in reviewdog's format."""

import json
import re
from collections.abc import Iterator
from typing import Any

from sverka.records.edit import Replace
from sverka.records.finding import Finding
from sverka.records.locator import Locator
from sverka.records.result import Result
from sverka.records.wording import first_few
from sverka.report.markdown import text
from sverka.report.wording import HEADLINES, one_line, place, spending

COMMENT = "report.md"
INLINE = "review.rdjsonl"
SHOWN = 25
"""Entries in one list, and places of one class. GitHub takes 65,536 characters in a comment."""
_CODE = re.compile(r"((?<!`)(`+)(?!`).+?(?<!`)\2(?!`))")


def comment(result: Result) -> str:
    """Each finding once: what stops the change in the open, and the rest folded away."""
    stopping = {finding.id for finding in result.remaining}
    own = [f for f in result.findings if not f.cause]
    others = [f for f in own if f.id not in stopping and not f.holds]
    confirmed = [f for f in own if f.holds]
    unread = [f"- {_code(part.file)} {_prose(part.reason)}" for part in result.coverage.unread]
    blocks = [
        f"## {HEADLINES[result.status]}: {text(result.case, 200)}",
        _prose(result.summary),
        _listed([_entry(result, f) for f in own if f.id in stopping]),
        _folded("Also found", [_entry(result, finding) for finding in others]),
        _folded("Confirmed", [_entry(result, finding) for finding in confirmed]),
        _folded("Not reviewed", unread),
        _folded("Notes", [f"- {_prose(note)}" for note in result.notes]),
        f"<sub>sverka: {text(spending(result.usage))}</sub>",
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def inline_comments(result: Result) -> str:
    """One diagnostic to a line (`reviewdog -f=rdjsonl`), for each fault that has a line."""
    return "".join(f"{json.dumps(diagnostic)}\n" for diagnostic in _diagnostics(result))


def _diagnostics(result: Result) -> Iterator[dict[str, Any]]:
    stopping = {finding.id for finding in result.remaining}
    for finding in result.findings:
        edit = next((edit for edit in finding.fix if isinstance(edit, Replace)), None)
        lines = Locator(edit.locator if edit else finding.locator).lines
        if not (finding.is_fault and lines):
            continue
        # With no columns, a range is whole lines. A suggestion must have its comment's range.
        span = {"start": {"line": lines[0]}, "end": {"line": lines[-1]}}
        level = "INFO" if finding.severity == "minor" else "WARNING"
        yield {
            "message": f"**{_prose(finding.text)}**{_grade(finding)}\n\n{_prose(finding.reason)}",
            "location": {"path": finding.file, "range": span},
            "severity": "ERROR" if finding.id in stopping else level,
            "source": {"name": "sverka"},
            "code": {"value": finding.id},
            "suggestions": [{"range": span, "text": edit.new}] if edit else [],
        }


def _entry(result: Result, finding: Finding) -> str:
    where = f"{_code(place(finding.file, finding.locator))} " if finding.file else ""
    lines = [f"- {where}**{_prose(finding.text, 200)}**{_grade(finding)}", _prose(finding.reason)]
    if alike := [_code(place(f.file, f.locator)) for f in result.findings if f.cause == finding.id]:
        lines.append(f"The same shape stands at {first_few(alike, SHOWN)}.")
    return "\n\n  ".join(filter(None, lines))


def _grade(finding: Finding) -> str:
    return f" ({finding.severity}, {text(finding.role)})" if finding.severity else ""


def _listed(entries: list[str]) -> str:
    more = [f"- and {len(entries) - SHOWN} more, in report.html"] * (len(entries) > SHOWN)
    return "\n".join([*entries[:SHOWN], *more])


def _folded(title: str, entries: list[str]) -> str:
    opening = f"<details><summary>{title} ({len(entries)})</summary>"
    return f"{opening}\n\n{_listed(entries)}\n\n</details>" if entries else ""


def _code(content: str) -> str:
    content = one_line(content)
    fence = "`" * (max(map(len, re.findall("`+", content)), default=0) + 1)
    return f"{fence} {content} {fence}" if "`" in content else f"`{content}`"


def _prose(content: str, limit: int = 900) -> str:
    """Code spans stay code. All else stays text, with no link, picture, HTML or mention."""
    pieces = _CODE.split(one_line(content, limit))
    plain = (re.sub(r"\S(?:.*\S)?", lambda words: text(words[0]), piece) for piece in pieces[::3])
    # GitHub notifies a name after an escaped @ too, so a word joiner parts them.
    quiet = (piece.replace("@", "@\u2060") for piece in plain)
    return "".join(a + b for a, b in zip(quiet, [*pieces[1::3], ""], strict=True))
