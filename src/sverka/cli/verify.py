"""`sverka verify`, `sverka check` and `sverka demo`."""

from dataclasses import dataclass, replace
from pathlib import Path

from cyclopts import Parameter

from sverka.api.running import RunOptions, wait
from sverka.api.verify import Request, lay_out_demo, start
from sverka.cli.batch import Spread, conclude, printing
from sverka.cli.instructions import program
from sverka.cli.options import ROLES, Common, Flag, Paths
from sverka.cli.output import emit, say
from sverka.protocols.verify.inputs import find_cases, task_text
from sverka.records.errors import UsageError
from sverka.records.result import Result
from sverka.report.wording import one_line
from sverka.runs.folder import quoted


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Checking:
    """What `verify` and `check` both take."""

    task: str = ""
    """The task, as text or as a file."""
    sources: Paths = ()
    """The files and folders that the work rests on."""
    ties: Path | None = None
    """A ties.json, or an earlier run, whose ties are proved again with no model."""
    allow_unchecked: Flag = False
    """Exit 0 if no fault was found, even if some claims went unchecked."""
    skills: Paths = ()
    """More skills for the roles."""
    test_command: str = ""
    """For patches: a command that runs the tests of the sources, in a sandbox."""
    no_sandbox: Flag = False
    """Run the test command with your own rights. It runs the patches' code."""

    def request(self, **more: object) -> Request:
        given = {"sources": self.sources, "skills": self.skills, "test_command": self.test_command}
        more |= {"ties": self.ties, "allow_unchecked": self.allow_unchecked}
        task = task_text(self.task)
        return Request.model_validate({"task": task, "sandbox": not self.no_sandbox} | given | more)


@Parameter(name="*", group=ROLES)
@dataclass(frozen=True, kw_only=True)
class RoleModels:
    resolver_model: str | None = None
    """Settles what the rollouts differ on."""
    challenger_model: str | None = None
    """Ties each claim to its source, with the figures hidden."""
    judge_model: str | None = None
    """Rules on what differs, and picks the base."""
    builder_model: str | None = None
    """Writes the result anew if no rollout will do."""


def verify(
    *cases: Path,
    checking: Checking = Checking(),
    rollouts: Paths = (),
    pick_only: Flag = False,
    generate: int = 0,
    agent: str = "",
    veriharness: Flag = False,
    common: Common = Common(),
    spread: Spread = Spread(),
    models: RoleModels = RoleModels(),
) -> int:
    """Pick the best of several attempts at a task, correct it in a copy, and show the evidence.

    Parameters
    ----------
    cases
        Case folders (spec/task.md, workspace/, rollouts/NAME/deliverables/), or a folder of them.
    rollouts
        The attempts: a file or folder for each, or one folder that holds them all.
    pick_only
        Deliver the best attempt untouched.
    generate
        First make this many attempts with --agent.
    agent
        An agent CLI such as cli:claude, a model, or any command.
    veriharness
        Also write VeriHarness's four JSON records and out/deliverables/.
    """
    request = checking.request(
        rollouts=rollouts,
        pick_only=pick_only,
        generate=generate,
        agent=agent,
        veriharness=veriharness,
    )
    found: list[Path | None] = [*find_cases(cases)] or [None]
    options = spread.added_to(common.run_options(**vars(models)))
    if len(found) == 1 and not options.settings().temporal:
        return _run(request.model_copy(update={"case": found[0]}), options, common.as_json)
    from sverka.api import batch

    result = wait(batch.start(found, request, printing(options, common.as_json)))
    return conclude(result, common.as_json)


def check(
    *files: Path,
    checking: Checking = Checking(),
    fresh: Flag = False,
    common: Common = Common(),
    models: RoleModels = RoleModels(),
) -> int:
    """Check one result against its sources. Exits 0 only if it needs no correction.

    Parameters
    ----------
    files
        The files of the result. They are never changed: corrections go into a copy.
    fresh
        Do not go on from the ties and decisions of the last check of these files.
    """
    if not files:
        raise UsageError("There is nothing to check. Run `sverka check FILE --sources PATH`.")
    return _run(
        checking.request(files=files, fresh=fresh),
        common.run_options(**vars(models)),
        common.as_json,
    )


def demo(*, common: Common = Common(), models: RoleModels = RoleModels()) -> int:
    """Tie out a memo from saved ties, with no model, and leave its files in ./sverka-demo/."""
    folder = lay_out_demo(Path("sverka-demo"))
    memo, task, sources, ties = (
        folder / n for n in ("memo.docx", "task.md", "sources", "ties.json")
    )
    # With a model named, the memo is tied out afresh.
    is_saved = common.model in (None, "none")
    common = replace(common, model="none") if is_saved else common
    request = Request(
        rollouts=[memo],
        task=task_text(str(task)),
        sources=[sources],
        ties=ties if is_saved else None,
    )
    code = _run(request, common.run_options(**vars(models)), common.as_json)
    if is_saved and not common.as_json:
        again = quoted("check", memo, "--sources", sources, "--task", task, "--ties", ties)
        say(
            "\nNo model ran just now. The ties were saved from an earlier run, in which a model "
            "wrote them and\na judge confirmed them. Change any figure in the memo, and run:\n"
            f"  {quoted(*program())} {again}"
        )
    return code


def _run(request: Request, options: RunOptions, as_json: bool) -> int:
    try:
        return emit(wait(start(request, options)), as_json)
    except UsageError as error:
        if as_json:
            cause = one_line(str(error))
            emit(Result(protocol="verify", case=request.name, status="error", summary=cause), True)
        raise
