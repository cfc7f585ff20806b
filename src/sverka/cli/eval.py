"""`sverka eval`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from sverka.api.running import wait
from sverka.cli.batch import Spread
from sverka.cli.options import ROLES, Common, Paths
from sverka.cli.output import emit
from sverka.cli.verify import RoleModels
from sverka.evaluation.protocol import Part, Request, start
from sverka.evaluation.sets.loading import EXAMPLES
from sverka.records.errors import UsageError

Words = Annotated[tuple[str, ...], Parameter(consume_multiple=True, negative="")]


@Parameter(name="*", group=ROLES)
@dataclass(frozen=True, kw_only=True)
class MeasuredModels(RoleModels):
    critic_model: str | None = None
    """Attacks the claims of `research`."""
    reviewer_model: str | None = None
    """Checks the drafts of `write`."""
    baseline_model: str | None = None
    """Plays the baselines."""
    matcher_model: str | None = None
    """For diffs: pairs findings with labelled faults by meaning, in place of by line."""


def evaluate(
    *sets: Path,
    example: Literal["pool", "bank", "diffs"] | None = None,
    methods: Words = (),
    cases: Words = (),
    part: Part = "all",
    skills: Paths = (),
    against: Path | None = None,
    floor: Words = (),
    common: Common = Common(),
    spread: Spread = Spread(),
    models: MeasuredModels = MeasuredModels(),
) -> int:
    """Measure a protocol on labelled cases, beside baselines.

    Parameters
    ----------
    sets
        Folders with a labels.json, a folder of them, or an evaluation that has ended.
    example
        Use a small set that comes with sverka. Its pool needs no model.
    methods
        For pools, what else to run: judge (the default with a model), tournament, score, agent,
        merge, no-checks, no-resolver, no-challenger, no-skills, or all `baselines` or `ablations`.
        For questions: write (the default), research.
    cases
        Only the cases of these names.
    part
        held-out is every third case by name, from the first, and tuning is the rest.
    skills
        More skills for the roles.
    against
        An earlier evaluation to compare with, case by case.
    floor
        NAME=PERCENT, as in good_picks=80 or harm=0. Exits 1 if the figure is worse.
    """
    paths = [*sets, *([EXAMPLES / example] if example else [])]
    request = Request(
        methods=[name for given in methods for name in given.split(",")],
        cases=list(cases),
        part=part,
        skills=list(skills),
        against=against,
        floors=dict(map(_floor, floor)),
    )
    options = spread.added_to(common.run_options(**vars(models)))
    return emit(wait(start(paths, request, options)), common.as_json)


def _floor(given: str) -> tuple[str, float]:
    name, _, percent = given.partition("=")
    try:
        return name.replace("-", "_"), float(percent.removesuffix("%"))
    except ValueError as error:
        raise UsageError(f"{given} is not a floor. Write it like good_picks=80.") from error
