"""A model is kind to its own work, so critics and judges must be other models."""

import re
from collections import defaultdict

from sverka.records.errors import UsageError
from sverka.roles.run import Run
from sverka.roles.settings import Settings

ROLES = ("researcher", "critic", "judge")


def require_other_critic(settings: Settings) -> None:
    """A host agent plays every role, and the report says so."""
    model = settings.model_for("critic")
    if model != "host" and _bare(model) == _bare(settings.model_for("researcher")):
        raise UsageError(
            f"The critic would be the researcher's own model, {model}, which is self-checking. "
            "Add --critic-model with another one, or --allow-same-model."
        )


def shared_models(run: Run) -> list[str]:
    """Notes on roles that one model really answered, whatever it was called in the options."""
    roles: defaultdict[str, set[str]] = defaultdict(set)
    for record in run.records.values():
        if record.status == "done":
            roles[_bare(record.model)].add(record.role)
    return [
        f"One model, {model}, was {' and '.join(shared)}: this is self-checking."
        for model, played in sorted(roles.items())
        if len(shared := [f"the {role}" for role in ROLES if role in played]) > 1
    ]


def _bare(model: str) -> str:
    """The same model is sold under several providers' prefixes."""
    return re.sub(r"^.*/", "", model.removesuffix(":latest").split(":", 1)[-1]).casefold()
