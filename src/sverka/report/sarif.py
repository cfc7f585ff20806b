"""A review's findings as SARIF 2.1.0, in the form that GitHub's code scanning reads."""

import re
from typing import Any
from urllib.parse import quote

from sverka.records.finding import Finding
from sverka.records.result import Result
from sverka.runs.release import RELEASE

SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
MAX_DESCRIPTION = 1024
UNFINISHED = "review-unfinished"


def sarif(result: Result) -> dict[str, Any]:
    """One entry for each place, since GitHub shows only an entry's first location."""
    faults = [finding for finding in result.findings if finding.is_fault and finding.file]
    blocking = {finding.id for finding in result.remaining}
    questions = result.details.get("questions")
    described = questions if isinstance(questions, dict) else {}
    checks = sorted({finding.check for finding in faults})
    rules = [_rule(check, str(described.get(check, "Is the change done?"))) for check in checks]
    # What has no place in a file cannot be an alert, but must not vanish.
    placed = {finding.id for finding in faults}
    notices = [f"{f.text}: {f.reason}" for f in result.remaining if f.id not in placed]
    notices += [f"{part.file}: {part.reason}" for part in result.coverage.unread]
    entries = [_entry(finding, finding.id in blocking) for finding in faults]
    if result.status in ("incomplete", "waiting", "error"):
        rules.append(_rule(UNFINISHED, "Did the review run to its end?"))
        entries.append(_unfinished(result))
    invocation = {
        # GitHub drops every finding of a run that says `false`, so an alert says it instead.
        "executionSuccessful": True,
        "exitCode": result.exit_code,
        "toolExecutionNotifications": [{"level": "error", "message": _message(n)} for n in notices],
    }
    run = {
        "tool": {"driver": {"name": "sverka", "version": RELEASE, "rules": rules}},
        "invocations": [invocation],
        "results": entries,
    }
    return {"$schema": SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(check: str, question: str) -> dict[str, Any]:
    text = {"text": question[:MAX_DESCRIPTION]}
    return {"id": check, "shortDescription": text, "fullDescription": text, "help": text}


def _entry(finding: Finding, blocking: bool) -> dict[str, Any]:
    place = {
        "artifactLocation": {"uri": quote(finding.file)},
        "region": {"startLine": max(finding.locator.lines.start, 1)},
    }
    return {
        "ruleId": finding.check,
        "level": "error" if blocking else "note" if finding.severity == "minor" else "warning",
        "message": _message(f"{finding.text}\n\n{finding.reason}"),
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {"primaryLocationLineHash": f"{finding.id}:1"},
    }


def _unfinished(result: Result) -> dict[str, Any]:
    """An alert needs a place, so it goes on the first line of the first file."""
    file = next((covered.file for covered in result.coverage.files), ".")
    place = {"artifactLocation": {"uri": quote(file)}, "region": {"startLine": 1}}
    return {
        "ruleId": UNFINISHED,
        "level": "error",
        "message": _message(
            f"The review did not finish, so faults may be missing. {result.summary}"
        ),
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {"primaryLocationLineHash": f"{UNFINISHED}:1"},
    }


def _message(text: str) -> dict[str, str]:
    """Unescaped brackets would make a link out of words that a diff put in a model's mouth."""
    return {"text": re.sub(r"([\\\[\]])", r"\\\1", text)}
