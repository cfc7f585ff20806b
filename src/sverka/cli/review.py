"""`sverka review`."""

import re
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from sverka.api.review import Order, fulfil
from sverka.api.running import RunOptions, wait
from sverka.cli.options import ROLES, Common, Flag, Shared
from sverka.cli.output import emit, say
from sverka.protocols.review.repository import Repository
from sverka.protocols.review.rubrics import SHIPPED, folder_files, load_rules
from sverka.records.errors import UsageError


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Judging:
    """What `review` and the hooks all take."""

    requirements: str = ""
    """What the change must do, as text or as a file."""
    test_command: str = ""
    """A test or lint command, run in a sandbox before and after the change."""
    no_sandbox: Flag = False
    """Run the test command with your own rights. It runs the change's code."""
    prisms: Path | None = None
    """A folder of rubrics to use in place of the base's .prisms/."""
    router_model: Annotated[str | None, Parameter(group=ROLES)] = None
    """Chooses the prisms. A small model will do."""
    prism_model: Annotated[str | None, Parameter(group=ROLES)] = None
    """Judges the change from one angle."""
    voter_model: Annotated[str | None, Parameter(group=ROLES)] = None
    """Confirms that the change is done."""
    skeptic_model: Annotated[str | None, Parameter(group=ROLES)] = None
    """Looks for where it breaks."""

    def order(self) -> Order:
        return Order(
            requirements=self.requirements,
            test_command=self.test_command,
            sandbox=not self.no_sandbox,
            prisms=self.prisms,
        )

    def run_options(self, shared: Shared, fixer: str | None = None) -> RunOptions:
        return shared.run_options(
            router=self.router_model,
            prism=self.prism_model,
            voter=self.voter_model,
            skeptic=self.skeptic_model,
            fixer=fixer,
        )


def review(
    what: Annotated[str, Parameter(allow_leading_hyphen=True)] = "",
    /,
    *,
    base: str = "",
    staged: Flag = False,
    fix: Flag = False,
    apply: Flag = False,
    fresh: Flag = False,
    judging: Judging = Judging(),
    fixer_model: Annotated[str | None, Parameter(group=ROLES)] = None,
    common: Common = Common(),
) -> int:
    """Pass or block a change, judged from independent angles. Exits 0 only if it is accepted.

    Parameters
    ----------
    what
        A commit, a range such as main..HEAD, a patch (- for standard input), or a document such
        as a plan. By default, the working tree.
    base
        The branch or commit to compare with. The default is HEAD.
    staged
        Review what is staged.
    fix
        Mend every place of each serious fault in a copy, judge again, and hand back a patch.
    apply
        As --fix, and put the fix in the working tree if it is accepted.
    fresh
        Ask the models and run the tests again, even if this very change was reviewed before.
    fixer_model
        Makes the fix.
    """
    order = replace(judging.order(), base=base, staged=staged, fix=fix, apply=apply, fresh=fresh)
    options = judging.run_options(common, fixer_model)
    with tempfile.TemporaryDirectory(prefix="sverka-") as scratch:
        result = wait(fulfil(_aimed(order, what, Path(scratch)), options))
    return emit(result, common.as_json)


def prisms(name: str = "", /) -> None:
    """List the prisms that ship, or print one's file, to be edited as .prisms/NAME.md."""
    shipped = load_rules({}).prisms
    if not name:
        say("\n".join(f"{p.name:<17}{'veto' * p.veto:<6}{p.question}" for p in shipped))
    elif name in (prism.name for prism in shipped):
        say(folder_files(SHIPPED)[f"{name}.md"].rstrip())
    else:
        raise UsageError(f"There is no prism {name}. `sverka prisms` lists them.")


def _aimed(order: Order, what: str, scratch: Path) -> Order:
    if not what:
        return order
    if what == "-":
        (patch := scratch / "stdin.patch").write_bytes(sys.stdin.buffer.read())
        return replace(order, file=patch)
    if Path(what).is_file():
        return replace(order, file=Path(what))
    if not Path(what).exists() and (ends := re.fullmatch(r"([^.].*?)\.\.\.?(.*)", what)):
        if order.base:
            raise UsageError("A range names its own base. Leave --base out.")
        return replace(order, base=ends[1], head=ends[2] or "HEAD")
    repository, name = Repository.around(order.folder), what.removesuffix("^!")
    if not (repository and repository.find_commit(name)):
        raise UsageError(f"{what} is no file, commit or range such as main..HEAD. Check the name.")
    # To pass a branch's last commit alone would look like a pass of all that was meant.
    is_branch = not re.search("[~^]", what) and any(
        repository.find_commit(f"refs/{kind}/{what}") for kind in ("heads", "remotes")
    )
    if is_branch and not order.base:
        raise UsageError(
            f"{what} is a branch. Use `--base {what}` to compare with it, a range such as "
            f"main..{what} for its commits, or {what}^! for its last commit."
        )
    return replace(order, head=name)
