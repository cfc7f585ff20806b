"""The review protocol.

diff ─► triggers ─► prisms, blind to each other ─► synthesis by code ─► two votes ─► pass | block
                        ▲── fix the class, re-judge the affected prisms (two rounds at most) ──┘
"""

from dataclasses import dataclass, replace

from sverka.protocols.review.briefs import Briefing
from sverka.protocols.review.change import Change, between, load_change
from sverka.protocols.review.faults import settle
from sverka.protocols.review.fixing import Mend, mend
from sverka.protocols.review.panel import Hearing, hear_prisms
from sverka.protocols.review.plan import PART_TOKENS, called_for, make_plan
from sverka.protocols.review.rounds import Round, Terms
from sverka.protocols.review.synthesis import synthesize
from sverka.protocols.review.testing import NO_TESTS, Tester
from sverka.protocols.review.votes import VOTERS, take_votes
from sverka.roles.run import Run

# The rest of a context is for the rubric, the callers, tool results and the answer.
SHARE_OF_CONTEXT = 0.35


@dataclass(slots=True)
class Review:
    """The verdict on the change as given and, after a fix, on the mended change."""

    first: Round
    fix: Mend | None = None
    second: Round | None = None


async def review(run: Run, terms: Terms) -> Review:
    change = load_change(terms.subject)
    tester = Tester(run, terms.test_command, terms.subject, terms.sandbox)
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
        mended = _mended(earlier) if earlier else {}
        # A fix that only takes the trigger's words away must not escape its prism.
        for name in mended.keys() - {name for part in plan.parts for name in part.prisms}:
            for part in plan.parts:
                part.prisms[name] = "your findings in the earlier round"
        fixed = list(dict.fromkeys(line for lines in mended.values() for line in lines))
        if earlier and earlier.tested and earlier.tested.broken:
            fixed.append("Tests that the change broke")
        briefing = Briefing(change, plan, terms.requirements, 2 if earlier else 1, fixed)
        tested = await tester.compare(change)
    with run.phase("prisms"):
        kept = _unaffected(terms, earlier, change) if earlier else {}
        prisms = [prism for prism in terms.rules.prisms if prism.name not in kept]
        heard = await hear_prisms(run, briefing, prisms, mended)
    hearings = [*heard, *kept.values()]
    decision = synthesize([hearing.voice for hearing in hearings], terms.rules.policy.threshold)
    votes = []
    sound = not (decision.blocked or (tested and (tested.broken or tested.problem)))
    if sound and (decision.complete or run.is_dry):
        with run.phase("votes"):
            votes = await take_votes(run, briefing, tested.account if tested else NO_TESTS)
    faults = [
        replace(fault, blocking=decision.blocked and hearing.blocks_with(fault), kin=[])
        for hearing in hearings
        for fault in hearing.faults
    ]
    faults += [replace(fault, kin=[]) for vote in votes for fault in vote.faults]
    return Round(briefing, tested, hearings, decision, votes, settle(change, faults))


def _unaffected(terms: Terms, earlier: Round, change: Change) -> dict[str, Hearing]:
    """Prisms that had nothing to be mended, and that the fix itself does not call for."""
    fix = between(earlier.briefing.change.head, change.head)
    affected = {name for file in fix.files for name in called_for(fix, file, terms.rules.prisms)}
    affected |= _mended(earlier).keys()
    affected |= {p.name for p in terms.rules.prisms if p.requirements and terms.requirements}
    return {
        hearing.prism.name: hearing.carried_to(change)
        for hearing in earlier.hearings
        if hearing.prism.name not in affected
    }


def _mended(earlier: Round) -> dict[str, list[str]]:
    """Each prism's own findings that the fixer was given."""
    found: dict[str, list[str]] = {}
    for fault in earlier.faults:
        if fault.serious and fault.anchor:
            places = ", ".join(f"{a.path}:{a.position}" for a in (fault.anchor, *fault.kin))
            line = f"{fault.objection.title} ({places})"
            for role in (fault.role, *fault.also):
                found.setdefault(role, []).append(" ".join(line.split()))
    return found


async def _part_size(run: Run) -> int:
    contexts = [(await run.abilities(role)).context_tokens for role in ("prism", *VOTERS)]
    return min(PART_TOKENS, int(min(contexts) * SHARE_OF_CONTEXT))
