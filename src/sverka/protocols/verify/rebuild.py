"""The builder writes the result anew from the sources. Code fills in every figure."""

import asyncio
from pathlib import PurePosixPath

from pydantic import BaseModel

from sverka.claims.rewording import written
from sverka.claims.split import Line
from sverka.claims.ties import Ties
from sverka.documents.reader import read_document
from sverka.evidence.case import Rollout
from sverka.evidence.corpus import Place
from sverka.evidence.excerpts import show_sources
from sverka.evidence.formulas import FormulaError
from sverka.evidence.overview import overview
from sverka.protocols.verify.challenger import OVERVIEW_TOKENS
from sverka.protocols.verify.pick import Pick
from sverka.protocols.verify.work import Work
from sverka.roles.prompts import render
from sverka.roles.role import Role
from sverka.roles.run import Run

ROLE = "builder"
REBUILT = "rebuilt"
PLAIN = (".md", ".txt")


class Paragraph(BaseModel):
    text: str
    passages: str = ""


class Draft(BaseModel):
    paragraphs: list[Paragraph]


async def rebuild(run: Run, leader: Work, picked: Pick) -> Rollout | None:
    """A new rollout in Markdown, or None if the builder gave none that code could fill in."""
    abilities, sources = await run.abilities(ROLE), leader.sources
    ties = Ties()
    skills, tools = leader.equipment(ROLE, abilities, ties.views)
    tokens = min(OVERVIEW_TOKENS, abilities.context_tokens // 5)
    shared, seen = await asyncio.to_thread(overview, sources, tokens)
    cited = (
        Place(document, quote.passage)
        for fault in picked.faults
        for quote in fault.quotes
        if quote.passage is not None and (document := sources.get(quote.file))
    )
    brief = render(
        __package__,
        "rebuild",
        extracts=show_sources(sources, [p for p in cited if sources.number(p) not in seen]),
        reasons=list(dict.fromkeys([picked.reason, *(fault.reason for fault in picked.faults)])),
    )

    async def check(draft: Draft) -> list[str]:
        return (await asyncio.to_thread(_filled, draft, leader, ties))[1]

    role = Role(ROLE, render(__package__, ROLE, skills=skills), Draft, tools, check)
    outcome = await run.play(role, brief, shared=f"# Sources\n\n{shared}")
    if outcome.value is None or outcome.problems:
        return None
    text, _ = await asyncio.to_thread(_filled, outcome.value, leader, ties)
    name = PurePosixPath(next((d.name for d in leader.claims.documents), "result.md"))
    path = run.folder / REBUILT / (name.name if name.suffix in PLAIN else f"{name.stem}.md")
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"{text}\n", encoding="utf-8", errors="replace")
    return Rollout(REBUILT, [read_document(path, rollout=REBUILT)])


def _filled(draft: Draft, leader: Work, ties: Ties) -> tuple[str, list[str]]:
    """The text with its figures, and why any paragraph cannot be used."""
    prover, texts, problems = leader.prover(ties), [], []
    # Figures are written as the task's language writes them.
    if (place := leader.sources.at(1)) is None:
        return "", ["there are no sources to write from"]
    for number, paragraph in enumerate(draft.paragraphs, 1):
        try:
            worked = prover.worker.passages(paragraph.passages)
            texts.append(written(prover, Line(place, 0, 0), paragraph.text, worked, _no_blank))
        except FormulaError as error:
            problems.append(f"paragraph {number}: {error}")
    return "\n\n".join(texts), problems or ["it is empty"] * (not any(texts))


def _no_blank(_id: str) -> str:
    raise FormulaError("write no number in square brackets")
