"""Logs side by side for a pick: how each ends, what it leaves, and what it last checked."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby, islice
from posixpath import basename

from sverka.documents.logs.shell import commands_in
from sverka.evidence.log_files import LoggedFile, final_files, is_named
from sverka.evidence.log_runs import changed_after, real_runs
from sverka.records.log import Log, Step

ALL_LOGS, LEAST, MOST = 6_500, 1_000, 2_000
"""In characters: all the digests together, and the bounds on one."""
COMMAND, OUTPUT, SHORT = 90, 330, 200
RECENT_RUNS = 8
_FILLER = re.compile(
    r'(?ms)^[ \t]*""".*?"""|^[ \t]*(?:# |#$|//|import |from \S+ import |#include)[^\n]*'
)
_BACKGROUND = re.compile(r"(?m)[ \t]&[ \t]*(?:$|echo|sleep|disown)")
_LISTED = re.compile(r"(?m)^[-dl][rwxst-]{9}\S? \d+ \S+ \S+ (\S+) \w+ \d+ [\d:]+ (.+)")
_PATH = re.compile(r"(?<![\w./-])(?:[\w./-]{0,200}\w\.[A-Za-z]\w{0,5}\b|/[\w./-]+\w)")


def digests(task: str, logs: Mapping[str, Log]) -> dict[str, str]:
    """Each log in a few lines, by its letter. Of a long file, the lines that set it apart."""
    room = max(LEAST, min(MOST, ALL_LOGS // max(len(logs), 1)))
    files = {letter: _artifacts(task, log) for letter, log in logs.items()}
    shared = Counter(x for own in files.values() for x in {x for f in own for x in _lines(f)})
    written = {letter: _written(log) for letter, log in logs.items()}
    writers = Counter(name for names in written.values() for name in names)
    due = {name for name, n in writers.items() if n > len(logs) / 2 and is_named(name, task)}
    first_with: dict[str, str] = {}
    shown = {}
    for letter, log in logs.items():
        parts = [f"{len(log.steps)} steps. {log.unfinished or 'Finished.'} {log.damage}".strip()]
        if lacking := sorted(due - written[letter]):
            parts.append(f"No step writes {cut(', '.join(lacking), 80)} directly, as most do.")
        for file in files[letter]:
            share = room * 3 // 4 // len(files[letter])
            parts.append(
                _file(file, first_with.setdefault(file.text or "", letter), letter, shared, share)
            )
        # Where the task names no file, the final message may be the answer itself.
        said = cut(" ".join(log.final.split()), room // 3) * (not _PATH.search(task))
        parts += _last_steps(task, log, files[letter], room - len(said) - sum(map(len, parts)))
        parts += [f"It says: {said}"] * bool(said)
        # Indented, so that no line of a log can pass for a heading of the brief.
        shown[letter] = " " + "\n ".join("\n".join(parts).splitlines())
    return shown


def cut(text: str, room: int, head: float = 0.3) -> str:
    """The start and the end of a text. Programs print their results last."""
    if len(text) <= room:
        return text
    start = int(room * head)
    return f"{text[:start]}…{text[len(text) - room + start :]}"


def show_step(step: Step, command: int, output: int) -> str:
    """A step within so many characters of its command and of its output."""
    typed = step.command or f"{step.tool} {step.arguments}"
    if len(typed) > command:
        programs = (" ".join(c.words) for c in commands_in(step.command) if not c.is_passive)
        typed = " ".join(("; ".join(programs) or typed).split()) + " …"
    lines = filter(None, (" ".join(line.split()) for line in (step.output or "").splitlines()))
    printed = re.sub(r"([=*#_-])\1{3,}", r"\1\1", "\n".join(line for line, _ in groupby(lines)))
    printed = re.sub(r"(?m)^(?:total \d+|\.\.? \(\S+\))\n", "", _LISTED.sub(r"\2 (\1)", printed))
    head = f"[{step.number}] {step.outcome} $ {cut(typed, command, 0.6)}"
    return f"{head}\n{cut(printed, output)}".strip()


def _written(log: Log) -> set[str]:
    return {basename(c.path) for step in log.steps for c in step.changes if not c.removed}


def _artifacts(task: str, log: Log) -> list[LoggedFile]:
    """The files that it wrote and the task names, or else the last that it wrote."""
    written = _written(log)
    # A short file that it only printed may be one that its program wrote.
    own = [
        f
        for f in final_files(log)
        if f.text and (basename(f.path) in written or len(f.text) < SHORT)
    ]
    named = {basename(f.path): f for f in reversed(own) if is_named(f.path, task)}
    return sorted(named.values(), key=lambda f: -f.step)[:3] or own[: not _PATH.search(task)]


def _lines(file: LoggedFile) -> list[str]:
    """Without blank lines, comments and imports, and with a quarter of the indentation."""
    text = file.text or ""
    text = _FILLER.sub("", text) if len(text) > SHORT else text
    return [line.rstrip().replace("    ", " ") for line in text.splitlines() if line.strip()]


def _file(file: LoggedFile, twin: str, letter: str, shared: Counter[str], room: int) -> str:
    lines = _lines(file)
    text = "\n".join(lines)
    if twin != letter and len(text) > SHORT // 4:
        return f"{file}: as in {twin}"
    if len(text) <= room:
        return f"{file}:\n{text}"
    rare = "\n".join(line for line in lines if shared[line] <= max(shared.values()) / 2) or text
    if len(rare) > room * 2:
        return f"{file}: {len(lines)} lines"
    return (
        f"{file}: of {len(lines)} lines, these are unlike the others:\n{cut(rare, room * 3 // 4)}"
    )


def _last_steps(task: str, log: Log, files: list[LoggedFile], room: int) -> Iterator[str]:
    """The last real checks, what changed after them, and the last look at what the task names."""
    names = {basename(path) for path in _PATH.findall(task)}

    def is_on_task(step: Step) -> bool:
        return any(name in step.command and is_named(name, step.command) for name in names)

    # What only starts a job in the background has checked nothing yet.
    runs = [
        run
        for run in real_runs(log)
        if (run.step.output or run.step.failed) and not _BACKGROUND.search(run.step.command)
    ]
    last = [run for run in runs if run.is_test][-1:] or runs[-1:]
    ran, printed = {run.step.number for run in runs}, {file.step for file in files}
    spoke = [s for s in reversed(log.steps) if s.output and s.number not in printed]
    spoke = [s for s in spoke if s.number in ran or len(s.output or "") < 2 * OUTPUT]
    on_task = list(islice(filter(is_on_task, spoke), RECENT_RUNS))
    ending = [*(run.step for run in last), *on_task[:1], *spoke[: bool(log.unfinished)]]
    shown: dict[str | None, tuple[int, str]] = {}
    for step in [*ending, *on_task, *(run.step for run in reversed(runs[-RECENT_RUNS:]))]:
        if step.output not in shown and (room > 2 * COMMAND or not shown):
            text = show_step(step, COMMAND, max(SHORT, min(room - COMMAND, OUTPUT)))
            shown[step.output], room = (step.number, text), room - len(text)
    yield from (text for _, text in sorted(shown.values()))
    if not runs:
        yield "No program that it ran printed anything."
    elif changed := changed_after(log, last[0]):
        yield f"Changed after [{last[0].step.number}]: {cut(', '.join(changed), COMMAND, 1)}"
