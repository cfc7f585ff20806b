"""The user's repository, which is only ever read."""

import hashlib
import os
import shutil
import tempfile
from functools import cached_property
from pathlib import Path

from platformdirs import user_cache_path

from sverka.evidence.git import GitError, git, line
from sverka.protocols.review.tree import Tree, holds_secrets, open_store, printable
from sverka.records.errors import UsageError
from sverka.runs.folder import MANIFEST, RESULT


def empty_tree(objects: Path | None = None, object_format: str = "sha1") -> Tree:
    """The empty tree of the store that goes with a repository's objects, or with none."""
    name = hashlib.sha256(os.fsencode(f"{objects} {object_format}")).hexdigest()[:16]
    return open_store(user_cache_path("sverka") / "trees-1" / name, objects, object_format)


class Repository:
    """Turns commits, the index and the working tree into trees."""

    def __init__(self, root: Path) -> None:
        self.root = root

    @classmethod
    def around(cls, folder: Path) -> "Repository | None":
        try:
            top = git(folder, "rev-parse", "--show-toplevel", variables={"LC_ALL": "C"})
        except GitError as error:
            if "not a git repository" in str(error):
                return None
            raise
        return cls(Path(line(top)))

    def ask(self, *arguments: str) -> str:
        return line(git(self.root, *arguments))

    def git_path(self, name: str) -> Path:
        return (self.root / self.ask("rev-parse", "--git-path", name)).resolve()

    @cached_property
    def empty(self) -> Tree:
        return empty_tree(self.git_path("objects"), self.ask("rev-parse", "--show-object-format"))

    def find_commit(self, name: str) -> str:
        """The commit's id, or "" if there is none of that name."""
        try:
            return self.ask("rev-parse", "-q", "--verify", "--end-of-options", f"{name}^{{commit}}")
        except GitError:
            return ""

    def commit(self, name: str) -> str:
        if found := self.find_commit(name):
            return found
        raise UsageError(f"`{name}` is not a commit here. Check the name, or fetch it first.")

    def fork_point(self, base: str, head: str) -> str:
        if found := self.ask("merge-base", self.commit(base), self.commit(head)):
            return found
        raise UsageError(
            f"`{base}` and `{head}` share no history. In a shallow clone, run "
            "`git fetch --unshallow` first."
        )

    def parent(self, commit: str) -> str:
        """The first parent, or "" for a first commit. A shallow clone's last commit has one too."""
        header = self.ask("cat-file", "commit", self.commit(commit)).split("\n")[1]
        return self.commit(header.split()[1]) if header.startswith("parent ") else ""

    def messages(self, start: str, head: str) -> str:
        """What the commits after `start` say, newest first."""
        options = ("--no-merges", "--max-count=50", "--encoding=UTF-8", "--no-commit-header")
        span = f"{start}..{head}" if start else head
        said = git(self.root, "rev-list", *options, "--format=%B", span, "--")
        return said.decode(errors="replace").strip()

    def pushed_base(self, commit: str) -> str:
        """The newest commit under this one that some remote has, or "" if there is none."""
        listed = self.ask("rev-list", "--boundary", commit, "--not", "--remotes").split()
        return next((id[1:] for id in listed if id[0] == "-"), "") if listed else commit

    def tree(self, commit: str) -> Tree:
        """A commit's tree. No commit, as before the first, gives the empty tree."""
        if not commit:
            return self.empty
        return Tree(self.empty.store, self.ask("rev-parse", f"{commit}^{{tree}}"))

    def staged(self) -> Tree:
        return self._snapshot(None)

    def working_tree(self, leave_out: list[Path]) -> Tree:
        """The files as they are now, less new ones in `leave_out` or in the folder of a run."""
        listed = git(self.root, "ls-files", "-z", "--others", "--exclude-standard")
        names = listed.split(b"\0")[:-1]
        results = [self.root / os.fsdecode(n) for n in names if n.endswith(RESULT.encode())]
        runs = [result.parent for result in results if result.with_name(MANIFEST).exists()]
        folders = [folder.resolve() for folder in (*leave_out, *runs)]
        folders = [folder for folder in folders if not self.root.is_relative_to(folder)]
        new = [
            name
            for name in names
            # A trailing slash marks a repository of its own.
            if not name.endswith(b"/")
            and not any((self.root / os.fsdecode(name)).is_relative_to(f) for f in folders)
        ]
        # A new secret is not copied. It stands in the tree empty, so that it is still listed.
        secrets = {printable(name): b"" for name in new if holds_secrets(printable(name))}
        tree = self._snapshot([name for name in new if printable(name) not in secrets])
        return tree.with_files(secrets) if secrets else tree

    def _snapshot(self, new_files: list[bytes] | None) -> Tree:
        """Write a tree through a copy of the index, with new objects going to our own store."""
        if self.ask("ls-files", "--unmerged"):
            raise UsageError("A merge is unfinished. Resolve its conflicts and `git add` them.")
        with tempfile.TemporaryDirectory(prefix="sverka-") as folder:
            index, real_index = Path(folder, "index"), self.git_path("index")
            if real_index.exists():
                # Git trusts a file's recorded time only if the index is newer, so keep the time.
                shutil.copy2(real_index, index)
            variables = {
                "GIT_INDEX_FILE": str(index),
                "GIT_OBJECT_DIRECTORY": str(self.empty.store / "objects"),
            }

            def run(*arguments: str, data: bytes = b"") -> bytes:
                settings = ("-c", "core.splitIndex=false", "-c", "core.safecrlf=false")
                return git(self.root, *settings, *arguments, data=data, variables=variables)

            if new_files is not None:
                run("add", "--update")
                run("update-index", "--add", "-z", "--stdin", data=b"\0".join([*new_files, b""]))
            return Tree(self.empty.store, line(run("write-tree")))
