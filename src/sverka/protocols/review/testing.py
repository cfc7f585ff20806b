"""The user's test or lint command as evidence: the changed tree against the untouched one."""

import asyncio
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sverka.evidence.sandbox import run_suite
from sverka.evidence.suite import WHOLE, Comparison, SuiteRun, compare, listed
from sverka.protocols.review.change import Change
from sverka.protocols.review.subject import Subject
from sverka.protocols.review.tree import Tree
from sverka.roles.run import Run

NO_TESTS = "No test command was given, so nothing was run."


@dataclass(frozen=True, slots=True)
class Tested:
    """Both runs of the command."""

    before: SuiteRun
    after: SuiteRun

    @property
    def problem(self) -> str:
        return self.after.problem

    @property
    def found(self) -> Comparison:
        return compare(self.before, self.after)

    @property
    def broken(self) -> list[str]:
        return [] if self.problem else self.found.broken

    @property
    def inconclusive(self) -> bool:
        """It fails on both trees, and nothing shows that the failures are the same."""
        if self.problem or self.after.passed or self.broken:
            return False
        old = set(self.before.named("failed"))
        same = WHOLE not in self.found.still_failing and old >= set(self.found.still_failing)
        return not (same and self.after.named("passed"))

    @property
    def verdict(self) -> str:
        if self.problem:
            return f"gave no result. {self.problem}"
        found = self.found
        kinds = {
            "Broken by the change": found.broken,
            "Mended": found.fixed,
            "Failing before the change too": found.still_failing,
            "No longer run": found.lost,
        }
        details = "".join(f" {kind}: {listed(tests)}." for kind, tests in kinds.items() if tests)
        return f"{'passes' if self.after.passed else 'fails'} ({self.after.summary}).{details}"

    @property
    def account(self) -> str:
        """For a brief. Output is shown only on a failure, since its timings differ on every run."""
        output = "" if self.after.passed else f"\n\n{self.after.output}"
        return f"`{self.after.command}` {self.verdict}{output}"


class _NoResultError(Exception):
    """Keeps a run that gave no result out of the journal."""


@dataclass(frozen=True, slots=True)
class Tester:
    """Runs the command once for each tree."""

    run: Run
    command: str
    subject: Subject
    sandbox: bool

    async def compare(self, change: Change) -> Tested | None:
        if not self.command or not change.files or self.run.is_dry:
            return None
        after = await self._on(change.head)
        return Tested(after if after.problem else await self._on(change.base), after)

    async def _on(self, tree: Tree) -> SuiteRun:
        key = ["tests", self.command, tree.id, self.sandbox]
        try:
            kept: str = await self.run.remember(key, partial(asyncio.to_thread, self._afresh, tree))
            return SuiteRun.model_validate_json(kept)
        except _NoResultError as error:
            return SuiteRun(command=self.command, problem=str(error))

    def _afresh(self, tree: Tree) -> str:
        with tempfile.TemporaryDirectory(prefix="sverka-", ignore_cleanup_errors=True) as folder:
            tree.check_out(Path(folder))
            origin = Path(self.subject.root)
            found = run_suite(self.command, Path(folder), origin, sandbox=self.sandbox)
        if found.problem:
            raise _NoResultError(found.problem)
        return found.model_dump_json()
