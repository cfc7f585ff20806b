"""What a test command said, test by test, and how two such runs compare."""

import re
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from sverka.records.citation import Observation

Fate = Literal["passed", "failed", "skipped"]
WHOLE = "the command as a whole"
SHOWN_CHARACTERS = 3000

_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_TIME = r"(?: \([\d.]+ ?m?s\)| [\d.]+ ?ms)?"
_LINES = (
    # pytest's summary
    r"(?P<fate>PASSED|FAILED|ERROR) (?P<name>\S+\.py(?:::.+?)?)(?: - .*)?",
    # unittest -v, its list of failures, and cargo test
    r"\w+ \((?P<name>[\w.]+)\) \.\.\. (?P<fate>ok|FAIL|ERROR|skipped).*",
    r"(?P<fate>FAIL|ERROR): \w+ \((?P<name>[\w.]+)\).*",
    r"test (?P<name>.+?) \.\.\. (?P<fate>ok|FAILED|ignored).*",
    # go test
    r"--- (?P<fate>PASS|FAIL|SKIP): (?P<name>\S+) .*",
    # TAP
    r"(?:not )?ok \d+ (?:- )?(?P<name>.+?) # (?P<fate>(?i:SKIP|TODO)).*",
    r"(?P<fate>ok|not ok) \d+ (?:- )?(?P<name>.+?)(?: # .*)?",
    # jest, vitest, mocha and node
    rf"(?P<fate>[✓✔✕✖×○]) (?!failing tests:)(?:skipped )?(?P<name>.+?){_TIME}",
)
_PASSED = {"PASSED", "PASS", "OK", "✓", "✔"}
_SKIPPED = {"SKIPPED", "SKIP", "TODO", "IGNORED", "○"}


class SuiteRun(BaseModel):
    """One run of the user's test or lint command."""

    command: str
    exit_code: int | None = None
    """None if it did not run to its end."""
    problem: str = ""
    tests: dict[str, Fate] = {}
    output: str = ""
    """The end of what it printed."""

    @property
    def passed(self) -> bool:
        return self.exit_code == 0 and not self.named("failed")

    @property
    def summary(self) -> str:
        if self.exit_code is None:
            return self.problem
        counts = f"{len(self.named('passed'))} passed, {len(self.named('failed'))} failed"
        return f"exit code {self.exit_code}" + (f", {counts}" if self.tests else "")

    def named(self, fate: Fate) -> list[str]:
        return sorted(name for name, found in self.tests.items() if found == fate)

    def observation(self, tree: str) -> Observation:
        """This run as evidence. `tree` says what it ran on."""
        result = f"On {tree}: {self.summary}.\n{self.output}".strip()
        return Observation(tool="test-command", arguments=self.command, result=result)


@dataclass(frozen=True, slots=True)
class Comparison:
    """How a changed tree fares against the untouched one."""

    broken: list[str]
    fixed: list[str]
    still_failing: list[str]
    lost: list[str]
    """Passed before, and is now skipped or never reached."""


def read_run(command: str, exit_code: int, output: str) -> SuiteRun:
    """Pick each test's fate out of a runner's output."""
    output = _COLOUR.sub("", output)
    patterns = [re.compile(pattern) for pattern in _LINES]
    tests: dict[str, Fate] = {}
    for text in output.splitlines():
        found = next(filter(None, (p.fullmatch(text.strip()[:500]) for p in patterns)), None)
        if found and tests.get(found["name"]) != "failed":
            word = found["fate"].upper()
            fate: Fate = "skipped" if word in _SKIPPED else "failed"
            tests[found["name"]] = "passed" if word in _PASSED else fate
    ending = output[-SHOWN_CHARACTERS:].strip()
    return SuiteRun(command=command, exit_code=exit_code, tests=tests, output=ending)


def compare(before: SuiteRun, after: SuiteRun) -> Comparison:
    """A failure that the untouched tree shares is not blamed on the change."""
    failed_before, failed_after = set(before.named("failed")), set(after.named("failed"))
    # When nothing ran before, as after an import error, no named failure is known to be new.
    ran_before = before.passed or bool(before.named("passed")) or not after.named("passed")
    known = before.passed or (ran_before and bool(before.tests))
    broken = sorted(failed_after - failed_before) if known else []
    still_failing = sorted(failed_after - set(broken))
    fixed = sorted(n for n in failed_before if after.passed or after.tests.get(n) == "passed")
    lost = [n for n in before.named("passed") if after.tests.get(n, "skipped") == "skipped"]
    fixed = [n for n in fixed if after.tests.get(n) != "skipped"]
    if before.passed and not after.passed:
        broken = broken or [WHOLE]
    elif after.passed and not before.passed and not failed_before:
        fixed = [WHOLE]
    elif not after.passed and not failed_after:
        still_failing = [WHOLE]
    return Comparison(broken, fixed, still_failing, lost)
