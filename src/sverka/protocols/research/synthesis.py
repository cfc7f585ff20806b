"""The final text, from surviving claims only, and code's check of it."""

from sverka.protocols.cited.grounding import not_in, without_ids
from sverka.protocols.cited.literals import unfounded
from sverka.protocols.cited.markdown import Line
from sverka.protocols.cited.stage import Stage
from sverka.protocols.research.schemas import Statement, Synthesis
from sverka.protocols.research.standing import Tested
from sverka.records.finding import Finding
from sverka.roles.role import Role


async def synthesise(stage: Stage, survivors: list[Tested]) -> tuple[list[Line], list[Finding]]:
    """The answer's lines, and a finding for each statement that code removed."""
    claims = {f"k{number}": claim for number, claim in enumerate(survivors, 1)}

    def problems(synthesis: Synthesis) -> list[str]:
        return [
            f"statement {number}: {fault}"
            for number, statement in enumerate(synthesis.statements, 1)
            for fault in _faults(statement, claims)
        ]

    shown = (f"- {key} ({c.subject}): {' '.join(c.text.split())}" for key, c in claims.items())
    brief = "\n".join([f"Question: {stage.question}", "", *shown])
    role = Role("synthesis", stage.prompt("synthesis"), Synthesis, check=problems, essential=True)
    outcome = await stage.play(role, brief)
    lines: list[Line] = []
    removed = []
    heading = ""
    for statement in outcome.value.statements if outcome.value else []:
        if statement.heading and not _new_in(statement.heading, survivors):
            heading = statement.heading
        if faults := _faults(statement, claims):
            removed.append(_removal(statement, faults))
        else:
            cited = [claims[key] for key in dict.fromkeys(statement.claims)]
            lines.append(_line(stage, statement.text, cited, heading))
    return lines or as_they_stand(stage, survivors), removed


def as_they_stand(stage: Stage, survivors: list[Tested]) -> list[Line]:
    """The claims themselves, for when there is no synthesis to use."""
    return [_line(stage, claim.text, [claim], claim.subject) for claim in survivors]


def _faults(statement: Statement, claims: dict[str, Tested]) -> list[str]:
    if not without_ids(statement.text):
        return ["it says nothing"]
    if not statement.claims:
        return ["it cites no claim"]
    if unknown := [key for key in statement.claims if key not in claims]:
        return [f"{key!r} is not a surviving claim" for key in unknown]
    new = _new_in(statement.text, [claims[key] for key in statement.claims])
    return [f"{literal} is not in the claims that it cites" for literal in new]


def _new_in(text: str, claims: list[Tested]) -> list[str]:
    subjects = " ".join(claim.subject for claim in claims)
    return unfounded(without_ids(text), [claim.text for claim in claims], names=subjects)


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


def _removal(statement: Statement, faults: list[str]) -> Finding:
    return Finding(
        text=statement.text, verdict="unsupported", check="final-text", reason="; ".join(faults)
    )
