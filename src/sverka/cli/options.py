"""The flags that every command with a run shares."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Group, Parameter

if TYPE_CHECKING:
    from sverka.api.running import RunOptions

BUDGET = Group("Budget", sort_key=2)
ROLES = Group("A model for one role", sort_key=3)
Flag = Annotated[bool, Parameter(negative="")]
Paths = Annotated[tuple[Path, ...], Parameter(consume_multiple=True, negative="")]
AsJson = Annotated[
    bool, Parameter(name="--json", negative="", help="Print JSON, one object to a line.")
]


@Parameter(name="*", negative="")
@dataclass(frozen=True, kw_only=True)
class Shared:
    """The flags that also apply to a run that is resumed."""

    model: str | None = None
    """none, host, ollama:NAME, cli:AGENT or PROVIDER:NAME. It overrules your settings."""
    as_json: AsJson = False
    quiet: bool = False
    """Show no progress."""
    max_cost: Annotated[float | None, Parameter(group=BUDGET)] = None
    """US dollars."""
    max_tokens: Annotated[int | None, Parameter(group=BUDGET)] = None
    """Tokens in and out. The default is 3,000,000 for each case."""
    max_calls: Annotated[int | None, Parameter(group=BUDGET)] = None
    """Model calls. The default is 300 for each case."""
    max_seconds: Annotated[float | None, Parameter(group=BUDGET)] = None
    """Time, after which no role goes on."""
    max_roles: Annotated[int | None, Parameter(group=BUDGET)] = None
    """Roles in all."""
    max_parallel: Annotated[int | None, Parameter(group=BUDGET)] = None
    """Roles at once. The default is 8 for a provider, 4 for an agent CLI and 1 for Ollama."""
    role_seconds: Annotated[float | None, Parameter(group=BUDGET)] = None
    """Time for one role. The default is 1,800."""

    def run_options(self, **role_models: str | None) -> "RunOptions":
        """These flags, with each role's own model given as in `judge=judge_model`."""
        from sverka.api.running import RunOptions
        from sverka.cli.progress import Display

        flags = asdict(self)
        del flags["as_json"], flags["quiet"]
        roles = {f"{role.removesuffix('_model')}_model": name for role, name in role_models.items()}
        flags.update(roles)
        return RunOptions(progress=Display(quiet=self.quiet), **flags)


@Parameter(name="*", negative="")
@dataclass(frozen=True, kw_only=True)
class Common(Shared):
    """Take it as `common: Common = Common()`."""

    out: Path | None = None
    """The run's folder. If anything is in it, a new folder is made inside."""
    dry_run: bool = False
    """Call no model. Estimate the cost, and show which files would go where."""
