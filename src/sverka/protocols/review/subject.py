"""Pin down what is to be reviewed, so that a run sees the same thing however often it resumes."""

import re
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from sverka.documents.formats import format_of
from sverka.documents.listing import File
from sverka.documents.masking import masked, masked_file
from sverka.documents.reader import load, read_document
from sverka.documents.text.decoding import decode, split_lines
from sverka.evidence.git import GitError
from sverka.evidence.suite import COLOUR
from sverka.protocols.review.repository import Repository, empty_tree
from sverka.protocols.review.tree import Tree
from sverka.records.errors import UnreadableError, UsageError

NOTHING = "an empty tree"
"""The base of a repository's first push."""
_DIFF_OPENINGS = ("diff --git ", "diff -", "Index: ", "--- a/")


class Artifact(BaseModel):
    """A file that is judged whole, such as a plan."""

    name: str
    path: str
    sha256: str
    lines: list[str]
    locators: list[str]
    gaps: list[str] = []


class Subject(BaseModel):
    """Two trees to compare; or else a patch or an artifact, with `head` to look things up in."""

    root: str
    """The user's repository, if there is one."""
    store: str
    base: str
    head: str
    patch: str = ""
    """A diff that fits no tree at hand."""
    artifact: Artifact | None = None

    @property
    def is_change_of_tree(self) -> bool:
        return not self.patch and self.artifact is None

    @property
    def is_empty(self) -> bool:
        return self.is_change_of_tree and self.base == self.head

    def tree(self, id: str) -> Tree:
        return Tree(Path(self.store), id)


@dataclass(frozen=True, slots=True)
class Selection:
    """A subject, with what follows from the way it was named."""

    subject: Subject
    label: str
    trusted: Tree
    """Where the rubrics come from: never the change itself."""
    messages: str = ""


def select(
    folder: Path,
    *,
    file: Path | None = None,
    base: str = "",
    head: str = "",
    staged: bool = False,
    leave_out: list[Path],
) -> Selection:
    """The working tree, unless a file, a `head` commit or the staged changes are asked for.

    A `head` with no `base` is that one commit.
    """
    if sum(map(bool, (file, head, staged))) > 1:
        raise UsageError("Give only one of a file, a range and --staged.")
    repository = Repository.around(folder)
    if file:
        return _select_file(repository, file, base, leave_out)
    if repository is None:
        raise UsageError(f"{folder} is not in a git repository. Go to one, or name a file.")
    if base == NOTHING:
        trusted = start = ""
    elif base:
        trusted, start = repository.commit(base), repository.fork_point(base, head or "HEAD")
    elif head:
        trusted = start = repository.parent(head)
    else:
        trusted = start = repository.find_commit("HEAD")
    if head:
        after, label = repository.tree(repository.commit(head)), head
    elif staged:
        after, label = repository.staged(), "staged changes"
    else:
        after, label = repository.working_tree(leave_out), "working tree"
    subject = _between(repository, repository.tree(start), after)
    label = f"{label} against {base or 'HEAD'}" if base or not head else f"commit {head}"
    last = repository.find_commit(head or "HEAD")
    messages = repository.messages(start, last) if last else ""
    return Selection(subject, label, repository.tree(trusted), masked(messages))


def read_text(file: Path) -> str:
    """The text of a file in any format that we read. Lists keep their marks, if it has any."""
    artifact = _artifact(file)
    return ("\n" if artifact.locators[0] == "L1" else "\n\n").join(artifact.lines)


def _between(repository: Repository | None, before: Tree, after: Tree) -> Subject:
    root = str(repository.root) if repository else ""
    return Subject(root=root, store=str(before.store), base=before.id, head=after.id)


def _select_file(
    repository: Repository | None, file: Path, base: str, leave_out: list[Path]
) -> Selection:
    if repository is None:
        if base:
            raise UsageError("--base needs a git repository. Go to one, or leave --base out.")
        trusted = tree = empty_tree()
    elif base:
        trusted = tree = repository.tree(repository.commit(base))
    else:
        trusted = repository.tree(repository.find_commit("HEAD"))
        tree = repository.working_tree([*leave_out, file])
    data = _load(file)
    is_patch = format_of(file.name).name == "patch"
    if not (is_patch or data.startswith(tuple(map(str.encode, _DIFF_OPENINGS)))):
        subject = _between(repository, tree, tree).model_copy(update={"artifact": _artifact(file)})
        return Selection(subject, file.name, trusted)
    # A shell may have saved git's output in colour, in UTF-16 or with its own line endings.
    text = COLOUR.sub("", decode(data).text)
    text = text.replace("\r\n" if "\n" in text else "\r", "\n").removesuffix("\n") + "\n"
    if not text.strip():
        raise UsageError(f"{file.name} is empty. Make it again with `git diff`.")
    message = re.split(r"(?m)^(?:---|diff |Index: )", masked(text))[0].strip()
    for patch in dict.fromkeys((data, text.encode())):
        if repository and (trees := _fit(tree, patch)):
            return Selection(_between(repository, *trees), file.name, trusted, message)
    nothing = repository.empty if repository else tree
    subject = _between(None, nothing, nothing).model_copy(update={"patch": _masked_patch(text)})
    return Selection(subject, file.name, trusted, message)


def _masked_patch(text: str) -> str:
    """Each line keeps its sign, which a mask over a private key would cover."""
    pairs = zip(text.split("\n"), masked(text).split("\n"), strict=True)
    return "\n".join(real[0] + shown[1:] if real[:1] == "+" else shown for real, shown in pairs)


def _fit(tree: Tree, patch: bytes) -> tuple[Tree, Tree] | None:
    """The trees before and after a patch, whether or not it is applied already."""
    try:
        return tree, tree.patched(patch)
    except GitError:
        try:
            return tree.patched(patch, "--reverse"), tree
        except GitError:
            return None


def _load(file: Path) -> bytes:
    try:
        return load(File(file, file.name))
    except UnreadableError as error:
        raise UnreadableError(f"{file}: {error}") from error


def _artifact(file: Path) -> Artifact:
    document = read_document(file)
    if document.format in ("text", "markdown", "code", "json", "csv", "html"):
        lines = split_lines(masked_file(decode(_load(file)).text, file.name))
        locators = [f"L{number}" for number in range(1, len(lines) + 1)]
    else:
        lines = [" ".join(passage.text.split()) for passage in document.passages]
        locators = [passage.locator for passage in document.passages]
    if not any(text.strip() for text in lines):
        raise UnreadableError(f"{file} has no text that can be read. Give it as text.")
    return Artifact(
        name=file.name,
        path=str(file.resolve()),
        sha256=document.sha256,
        lines=lines,
        locators=locators,
        gaps=[f"{gap.locator}: {gap.reason}" for gap in document.gaps if not gap.minor],
    )
