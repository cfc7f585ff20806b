"""The judge sees only what differs, has no source or is missing, with the figures shown."""

import asyncio
from collections.abc import Iterator

from sverka.claims.controls import Control, false_control, true_control
from sverka.claims.hide import shown
from sverka.claims.leads import leads_for
from sverka.claims.prove import Prover
from sverka.claims.ties import VALUE_VERBS, Tie, Ties, cited_passages
from sverka.claims.verdicts import Verdicts
from sverka.evidence.case import TASK
from sverka.evidence.corpus import Place
from sverka.evidence.excerpts import show_sources
from sverka.evidence.overview import overview
from sverka.evidence.search import search
from sverka.language.words import count_tokens
from sverka.protocols.verify.answers import Lines, Sheet, listed, merged, problem_with, told
from sverka.protocols.verify.work import Work
from sverka.records.citation import Query, Quote
from sverka.roles.prompts import render
from sverka.roles.role import Abilities, Role, tool
from sverka.roles.run import Run

ROLE = "judge"
MOST_ITEMS = 200
CONTEXT_TOKENS_AN_ITEM = 700
MOST_SEARCHED = 12
"""Claims with no source for which the likeliest passages are shown."""
MOST_FOLLOWING = 30
SMALL_TOKENS = 5_000
SHORT_CLAIMS = 300
DISTRUSTED = (
    "The judge ruled wrongly, or not at all, on an item that was planted to test it, so its "
    "rulings were not used. Use a stronger model."
)


async def judge(run: Run, work: Work) -> None:
    """Add the judge's rulings, if there is anything to rule on."""
    verdicts = work.verdicts()
    if not (ids := await asyncio.to_thread(_in_question, work, verdicts)):
        return
    abilities = await run.abilities(ROLE)
    size = max(1, min(MOST_ITEMS, abilities.context_tokens // CONTEXT_TOKENS_AN_ITEM))
    parts = [ids[at : at + size] for at in range(0, len(ids), size)]
    answers = await run.play_all(
        _Part(run, work, verdicts, abilities, part).play(f"part {number}" * (len(parts) > 1))
        for number, part in enumerate(parts, 1)
    )
    for answer in filter(None, answers):
        work.ties.update(answer)


def _in_question(work: Work, verdicts: Verdicts) -> list[str]:
    """The claims that await a ruling, root causes first."""
    ids = []
    for claim in work.claims:
        proof, coded = verdicts.prover[claim.id], work.coded.get(claim.id)
        tie = proof.tie
        if (
            not tie
            or proof.state == "untied"
            or verdicts.ruling(claim.id)
            or (coded and coded.binding)
        ):
            continue
        if proof.state == "given":
            is_open = verdicts[claim.id].verdict == "unchecked"
        elif proof.state in ("holds", "opinion"):
            is_open = verdicts.may_clear(claim.id)
        else:
            is_open = not (tie.held or tie.role == ROLE or proof.waits_on)
        ids += [claim.id] * is_open
    roots = [id for id in ids if not _follows(verdicts, id)]
    # What merely follows needs no ruling, but a little of it shows what is at stake.
    following = [id for id in ids if _follows(verdicts, id)][: MOST_FOLLOWING * bool(roots)]
    missing = [id for id in work.ties.missing if id not in work.ties.rulings]
    return sorted(roots, key=lambda id: bool(verdicts.wrong_inputs(id))) + following + missing


def _follows(verdicts: Verdicts, id: str) -> bool:
    """Whether the ruling on another claim settles it: an input, or the formula that it copies."""
    prover = verdicts.prover
    if id not in prover.claims.all or prover[id].state != "differs":
        return False
    return (id in prover.copies.original and id not in prover.ties.of) or verdicts.follows(id)


class _Part:
    """One play of the judge."""

    def __init__(
        self, run: Run, work: Work, verdicts: Verdicts, abilities: Abilities, ids: list[str]
    ) -> None:
        self.run, self.work, self.verdicts, self.abilities = run, work, verdicts, abilities
        self.prover, self.ids = verdicts.prover, ids
        claims = work.claims
        self.doubted = [id for id in ids if id in claims.all]
        near = [used for id in self.doubted for used in (id, *self.prover[id].worked.uses)]
        passages = {
            id(claims.line_of[n].place.passage) for n in self.doubted if n in claims.line_of
        }
        own = {id(claims.line_of[n]) for n in near if n in claims.line_of}
        self.lines = [o for o in claims.lines if id(o) in own or id(o.place.passage) in passages]
        if self.doubted != ids and len(claims) <= min(SHORT_CLAIMS, abilities.context_tokens / 200):
            # Only the whole document shows that something is missing from it.
            self.lines = claims.lines
        # With the figure in sight, a tie for a claim that the challenger left would be no test.
        seen = (claim.id for line in self.lines for claim in line.claims)
        self.allowed = {*ids, *(id for id in seen if self.prover[id].state != "untied")}
        self.sheet = Sheet(ROLE)
        self.sheet.ties.views |= work.ties.views
        self.controls: list[Control] = []
        self.refused: dict[str, str] = {}

    async def play(self, lane: str) -> Ties | None:
        """Its rulings, or None if there are none to trust."""
        work = self.work
        skills, tools = work.equipment(ROLE, self.abilities, self.sheet.ties.views)
        if tools and self.ids != self.doubted and len(self.lines) < len(work.claims.lines):
            tools.append(tool(work.find))
        instructions = render(
            __package__,
            ROLE,
            skills=skills,
            has_tools=bool(tools),
            has_log=work.has_log,
            has_formulas=work.has_formulas(self.ids),
            has_suspects=any(map(self.verdicts.may_clear, self.ids)),
            has_missing=self.ids != self.doubted,
        )
        brief = await asyncio.to_thread(self._brief)
        role = Role(ROLE, instructions, Lines, tools, self._check, essential=True, amends=True)
        if (await self.run.play(role, brief, lane=lane)).value is None:
            return None
        if not all(control.is_passed(self.sheet.ties) for control in self.controls):
            work.doubts.append(DISTRUSTED)
            return None
        return self.sheet.about(self.allowed, but=self.refused)

    def _brief(self) -> str:
        work = self.work
        document, definitions = shown(work.claims, self.lines), list(self._definitions())
        items = list(self._items())
        places = self._places("\n".join([*items, *definitions]))
        if work.has_sources:
            true = true_control(work.claims, places, work.sources)
            self.controls = [
                false_control(work.claims, document, figure="37"),
                *filter(None, [true]),
            ]
            places += [control.place for control in self.controls if control.place]
        for control in self.controls:
            document += f"\n\n{control.id} {control.text}"
            items.append(f"{control.id} none")
        # Sources that are small cost less to show whole than a single tool call for them would.
        small, seen = overview(work.sources, 2 * SMALL_TOKENS)
        if count_tokens(small) > min(SMALL_TOKENS, self.abilities.context_tokens / 8):
            small, seen = "", set()
        in_order = sorted({work.sources.number(place) for place in places} - seen)
        return render(
            __package__,
            "doubts",
            overview=small,
            is_whole=len(self.lines) == len(work.claims.lines),
            passages=show_sources(work.sources, filter(None, map(work.sources.at, in_order))),
            tables="" if small else "\n".join(self._tables()),
            document=document,
            outline=work.outline()
            if self.ids != self.doubted and len(self.lines) < len(work.claims.lines)
            else "",
            definitions="\n".join(definitions),
            items=items,
        )

    def _items(self) -> Iterator[str]:
        """What is held against each claim. Claims that have the same against them share a line."""
        same: dict[str, list[str]] = {}
        for id in self.ids:
            same.setdefault(self._item(id), []).append(id)
        told_already: set[str] = set()
        for words, ids in same.items():
            # One query often fills a whole table.
            query = (tie := self.prover.ties.find(ids[0], *VALUE_VERBS)) and tie.sql
            if query and query in told_already:
                words = words.replace(query, "the query above")
            told_already.add(query or "")
            yield f"{listed(ids)} {words}"

    def _item(self, id: str) -> str:
        if id not in self.work.claims.all:
            return f"missing | {self.work.ties.of[id][0].why}"
        proof, coded = self.prover[id], self.work.coded.get(id)
        parts = [" and ".join(map(str, self.work.ties.of.get(id, []))) or str(proof.tie)]
        if proof.state == "differs" and proof.tie and proof.tie.verb != "bad":
            parts.append(f"=> {proof.derived or proof.remark or 'false'}")
            if (
                proof.derived
                and not isinstance(exact := proof.worked.value.stored, str)
                and exact % 1
            ):
                parts.append(f"({exact:.7g})")
        parts += [f"=> {label}: {reading.derived}" for label, reading in proof.readings]
        if _follows(self.verdicts, id):
            parts.append("(follows from another item, and needs no ruling)")
        if (cell := self.work.claims.cells.get(id)) and self.work.claims[id].locator.sheet:
            parts.append(f"(in {self.work.claims[id].locator} {cell.formula}".strip() + ")")
        if coded and coded.is_fault:
            parts.append(f"(code suspects: {coded.reason})")
        return " ".join(parts)

    def _queries(self) -> list[Query]:
        evidence = (c for id in self.doubted for c in self.prover[id].worked.evidence)
        return [citation for citation in evidence if isinstance(citation, Query)]

    def _definitions(self) -> Iterator[str]:
        """The views and named values that the doubted ties use."""
        ties = self.work.ties
        for name in dict.fromkeys(name for query in self._queries() for name in query.views):
            yield f"view {name} = {ties.views[name]}"
        for name in dict.fromkeys(n for id in self.doubted for n in self.prover[id].worked.names):
            yield f"let {name} {ties.names[name]}"

    def _tables(self) -> Iterator[str]:
        quotes = {(q.file, q.quote) for query in self._queries() for q in query.tables}
        return (f"{file} has the columns {header}" for file, header in sorted(quotes))

    def _places(self, cited: str) -> list[Place]:
        """The task, the passages that the ties cite, and where the author's values stand."""
        work, sources = self.work, self.work.sources
        task = sources.get(TASK)
        places = [Place(task, index) for index in range(len(task.passages))] if task else []
        numbers = cited_passages(cited)
        places += filter(None, map(sources.at, numbers))
        roots = [id for id in self.doubted if not _follows(self.verdicts, id)]
        unsourced = [id for id in roots if self.prover[id].state == "none"]
        figures = [
            id for id in roots if id in work.claims.numbers and id not in unsourced[MOST_SEARCHED:]
        ]
        quotes: list[Quote] = [
            leads[0] for leads in leads_for(work.claims, figures, sources).values() if leads
        ]
        quotes += [quote for id in roots if id in work.coded for quote in work.coded[id].quotes]
        for quote in quotes:
            if quote.passage is not None and (document := sources.get(quote.file, quote.rollout)):
                places.append(Place(document, quote.passage))
        for id in unsourced[:MOST_SEARCHED]:
            places += search(sources, work.claims[id].text, limit=1)
        for id in set(self.ids).difference(self.doubted):
            places += search(sources, work.ties.of[id][0].why, limit=3)
        return places

    async def _check(self, answer: Lines) -> list[str]:
        return await asyncio.to_thread(self._problems, answer)

    def _problems(self, answer: Lines) -> list[str]:
        unread = self.sheet.take(answer)
        own = self.sheet.about(self.allowed)
        after = self.work.prover(merged(self.work.ties, own))
        self.refused = {
            id: problem
            for id in (*own.of, *own.rulings)
            if (problem := problem_with(after, id) or self._refusal(id, own, after))
        }
        verdicts = Verdicts(after, self.work.coded)

        def is_open(id: str) -> bool:
            """A ruling on one claim may settle another, or leave it with nothing to follow."""
            if id not in self.doubted or self.prover[id].state != "differs":
                return True
            is_settled = verdicts.is_confirmed(id) or verdicts.follows(id)
            first = after.copies.original.get(id)
            is_copy = bool(first) and after[first or id].state == "differs"
            return after[id].state == "differs" and not (is_settled or is_copy)

        unanswered = [id for id in self.ids if id not in (*own.of, *own.rulings) and is_open(id)]
        unanswered += [c.id for c in self.controls if not c.is_answered(self.sheet.ties)]
        return told(self.refused, unanswered, unread if self.refused or unanswered else [])

    def _refusal(self, id: str, own: Ties, after: Prover) -> str:
        """Why a ruling cannot stand. Above all, nothing is overturned without evidence."""
        ruling: Tie | None = own.rulings.get(id)
        if id not in self.work.claims.all:
            is_remedy = all(tie.verb == "add" for tie in own.of.get(id, []))
            return "" if is_remedy else "what is missing takes confirm, clear or add"
        before, now, tie = self.prover[id], after[id], after[id].tie
        if ruling and ruling.verb == "clear" and now.state not in ("holds", "opinion"):
            return "`clear` is for what code suspects: give the tie that shows it to be right"
        if ruling and ruling.verb == "confirm" and now.state == "given":
            return "say `given` if it is the author's own choice, or else `none`"
        if not tie or tie.role != ROLE:
            return ""
        is_bare = now.state in ("given", "opinion") or not (now.worked.evidence or now.worked.words)
        if is_bare and now.state not in ("none", "differs", "untied") and before.state == "differs":
            return "overturning it takes evidence: give a tie, or cite passages as @ID"
        if now.state == "differs" and tie.verb != "bad" and not (ruling or own.find(id, "bad")):
            gives = f"gives {now.derived}" if now.derived else "does not hold"
            return f"your tie {gives}: confirm that, or give one that bears the document out"
        return ""
