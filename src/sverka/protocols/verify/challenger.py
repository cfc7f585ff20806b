"""The challenger ties each claim to its source, a section at a time, with the figures hidden."""

import asyncio
import math
from collections.abc import Sequence
from itertools import groupby

from sverka.claims.controls import Control, false_control
from sverka.claims.extracts import extracts_for
from sverka.claims.hide import hidden
from sverka.claims.reuse import Reused
from sverka.claims.sheets import Copies
from sverka.claims.split import Line
from sverka.claims.ties import Ties, short
from sverka.evidence.excerpts import show_sources
from sverka.evidence.overview import overview
from sverka.language.words import count_tokens
from sverka.protocols.verify.answers import Lines, Sheet, listed, merged, problem_with, told
from sverka.protocols.verify.work import Work
from sverka.records.errors import UsageError
from sverka.roles.prompts import render
from sverka.roles.role import Abilities, Role, tool
from sverka.roles.run import Run

ROLE = "challenger"
MOST_CLAIMS = 450
"""In one section. Each section reads the shared sources again, so few long ones cost least."""
ANSWER_TOKENS_A_CLAIM = 30
CONTEXT_TOKENS_A_CLAIM = 200
OVERVIEW_TOKENS = 16_000
EXTRACT_TOKENS, EXTRACT_TOKENS_A_CLAIM = 3_000, 60
DISTRUSTED = (
    "The challenger passed, or skipped, a false sentence that was planted to test it, so its "
    "answer was not used. Use a stronger model."
)


async def challenge(run: Run, work: Work, reused: Reused) -> bool:
    """Add ties for the claims that have none. True if every section was answered."""
    abilities = await run.abilities(ROLE)
    due = await asyncio.to_thread(_due, work, abilities)
    lines = [
        line
        for line in work.claims.lines
        if (reused.changed and line.claims) or any(claim.id in due for claim in line.claims)
    ]
    if not (lines or due):
        return True
    most = min(
        MOST_CLAIMS,
        run.settings.answer_tokens // ANSWER_TOKENS_A_CLAIM,
        abilities.context_tokens // CONTEXT_TOKENS_A_CLAIM,
    )
    sections = _sections(work, lines, max(most, 1)) or [[]]
    tokens = min(OVERVIEW_TOKENS, abilities.context_tokens // 5)
    shared, seen = await asyncio.to_thread(overview, work.sources, tokens)
    plays = [
        _Section(run, work, abilities, reused, section, due, is_last=section is sections[-1])
        for section in sections
    ]
    answers = await run.play_all(
        section.play(f"# Sources\n\n{shared}", seen, f"section {number}" * (len(plays) > 1))
        for number, section in enumerate(plays, 1)
    )
    before = merged(work.ties, Ties())
    for answer in filter(None, answers):
        # A section may redefine a kept view, but not one that another section has just made.
        fresh = Ties(
            views={n: sql for n, sql in work.ties.views.items() if before.views.get(n) != sql},
            names={n: tie for n, tie in work.ties.names.items() if before.names.get(n) != tie},
        )
        work.ties.update(answer.apart_from(fresh))
    return all(answers)


def _due(work: Work, abilities: Abilities) -> set[str]:
    """The claims that no tie settles yet, and that this model could."""
    prover = work.prover()
    return {
        claim.id
        for claim in work.claims
        if prover[claim.id].state == "untied"
        and not (claim.id in work.coded and work.coded[claim.id].binding)
        and (claim.kind != "picture" or (abilities.images and abilities.tools))
    }


def _sections(work: Work, lines: list[Line], most: int) -> list[list[Line]]:
    """Sections of about equal size, cut between paragraphs and tables where that can be."""
    copies = work.claims.once(Copies).original

    def size(part: Sequence[Line]) -> float:
        return sum(0.1 if claim.id in copies else 1 for line in part for claim in line.claims)

    total = size(lines)
    share = total / max(1, math.ceil(total / most))
    sections: list[list[Line]] = []
    filled = math.inf
    for _, group in groupby(lines, lambda line: id(line.table or line.place.passage)):
        whole = list(group)
        for part in [whole] if size(whole) <= most / 2 else [[line] for line in whole]:
            if filled >= share:
                sections.append([])
                filled = 0
            sections[-1] += part
            filled += size(part)
    return sections


class _Section:
    """One play of the challenger."""

    def __init__(
        self,
        run: Run,
        work: Work,
        abilities: Abilities,
        reused: Reused,
        lines: list[Line],
        due: set[str],
        *,
        is_last: bool,
    ) -> None:
        self.run, self.work, self.abilities, self.reused = run, work, abilities, reused
        self.lines, self.is_last = lines, is_last
        self.pictures = [id for id in work.claims.pictures if id in due and is_last]
        self.ids = [claim.id for line in lines for claim in line.claims] + self.pictures
        self.due = [id for id in self.ids if id in due]
        # A changed task or source may call for something that the document did not need before.
        is_open = bool(reused.changed) or not reused.ties.of
        self.asks_missing = is_last and bool(work.case.task) and is_open
        self.sheet = Sheet(ROLE)
        self.sheet.ties.views |= work.ties.views
        self.control: Control | None = None

    async def play(self, shared: str, seen: set[int], lane: str) -> Ties | None:
        """Its ties, or None if there are none to trust."""
        work = self.work
        skills, tools = work.equipment(ROLE, self.abilities, self.sheet.ties.views)
        if tools and len(self.lines) < len(work.claims.lines):
            tools.append(tool(work.find))
        tools += [tool(self.picture)] * bool(self.pictures)
        instructions = render(
            __package__,
            ROLE,
            skills=skills,
            has_tools=bool(tools),
            has_sources=work.has_sources,
            has_log=work.has_log,
            has_formulas=work.has_formulas(work.claims.cells),
        )
        room = self.abilities.context_tokens * 0.6 - count_tokens(instructions + shared)
        brief = await asyncio.to_thread(self._brief, seen, int(room))
        role = Role(ROLE, instructions, Lines, tools, self._check, amends=True)
        outcome = await self.run.play(role, brief, shared=shared, lane=lane)
        if outcome.value is None:
            return None
        if self.control and not self.control.is_passed(self.sheet.ties):
            work.doubts.append(DISTRUSTED)
            return None
        opened = {o.arguments.get("id") for o in outcome.observations if o.image}
        return self._own(but=set(self.pictures) - opened)

    async def picture(self, id: str) -> bytes:
        """See a picture of the document, by its S id."""
        from sverka.documents.pictures import picture_png

        if id not in self.pictures:
            raise UsageError(f"The pictures are {', '.join(self.pictures)}.")
        return await asyncio.to_thread(picture_png, *self.work.claims.pictures[id])

    def _brief(self, seen: set[int], room: int) -> str:
        work, claims, reused = self.work, self.work.claims, self.reused
        document = hidden(claims, self.lines)
        if work.has_sources:
            self.control = false_control(claims, document)
            document += f"\n\n{self.control.id} {self.control.text}"
        room -= count_tokens(document)
        tokens = min(room, EXTRACT_TOKENS + EXTRACT_TOKENS_A_CLAIM * len(self.ids))
        places = extracts_for(claims, self.lines, work.sources, work.case.task, tokens, seen)
        new_words = show_sources(work.sources, reused.new_words)
        if count_tokens(new_words) > room / 2:
            # The change is too large to show, so every claim is tied out afresh.
            new_words, self.due = "", self.ids
        is_update = bool(reused.changed) and self.due != self.ids
        return render(
            __package__,
            "section",
            extracts=show_sources(work.sources, places),
            changed=reused.changed * is_update,
            new_words=new_words,
            due=listed([*self.due, *(self.control.ids if self.control else ())]),
            document=document,
            is_whole=len(self.lines) == len(claims.lines),
            pictures=[f"{id} ({claims[id].locator})" for id in self.pictures],
            earlier="\n".join(self._earlier(self.ids if is_update else [])),
            asks_missing=self.asks_missing,
            has_tools=self.abilities.tools and work.has_sources,
            outline=work.outline() if len(self.lines) < len(claims.lines) else "",
        )

    def _earlier(self, ids: list[str]) -> list[str]:
        """The kept ties, but for the words of a judge, who saw the figures."""
        ties = self.work.ties
        return [
            *(f"view {name} = {sql}" for name, sql in ties.views.items()),
            *(f"let {name} = {tie.body}" for name, tie in ties.names.items() if ids),
            *(
                f"{short(id)} {tie.verb} {tie.body}".strip()
                for id in ids
                for tie in ties.of.get(id, [])
                if not tie.position and tie.verb != "formula"
            ),
        ]

    def _own(self, but: set[str] | None = None) -> Ties:
        """Its ties on its own claims. It rules on nothing and mends no formula: the judge does."""
        own = self.sheet.about({*self.ids, *"M" * self.asks_missing}, but=but or ())
        own.of = {
            id: kept
            for id, ties in own.of.items()
            if (kept := [tie for tie in ties if tie.verb not in ("formula", "add")])
        }
        own.rulings = {}
        own.views = {n: sql for n, sql in own.views.items() if self.work.ties.views.get(n) != sql}
        return own

    async def _check(self, answer: Lines) -> list[str]:
        return await asyncio.to_thread(self._problems, answer)

    def _problems(self, answer: Lines) -> list[str]:
        unread = self.sheet.take(answer)
        own = self._own()
        prover = self.work.prover(merged(self.work.ties, own))
        problems = {id: found for id in self.ids if (found := problem_with(prover, id))}
        originals = prover.copies.original
        unanswered = [
            id
            for id in self.due
            if id not in own.of and (prover[id].tie is None or id not in originals)
        ]
        if self.control and not self.control.is_answered(self.sheet.ties):
            unanswered += self.control.ids
        return told(problems, unanswered, unread if problems or unanswered else [])
