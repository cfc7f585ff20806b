"""A model is kind to its own work, so critics and judges must be other models."""

import re

from sverka.records.errors import UsageError
from sverka.roles.run import Run
from sverka.roles.settings import Settings

PAIRS = (("critic", "researcher"), ("judge", "researcher"), ("judge", "critic"))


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
    answered = {
        role: {
            _bare(r.model) for r in run.records.values() if r.role == role and r.status == "done"
        }
        for pair in PAIRS
        for role in pair
    }
    return [
        f"The {checker} and the {checked} were one model, {min(shared)}: this is self-checking."
        for checker, checked in PAIRS
        if (shared := answered[checker] & answered[checked])
    ]


def _bare(model: str) -> str:
    """The same model is sold under several providers' prefixes."""
    return re.sub(r"^.*/", "", model.removesuffix(":latest").split(":", 1)[-1]).casefold()
