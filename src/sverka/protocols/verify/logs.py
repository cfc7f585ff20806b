"""The pick among attempts that are only logs: one role, the digests, and tools for the rest."""

import asyncio
import re
from dataclasses import dataclass

from pydantic import BaseModel

from sverka.evidence.case import Rollout
from sverka.evidence.excerpts import indented
from sverka.evidence.log_files import final_files
from sverka.protocols.verify.candidates import Contest
from sverka.protocols.verify.digest import cut, digests, show_step
from sverka.records.errors import UsageError
from sverka.records.log import Log
from sverka.roles.prompts import render
from sverka.roles.role import Role, Tool, tool
from sverka.roles.run import Run

PAGE, HITS = 4_000, 4
_HARNESS = "You can execute bash commands and edit files to implement the necessary changes."
"""With these words mini-swe-agent starts to explain its shell, after the task itself."""


class Best(BaseModel):
    why: str
    base: str


async def pick_by_logs(run: Run, contest: Contest) -> tuple[Rollout, str]:
    """The best attempt and the judge's reason. The leader stays if the judge names none."""
    abilities = await run.abilities("judge")
    shortlist = contest.shortlist(abilities.context_tokens)
    shown = [rollout for rollout in contest.lineup.candidates if rollout in shortlist]
    logs = {contest.letter(rollout): rollout.log for rollout in shown if rollout.log}
    task = contest.case.task.partition(_HARNESS)[0].strip()
    parts = [f"# Task\n{task}"]
    for letter, digest in (await asyncio.to_thread(digests, task, logs)).items():
        parts.append(f"# {letter}\n{digest}")

    def check(best: Best) -> list[str]:
        return [] if contest.named(best.base, shown) else [f"base must be one of {', '.join(logs)}"]

    tools = log_tools(contest) * abilities.tools
    instructions = render(__package__, "logs", has_tools=abilities.tools)
    role = Role("judge", instructions, Best, tools, check, essential=True, usual_steps=1)
    best = (await run.play(role, "\n".join(parts), lane="pick")).value
    run.stop_if_waiting()
    base = best and contest.named(best.base, shown)
    return (base, best.why) if best and base else (contest.ranked[0], "")


def log_tools(contest: Contest) -> list[Tool]:
    """Tools that read the candidates' logs. There are none if no candidate has one."""
    reader = _Reader({contest.letter(r): r.log for r in contest.lineup.candidates if r.log})
    return [tool(reader.steps), tool(reader.file), tool(reader.grep)] if reader.logs else []


@dataclass(frozen=True, slots=True)
class _Reader:
    logs: dict[str, Log]

    def steps(self, letter: str, first: int, last: int = 0) -> str:
        """One step of a log at length, or a range in short. Step 0 is its final message."""
        if not (first or last):
            return indented(cut(self._log(letter).final or "It has none.", PAGE // 2, 0.7))
        steps = self._log(letter).steps[max(first - 1, 0) : max(first, last)][:40]
        if not steps:
            raise UsageError(f"{letter} has steps 1 to {len(self._log(letter).steps)}.")
        room = min(PAGE // 3, PAGE // len(steps) // 2)
        return indented("\n".join(show_step(step, room, room) for step in steps))

    def file(self, letter: str, name: str, page: int = 1) -> str:
        """A file with the log's edits applied."""
        files = [file for file in final_files(self._log(letter)) if file.text]
        if not (found := next((file for file in files if file.path.endswith(name)), None)):
            known = cut(", ".join(file.path for file in files), 400, 1)
            raise UsageError(f"The log does not show that file. It shows: {known or 'none'}.")
        text = re.sub(r"\n\s*\n", "\n", found.text or "")
        more = f"\n… page {page + 1} has more" * (len(text) > page * PAGE)
        return f"{found}\n{indented(text[max(page - 1, 0) * PAGE : page * PAGE])}{more}"

    def grep(self, words: str) -> str:
        """The last lines with these words in each log. Part alternatives with |."""
        wanted = [part for part in words.lower().split("|") if part]
        found = []
        for letter, log in self.logs.items():
            hits = {
                cut(line.strip(), 140, 0.7): f"{letter}[{step.number}]{sign}"
                for step in log.steps
                for sign, text in (("$", step.command or step.arguments), (">", step.output or ""))
                for line in text.replace("\\n", "\n").splitlines()
                if any(part in line.lower() for part in wanted)
            }
            last = sorted(hits, key=lambda line: int(re.sub(r"\D", "", hits[line])))[-HITS:]
            found += [f"{hits[line]} {line}" for line in last] or [f"{letter}: nowhere"]
        return "\n".join(found)

    def _log(self, letter: str) -> Log:
        if (log := self.logs.get(letter.strip().upper())) is None:
            raise UsageError(f"The candidates with a log are {', '.join(self.logs)}.")
        return log
