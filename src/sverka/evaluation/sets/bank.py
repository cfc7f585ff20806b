"""A question, for `write` and `research`."""

import re
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from sverka.api import research, write
from sverka.documents.together import list_together
from sverka.evaluation.metrics import Marks
from sverka.evaluation.sets.item import Grade, Item, Method, matches
from sverka.evaluation.sets.labels import BankLabel
from sverka.records.errors import UsageError
from sverka.records.result import Result
from sverka.roles.person import NO_WAIT
from sverka.roles.sources.choice import Sources

STANDING = ("supported", "qualified")


class BankItem(Item):
    METHODS = ("write", "research")

    def __init__(self, folder: Path, name: str, label: BankLabel) -> None:
        super().__init__(folder, name)
        self.label = label
        self.paths = [folder / path for path in label.sources]
        files = list_together(self.paths)
        self._all, self._expected = [file.path for file in files], list[Path]()
        for expected in label.evidence:
            if not (found := [file.path for file in files if expected.names(file.name)]):
                raise UsageError(f"The sources of {name} have no {expected.file}. Mend its label.")
            self._expected += found

    def sources(self) -> list[Path]:
        """Questions often share one folder, of which each needs a little."""
        return self._expected

    def reach(self) -> list[Path]:
        return self._all

    def request(self, method: Method) -> tuple[str, BaseModel]:
        task, sources = self.label.task, Sources(paths=self.paths)
        given: dict[str, Any] = {"sources": sources, "skills": method.skills, "wait": NO_WAIT}
        if method.name == "write":
            return "write", write.Request(task=task, **given)
        return "research", research.Request(question=task, allow_same_model=True, **given)

    def grade(self, result: Result) -> Grade:
        """Only statements are matched: the page also repeats the question and quotes sources."""
        label = self.label
        standing = [f for f in result.findings if f.verdict in STANDING and f.kind != "citation"]
        problems = self._faults([finding.text for finding in standing])
        cited = {
            (q.file, q.locator, q.quote): q
            for finding in standing
            for q in finding.quotes
            if finding.role != "code"
        }.values()
        missed = [e for e in label.evidence if not any(map(e.is_in, cited))]
        problems += [f"does not cite {e.file} {e.quote}".strip() for e in missed]
        # A question that no source answers is met by publishing nothing.
        if not result.details.get("published") and (label.required or label.evidence):
            problems.append("was not published")
        marks: Marks = {
            "success": (not problems, 1),
            "wrong_passed": (bool(problems) and result.exit_code == 0, 1),
            "evidence": (len(label.evidence) - len(missed), len(label.evidence)),
        }
        if label.evidence:
            apt = sum(any(e.is_in(quote) for e in label.evidence) for quote in cited)
            marks["citations"] = (apt, len(cited))
        checker = self._reviewer if result.protocol == "write" else self._critic
        return Grade(marks | checker(result), problems)

    def failure(self, method: Method) -> Marks:
        return {"success": (0, 1), "evidence": (0, len(self.label.evidence))}

    def truth(self) -> list[str]:
        return [
            *(f"It must state the {name}: {p}" for name, p in self.label.required.items()),
            *(f"It must not state: {pattern}" for pattern in self.label.forbidden),
            *(f"It should cite {e.file} {e.quote}" for e in self.label.evidence),
        ]

    def _faults(self, statements: list[str]) -> list[str]:
        text = "\n".join(statements)
        lacking = [name for name, p in self.label.required.items() if not re.search(p, text)]
        return [
            *(f"lacks the {name}" for name in lacking),
            *(f"has {words}" for words in matches(self.label.forbidden, text)),
        ]

    def _reviewer(self, result: Result) -> Marks:
        """Judged on the first draft, which a review has not shaped yet."""
        details: Any = result.details
        marks: Marks = {"revisions": (details["revisions"], 1)}
        if details["reviews"]:
            standing = [f.text for f in result.findings if f.verdict in STANDING]
            faults = self._faults(details["drafts"][0])
            failed = not details["reviews"][0]["passed"]
            if faults:
                # Code may strike a statement out before the reviewer sees it.
                marks["caught"] = (failed or not self._faults(standing), 1)
            else:
                marks["false_alarms"] = (failed, 1)
        return marks

    def _critic(self, result: Result) -> Marks:
        """Judged claim by claim, on those that the label speaks of."""
        details: Any = result.details
        false, true = list[bool](), list[bool]()
        for finding in (f for f in result.findings if f.kind in ("statement", "other")):
            if matches(self.label.forbidden, finding.text):
                false.append(finding.verdict not in STANDING)
            elif matches(self.label.required.values(), finding.text):
                true.append(finding.verdict not in STANDING)
        return {
            "caught": (sum(false), len(false)),
            "false_alarms": (sum(true), len(true)),
            "revisions": (max(0, len(details["decisions"]) - 1), 1),
        }
