"""The review protocol.

diff ─► triggers ─► prisms, blind to each other ─► synthesis by code ─► two votes ─► pass | block
                        ▲── fix the class, re-judge the affected prisms (two rounds at most) ──┘
"""

from dataclasses import dataclass
from pathlib import Path

from sverka.language.words import count_tokens
from sverka.protocols.review.briefs import ROOM, Briefing
from sverka.protocols.review.change import Change, between, load_change
from sverka.protocols.review.faults import finding_of, settle, to_mend
from sverka.protocols.review.fixing import Mend, mend
from sverka.protocols.review.panel import PrismResult, play_prisms
from sverka.protocols.review.plan import PART_TOKENS, called_for, make_plan
from sverka.protocols.review.rounds import Round, Terms
from sverka.protocols.review.synthesis import synthesize
from sverka.protocols.review.testing import Tester
from sverka.protocols.review.votes import VOTERS, take_votes
from sverka.roles.run import Run

# The rest of a context is for the rubric, the callers, tool results and the answer.
SHARE_OF_CONTEXT = 0.35
# The default cap on tokens: so many times the briefs' shared openings, and never less than this.
CAP_OPENINGS = 60
LEAST_CAP = 300_000


@dataclass(slots=True)
class Review:
    """The verdict on the change as given and, after a fix, on the mended change."""

    first: Round
    fix: Mend | None = None
    second: Round | None = None


async def review(run: Run, terms: Terms) -> Review:
    change = load_change(terms.subject)
    tester = Tester(run, terms.test_command, Path(terms.subject.root), terms.sandbox)
    first = await _judge(run, terms, tester, change, None)
    if not terms.fix or first.status != "blocked":
        return Review(first)
    with run.phase("fix"):
        fix = await mend(run, first, tester)
    if fix.tree is None:
        return Review(first, fix)
    second = await _judge(run, terms, tester, between(change.base, fix.tree), first)
    return Review(first, fix, second)


async def _judge(
    run: Run, terms: Terms, tester: Tester, change: Change, earlier: Round | None
) -> Round:
    with run.phase("triggers"):
        size = await _part_size(run)
        plan = make_plan(change, terms.rules, size, requirements=bool(terms.requirements))
        kept = _unaffected(terms, earlier, change) if earlier else {}
        # A fix that takes a trigger away must not escape its prism.
        again = {h.prism.name for h in earlier.prism_results} - kept.keys() if earlier else set()
        for name in again - {name for part in plan.parts for name in part.prisms}:
            for part in plan.parts:
                part.prisms[name] = "the earlier round"
        fixed = _mended(earlier) if earlier else []
        tested = await tester.compare(change)
        number, room = 2 if earlier else 1, min(ROOM, size // 3)
        briefing = Briefing(
            change, plan, terms.requirements, number, fixed, terms.messages, tested, room
        )
        if not earlier:
            _cap_tokens(run, briefing, rounds=2 if terms.fix else 1)
    with run.phase("prisms"):
        prisms = [prism for prism in terms.rules.prisms if prism.name not in kept]
        heard = await play_prisms(run, briefing, prisms)
    prism_results = [*heard, *kept.values()]
    decision = synthesize([result.voice for result in prism_results], terms.rules.policy.threshold)
    votes = []
    sound = not (decision.blocked or (tested and (tested.broken or tested.after.problem)))
    if sound and (decision.complete or run.is_dry):
        with run.phase("votes"):
            votes = await take_votes(run, briefing)
    raised = [
        (finding_of(change, h.prism.name, o, decision.blocked and h.blocks_with(o)), o.shape)
        for h in prism_results
        for o in h.objections
    ]
    raised += [
        (finding_of(change, v.role, o, o.serious), o.shape) for v in votes for o in v.objections
    ]
    return Round(briefing, tested, prism_results, decision, votes, settle(change, raised))


def _cap_tokens(run: Run, briefing: Briefing, rounds: int) -> None:
    """Unless the user set a cap, a small change gets a smaller one than the general default."""
    if run.settings.max_tokens is None:
        cap = max(LEAST_CAP, round(CAP_OPENINGS * sum(map(count_tokens, briefing.openings)), -4))
        run.budget.caps["tokens"] = min(cap * rounds, run.budget.caps["tokens"])


def _unaffected(terms: Terms, earlier: Round, change: Change) -> dict[str, PrismResult]:
    """Prisms with no veto that had nothing to be mended, and that the fix does not call for."""
    fix = between(earlier.briefing.change.head, change.head)
    affected = {name for file in fix.files for name in called_for(file, terms.rules.prisms)}
    affected |= {role for fault, *_ in to_mend(earlier.faults) for role in fault.role.split(", ")}
    affected |= {p.name for p in terms.rules.prisms if p.requirements and terms.requirements}
    return {
        result.prism.name: result.carried_to(change)
        for result in earlier.prism_results
        if result.prism.name not in affected and not result.prism.veto
    }


def _mended(earlier: Round) -> list[str]:
    """What the fixer was given, a line for each fault."""
    lines = []
    for places in to_mend(earlier.faults):
        where = ", ".join(f"{place.file}:{place.locator.lines.start}" for place in places)
        lines.append(" ".join(f"{places[0].text} ({where})".split()))
    return lines + ["Tests that the change broke"] * bool(earlier.tested and earlier.tested.broken)


async def _part_size(run: Run) -> int:
    contexts = [(await run.abilities(role)).context_tokens for role in ("router", "prism", *VOTERS)]
    return min(PART_TOKENS, int(min(contexts) * SHARE_OF_CONTEXT))
