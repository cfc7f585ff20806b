"""The resolver settles what the rollouts differ on. The prover checks its evidence."""

import asyncio
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import BaseModel

from sverka.checks.rollouts import claims_by_rollout, leading_digits
from sverka.claims.extracts import extracts_for
from sverka.claims.prove import Prover
from sverka.claims.split import Claims, Line
from sverka.claims.ties import Tie, Ties
from sverka.claims.verdicts import Verdicts
from sverka.claims.working import Worked
from sverka.evidence.case import Rollout
from sverka.evidence.corpus import Place
from sverka.evidence.excerpts import show_sources
from sverka.evidence.formulas import FormulaError
from sverka.evidence.overview import overview
from sverka.evidence.search import search
from sverka.language.words import content_words
from sverka.protocols.verify.candidates import Contest, is_cut
from sverka.protocols.verify.challenger import OVERVIEW_TOKENS
from sverka.protocols.verify.tieout import OMISSION
from sverka.protocols.verify.work import Work
from sverka.records.claim import Claim
from sverka.records.finding import Finding, finding_on
from sverka.roles.prompts import render
from sverka.roles.role import Role, tool
from sverka.roles.run import Run

ROLE = "resolver"
EXTRACT_TOKENS = 2_500
MANY = 6
MOST_LINES, MOST_DISPUTES, MOST_POINTS, MOST_SEARCHED = 300, 12, 40, 4


class Point(BaseModel):
    evidence: str
    finding: str
    wrong: list[str]
    open: bool = False


class Points(BaseModel):
    points: list[Point]


@dataclass(frozen=True, slots=True)
class Resolution:
    """A point whose evidence the prover has worked out."""

    point: Point
    worked: Worked
    faults: dict[str, Finding]
    """By rollout. One with no id is about no claim, such as a thing left out."""


async def resolve(run: Run, contest: Contest, work: Work) -> list[Resolution]:
    """The points on which candidates are wrong. `work` gives the sources and the skills."""
    abilities = await run.abilities(ROLE)
    shown = contest.shortlist(abilities.context_tokens)
    views: dict[str, str] = {}
    skills, tools = work.equipment(ROLE, abilities, views)
    tokens = min(OVERVIEW_TOKENS, abilities.context_tokens // 5)
    shared, seen = await asyncio.to_thread(overview, work.sources, tokens)
    candidates = await asyncio.to_thread(contest.show, shown)
    tools += [tool(contest.candidate)] * (abilities.tools and is_cut(candidates))
    places = await asyncio.to_thread(_extracts, work, shown, min(EXTRACT_TOKENS, tokens), seen)
    brief = render(
        __package__,
        "disputes",
        extracts=show_sources(work.sources, places),
        candidates=candidates,
        disputes=list(_disputes(contest, shown))[:MOST_DISPUTES] * is_cut(candidates),
    )

    def proved(answer: Points) -> tuple[list[Resolution], list[str]]:
        found, problems = [], []
        for number, point in enumerate(answer.points[:MOST_POINTS], 1):
            try:
                worked = _evidence(work, views, point)
            except FormulaError as error:
                problems.append(f"point {number}: {error}")
                continue
            found.append(resolution := Resolution(point, worked, {}))
            for entry in point.wrong:
                try:
                    _add_faults(resolution, entry, contest, work, views)
                except FormulaError as error:
                    problems.append(f"point {number}, `{entry[:60]}`: {error}")
        return found, problems

    async def check(answer: Points) -> list[str]:
        return (await asyncio.to_thread(proved, answer))[1]

    instructions = render(__package__, ROLE, skills=skills, has_tools=bool(tools))
    role = Role(ROLE, instructions, Points, tools, check)
    answer = (await run.play(role, brief, shared=f"# Sources\n\n{shared}")).value
    return (await asyncio.to_thread(proved, answer))[0] if answer else []


def _extracts(work: Work, shown: list[Rollout], tokens: int, seen: set[int]) -> list[Place]:
    """Where the candidates' values may have come from, and what is nearest to the task."""
    sources, task = work.sources, work.case.task
    claims = Claims((document for rollout in shown for document in rollout.documents), sources)
    said = {(f.rollout, leading_digits(claims.numbers[f.id])) for f in claims if f.kind == "figure"}
    counts, asked = Counter(digits for _, digits in said), set(content_words(task))

    def is_on_topic(line: Line) -> bool:
        """One candidate that strays must not fill the brief with its passages."""
        digits = [leading_digits(claims.numbers[figure.id]) for figure in line.figures]
        is_shared = bool(digits) and all(counts[each] > 2 for each in digits)
        return is_shared or len(asked.intersection(content_words(line.text))) > 2

    lines = [line for line in claims.lines if len(shown) < MANY or is_on_topic(line)]
    lines = lines[:: 1 + len(lines) // MOST_LINES]
    places = extracts_for(claims, lines, sources, task, tokens, seen)
    near = search(sources, task, limit=MOST_SEARCHED)
    return [p for p in near if sources.number(p) not in seen and len(p.passage.text) < 600] + places


def _disputes(contest: Contest, shown: list[Rollout]) -> Iterator[str]:
    letters = {rollout.name: contest.letter(rollout) for rollout in shown}
    for dispute in contest.disputes:
        sides = [
            f"{','.join(own)} {(position.value or 'nothing')[:60]}"
            for position in dispute.positions
            if (own := sorted(letters[name] for name in position.rollouts if name in letters))
        ]
        if len(sides) > 1:
            yield " ".join(f"{dispute.label[:80]}: {'; '.join(sides)}".split())


def _evidence(work: Work, views: dict[str, str], point: Point) -> Worked:
    worked = work.prover(Ties(views=views)).evidence(Tie(verb="=", body=point.evidence), "any")
    if not worked.evidence:
        raise FormulaError("it cites nothing: give passages as @ID, a formula or a query")
    return worked


def _add_faults(
    resolution: Resolution, entry: str, contest: Contest, work: Work, views: dict[str, str]
) -> None:
    """Add what one entry, such as `A, C: $120`, holds against its candidates."""
    point, worked = resolution.point, resolution.worked
    letters, _, words = (part.strip() for part in entry.partition(":"))
    for letter in letters.split(","):
        rollout = contest.named(letter, contest.lineup.candidates)
        if rollout is None:
            raise FormulaError("write a candidate's letter, and after a colon its own words")
        claims = contest.case.once(claims_by_rollout)[rollout.name]
        claim = _claim_with(words.strip('"“”'), rollout, claims)
        ties = Ties({claim.id: [Tie(verb="=", body=point.evidence, first=claim.id)]}, views=views)
        prover = Prover(claims, work.sources, ties)
        is_figure = claim.kind == "figure" and worked.words and not worked.is_comparison
        if is_figure and prover[claim.id].state == "holds" and not point.open:
            raise FormulaError("your evidence gives this very value: cite what shows it wrong")
        reason = "The sources may leave this open. " * point.open + point.finding
        resolution.faults[rollout.name] = finding_on(
            claim,
            "suspect",
            "dispute" if words or point.open else OMISSION,
            Verdicts(prover, {}).plain(reason),
            evidence=worked.evidence,
            working=worked.words,
            basis="computed" if worked.words else "quoted",
            by="model",
            role=ROLE,
        )


def _claim_with(words: str, rollout: Rollout, claims: Claims) -> Claim:
    """The one figure among these words of a candidate, or else their sentence."""
    file = rollout.documents[0].name if rollout.documents else ""
    if not words:
        return Claim(rollout=rollout.name, file=file, text="Something that the task asks for")
    pieces = map(re.escape, words.replace("|", " ").split())
    pattern = re.compile(r"(?<!\d)" + r"[\s|]*".join(pieces) + r"(?!\d)", re.IGNORECASE)
    for line in claims.lines:
        found = pattern.search(line.place.passage.text, line.start)
        if found and found.start() < line.end and line.claims:
            digits = {figure.id: claims.numbers[figure.id].digits[0] for figure in line.figures}
            inside = [id for id, at in digits.items() if found.start() <= at < found.end()]
            return claims[inside[0]] if len(inside) == 1 else line.claims[0]
    for document in rollout.documents:
        # A patch or a row's label holds no claim.
        if passage := next((p for p in document.passages if pattern.search(p.text)), None):
            where = {"rollout": rollout.name, "file": document.name, "locator": passage.locator}
            return Claim.model_validate(where | {"text": words})
    raise FormulaError("the candidate does not have these words: copy a few exactly")
