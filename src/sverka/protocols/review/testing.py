"""Run the user's test or lint command on the trees before and after a change."""

import asyncio
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from sverka.evidence.sandbox import run_suite
from sverka.evidence.suite import Comparison, SuiteRun, compare, is_test_file
from sverka.protocols.review.change import Change
from sverka.protocols.review.tree import Tree
from sverka.roles.run import Run


class _NoResultError(Exception):
    """Keeps a run that gave no result out of the journal."""


@dataclass(frozen=True, slots=True)
class Tester:
    """Runs the command once for each tree."""

    run: Run
    command: str
    root: Path
    sandbox: bool

    async def compare(self, change: Change) -> Comparison | None:
        """If the change edits tests, its code is also run against the tests as they were."""
        if not self.command or not change.files or self.run.is_dry:
            return None
        after = await self._on(change.head)
        if after.problem:
            return compare(after, after)
        edited = (file.old_path for file in change.files if is_test_file(file.old_path))
        old = {path: data for path in edited if (data := change.base.data(path)) is not None}
        old_tests = await self._on(change.head.with_files(old)) if old else None
        return compare(await self._on(change.base), after, old_tests)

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
            found = run_suite(self.command, Path(folder), self.root, sandbox=self.sandbox)
        if found.problem:
            raise _NoResultError(found.problem)
        return found.model_dump_json()
