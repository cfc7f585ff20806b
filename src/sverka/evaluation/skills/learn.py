"""`skills learn`: turn one miss into a general skill."""

import asyncio
from pathlib import Path

from pydantic import BaseModel

from sverka.api.running import RunOptions, execute, load_result
from sverka.api.skills import skill_paths
from sverka.evaluation.skills.library import diff_of, write_skills
from sverka.evaluation.skills.misses import Miss
from sverka.evaluation.skills.teaching import Teacher
from sverka.protocols.verify.inputs import task_text
from sverka.records.errors import UsageError
from sverka.records.result import Result
from sverka.roles.run import Run
from sverka.runs import folder as folders
from sverka.skills.loader import PROJECT, load_skills
from sverka.skills.skill import Skill

MAX_FEEDBACK = 4000


class Request(BaseModel):
    run: Path
    feedback: str
    into: Path = PROJECT
    skills: list[Path] = []


async def start(run: str, feedback: str, into: Path, options: RunOptions) -> Result:
    """`feedback` is text or a file. The skill goes into a folder of its own under `into`."""
    missed, feedback = load_result(run), task_text(feedback)
    if missed.protocol not in ("verify", "write", "research"):
        mend = {
            "review": "Reviews follow prisms, so add the lesson to one in .prisms/.",
            "eval": "Name one of the runs in its runs/ folder, or use `sverka skills evolve`.",
        }.get(missed.protocol, "Name a run of verify, check, write or research.")
        raise UsageError(f"A run of {missed.protocol} teaches no skill. {mend}")
    if missed.status == "waiting":
        raise UsageError(f"{run} has not ended. Play its roles first: `sverka next {run}`.")
    if not 0 < len(feedback) <= MAX_FEEDBACK:
        raise UsageError(f"Say what was missed, in up to {MAX_FEEDBACK:,} characters.")
    if into.exists() and not into.is_dir():
        raise UsageError(f"{into} is a file. Give --into a folder.")
    skills = skill_paths([into] if into.is_dir() else [])
    request = Request(run=folders.find(run), feedback=feedback, into=into, skills=skills)
    return await execute("learn", request, options, name=f"learn-{missed.case}")


async def conduct(run: Run, request: Request) -> Result:
    run.require_model("skills learn")
    miss = await asyncio.to_thread(Miss.of, load_result(request.run), [request.feedback])
    # The library is kept as it was, or a skill added meanwhile would change a waiting brief.
    known = await run.remember(
        "library", lambda: {s.name: s.description for s in load_skills(request.skills)}
    )
    library = [Skill(name, description, "", Path()) for name, description in known.items()]
    with run.phase("learning"):
        taught = await Teacher(run, [miss], library).teach(most=1)
    result = Result(protocol="learn", case=run.case, status="blocked", inputs=miss.result.inputs)
    if taught.failure:
        result.status, result.summary = "incomplete", taught.failure
    elif taught.refusal:
        result.summary = f"The skill was refused, and nothing was saved: {taught.refusal}"
    elif not taught.skills:
        result.summary = f"No general check would have caught this. {taught.cause}"
    else:
        skill = taught.skills[0]
        files, path = {skill.name: skill.file()}, request.into / skill.name / "SKILL.md"
        await run.remember("saved", lambda: _save(files, request.into, path))
        result.status, result.deliverables = "passed", str(path)
        result.summary = f"Learned {skill.name}. {taught.cause}"
        result.text = f"```diff\n{diff_of(files, [])}```"
        result.notes = ["One case does not show that it helps. `sverka eval` measures that."]
    return result


def _save(files: dict[str, str], into: Path, path: Path) -> bool:
    if path.exists() and path.read_text(encoding="utf-8") not in files.values():
        raise UsageError(f"{path} has appeared meanwhile. Move it away, and resume this run.")
    write_skills(files, into)
    return True
