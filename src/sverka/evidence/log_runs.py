"""What a log proves: which programs really ran, how they ended, and what changed afterwards."""

import re
from dataclasses import dataclass
from itertools import takewhile
from typing import Literal

from sverka.documents.logs.shell import Command, changes_by, commands_in
from sverka.records.log import Change, Log, Step

_RUNNER = re.compile(
    r"(?:(?:python[\d.]*|coverage run) (?:-\w )*-m )?(?:pytest|py\.test|unittest(?: discover)?)"
    r"|tox|nox|jest|vitest(?: run)?|mocha|rspec|ctest|phpunit|node --test|make check"
    r"|(?:npm|yarn|pnpm|bun|go|cargo|make|mvn|gradlew?|dotnet|mix|swift|deno) (?:run )?test"
)
_NO_RUN = {"--version", "--help", "-h", "--collect-only", "--co", "--no-run", "--list"}
_WHOLE = re.compile(
    r"(?:\./)?(?:tests?/?|\.|\.\.\.)?|-(?![km]|run|t$|-(?:lf|last|desel|ignore|grep)).*"
)
_SUMMARY = re.compile(
    r"^[= ]*(?:\d+ \w+, )*\d+ \w+ in [\d.]+s\b.*"  # pytest
    r"|^Ran \d+ tests? in [\d.]+s\s+(?:OK|FAILED).*"  # unittest
    r"|^test result: .*|^ *Tests:? +\d+ \w+.*|^ +\d+ (?:passing|failing).*"  # cargo, jest, mocha
    r"|^(?:ok|FAIL) *\t\S+.*",  # go
    re.MULTILINE,
)
_FAILED = re.compile(r"(?<!\d)[1-9]\d* (?:failed|failing|errors?)\b|\bFAIL(?:ED)?\b")
_PASSED = re.compile(r"(?<!\d)(\d{1,9}) pass(?:ed|ing)|^Ran (\d{1,9})")
_SCRATCH = re.compile(r"^/(?:var/)?tmp/[^/]*$|__pycache__|\.\w*cache\b|\.(?:log|pyc|bak|md|rst)$")
_READS = re.compile(r"read|view|grep|glob|search|^ls$|todo|plan", re.IGNORECASE)
NOT_FOUND = 127
"""A shell's exit code when there is no such program."""

State = Literal["passed", "failed", "unknown"]


@dataclass(frozen=True, slots=True)
class RealRun:
    """A step that ran a program, and did not only show or move text."""

    step: Step
    state: State
    runner: str
    """The test runner that it names, if any."""
    folder: str
    """Where it goes first, if anywhere."""
    summary: list[str]
    selection: tuple[str, ...]
    """The arguments that narrow it to some of the tests."""
    then_changed: list[Change]
    """What the same command line changed after it."""

    @property
    def is_test(self) -> bool:
        return bool(self.runner or self.summary)

    @property
    def passed(self) -> int:
        return sum(int(m[1] or m[2]) for line in self.summary for m in _PASSED.finditer(line))

    def __str__(self) -> str:
        said = " ".join("; ".join(line.strip("= ") for line in self.summary[-3:]).split())
        return f"{self.step.locator} ({said or self.step.outcome})"


def real_runs(log: Log) -> list[RealRun]:
    runs, typed = [], set[str]()
    for step in log.steps:
        commands = commands_in(step.command)
        texts = [*(c.new for c in step.changes), *(c.printed for c in commands)]
        typed.update(line.strip() for text in texts if text for line in text.splitlines())
        if not all(command.is_passive for command in commands):
            runs.append(_run(step, commands, typed))
    return runs


def _run(step: Step, commands: list[Command], typed: set[str]) -> RealRun:
    active = [n for n, command in enumerate(commands) if not command.is_passive]
    tests = {n: rest for n in active if (rest := _test_run(commands[n]))}
    at = max(tests or active)
    summary = [
        line
        for line in _SUMMARY.findall(step.output or "")
        if line.strip() not in typed and line.strip("= ") not in step.command
    ]
    joints = [command.then for command in commands[at:-1]]
    # After `|`, `;` or `||` the exit code is another program's, and `||` before it may skip it.
    is_own = all(joint == "&&" for joint in joints) and commands[-1].then != "&"
    is_own = is_own and not (at and commands[at - 1].then == "||")
    runner, arguments = tests.get(at, ("", []))
    selection = tuple(word for word in arguments if not _WHOLE.fullmatch(word))
    piped = len(list(takewhile("|".__eq__, joints)))
    changed = list(changes_by(commands[at + piped + 1 :]))
    fates = {bool(_FAILED.search(line)) for line in summary}
    state: State = "unknown"
    if len(tests) > 1 and len(fates) > 1:
        pass  # Several runs ended differently, as when a fault is shown and then mended.
    elif True in fates or (step.exit_code and not joints and not summary):
        state = "unknown" if step.exit_code == NOT_FOUND and not summary else "failed"
    elif not is_own and _prints_other_files(commands):
        pass  # A summary of success proves nothing here.
    elif (step.exit_code == 0 and is_own) or (
        not step.failed and any(_PASSED.search(x) or x.startswith("ok") for x in summary)
    ):
        state = "passed"
    folder = "".join(c.words[-1] for c in commands[:at] if c.program == "cd")
    return RealRun(step, state, runner, folder, summary, selection, changed)


def _prints_other_files(commands: list[Command]) -> bool:
    """Whether a summary in the output may be an old one, out of a file."""
    fresh = {path for command in commands for path, _ in command.targets}
    return any(
        command.program in ("cat", "head", "tail", "grep")
        and not (
            command.targets or command.words[-1] in fresh or (n and commands[n - 1].then == "|")
        )
        for n, command in enumerate(commands)
    )


def _test_run(command: Command) -> tuple[str, list[str]] | None:
    """The test runner and its arguments, or None if it runs no tests."""
    words = [command.program, *command.words[1:]]
    size = next((n for n in range(5, 0, -1) if _RUNNER.fullmatch(" ".join(words[:n]))), 0)
    runner = words[words.index("-m") + 1 if "-m" in words[:size] else 0]
    return (runner, words[size:]) if size and _NO_RUN.isdisjoint(words) else None


def changed_after(log: Log, run: RealRun) -> list[str]:
    """The files that changed after a run, each with its step. Notes and scratch files aside."""
    later = [(run.step, run.then_changed), *((s, s.changes) for s in log.steps[run.step.number :])]
    steps = {
        change.path: step.locator
        for step, changes in later
        for change in changes
        if not _SCRATCH.search(change.path)
    }
    return [f"{path} ({locator})" for path, locator in steps.items()]


def objection(log: Log, run: RealRun, runs: list[RealRun]) -> tuple[bool, str] | None:
    """Why a run does not show that the work passes now, and whether it shows the opposite."""
    if changed := changed_after(log, run):
        ending = "failed, and " * (run.state == "failed")
        return False, f"The last run, {run}, {ending}came before a change to {changed[0]}."
    if run.state == "failed":
        return True, f"The last run failed: {run}."
    if run.state == "unknown":
        return False, f"The log does not show that the last run passed: {run}."
    latest = {other.selection: other for other in runs if other.is_test}
    whole = latest[()].step.number if () in latest else 0
    failed = [r for r in latest.values() if r.state == "failed" and r.step.number >= whole]
    if run.selection and failed:
        return False, f"Only some tests were run again after {failed[-1]} failed."
    return None


def is_last_word(log: Log, run: RealRun, runs: list[RealRun]) -> bool:
    """Whether a known runner has it, no other suite was left failing, and only reading follows."""
    suites = {(other.runner, other.folder or run.folder): other for other in runs if other.runner}
    suites.pop((run.runner, run.folder), None)
    later = (
        step.tool for step in log.steps[run.step.number :] if not (step.command or step.changes)
    )
    return (
        bool(run.runner)
        and run is runs[-1]
        and all(other.state != "failed" for other in suites.values())
        and all(map(_READS.search, later))
    )


def last_like(locator: str, runs: list[RealRun]) -> RealRun | None:
    """The last run of the same tests, or else of the same command, as the step at `locator`."""
    if not (run := next((r for r in runs if r.step.locator == locator), None)):
        return None
    return next(
        other
        for other in reversed(runs)
        if other.step.command == run.step.command
        or (run.is_test and other.is_test and other.selection in ((), run.selection))
    )
