"""The files that a log leaves behind, with its edits applied."""

import re
from dataclasses import dataclass
from posixpath import basename

from sverka.documents.logs.shell import UNNAMED, commands_in
from sverka.records.log import Change, Log, Step


@dataclass(frozen=True, slots=True)
class LoggedFile:
    """A file as the log last shows it. A program may have changed it unseen."""

    path: str
    text: str | None
    step: int
    missed: tuple[int, ...] = ()
    """Later steps that changed it in a way that the log does not spell out."""

    def __str__(self) -> str:
        missed = f", but for edits in step {', '.join(map(str, self.missed[-3:]))}" * bool(
            self.missed
        )
        return f"{self.path} as of step {self.step}{missed}"


def final_files(log: Log) -> list[LoggedFile]:
    """Each file that the agent wrote or printed whole, the latest first."""
    files: dict[str, LoggedFile] = {}
    for step in log.steps:
        for change in (*step.changes, *_printed(step)):
            known = files.pop(_key(files, change.path), None)
            source = files.get(_key(files, change.copy_of)) if change.copy_of else None
            if source:
                files[change.path] = LoggedFile(
                    change.path, source.text, step.number, source.missed
                )
            elif not change.removed and change.path != UNNAMED:
                files[change.path] = _applied(known, change, step.number)
    return list(reversed(files.values()))


def _key(files: dict[str, LoggedFile], path: str) -> str:
    """A relative path is taken for the file whose full path ends in it."""
    alike = (p for p in reversed(files) if p.endswith(f"/{path}") or path.endswith(f"/{p}"))
    return path if path in files else next(alike, path)


def _printed(step: Step) -> list[Change]:
    """A file's whole text, where one `cat` of it is all that the step can have printed."""
    loud = [c for c in commands_in(step.command) if c.program not in ("cd", "set")]
    if len(loud) == 1 and step.output and not step.failed and not loud[0].targets:
        match loud[0].words:
            case ["cat", path]:
                return [Change(path, step.output)]
    return []


def _applied(known: LoggedFile | None, change: Change, step: int) -> LoggedFile:
    if change.new is not None and change.old is None:
        return LoggedFile(change.path, change.new, step)
    if known is None or known.text is None:
        return LoggedFile(change.path, None, step)
    if change.new is None or change.old is None or change.old not in known.text:
        return LoggedFile(change.path, known.text, known.step, (*known.missed, step))
    edited = known.text.replace(change.old, change.new, -1 if change.everywhere else 1)
    return LoggedFile(
        change.path, edited if change.old else known.text + change.new, step, known.missed
    )


def is_named(path: str, text: str) -> bool:
    """Whether a text, such as the task, has this file's name."""
    name = basename(path)
    return bool(name and re.search(rf"(?<![\w.-]){re.escape(name)}(?![\w/-]|\.\w)", text))
