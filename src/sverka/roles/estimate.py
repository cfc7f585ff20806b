"""A dry run's answer: what the roles would cost, and which files would go where."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from pydantic import BaseModel

from sverka.language.words import count_tokens
from sverka.records.result import Result
from sverka.records.usage import Usage
from sverka.roles.models.model import Request
from sverka.roles.role import Role
from sverka.roles.run import Run

ANSWER_TOKENS = 1000
STEP_TOKENS = 2000
"""What a turn of tool calls is taken to add to a conversation."""
LISTED_FILES = 40


class Share(BaseModel):
    """One model's part. Each pair runs from no tool use to every step used, with no caching."""

    model: str
    destination: str
    roles: dict[str, int]
    calls: tuple[int, int]
    tokens: tuple[int, int]
    cost: tuple[float, float] | None
    likely: Usage | None = None
    """Given if every role that has tools says how many steps it usually takes."""


def estimated(run: Run, result: Result) -> Result:
    """A result that holds the estimate and no verdict."""
    shares = [_share(run, name) for name in run.settings.models]
    files = [f"{i.rollout}: {i.file}" if i.rollout else i.file for i in result.inputs]
    left_out = result.details.get("left_out")
    more = [f"\nLeft out: {cause}" for cause in left_out] if isinstance(left_out, list) else []
    # A batch has no cap of its own unless one is given.
    capped = "Each case" if left_out is not None and not run.pool.budget.caps else "The run"
    return Result(
        protocol=result.protocol,
        case=result.case,
        status="incomplete",
        summary=_in_words(result.case, shares, files, run.budget.caps, capped) + "".join(more),
        inputs=result.inputs,
        details={
            "estimate": {
                "models": [share.model_dump(mode="json") for share in shares],
                "files": list(files),
                "caps": dict(run.budget.caps),
            }
        },
    )


def _share(run: Run, name: str) -> Share:
    model = run.pool.model(name)
    planned = [item for item in run.planned if run.settings.model_for(item[0].name) == name]
    least, most = _totals(planned, lambda _: 0), _totals(planned, lambda role: role.max_steps)
    likely = None
    if (usual := [role.usual_steps for role, _ in planned if role.tools]) and None not in usual:
        calls, sent, got = _totals(planned, lambda role: role.usual_steps or 0)
        likely = Usage(
            model_calls=calls, input_tokens=sent, output_tokens=got, cost=model.price(sent, got)
        )
    costs = [model.price(sent, got) for _, sent, got in (least, most)]
    return Share(
        model=name,
        destination=model.destination,
        roles=Counter(role.name for role, _ in planned),
        calls=(least[0], most[0]),
        tokens=(sum(least[1:]), sum(most[1:])),
        cost=None if costs[0] is None or costs[1] is None else (costs[0], costs[1]),
        likely=likely,
    )


def _totals(
    planned: list[tuple[Role[Any], Request]], steps_of: Callable[[Role[Any]], int]
) -> tuple[int, int, int]:
    calls = sent = got = 0
    for role, request in planned:
        steps = steps_of(role) if role.tools else 0
        calls += steps + 1
        sent += (steps + 1) * count_tokens(request.opening) + sum(range(steps + 1)) * STEP_TOKENS
        got += ANSWER_TOKENS + steps * STEP_TOKENS // 10
    return calls, sent, got


def _figures(share: Share) -> list[str]:
    if likely := share.likely:
        calls, tokens = f"about {likely.model_calls:,}", f"about {round(likely.tokens or 0, -3):,}"
        cost = "unknown" if likely.cost is None else f"about ${likely.cost:,.2f}"
    else:
        calls, tokens = ("{:,} to {:,}".format(*pair) for pair in (share.calls, share.tokens))
        cost = "${:,.2f} to ${:,.2f}".format(*share.cost) if share.cost else "unknown"
    return [f"  Calls   {calls}", f"  Tokens  {tokens}", f"  Cost    {cost}"]


def _in_words(
    case: str, shares: list[Share], files: list[str], caps: dict[str, float], capped: str
) -> str:
    lines = [f"Dry run of {case}. No model was called."]
    if not shares:
        return f"{lines[0]}\nNo model is named, so a run costs nothing and sends no file to one."
    for share in shares:
        lines += ["", f"{share.model} sends to {share.destination}"]
        if not share.roles:
            lines.append("  No role at the start. It may get one once other roles have answered.")
            continue
        roles = ", ".join(f"{count} {role}" for role, count in share.roles.items())
        lines += [f"  Roles   {roles}", *_figures(share)]
    limits = [f"${cap:g}" if what == "cost" else f"{cap:,.0f} {what}" for what, cap in caps.items()]
    ranges = "The ranges run from no tool use to every step used."
    basis = "These are likely figures, before caching." if any(s.likely for s in shares) else ranges
    lines += [
        "",
        f"{basis} Roles that depend on these answers",
        f"come on top. {capped} stops at {' or '.join(limits)}.",
    ]
    if files:
        lines += ["", "Text from these files may go to each model above:"]
        lines += [f"  {file}" for file in files[:LISTED_FILES]]
    if files[LISTED_FILES:]:
        lines.append(f"  ... and {len(files) - LISTED_FILES} more, which --json lists.")
    return "\n".join(lines)
