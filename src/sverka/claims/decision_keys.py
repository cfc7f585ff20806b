"""Bind a decision to a claim's words and evidence, so that it lapses when either changes."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel, ValidationError

from sverka.claims.causes import open_questions
from sverka.claims.keep import TieFile, key_of, picture_key
from sverka.claims.split import Claims
from sverka.claims.verdicts import Verdicts
from sverka.evidence.numbers import language_in
from sverka.language.numbers import Number, find_numbers
from sverka.records.citation import Computation, Query, Quote, quotes_in
from sverka.records.decision import Action, Decision, Via
from sverka.records.errors import UsageError
from sverka.records.finding import Finding
from sverka.records.result import OpenQuestion

NAME = "decisions.json"


class DecisionFile(BaseModel):
    """A run's own decisions. They replace those that came with its ties."""

    format: int = 1
    decisions: list[Decision] = []


def read_decisions(folder: Path) -> list[Decision] | None:
    """The decisions that were stored in a run folder, or None if none ever was."""
    try:
        return DecisionFile.model_validate_json((folder / NAME).read_bytes()).decisions
    except FileNotFoundError:
        return None
    except ValidationError as error:
        raise UsageError(f"{folder / NAME} is damaged. Delete it, and decide again.") from error


class Undecided:
    """The findings of a tie-out before any decision."""

    def __init__(self, verdicts: Verdicts, findings: list[Finding]) -> None:
        self.verdicts, self.findings = verdicts, {finding.id: finding for finding in findings}
        self.questions = open_questions(verdicts)
        self.kept: TieFile | None = None
        """Its ties as they are stored, which no decision changes."""

    def standing(self, stored: Iterable[Decision]) -> list[Decision]:
        """Those whose claims can be found again with the same evidence, under today's ids."""
        ids = {key: id for id, key in self._keys.items()} if (stored := list(stored)) else {}
        found = {}
        for old in stored:
            if (id := ids.get(old.key)) and self._still_applies(old, id):
                source = old.source and self._found_again(old.source)
                if source or old.action != "tie":
                    found[id] = old.model_copy(update={"finding": id, "source": source})
        return list(found.values())

    def decision(
        self, id: str, action: Action, value: str, reason: str, by: str, via: Via
    ) -> Decision:
        """A new decision on a finding or a question, or UsageError if it does not fit."""
        question = next((q for q in self.questions if id in (q.id, q.claim)), None)
        if question and id == question.id:
            id = question.claim
        if (finding := self.findings.get(id)) is None:
            raise UsageError(f"There is no finding {id}. The run's report names each one.")
        made = Decision(
            finding=id,
            action=action,
            written=self._written(id),
            reason=" ".join(reason.split()),
            by=by,
            via=via,
            verdict=finding.verdict,
            alarm=finding.reason,
            key=self._keys[id],
            evidence=self._evidence(id),
        )
        value = " ".join(value.split())
        if action == "answer":
            made.option, made.value = _chosen(question, value)
        elif action == "set":
            made.value = self._typed(finding, value)
        elif action == "tie":
            leads = {str(number): lead for number, lead in enumerate(finding.leads, 1)}
            if (value or "1") not in leads:
                raise UsageError(f"{id} has {len(leads)} leads. Give the number of one of them.")
            made.source = leads[value or "1"]
        return made

    def takes_a_value(self, id: str) -> bool:
        """A formula's result cannot be typed over, and a picture has no words."""
        claims = self.verdicts.claims
        return id in claims.line_of and not (id in claims.cells and claims.cells[id].formula)

    def is_plain_figure(self, id: str) -> bool:
        """Whether it is a figure, and no words around it are at fault."""
        prover = self.verdicts.prover
        return id in prover.claims.numbers and not prover.ties.find(id, "bad")

    def _typed(self, finding: Finding, typed: str) -> str:
        if not self.takes_a_value(finding.id):
            raise UsageError(
                f"{finding.id} is a formula or has no words to replace. Correct what it rests on, "
                "or edit the file and check it again."
            )
        if not typed:
            raise UsageError(f"Give the value that {finding.id} should have.")
        if not self.is_plain_figure(finding.id):
            return typed
        claims, number = self.verdicts.claims, self.verdicts.claims.numbers[finding.id]
        if number.kind == "amount" and number.value >= 0 and re.fullmatch(r"[\d.,' ]+", typed):
            # Bare digits keep the author's currency, scale and unit.
            before, after = (edge - number.start for edge in number.digits)
            typed = number.text[:before] + typed + number.text[after:]
        typed_number(claims, finding.id, typed)
        return typed

    def _still_applies(self, old: Decision, id: str) -> bool:
        if self._written(id) not in (old.written, old.value or old.written):
            return False
        if old.action == "answer" and all(question.claim != id for question in self.questions):
            return False
        if old.action == "set":
            # A tie file can say anything, so its values are checked as typed ones are.
            try:
                self._typed(self.findings[id], old.value)
            except UsageError:
                return False
        return old.evidence == self._evidence(id)

    def _written(self, id: str) -> str:
        claim = self.verdicts.claims.all.get(id)
        return claim.value if claim else ""

    @cached_property
    def _keys(self) -> dict[str, str]:
        claims, seen = self.verdicts.claims, Counter[object]()
        parts: dict[str, object] = {id: f.text for id, f in self.findings.items()}
        parts |= {id: picture_key(claims, id) for id in claims.pictures}
        for line in claims.lines:
            words = key_of(claims, line)
            parts |= {claim.id: (*words, nth) for nth, claim in enumerate(line.claims)}
        keys = {}
        for id, part in parts.items():
            seen[part] += 1
            keys[id] = _digest(part, seen[part])
        return keys

    def _evidence(self, id: str) -> str:
        finding, prover = self.findings[id], self.verdicts.prover
        evidence, said = finding.evidence, [finding.reason * finding.is_fault]
        if id in prover.claims.all and (proof := prover[id]).state != "untied":
            proofs = [reading for _, reading in proof.readings] or [proof]
            evidence = [citation for each in proofs for citation in each.worked.evidence]
            said = ["none" if each.state == "none" else each.derived for each in proofs]
        quotes = [(q.file, q.quote, q.value) for citation in evidence for q in quotes_in(citation)]
        results = [c.result for c in evidence if isinstance(c, Computation | Query)]
        return _digest(said, quotes, results)

    def _found_again(self, quote: Quote) -> Quote | None:
        if not (document := self.verdicts.prover.sources.get(quote.file)):
            return None
        same = [at for at, passage in enumerate(document.passages) if passage.text == quote.quote]
        if not same:
            return None
        if quote.passage in same:
            return quote.model_copy(update={"sha256": document.sha256})
        moved = {"passage": same[0], "locator": document.passages[same[0]].locator}
        return Quote.model_validate(dict(quote) | moved | {"sha256": document.sha256})


def typed_number(claims: Claims, id: str, typed: str) -> Number:
    """The one figure in what a person typed, read as the document writes its numbers."""
    own = claims.numbers[id]
    found = find_numbers(typed, language_in(claims.line_of[id].place.document))
    if len(found) != 1 or (found[0].kind == "date") != (own.kind == "date"):
        raise UsageError(f"“{typed}” is not one figure of that kind. Write it like “{own.text}”.")
    return found[0]


def _chosen(question: OpenQuestion | None, typed: str) -> tuple[str, str]:
    """The label of the option that was chosen, and what the question's first claim then reads."""
    if question is None:
        raise UsageError("That is no question. `sverka answer RUN` lists the questions.")
    if typed and not question.options:
        return typed, ""
    for number, option in enumerate(question.options, 1):
        names = (str(number), option.label, question.readings[number - 1])
        if typed.casefold() in map(str.casefold, names):
            return option.label, option.figures.get(question.claim, "")
    options = "; ".join(f"{n} for {o.label}" for n, o in enumerate(question.options, 1))
    raise UsageError(f"Answer {question.id} with {options or 'your own words'}.")


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]
