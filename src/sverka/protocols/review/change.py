"""A change as files, hunks and numbered lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, islice
from typing import Any, NamedTuple

from sverka.documents.exclusions import is_private_key
from sverka.documents.masking import masked, masked_file, note
from sverka.documents.text.patch import parse_diff
from sverka.language.secrets import has_mask
from sverka.protocols.review.subject import Artifact, Subject
from sverka.protocols.review.tree import Tree, holds_secrets, printable
from sverka.records.errors import UnreadableError, UsageError

MAX_DIFF_BYTES = 32 * 2**20
CONTEXT_LINES = 3
WHOLE_DOCUMENT = "whole document"
_STATUS = {"A": "added", "D": "deleted", "R": "renamed", "T": "changed in type"}
_SUBMODULE = "160000"
# Any other binary file may run: a program, an archive of code, a script that holds a zero byte.
_ASSET = re.compile(
    r"(?i).*\.(a?png|jpe?g|gif|webp|avif|heic|bmp|tiff?|ico|icns|psd|woff2?|[ot]tf|ttc|eot|mp[34]"
    r"|m4[av]|wav|og[gv]|opus|flac|webm|mov|avi|pdf|docx|xlsx|pptx|od[tsp]|mo|parquet|sqlite3?)"
)
# How scripts and programs begin, whatever they are named: ELF, Windows, WebAssembly, Mach-O, Java.
_PROGRAMS = (b"#!", b"\x7fELF", b"MZ", b"\0asm", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


class Line(NamedTuple):
    """One line of a hunk."""

    sign: str
    number: int
    """In the new file; for a removed line, in the old."""
    text: str
    position: int
    """In the new file; for a removed line, where it stood."""


@dataclass(slots=True)
class Hunk:
    section: str
    lines: list[Line]


@dataclass(slots=True)
class FileChange:
    """What happened to one file."""

    path: str
    status: str
    old_path: str = ""
    hunks: list[Hunk] = field(default_factory=list)
    modes: str = ""
    withheld: str = ""
    """Why no prism can be shown its content."""
    is_asset: bool = False
    """A binary file that cannot run, such as a picture."""

    @property
    def lines(self) -> Iterator[Line]:
        return (line for hunk in self.hunks for line in hunk.lines)

    @property
    def names(self) -> set[str]:
        return {self.path, self.old_path or self.path}

    @property
    def label(self) -> str:
        """The path, made safe to stand on a line of a brief."""
        return self.path if self.path.isprintable() else repr(self.path)[1:-1]

    @property
    def heading(self) -> str:
        status = f"renamed from {self.old_path!r}" if self.status == "renamed" else self.status
        return f"{self.label} ({', '.join(filter(None, (status, self.modes)))})"


@dataclass
class Change:
    """What the prisms judge, with the trees before and after it."""

    files: list[FileChange]
    base: Tree
    head: Tree
    artifact: Artifact | None = None

    @cached_property
    def by_name(self) -> dict[str, FileChange]:
        return {name: file for file in self.files for name in (file.label, file.path)}

    def lines_of(self, path: str) -> list[Line]:
        """A file's lines after the change, or those that the diff shows; then the removed ones."""
        file = self.by_name.get(path)
        shown = list(file.lines) if file else []
        whole = [] if file and self.artifact else self.head.lines(path)
        present = [Line(" ", number, text, number) for number, text in enumerate(whole, 1)]
        return present + [line for line in shown if line.sign == "-" or not whole]


def load_change(subject: Subject) -> Change:
    base, head = subject.tree(subject.base), subject.tree(subject.head)
    if not base.store.is_dir():
        raise UsageError(f"The snapshot in {base.store} is gone. Run the review again.")
    if artifact := subject.artifact:
        lines = [Line("+", n, text, n) for n, text in enumerate(artifact.lines, 1)]
        file = FileChange(artifact.name, WHOLE_DOCUMENT, hunks=[Hunk("", lines)])
        return Change(_counted([file]), base, head, artifact)
    if subject.patch:
        _within_limit(len(subject.patch))
        return Change(_counted(_of_patch(subject.patch)), base, head)
    return Change(_counted(between(base, head).files), base, head)


def between(base: Tree, head: Tree) -> Change:
    """Names come from git's NUL-separated list, since a diff's headers can be read two ways."""
    text = base.diff(head, f"--unified={CONTEXT_LINES}")
    _within_limit(len(text))
    sections = re.split(r"(?m)^(?=diff --git )", text.decode(errors="replace"))[1:]
    # A file that becomes a link has two sections under one header.
    grouped = (list(same) for _, same in groupby(sections, lambda s: s[: s.index("\n")]))
    listed = iter(base.git("diff-tree", "-r", "-M", "-z", base.id, head.id).split(b"\0")[:-1])
    files = []
    for record in listed:
        old_mode, mode, _, blob, status = record.decode().lstrip(":").split()
        old_path = printable(next(listed))
        path = printable(next(listed)) if status[0] == "R" else old_path
        file = FileChange(path, _STATUS.get(status[0], "modified"), old_path)
        binary = False
        for section in next(grouped):
            header, at, body = section.partition("\n@@ ")
            binary |= "\nBinary files " in header
            file.hunks += _hunks(parse_diff(f"--- a\n+++ b{at}{body}")[0]) if at else []
            file.modes = _endings(body)
        files.append(_screened(file, old_mode, mode, binary))
        if file.is_asset and head.git("cat-file", "blob", blob).startswith(_PROGRAMS):
            file.is_asset, file.withheld = False, "it is a program under another name"
    base.load([file.old_path for file in files if file.hunks])
    head.load([file.path for file in files if file.hunks])
    for file in (file for file in files if file.hunks):
        _mask_as_whole(file, base.lines(file.old_path), head.lines(file.path))
    return Change(files, base, head)


def _mask_as_whole(file: FileChange, before: list[str], after: list[str]) -> None:
    """A column's heading, or the start of a private key, may lie outside the hunk."""
    for hunk in file.hunks:
        for at, line in enumerate(hunk.lines):
            for text in (before if line.sign == "-" else after)[line.number - 1 : line.number]:
                hunk.lines[at] = line._replace(text=text) if has_mask(text) else line
        # Git heads a hunk with some line from above it.
        if hunk.section and not any(hunk.section in text for text in before):
            hunk.section = ""


def _counted(files: list[FileChange]) -> list[FileChange]:
    """Only secrets in the diff are reported, and not those in files that were merely searched."""
    for file in files:
        note(file.path, [(f"L{n.number}", "secret") for n in file.lines if has_mask(n.text)])
    return files


def _endings(hunks: str) -> str:
    """Lines are shown without their endings, so a change to those must be said."""
    if "\n-" not in hunks or "\n+" not in hunks:
        return ""
    old, new = (bool(re.search(rf"(?m)^[{sign}].*\r$", hunks)) for sign in "-+")
    return "" if old == new else f"lines now end in {'CRLF' if new else 'LF'}"


def _within_limit(size: int) -> None:
    if size > MAX_DIFF_BYTES:
        raise UsageError(
            f"The diff is over {MAX_DIFF_BYTES // 2**20} MB, which is the limit. Check the base, "
            "or review the change in smaller ranges."
        )


def _of_patch(text: str) -> list[FileChange]:
    try:
        parsed = parse_diff(text)
    except UnreadableError as error:
        raise UnreadableError(f"The patch cannot be read: {error}") from error
    # The parser passes over what it does not understand, which would then go unreviewed.
    lines, hunks = [*text.split("\n"), ""], [hunk for file in parsed for hunk in file]
    ends = (max(line.diff_line_no or 0 for line in hunk) for hunk in hunks if hunk)
    overrun = any(re.match(r"\+(?!\+\+ )|-(?!--? ?$|-- )", lines[end]) for end in ends)
    if overrun or len(hunks) != sum(line.startswith("@@") for line in lines):
        raise UnreadableError(
            "The patch has lines outside its hunks, or is of a merge. Make it with `git diff`."
        )
    files: dict[str, FileChange] = {}
    for file in map(_from_patch, parsed):
        # A series of commits may change one file several times.
        if (first := files.setdefault(file.path, file)) is not file:
            first.hunks += file.hunks
            first.withheld = first.withheld or file.withheld
    return list(files.values())


def _from_patch(patched: Any) -> FileChange:
    old, new = _unquoted(patched.source_file), _unquoted(patched.target_file)
    if old == "/dev/null":
        file = FileChange(new, "added", new)
    elif new == "/dev/null":
        file = FileChange(old, "deleted", old)
    else:
        renamed = "\nrename from " in str(patched.patch_info)
        file = FileChange(new, "renamed" if renamed else "modified", old)
    file.hunks = _hunks(patched)
    old_mode, mode = patched.source_mode or "", patched.target_mode or ""
    return _screened(file, old_mode, mode, patched.is_binary_file)


def _unquoted(name: str) -> str:
    if name.startswith('"'):
        # Git writes no other escapes, and Python warns of or refuses the rest.
        known = re.sub(r'(\\(?:[0-3][0-7]{2}|[abfnrtv"\\]))|\\', r"\1", name[1:-1])
        plain = known.encode().decode("unicode_escape")
        name = printable(plain.encode("latin-1", "replace"))
    return re.sub(r"^[abciow]/", "", name.strip())


def _hunks(patched: Any) -> list[Hunk]:
    hunks = []
    for hunk in patched:
        lines, position = [], max(hunk.target_start, 1)
        for line in hunk:
            if number := line.target_line_no or line.source_line_no:
                lines.append(Line(line.line_type, number, line.value.rstrip("\r\n"), position))
                position += not line.is_removed
        hunks.append(Hunk(hunk.section_header, lines))
    return hunks


def _screened(file: FileChange, old_mode: str, mode: str, binary: bool) -> FileChange:
    """Take out what a model must not or cannot read. A deletion is judged by its name."""
    if holds_secrets(file.path) or holds_secrets(file.old_path):
        file.hunks, file.withheld = [], "files of this name hold secrets, so no model sees it"
    elif is_private_key(file.path, "\n".join(n.text for n in islice(file.lines, 20)).encode()):
        file.hunks, file.withheld = [], "it holds a private key, so no model sees it"
    elif binary:
        file.is_asset = mode not in ("000000", "100755") and bool(_ASSET.fullmatch(file.path))
        file.withheld = "it is binary" if file.is_asset else "it is binary, and may run"
    elif mode == _SUBMODULE:
        file.withheld = "it is a submodule, whose commits are not in this repository"
    for hunk in file.hunks:
        text = masked_file("\n".join(line.text for line in hunk.lines), file.path, counted=False)
        hunk.lines = [
            n._replace(text=t) for n, t in zip(hunk.lines, text.split("\n"), strict=False)
        ]
        hunk.section = masked(hunk.section)
    if file.status == "deleted":
        file.withheld = ""
    elif mode == "120000":
        file.modes = "a symbolic link"
    elif mode != old_mode and file.status != "added":
        file.modes = f"mode {old_mode} to {mode}"
    return file
