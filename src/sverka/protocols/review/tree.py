"""Read one state of a repository out of git's objects, without touching a working tree.

Roles see only what is in a tree, so ignored files, and whatever a link points to, are out of reach.
"""

import hashlib
import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from sverka.documents.exclusions import is_private_key, is_secret
from sverka.documents.masking import masked_file
from sverka.evidence.git import GitError, line, plain_git
from sverka.language.secrets import has_mask
from sverka.protocols.review.syntax import language_of

MAX_FILE_BYTES = 4 * 2**20
LINE_WIDTH = 400
FILE_MODES = ("100644", "100755")
_TEMPLATES = (".example", ".sample", ".template", ".dist")


class Hit(NamedTuple):
    """One line that a search found."""

    path: str
    number: int
    text: str


def holds_secrets(path: str) -> bool:
    """Whether this file's content must be kept from models."""
    *folders, name = path.split("/")
    if name.endswith(_TEMPLATES):
        return False
    return is_secret(name) or (any(map(is_secret, folders)) and not language_of(name))


def printable(name: bytes) -> str:
    return name.decode(errors="backslashreplace")


def _open_names(listing: bytes) -> list[bytes]:
    """The names in git's list, less secrets and folders that are repositories of their own."""
    names = listing.split(b"\0")[:-1]
    return [n for n in names if not n.endswith(b"/") and not holds_secrets(printable(n))]


class Tree:
    """The files of one git tree, in a bare repository of ours."""

    def __init__(self, store: Path, id: str) -> None:
        self.store = store
        self.id = id
        self._contents: dict[str, bytes | None] = {}
        self._texts: dict[str, str] = {}

    def git(self, *arguments: str, data: bytes = b"", index: Path | None = None) -> bytes:
        variables = {"GIT_DIR": str(self.store)} | ({"GIT_INDEX_FILE": str(index)} if index else {})
        return plain_git(self.store, *arguments, data=data, variables=variables)

    @cached_property
    def entries(self) -> dict[str, tuple[str, str]]:
        """Each readable file's mode and object id."""
        entries = {}
        for entry in self.git("ls-tree", "-r", "-z", self.id).split(b"\0")[:-1]:
            header, _, name = entry.partition(b"\t")
            mode, kind, id = header.decode().split()
            if kind == "blob":
                entries[printable(name)] = (mode, id)
        return entries

    def paths(self, prefix: str = "") -> list[str]:
        return [p for p in self.entries if p.startswith(prefix) and not holds_secrets(p)]

    def load(self, paths: Sequence[str]) -> None:
        """Fetch many files with one process."""
        found: dict[str, bytes | None] = {p: None for p in paths if p not in self._contents}
        wanted = [p for p in found if p in self.entries and not holds_secrets(p)]
        ids = "".join(f"{self.entries[path][1]}\n" for path in wanted)
        output, start = self.git("cat-file", "--batch", data=ids.encode()) if ids else b"", 0
        for path in wanted:
            end = output.index(b"\n", start)
            if output[start:end].endswith(b"missing"):
                raise GitError(f"Git lacks the content of {path}. Use a clone with no --filter.")
            size = int(output[start:end].split()[2])
            data = output[end + 1 : end + 1 + size]
            if size <= MAX_FILE_BYTES and not is_private_key(path, data):
                found[path] = data
            start = end + size + 2
        # Tools run in threads, so nothing is shown before it is whole.
        self._contents |= found

    def data(self, path: str) -> bytes | None:
        """None for a file that is missing, secret or too large."""
        self.load([path])
        return self._contents[path]

    def text(self, path: str) -> str | None:
        """The file as roles may see it, with its secrets masked."""
        data = self.data(path)
        if data is None or b"\0" in data[:8000]:
            return None
        if path not in self._texts:
            self._texts[path] = masked_file(
                data.decode("utf-8-sig", errors="replace"), path, counted=False
            )
        return self._texts[path]

    def lines(self, path: str) -> list[str]:
        """The file's lines as git numbers them."""
        text = self.text(path)
        return [t.removesuffix("\r") for t in text.removesuffix("\n").split("\n")] if text else []

    def numbered(self, path: str, first: int, last: int) -> str:
        """These lines of a file, as a role is shown them."""
        first = max(first, 1)
        lines = enumerate(self.lines(path)[first - 1 : last], first)
        return "\n".join(f"{n}: {t[:LINE_WIDTH]}{'…' * (len(t) > LINE_WIDTH)}" for n, t in lines)

    def sha256(self, path: str) -> str:
        data = self.data(path)
        return "" if data is None else hashlib.sha256(data).hexdigest()

    def grep(self, needles: Sequence[str], globs: Sequence[str], *options: str) -> list[Hit]:
        """Lines that hold any of the needles, in files that match any of the globs."""
        patterns = "".join(f"{needle}\n" for needle in needles).encode(errors="replace")
        command = ("grep", "-I", "-n", "-z", *options, "-f", "-", self.id, "--", *globs)
        fields = self.git(*command, data=patterns).split(b"\0")
        hits, name = [], fields[0]
        for number, rest in zip(fields[1::2], fields[2::2], strict=True):
            text, _, following = rest.partition(b"\n")
            path = printable(name[len(self.id) + 1 :])
            hits.append(Hit(path, int(number), text.decode(errors="replace").strip()))
            name = following
        paths = list({hit.path for hit in hits})
        self.load(paths)
        shown = {path: self.lines(path) for path in paths}
        kept = []
        for hit in hits:
            for text_shown in shown[hit.path][hit.number - 1 : hit.number]:
                # A hit inside a mask would let the secret be guessed letter by letter.
                if not has_mask(text_shown) or any(
                    n.lower() in text_shown.lower() for n in needles
                ):
                    kept.append(Hit(hit.path, hit.number, text_shown.strip()))
        return kept

    def holding(self, word: str, globs: Sequence[str]) -> list[str]:
        """The paths of the files that hold this word."""
        names = self.git("grep", "-I", "-l", "-z", "-F", "-w", "-e", word, self.id, "--", *globs)
        return [printable(name[len(self.id) + 1 :]) for name in names.split(b"\0")[:-1]]

    def diff(self, other: "Tree", *options: str) -> bytes:
        return self.git("diff-tree", "-r", "-p", "-M", *options, self.id, other.id)

    def with_files(self, files: Mapping[str, bytes]) -> "Tree":
        """A new tree in which these files have this content."""
        records = b""
        for path, data in files.items():
            id = line(self.git("hash-object", "-w", "--stdin", data=data))
            mode = self.entries[path][0] if path in self.entries else FILE_MODES[0]
            records += f"{mode} {id}\t{path}\0".encode()
        return self._changed("update-index", "-z", "--index-info", data=records)

    def patched(self, patch: bytes, *options: str) -> "Tree":
        """A new tree with the patch applied strictly, or a GitError."""
        return self._changed("apply", "--cached", "--whitespace=nowarn", *options, data=patch)

    def check_out(self, folder: Path) -> None:
        """Write the files into an empty folder, less those that hold secrets."""
        wanted = b"".join(name + b"\0" for name in self._names())
        with self._index() as index:
            command = (f"--work-tree={folder}", "checkout-index", "-z", "--stdin")
            self.git(*command, data=wanted, index=index)

    def as_edited_in(self, folder: Path) -> "Tree":
        """A new tree from a folder that this one was checked out into."""
        there = f"--work-tree={folder}"
        with self._index() as index:
            new = self.git(there, "ls-files", "-z", "--others", "--exclude-standard", index=index)
        names = [*self._names(), *_open_names(new)]
        command = (there, "update-index", "--add", "--remove", "--replace", "-z", "--stdin")
        return self._changed(*command, data=b"".join(name + b"\0" for name in names))

    def _names(self) -> list[bytes]:
        return _open_names(self.git("ls-tree", "-r", "-z", "--name-only", self.id))

    def _changed(self, *command: str, data: bytes) -> "Tree":
        with self._index() as index:
            self.git(*command, data=data, index=index)
            return Tree(self.store, line(self.git("write-tree", "--missing-ok", index=index)))

    @contextmanager
    def _index(self) -> Iterator[Path]:
        with tempfile.TemporaryDirectory(prefix="sverka-") as folder:
            self.git("read-tree", self.id, index=Path(folder, "index"))
            yield Path(folder, "index")


def open_store(store: Path, objects: Path | None, object_format: str) -> Tree:
    """Make the bare repository if it is missing, and return its empty tree.

    It borrows the user's `objects`, so a snapshot copies only what they have not committed.
    """
    from filelock import FileLock

    store.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(store / "opening"):
        if not (store / "objects" / "info").is_dir():
            plain_git(store, "init", "--bare", "--template=", f"--object-format={object_format}")
            # Files go out and come back byte for byte, whatever the tree's attributes say.
            (store / "info").mkdir()
            (store / "info" / "attributes").write_text("* -text -ident -working-tree-encoding\n")
        alternates = store / "objects" / "info" / "alternates"
        if objects and not alternates.exists():
            alternates.write_bytes(os.fsencode(objects) + b"\n")
    return Tree(store, line(Tree(store, "").git("mktree")))
