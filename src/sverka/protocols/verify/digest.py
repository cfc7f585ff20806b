"""Logs side by side for a pick: how each ends, what it leaves, and what it last checked."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from posixpath import basename

from sverka.documents.logs.shell import commands_in
from sverka.evidence.log_files import LoggedFile, final_files, is_named
from sverka.evidence.log_runs import RealRun, changed_after, real_runs
from sverka.records.log import Log, Step

ALL_LOGS, LEAST, MOST = 7_000, 1_000, 2_000
"""In characters: all the digests together, and the bounds on one."""
COMMAND, SAID, WHOLE_FILE = 90, 200, 200
_FILLER = re.compile(
    r'(?ms)^[ \t]*""".*?"""|^[ \t]*(?:# |#$|//|import |from \S+ import |#include)[^\n]*'
)
_PATH = re.compile(r"[\w./-]*\w\.[A-Za-z]\w{0,5}\b|(?<![\w/])/[\w./-]+\w")


def digests(task: str, logs: Mapping[str, Log]) -> dict[str, str]:
    """Each log in a few lines, by its letter. Of long files, the lines that set it apart."""
    room = max(LEAST, min(MOST, ALL_LOGS // max(len(logs), 1)))
    files = {letter: _artifacts(task, log) for letter, log in logs.items()}
    shared = Counter(
        line for own in files.values() for line in {x for file in own for x in _lines(file.text)}
    )
    first_with: dict[str, str] = {}
    shown = {}
    for letter, log in logs.items():
        blocks = [
            _file(f, letter, shared, first_with, room * 2 // 5 // len(files[letter]))
            for f in files[letter]
        ]
        said = [f"It says (no evidence): {cut(' '.join(log.final.split()), SAID, 1)}"] * bool(
            log.final
        )
        ending = [f"{len(log.steps)} steps. {log.unfinished or 'Finished.'} {log.damage}".strip()]
        left = room - sum(map(len, [*ending, *blocks, *said]))
        text = "\n".join([*ending, *blocks, *_last_steps(task, log, files[letter], left), *said])
        # Indented, so that no line of a log can pass for a heading of the brief.
        shown[letter] = " " + text.replace("\n", "\n ")
    return shown


def cut(text: str, room: int, head: float = 0.3) -> str:
    """The start and the end of a text. Programs print their results last."""
    if len(text) <= room:
        return text
    start = int(room * head)
    return f"{text[:start]}…{text[len(text) - room + start :]}"


def show_step(step: Step, command: int, output: int) -> str:
    """A step within so many characters of its command and of its output."""
    typed = re.sub(r"^(?:set -\w+[;\n]\s*|cd \S+ && )+", "", step.command)
    typed = " ".join((typed or f"{step.tool} {step.arguments}").split())
    lines = dict.fromkeys(" ".join(line.split()) for line in (step.output or "").splitlines())
    printed = "\n".join(re.sub(r"([^\w\s])\1{3,}", r"\1\1", line) for line in lines if line)
    return f"[{step.number}] {step.outcome} $ {cut(typed, command, 0.6)}\n{cut(printed, output)}".strip()


def _artifacts(task: str, log: Log) -> list[LoggedFile]:
    """The files that it wrote and the task names, or else the last that it wrote."""
    changed = {basename(change.path) for step in log.steps for change in step.changes}
    known = [file for file in final_files(log) if file.text]
    # A short file that it only printed may be one that its program wrote.
    own = [f for f in known if basename(f.path) in changed or len(f.text or "") < WHOLE_FILE]
    named = {basename(f.path): f for f in reversed(own) if is_named(f.path, task)}
    return sorted(named.values(), key=lambda f: -f.step)[:3] or own[: not _PATH.search(task)]


def _lines(text: str | None, *, is_code: bool = True) -> list[str]:
    kept = _FILLER.sub("", text or "") if is_code else text or ""
    return [" ".join(line.split()) for line in kept.splitlines() if line.strip()]


def _file(
    file: LoggedFile, letter: str, shared: Counter[str], first_with: dict[str, str], room: int
) -> str:
    lines = _lines(file.text, is_code=len(file.text or "") > WHOLE_FILE)
    text = " ⏎ ".join(lines)
    if (twin := first_with.setdefault(text, letter)) != letter and len(text) > 40:
        return f"{file}: as in {twin}"
    if len(text) <= room * 1.5:
        return f"{file}: {text}"
    rare = " ⏎ ".join(line for line in lines if shared[line] <= max(shared.values()) / 2) or text
    if len(rare) > room * 4:
        return f"{file}: {len(lines)} lines"
    return f"{file}, {len(lines)} lines, where it differs: {cut(rare, room)}"


def _last_steps(task: str, log: Log, files: list[LoggedFile], room: int) -> Iterator[str]:
    """The last real checks, what changed after them, and the last look at what the task names."""
    runs = [run for run in real_runs(log) if run.step.output or run.step.failed]
    if not runs:
        yield "It ran nothing."
    names = {basename(path) for path in _PATH.findall(task)}

    def is_on_task(step: Step) -> bool:
        return any(name in step.command and is_named(name, step.command) for name in names)

    recent = runs[-8:]
    tests: list[RealRun] = [run for run in runs if run.is_test][-1:]
    ordered = [*tests, *(r for r in reversed(recent) if is_on_task(r.step)), *reversed(recent)]
    steps = [*(run.step for run in ordered[:1] + runs[-1:] + ordered[1:])]
    after = log.steps[runs[-1].step.number if runs else 0 :]
    looks = [s for s in after if s.output and not s.changes and is_on_task(s) and _is_short(s)]
    steps[1:1] = [s for s in looks[-1:] if all(file.step != s.number for file in files)]
    shown: dict[int, str] = {}
    outputs: set[str | None] = set()
    for step in steps:
        if step.output not in outputs and (room > COMMAND * 2 or not shown):
            outputs.add(step.output)
            shown[step.number] = show_step(step, COMMAND, max(COMMAND, min(room - COMMAND, 330)))
            room -= len(shown[step.number])
    yield from (shown[number] for number in sorted(shown))
    if ordered and (changed := changed_after(log, ordered[0])):
        yield f"Changed after [{ordered[0].step.number}]: {cut(', '.join(changed), 120, 1)}"


def _is_short(step: Step) -> bool:
    """A listing or a value, and not a file printed at length."""
    return len(step.output or "") < 600 and bool(commands_in(step.command))
