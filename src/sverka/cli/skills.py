"""`sverka skills`."""

from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from sverka.cli.batch import Spread
from sverka.cli.options import ROLES, AsJson, Common, Paths
from sverka.cli.output import emit, say
from sverka.records.errors import UsageError
from sverka.report.wording import columns, one_line
from sverka.skills.loader import LIBRARY, PROJECT, load_skills

app = App(name="skills", help="List skills, and learn new ones from failures.")
Model = Annotated[str | None, Parameter(group=ROLES)]


@app.command(name="list", sort_key=1)
def list_skills(name: str = "", /, *, skills: Paths = (), as_json: AsJson = False) -> None:
    """List the skills that a run here would have, or print one.

    Parameters
    ----------
    name
        The skill to print.
    skills
        More skills, as for a run.
    """
    from sverka.api.skills import skill_paths
    from sverka.roles.models.model import compact

    paths = skill_paths(skills)
    found = [skill for skill in load_skills(paths) if name in ("", skill.name)]
    if not found:
        raise UsageError(f"No skill is named {name}. `sverka skills list` shows the names.")
    if as_json:
        keys = ("name", "description", "body", "phases", "applies_to", "mentions")
        for skill in found:
            fields = {key: getattr(skill, key) for key in keys}
            say(compact({"format": 1, **fields, "path": str(skill.path)}))
    elif name:
        say(f"{found[0].path}\n{found[0].description}\n\n{found[0].body}")
    else:
        origins = {LIBRARY: "sverka", PROJECT.absolute(): "project"}
        origins |= {path: "user" for path in paths if path not in origins}
        origins |= {path.absolute(): "--skills" for path in skills}
        rows = [
            [
                skill.name,
                next(own for path, own in origins.items() if skill.path.is_relative_to(path)),
                one_line(skill.description, 80),
            ]
            for skill in found
        ]
        say(columns([["Skill", "From", "Description"], *rows], 3))


@app.command(sort_key=2)
def learn(
    run: str,
    /,
    *,
    feedback: str,
    into: Path = PROJECT,
    common: Common = Common(),
    screener_model: Model = None,
) -> int:
    """Turn what one run missed into a general skill. One that gives the case away is refused.

    Parameters
    ----------
    run
        The folder or name of the run that missed something.
    feedback
        What it should have found, as text or as a file.
    into
        The folder of skills to add it to.
    screener_model
        Looks for the case's answer in the skill.
    """
    from sverka.api.running import wait
    from sverka.evaluation.skills.learn import start

    options = common.run_options(screener=screener_model)
    return emit(wait(start(run, feedback, into, options)), common.as_json)


@app.command(sort_key=3)
def evolve(
    *sets: Path,
    rounds: int = 2,
    candidates: int = 3,
    method: str = "",
    skills: Paths = (),
    common: Common = Common(),
    spread: Spread = Spread(),
    teacher_model: Model = None,
    screener_model: Model = None,
) -> int:
    """Propose skills from failures on labelled cases, and keep those that provably do better.

    Parameters
    ----------
    sets
        Pools or question banks, as for `sverka eval`.
    rounds
        How many times to learn from the failures.
    candidates
        Libraries to try in each round. The more are tried, the larger a gain must be.
    method
        For questions: write (the default) or research.
    skills
        More skills to start from.
    teacher_model
        Writes the skills.
    screener_model
        Looks for the cases' answers in them.
    """
    from sverka.api.running import wait
    from sverka.evaluation.skills.evolve import Request, start

    if not sets:
        raise UsageError("Name a folder with a labels.json, as for `sverka eval`.")
    request = Request(
        sets=list(sets), skills=list(skills), method=method, rounds=rounds, candidates=candidates
    )
    options = common.run_options(teacher=teacher_model, screener=screener_model)
    return emit(wait(start(request, spread.added_to(options))), common.as_json)
