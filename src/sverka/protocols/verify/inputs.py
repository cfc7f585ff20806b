"""Find a case's files, in a case folder or loose, and read each of them once."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

from sverka.documents.formats import format_of
from sverka.documents.listing import File, is_run_folder, list_files
from sverka.documents.logs.read import as_source
from sverka.documents.reader import read_document, read_many
from sverka.documents.together import common_folder, list_together, name_from
from sverka.evidence.case import Case, Rollout
from sverka.evidence.corpus import Corpus
from sverka.records.document import Document, Gap
from sverka.records.errors import UsageError
from sverka.records.names import printable
from sverka.records.result import Input

CHECKED = "result"
"""The name of the only rollout in `sverka check`."""
LINK = "it is a link that leads outside the rollouts. Put the files themselves there."
_LIKE_A_PATH = re.compile(r"\S+\.(?:md|txt|docx|pdf|eml)|(?a:[\w.~-]*(?:[/\\][\w.-]*)+)")


@dataclass(slots=True)
class Listing:
    """Where a case's files are, before any is read."""

    name: str
    task: str
    sources: list[File]
    workspace: Path | None = None
    rollouts: dict[str, list[File]] = field(default_factory=dict)
    trajectories: dict[str, list[File]] = field(default_factory=dict)

    @property
    def changes_code(self) -> bool:
        """Whether the sources' tests say anything: a rollout patches or replaces their code."""
        names = {file.name for file in self.sources}
        return any(
            (kind := format_of(file.name).name) == "patch"
            or (kind == "code" and file.name in names)
            for files in self.rollouts.values()
            for file in files
        )


def load_case(folder: Path) -> Case:
    """Read a case folder."""
    return read_case(list_case(folder))


def find_cases(paths: Iterable[Path]) -> list[Path]:
    """Each path is a case, unless it is a folder of cases."""
    cases = []
    for path in paths:
        is_case = any((path / part).exists() for part in ("spec", "workspace", "rollouts"))
        inside = [] if is_case else sorted(path.glob("[!.]*/"))
        inside = [p for p in inside if (p / "spec").is_dir() or (p / "rollouts").is_dir()]
        cases += inside or [path]
    return cases


def case_name(folder: Path | None, results: Sequence[Path]) -> str:
    """Several results are named after their folder, so that none of them seems to be the pick."""
    named = folder or (results[0] if len(results) == 1 else common_folder(results))
    path = Path(os.path.abspath(named))  # noqa: PTH100 - a link keeps its own name
    return printable(path.stem if path.is_file() else path.name) or "case"


def inputs_of(documents: Iterable[Document]) -> list[Input]:
    return [
        Input(file=d.name, rollout=d.rollout, path=str(d.path.absolute()), sha256=d.sha256)
        for d in documents
        if d.sha256
    ]


def list_case(
    folder: Path | None,
    task: str = "",
    sources: Sequence[Path] = (),
    rollouts: Sequence[Path] = (),
    files: Sequence[Path] = (),
) -> Listing:
    """List a case. What is given outright replaces that part of the folder."""
    if folder is not None:
        if not folder.is_dir():
            cause = "is not a folder" if folder.exists() else "does not exist"
            raise UsageError(f"{folder} {cause}. Name a case folder, or use `sverka check FILE`.")
        task = task or _case_task(folder)
        sources = sources or [path for path in [folder / "workspace"] if path.exists()]
        rollouts = rollouts or [path for path in [folder / "rollouts"] if path.exists()]
    workspace = sources[0] if len(sources) == 1 and sources[0].is_dir() else None
    listing = Listing(case_name(folder, [*files, *rollouts]), task, [], workspace)
    if files:
        listing.rollouts[CHECKED] = list_together(files, CHECKED)
    add_rollouts(listing, rollouts)
    listing.sources = _without_results(list_together(sources), listing)
    return listing


def add_rollouts(listing: Listing, paths: Sequence[Path]) -> None:
    """Each of several paths is one rollout. One folder holds the rollouts."""
    root = None
    if len(paths) == 1 and paths[0].is_dir() and not (paths[0] / "deliverables").is_dir():
        root = paths[0]
        listed = (file for file in list_files(root, rollout=root.name) if not file.minor)
        names = {file.path.relative_to(root).parts[0] for file in listed if file.path != root}
        names |= {path.name for path in root.glob("[!._]*/")}
        paths = [root / name for name in sorted(names) if not is_run_folder(root / name)]
    for name, path in zip(_rollout_names(paths), paths, strict=True):
        delivered, trajectory = path / "deliverables", path / "trajectory"
        if root and _leads_out(path, root):
            listing.rollouts[name] = [File(path, printable(path.name), name, LINK)]
        elif delivered.is_dir() or trajectory.is_dir():
            listing.rollouts[name] = _inside(path, delivered, name)
            listing.trajectories[name] = _inside(path, trajectory, name)
        else:
            listing.rollouts[name] = list_files(path, rollout=name)


def read_case(listing: Listing, *, test_command: str = "", sandbox: bool = True) -> Case:
    """Read every file. One that cannot be read becomes a gap, unless no result is left."""
    if not listing.rollouts:
        raise UsageError(
            f"{listing.name} has no rollouts. Put each attempt in rollouts/<name>/deliverables/, "
            "or name them with --rollouts."
        )
    groups = [listing.sources, *listing.rollouts.values(), *listing.trajectories.values()]
    read = iter(read_many([file for group in groups for file in group]))
    given = [next(read) for _ in listing.sources]
    delivered = {name: [next(read) for _ in files] for name, files in listing.rollouts.items()}
    traces = {name: [next(read) for _ in files] for name, files in listing.trajectories.items()}
    rollouts = [_rollout(name, found, traces.get(name, [])) for name, found in delivered.items()]
    _require_a_result(listing.name, rollouts)
    sources = Corpus(_without_copies(given, rollouts[0].documents) if len(rollouts) == 1 else given)
    return Case(
        listing.name, listing.task, sources, rollouts, listing.workspace, test_command, sandbox
    )


def _rollout(name: str, delivered: list[Document], trajectory: list[Document]) -> Rollout:
    """An attempt with its log. If it delivered nothing, the log is its result."""
    logs = [document for document in (*delivered, *trajectory) if document.log]
    if not logs:
        return Rollout(name, delivered)
    main = max(logs, key=lambda d: (bool(d.log.final), len(d.log.steps)) if d.log else ())
    evidence = as_source(main)
    if others := [document.name for document in logs if document.sha256 != main.sha256]:
        why = f"only one log of an attempt is read, and {others[0]} is another. Check it by itself."
        evidence.gaps = [*main.gaps, Gap("", why)]
    return Rollout(name, delivered or [main], evidence)


def task_text(task: str) -> str:
    """The task itself, given either in words or as the path of a file."""
    # os.path, unlike Path, does not raise when a long text is no possible name.
    if os.path.isfile(task):  # noqa: PTH113
        passages = [p for p in read_document(task).passages if p.kind != "metadata"]
        text = "\n\n".join(f"- {p.text}" if p.kind == "item" else p.text for p in passages)
        if not text.strip():
            raise UsageError(f"The task file {task} is empty. Write the task in it.")
        return text
    # A mistyped path must not pass for a task that demands nothing.
    if _LIKE_A_PATH.fullmatch(task):
        cause = "is a folder" if os.path.isdir(task) else "does not exist"  # noqa: PTH112
        raise UsageError(f"The task file {task} {cause}. Check the path.")
    return task.strip()


def _case_task(folder: Path) -> str:
    path = folder / "spec" / "task.md"
    if not path.is_file():
        raise UsageError(f"{folder} has no spec/task.md. Write the task there, or give --task.")
    return task_text(str(path))


def _rollout_names(paths: Sequence[Path]) -> list[str]:
    names = [printable(path.resolve().name if path.is_dir() else path.stem) for path in paths]
    if len(set(names)) < len(names):
        root = common_folder(paths)
        names = [name_from(root, path).replace("/", "-") for path in paths]
    if len(set(names)) < len(names):
        raise UsageError("A rollout is named twice. Give each one once.")
    return names


def _inside(rollout: Path, part: Path, name: str) -> list[File]:
    if not part.is_dir():
        return []
    if _leads_out(part, rollout):
        return [File(part, part.name, name, LINK)]
    return list_files(part, rollout=name)


def _leads_out(path: Path, folder: Path) -> bool:
    return not Path(os.path.realpath(path)).is_relative_to(folder.resolve())


def _without_results(sources: list[File], listing: Listing) -> list[File]:
    """A result that lies among the sources must not count as evidence for itself."""
    groups = (*listing.rollouts.values(), *listing.trajectories.values())
    results = {_entry(file.path) for group in groups for file in group}
    return [file for file in sources if _entry(file.path) not in results]


def _without_copies(sources: list[Document], result: list[Document]) -> list[Document]:
    """Nor must a copy of it, which is named and left empty.

    Where only some of the result's files are among the sources, those are inputs handed back.
    Where no other source is given, the question is whether the result is a true copy.
    """
    copies = [{s.name for s in sources if _reads_the_same(s, document)} for document in result]
    names = set().union(*copies)
    if not all(copies) or all(s.name in names or not s.passages for s in sources):
        return sources
    gap = Gap("", "it is a copy of the result, so it is no evidence for it.", minor=True)
    return [
        Document(s.name, s.path, s.sha256, s.format, gaps=[gap]) if s.name in names else s
        for s in sources
    ]


def _reads_the_same(one: Document, other: Document) -> bool:
    """Saving a file again changes its bytes and its properties."""
    texts = ((p.text for p in d.passages if p.kind != "metadata") for d in (one, other))
    is_alike = bool(one.passages) and one.format == other.format
    return is_alike and all(a == b for a, b in zip_longest(*texts))


def _entry(path: Path) -> Path:
    """A file's own entry in its folder: a result that links to a source does not remove it."""
    return path.parent.resolve() / path.name


def _require_a_result(name: str, rollouts: list[Rollout]) -> None:
    documents = [document for rollout in rollouts for document in rollout.documents]
    if not documents:
        raise UsageError(
            f"The rollouts of {name} hold no files and no log in a known format. "
            "Put each attempt's files there."
        )
    if all(not d.sha256 for d in documents):
        raise UsageError(f"{documents[0].path} cannot be read: {documents[0].gaps[0].reason}")
