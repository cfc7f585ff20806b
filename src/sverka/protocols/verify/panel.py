"""Brief the resolver, the challenger, the judge and the builder, and enter what they hand in."""

import asyncio
from collections.abc import Awaitable
from functools import partial
from typing import TypeVar

from pydantic import BaseModel

from sverka.checks.claims.stakes import MATTERS
from sverka.checks.registry import Inspection
from sverka.evidence.case import Case
from sverka.evidence.excerpts import indented
from sverka.evidence.testimony import examine
from sverka.language.words import count_tokens
from sverka.protocols.verify import closed, digests
from sverka.protocols.verify.answers import Rebuilt, Record, Ruling
from sverka.protocols.verify.briefs import FINDINGS, RECORDS, SKILLS, Dossier, brief_size, fit_lines
from sverka.protocols.verify.entries import enter, record_problems
from sverka.protocols.verify.lineup import line_up
from sverka.protocols.verify.mode import Mode
from sverka.protocols.verify.plan import Plan, Step
from sverka.protocols.verify.rulings import Hearing, ruling_problems
from sverka.records.edit import Edit, NewFile
from sverka.records.errors import UsageError
from sverka.roles.evidence_tools import ANSWER_TOKENS, evidence_tools
from sverka.roles.prompts import render
from sverka.roles.role import Role, Tool, tool
from sverka.roles.run import Run
from sverka.roles.settings import NO_MODEL
from sverka.skills.loader import load_skills
from sverka.skills.skill import PHASES, Choice, Shelf, choose

T = TypeVar("T", bound=BaseModel)
prompt = partial(render, "sverka.protocols.verify")


class Panel:
    """The roles of one run. Each phase leaves its outcome in the plan."""

    def __init__(self, run: Run, case: Case, inspection: Inspection, plan: Plan, mode: Mode):
        self.run, self.case, self.inspection, self.plan = run, case, inspection, plan
        self.mode = mode
        self.lineup = plan.lineup = line_up(case, run.folder)
        self.skills = [] if "skills" in mode.without else load_skills(mode.skills)
        self.polls: list[closed.Poll] = []
        self.is_waiting = False
        self._may_rebuild = mode.mend and not mode.gate and self._is_cast("builder")
        self._reason_to_rebuild = ""

    async def investigate(self) -> None:
        """Both briefs are written before either role answers, so neither sees the other."""
        readable = [r for r in self.lineup.candidates if any(d.passages for d in r.documents)]
        wanted = {"resolver": len(readable) > 1, "challenger": bool(readable)}
        roles = [role for role in wanted if wanted[role] and self._is_cast(role)]
        with_tools = [role for role in roles if (await self.run.abilities(role)).tools]
        briefs = {role: await self._investigators_brief(role) for role in with_tools}
        # One shared part, byte for byte, so that a provider caches it once.
        shared = await self._shared(briefs) if briefs else ""
        for role in roles:
            if role not in briefs:
                self.polls += closed.polls_for(role, self.case, self.inspection, self.plan)
        plays: list[Awaitable[Record | None]] = [
            *(self._investigate(role, brief, shared) for role, brief in briefs.items()),
            *(self._poll(poll, poll.role, number) for number, poll in enumerate(self.polls)),
        ]
        records = await self.run.play_all(plays)
        names = {skill.name for skill in self.skills}
        for role, record in zip(briefs, records, strict=False):
            if record:
                enter(record, role, names, self.lineup, self.plan)

    async def judge(self) -> None:
        """The judge sees records, never transcripts."""
        if not self._is_cast("judge"):
            return
        answered = [(n, poll) for n, poll in enumerate(self.polls) if poll.answers]
        await self.run.play_all(self._poll(poll, "judge", n) for n, poll in answered)
        for _, poll in answered:
            closed.settle(poll, self.plan)
        if not self._is_contested() or not (await self.run.abilities("judge")).tools:
            return
        tokens = await self._brief_size("judge")
        brief = prompt(
            "judge",
            found=self._found(tokens),
            records=self._records(tokens),
            questions=fit_lines(digests.questions(self.plan.open, self.lineup), tokens * FINDINGS),
            mend=self.mode.mend,
            rebuild=self._may_rebuild,
            skills=self._skills_for("judge", tokens),
        )
        check = partial(
            ruling_problems, plan=self.plan, lineup=self.lineup, may_rebuild=self._may_rebuild
        )
        tools = await self._tools("judge")
        role = Role("judge", prompt("ground"), Ruling, tools, check=check, essential=True)
        ruling = await self._play(role, brief, await self._shared({"judge": brief}, short=True))
        if ruling:
            hearing = Hearing(self.plan, self.lineup, self._may_rebuild)
            hearing.hear(ruling)
            self._reason_to_rebuild = indented(ruling.reason)
            self.plan.notes += [f"Set aside from the ruling: {p}." for p in hearing.problems]
            if not hearing.has_base:
                self.plan.failures.append("The judge named no usable base, so code's pick stands.")

    async def rebuild(self) -> None:
        """Only when the judge found no candidate worth correcting."""
        if self.plan.base is not None:
            return
        tokens = await self._brief_size("builder")
        brief = prompt(
            "builder",
            reason=self._reason_to_rebuild,
            records=self._records(tokens),
            skills=self._skills_for("builder", tokens),
        )
        corpus = self.lineup.corpus
        role = Role(
            "builder",
            prompt("ground"),
            Rebuilt,
            await self._tools("builder"),
            check=lambda rebuilt: examine(rebuilt.evidence, corpus).problems,
            essential=True,
        )
        rebuilt = await self._play(role, brief, await self._shared({"builder": brief}))
        if rebuilt is None:
            self.plan.give_up_rebuilding()
            return
        edits: list[Edit] = [NewFile(file=file.name, text=file.text) for file in rebuilt.files]
        self.plan.steps = [Step([], edits, examine(rebuilt.evidence, corpus))]

    async def _investigators_brief(self, role: str) -> str:
        tokens = await self._brief_size(role)
        claims = self.inspection.claims if role == "resolver" else []
        return prompt(
            "investigator",
            role=role,
            single=len(self.lineup.candidates) == 1 or "resolver" in self.mode.without,
            found=self._found(tokens),
            disputes=fit_lines(digests.disputes(claims, self.lineup), tokens * FINDINGS),
            skills=self._skills_for(role, tokens),
        )

    async def _investigate(self, name: str, brief: str, shared: str) -> Record | None:
        check = partial(record_problems, lineup=self.lineup)
        role = Role(name, prompt("ground"), Record, await self._tools(name), check=check)
        return await self._play(role, brief, shared)

    async def _poll(self, poll: closed.Poll, name: str, number: int) -> None:
        """The judge gets the passages in reverse, so that a liking for one position cannot pass."""
        ballot = closed.Ballot(poll, reverse=name == "judge")
        role = Role(name, prompt("closed"), ballot.schema, max_steps=2, essential=name == "judge")
        if answer := await self._play(role, ballot.text, "", lane=f"question-{number + 1}"):
            poll.answers.append(ballot.read(answer))

    async def _play(self, role: Role[T], brief: str, shared: str, lane: str = "") -> T | None:
        outcome = await self.run.play(role, brief, shared=shared, lane=lane)
        if outcome.status == "waiting":
            self.is_waiting = True
        elif outcome.value is None:
            self.plan.failures.append(f"The {role.name} did not finish: {outcome.error}")
        return outcome.value

    async def findings(self, candidate: str) -> str:
        """All that code holds against one candidate, if the brief left some of it out."""
        if not (names := self.lineup.rollouts(candidate)):
            raise UsageError(f"There is no candidate {candidate}. Give its letter.")
        own = [finding for finding in self.inspection.findings if finding.rollout == names[0]]
        return fit_lines(digests.code_findings(own, self.lineup, None), ANSWER_TOKENS)

    def _is_cast(self, role: str) -> bool:
        """A user may give a model to some roles only."""
        return role not in self.mode.without and self.run.settings.model_for(role) != NO_MODEL

    def _is_contested(self) -> bool:
        """Whether the judge has anything to rule on. A proof that code mends needs no ruling."""
        return bool(self.plan.open) or any(
            (f.is_fault and (not f.binding or (f.rollout == self.plan.base and not f.fix)))
            or (f.by == "model" and f.verdict == "unchecked" and f.stakes >= MATTERS)
            for f in self.plan.findings
        )

    async def _shared(self, briefs: dict[str, str], *, short: bool = False) -> str:
        tokens = min([await self._brief_size(role) for role in briefs])
        reserved = max(map(count_tokens, briefs.values())) + count_tokens(prompt("ground"))
        dossier = Dossier(self.case, self.inspection, self.lineup, tokens)
        return await asyncio.to_thread(dossier.shared, reserved, brief_sources=short)

    async def _brief_size(self, role: str) -> int:
        return brief_size((await self.run.abilities(role)).context_tokens)

    async def _tools(self, role: str) -> list[Tool]:
        images = (await self.run.abilities(role)).images
        tools = evidence_tools(self.lineup.corpus, names=self.lineup.letters, images=images)
        tools.append(tool(self.findings))
        # Tools come before the shared part in a provider's cache, so every role has the same.
        tokens = await self._brief_size(role)
        if any(self._skills_for(phase, tokens).listed for phase in PHASES):
            tools.append(tool(Shelf(self.skills).skill))
        return tools

    def _found(self, tokens: int) -> str:
        return fit_lines(
            digests.code_findings(self.plan.findings, self.lineup, self.plan.base),
            tokens * FINDINGS,
        )

    def _records(self, tokens: int) -> str:
        lines = digests.model_findings(self.plan.findings, self.lineup)
        return fit_lines(lines, tokens * RECORDS) or "Nothing."

    def _skills_for(self, role: str, tokens: int) -> Choice:
        files = (name for names in self.lineup.files.values() for name in names)
        about = " ".join([self.case.task, *(document.name for document in self.case.sources)])
        return choose(self.skills, role, files, about, tokens * SKILLS)
