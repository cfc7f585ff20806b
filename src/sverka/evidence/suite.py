"""What a test command said, test by test, and how two such runs compare."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Literal

from pydantic import BaseModel

from sverka.evidence.secrets import without_secrets
from sverka.records.citation import Observation
from sverka.records.wording import first_few

Fate = Literal["passed", "failed", "skipped"]
WHOLE = "the command as a whole"
SHOWN_CHARACTERS = 3000
SHOWN_TESTS = 5
# Written as in `.gitignore`.
TEST_FILES = (
    *("test/", "tests/", "__tests__/", "testdata/", "fixtures/"),
    *("*_test.*", "*.test.*", "*.spec.*", "*_spec.rb", "test_*.py", "conftest.py"),
)

COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_TIME = r"(?: \([\d.]+ ?m?s\)| [\d.]+ ?ms)?"
_LINES = (
    # pytest's summary
    r"(?:SUB)?(?P<fate>PASSED|FAILED|ERROR)(?:[(\[].*?[)\]])? "
    r"(?P<name>\S+\.py(?:::.+?)?)(?: - .*)?",
    # cargo test
    r"test (?P<name>.+?) \.\.\. (?P<fate>ok|FAILED|ignored).*",
    # go test
    r"--- (?P<fate>PASS|FAIL|SKIP): (?P<name>\S+) .*",
    # TAP
    r"(?:not )?ok \d+ (?:- )?(?P<name>.+?) # (?P<fate>(?i:SKIP|TODO)).*",
    r"(?P<fate>ok|not ok) \d+ (?:- )?(?P<name>.+?)(?: # .*)?",
    # jest, vitest, mocha and node
    rf"(?P<fate>[✓✔✕✖×○]) (?!failing tests:)(?:skipped )?(?P<name>.+?){_TIME}",
)
# unittest names a test, and gives its fate after its docstring and whatever it prints.
_UNITTEST = re.compile(r"(?:(FAIL|ERROR): )?(\w+) \(([\w.]+\.\w+)\)(?: .*)?")
_UNITTEST_FATE = re.compile(r"(?:^| \.\.\. )(ok$|FAIL$|ERROR$|skipped\b)")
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

    before: SuiteRun
    after: SuiteRun
    old_tests: SuiteRun | None
    """The changed code with the tests as they were, if the change edits any."""
    broken: list[str]
    fixed: list[str]
    still_failing: list[str]
    lost: list[str]
    """Ran before, and is now skipped or never reached."""
    bent: list[str]
    """Fails with the changed code, unless the test is changed too."""

    @property
    def inconclusive(self) -> bool:
        """It fails on both trees, and nothing shows that the failures are the same."""
        if self.after.problem or self.after.passed or self.broken:
            return False
        same = set(self.before.named("failed")) >= set(self.still_failing)
        return not (same and self.after.named("passed"))

    @property
    def account(self) -> str:
        """The outcome in words. It holds no timings, so equal outcomes read the same."""
        run = self.after
        if run.problem:
            return f"`{run.command}` gave no result. {run.problem}"
        kinds = {
            "Broken by the change": self.broken,
            "The change edits the tests. As they were, these fail with it": self.bent,
            "Mended": self.fixed,
            "Failing before the change too": self.still_failing,
            "No longer run": self.lost,
        }
        details = "".join(f" {kind}: {listed(tests)}." for kind, tests in kinds.items() if tests)
        if self.old_tests and self.old_tests.problem:
            details += f" The tests as they were gave no result. {self.old_tests.problem}"
        return f"`{run.command}` {'passes' if run.passed else 'fails'} ({run.summary}).{details}"

    @property
    def failure(self) -> str:
        """The end of the output of the run that failed, if one did."""
        if not self.after.passed:
            return self.after.output
        return self.old_tests.output if self.old_tests and self.bent else ""

    @property
    def observations(self) -> list[Observation]:
        runs = {
            "the changed tree": self.after,
            "the changed tree with the old tests": self.old_tests,
            "the untouched tree": self.before,
        }
        return [run.observation(tree) for tree, run in runs.items() if run and not run.problem]


def is_test_file(path: str) -> bool:
    *folders, name = path.lower().split("/")
    parts = [*(f"{folder}/" for folder in folders), name]
    return any(fnmatchcase(part, pattern) for part in parts for pattern in TEST_FILES)


def listed(tests: list[str]) -> str:
    return first_few(tests, SHOWN_TESTS)


def read_run(command: str, exit_code: int, output: str) -> SuiteRun:
    """Pick each test's fate out of a runner's output."""
    output = without_secrets(COLOUR.sub("", output), "test output")
    tests: dict[str, Fate] = {}
    for name, word in _fates(text.strip()[:500] for text in output.splitlines()):
        if tests.get(name) != "failed":
            fate: Fate = "skipped" if word.upper() in _SKIPPED else "failed"
            tests[name] = "passed" if word.upper() in _PASSED else fate
    # pytest lists the passed tests last, where they would crowd out the failures.
    ending = re.sub(r"(?m)^PASSED .*\n", "", output)[-SHOWN_CHARACTERS:].strip()
    return SuiteRun(command=command, exit_code=exit_code, tests=tests, output=ending)


def _fates(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    patterns = [re.compile(pattern) for pattern in _LINES]
    running = ""
    for text in lines:
        if named := _UNITTEST.fullmatch(text):
            failure, method, owner = named.groups()
            # Before Python 3.11 the brackets held only the class.
            running = f"{owner.removesuffix(f'.{method}')}.{method}"
            text = failure or text
        if running and (ended := _UNITTEST_FATE.search(text)):
            yield running, ended[1]
            running = ""
        elif found := next(filter(None, (p.fullmatch(text) for p in patterns)), None):
            yield found["name"], found["fate"]


def compare(before: SuiteRun, after: SuiteRun, old_tests: SuiteRun | None = None) -> Comparison:
    """A failure that the untouched tree shares is not blamed on the change."""
    if after.problem:
        return Comparison(before, after, None, [], [], [], [], [])
    failed_before, failed_after = set(before.named("failed")), set(after.named("failed"))
    # If nothing passed before, as after an import error, no failure is known to be new.
    known = before.passed or bool(before.named("passed"))
    broken = sorted(failed_after - failed_before) if known else []
    still_failing = sorted(failed_after - set(broken))
    # A file that failed to load is mended once its tests pass. Some runners name only failures.
    passing = {part for name in after.named("passed") for part in (name, name.split("::")[0])}
    silent = after.passed and not after.tests
    fixed = sorted(n for n in failed_before - failed_after if silent or n in passing)
    ran = {*before.named("passed"), *(failed_before if known else ())} - set(fixed)
    lost = sorted(name for name in ran if after.tests.get(name, "skipped") == "skipped")
    if before.passed and not after.passed:
        broken = broken or [WHOLE]
    elif after.passed and not before.passed and not (fixed or lost):
        fixed = [WHOLE]
    elif not after.passed and not failed_after:
        still_failing = [WHOLE]
    bent = compare(after, old_tests).broken if old_tests else []
    return Comparison(before, after, old_tests, broken, fixed, still_failing, lost, bent)
