"""A folder of its own for an agent CLI that mends with its own tools."""

import shutil
import tempfile
from pathlib import Path
from typing import Self

from sverka.protocols.review.tree import Tree
from sverka.roles.run import Run


class Worktree:
    """It lies outside the user's repository, so that the agent's git commands cannot reach that.

    Any other model hands in its edits, and gets no folder.
    """

    def __init__(self, run: Run, start: Tree, brief: str) -> None:
        self.folder: Path | None = None
        self._run = run
        self._tree = start
        self._model = run.settings.model_for("fixer")
        self._brief = brief
        self._answers = 0

    def __enter__(self) -> Self:
        if self._model.startswith("cli:"):
            self.folder = Path(tempfile.mkdtemp(prefix="sverka-"))
            self._tree.check_out(self.folder)
        return self

    def __exit__(self, *_: object) -> None:
        if self.folder:
            shutil.rmtree(self.folder, ignore_errors=True)

    async def tree(self) -> Tree:
        """The files as the agent left them with its latest answer."""
        if (folder := self.folder) is None:
            return self._tree
        self._answers += 1
        key = ["worktree", self._model, self._brief, self._answers]
        id = await self._run.remember(key, lambda: self._tree.as_edited_in(folder).id)
        # When the answer comes from the journal, the folder has yet to catch up with it.
        self._tree = Tree(self._tree.store, id)
        shutil.rmtree(folder)
        folder.mkdir(mode=0o700)
        self._tree.check_out(folder)
        return self._tree
