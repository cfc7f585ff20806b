"""`evaluate`, for Python."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from sverka.api.blocking import blocking
from sverka.api.running import RunOptions
from sverka.evaluation.protocol import Part, Request, start
from sverka.records.result import Result


async def evaluate_async(
    *sets: Path | str,
    methods: Sequence[str] = (),
    cases: Sequence[str] = (),
    part: Part = "all",
    skills: Sequence[Path | str] = (),
    against: Path | str | None = None,
    floors: Mapping[str, float] | None = None,
    **options: Any,
) -> Result:
    """Measure a protocol on labelled sets. The figures are in `details["evaluation"]`.

    `options` are `out`, `progress`, `dry_run` and any setting, such as `model` or `max_cost`.
    """
    given = {"methods": methods, "cases": cases, "part": part, "skills": skills, "against": against}
    request = Request.model_validate(given | {"floors": floors or {}})
    return await start([*map(Path, sets)], request, RunOptions(**options))


evaluate = blocking(evaluate_async)
