"""The final text, from surviving claims only, and code's check of it."""

from sverka.evidence.corpus import Place
from sverka.evidence.excerpts import show
from sverka.protocols.cited.grounding import not_in, quotes, without_ids
from sverka.protocols.cited.literals import unfounded
from sverka.protocols.cited.markdown import Line
from sverka.protocols.cited.stage import Stage
from sverka.protocols.research.schemas import Statement, Synthesis
from sverka.protocols.research.standing import Tested
from sverka.records.finding import Finding
from sverka.roles.role import Role


async def synthesise(
    stage: Stage, survivors: list[Tested], premises: list[Place]
) -> tuple[list[Line], list[Finding]]:
    """The answer's lines, and findings: each statement that was removed or rests on a premise."""
    own = {place.id: place for place in premises}
    claims = {f"k{number}": claim for number, claim in enumerate(survivors, 1)}

    def problems(synthesis: Synthesis) -> list[str]:
        return [
            f"statement {number}: {fault}"
            for number, statement in enumerate(synthesis.statements, 1)
            for fault in _faults(statement, claims, own)
        ]

    shown = (f"- {key} ({c.subject}): {' '.join(c.text.split())}" for key, c in claims.items())
    brief = "\n".join([f"Question: {stage.question}", "", *shown])
    if premises:
        brief += f"\n\n# The asker's own files\n\n{show(premises)}"
    role = Role("synthesis", stage.prompt("synthesis"), Synthesis, check=problems, essential=True)
    outcome = await stage.play(role, brief)
    lines: list[Line] = []
    findings = []
    heading = ""
    for statement in outcome.value.statements if outcome.value else []:
        if statement.heading and not _new_in(statement.heading, survivors):
            heading = statement.heading
        if faults := _faults(statement, claims, own):
            findings.append(_removal(statement, faults))
            continue
        cited = [claims[key] for key in dict.fromkeys(statement.claims) if key in claims]
        lines.append(_line(stage, statement.text, cited, heading))
        if needs := [own[key] for key in statement.claims if key in own]:
            lines[-1].places.extend(needs)
            findings.append(_comparison(statement, needs))
    return lines or as_they_stand(stage, survivors), findings


def as_they_stand(stage: Stage, survivors: list[Tested]) -> list[Line]:
    """The claims themselves, for when there is no synthesis to use."""
    return [_line(stage, claim.text, [claim], claim.subject) for claim in survivors]


def _faults(statement: Statement, claims: dict[str, Tested], own: dict[str, Place]) -> list[str]:
    if not without_ids(statement.text):
        return ["it says nothing"]
    keys = [key for key in statement.claims if key not in own]
    if not keys:
        return ["it cites no claim"]
    if unknown := [key for key in keys if key not in claims]:
        return [f"{key!r} is not a surviving claim" for key in unknown]
    needs = [own[key].passage.text for key in statement.claims if key in own]
    new = _new_in(statement.text, [claims[key] for key in keys], *needs)
    return [f"{literal} is not in the claims that it cites" for literal in new]


def _new_in(text: str, claims: list[Tested], *needs: str) -> list[str]:
    subjects = " ".join(claim.subject for claim in claims)
    return unfounded(without_ids(text), [*(claim.text for claim in claims), *needs], names=subjects)


def _line(stage: Stage, text: str, claims: list[Tested], heading: str) -> Line:
    places = [place for claim in claims for place in claim.grounding.places]
    caveats = []
    for claim in claims:
        for hole, shown in claim.holes:
            # Nobody criticises a critic, so its words may not bring in a figure of their own.
            new = not_in(without_ids(hole.problem), [*claim.grounding.places, *shown])
            caveats.append(stage.words.see_report if new else hole.problem)
            places += shown
    return Line(text, places, heading, list(dict.fromkeys(caveats)))


def _comparison(statement: Statement, needs: list[Place]) -> Finding:
    """It keeps the asker's passages among the evidence, so that an audit reads them too."""
    return Finding(
        file=needs[0].document.name,
        locator=needs[0].passage.locator,
        text=without_ids(statement.text),
        verdict="supported",
        check="final-text",
        reason="Its figures and quotes stand in its claims or in the asker's own file.",
        evidence=quotes(needs),
    )


def _removal(statement: Statement, faults: list[str]) -> Finding:
    return Finding(
        text=statement.text, verdict="unsupported", check="final-text", reason="; ".join(faults)
    )
