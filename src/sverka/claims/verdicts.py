"""Give each claim its one verdict, from what code found, its proof and the judge's ruling."""

import re
from collections.abc import Container, Mapping
from contextlib import suppress
from datetime import date
from typing import Any

from sverka.claims.prove import Proof, Prover, inputs_first
from sverka.claims.rewording import addition, least, rewording
from sverka.claims.ties import BLANK, PASSAGES, VALUE_VERBS, Tie, passages_in
from sverka.evidence.case import TASK
from sverka.evidence.formulas import FormulaError
from sverka.evidence.numbers import numbers_at
from sverka.language.numbers import RANGE
from sverka.records.citation import Computation, Query, quotes_in
from sverka.records.claim import Claim
from sverka.records.edit import Edit, Replace, SetCell
from sverka.records.finding import Finding, Verdict, finding_on

TIE = "tie"
UNTIED = "Nothing ties it to a source yet."


class Verdicts:
    """The finding for each claim.

    `coded` is what code found by itself, by claim. A person has confirmed the `accepted`.
    """

    def __init__(
        self, prover: Prover, coded: Mapping[str, Finding], accepted: Container[str] = ()
    ) -> None:
        self.accepted = accepted
        self.prover, self.claims, self.coded = prover, prover.claims, coded
        self._findings: dict[str, Finding] = {}
        self._confirmed: dict[str, bool] = {}

    def __getitem__(self, id: str) -> Finding:
        for each in inputs_first(id, lambda id: self.prover[id].worked.uses, self._findings):
            self._findings[each] = self._decide(self.claims[each], self.prover[each])
        return self._findings[id]

    def ruling(self, id: str) -> Tie | None:
        """The judge's ruling on a claim, unless the value that it was about has changed."""
        ruling = self.prover.ties.rulings.get(id)
        is_current = ruling and (not ruling.saved or ruling.value == self.prover[id].derived)
        return ruling if is_current else None

    def is_confirmed(self, id: str) -> bool:
        """Whether the judge stands behind the fault, so that it may be corrected."""
        for each in inputs_first(id, self.wrong_inputs, self._confirmed):
            self._confirmed[each] = False
            self._confirmed[each] = self._is_confirmed(each)
        return self._confirmed[id]

    def _is_confirmed(self, id: str) -> bool:
        proof, ruling = self.prover[id], self.ruling(id)
        if id in self.accepted:
            return True
        if proof.state != "differs" or self.obstacle(id):
            return False
        if ruling:
            return ruling.verb == "confirm"
        remedy = self.prover.tie(id, "bad", "formula")
        if remedy and remedy.role == "judge":
            return True
        return self.follows(id)

    def may_clear(self, id: str) -> bool:
        """Whether a tie that holds can answer what code or the resolver suspects.

        It cannot where a formula breaks its pattern: a wrong one may give the right value today.
        """
        coded = self.coded.get(id)
        if not (coded and coded.is_fault):
            return False
        is_own = all(quote.rollout for quote in coded.quotes)
        return not (coded.by == "code" and coded.locator.sheet and is_own)

    @property
    def has_sources(self) -> bool:
        return any(document.name != TASK for document in self.prover.sources)

    def obstacle(self, id: str) -> str:
        """Why only a person can settle a correction, whatever the judge rules."""
        if any(given.place.passage.scanned for given in self.prover[id].worked.inputs):
            return (
                "Its source was read by OCR, which can mistake a digit. Compare it with the scan."
            )
        if not self.has_sources:
            return "With no sources, nothing shows which of the figures is the wrong one."
        if not all(map(self.is_confirmed, self.wrong_inputs(id))):
            return "It rests on a figure whose correction is not settled."
        if self._breaks_range(id):
            return "It is one end of a range of days, whose other end would have to change too."
        return ""

    def _breaks_range(self, id: str) -> bool:
        """Whether a new date would leave the month of "3-5 June", or pass its other end."""
        number, day = self.claims.numbers.get(id), self.prover[id].worked.value.value
        if not (number and number.kind == "date" and isinstance(day, date)):
            return False
        text = self.claims.line_of[id].place.passage.text
        is_moved = day.month != int(number.value) // 100 % 100
        for other in numbers_at(self.claims.line_of[id].place):
            is_first = other.start < number.start
            gap = text[other.end : number.start] if is_first else text[number.end : other.start]
            if other.kind == "ordinal" and other.text.isdecimal() and RANGE.fullmatch(gap):
                return is_moved or (day.day <= other.value if is_first else day.day >= other.value)
        return False

    def wrong_inputs(self, id: str) -> list[str]:
        """The figures that its tie takes, and that differ from their own ties."""
        return [
            used for used in self.prover[id].worked.uses if self.prover[used].state == "differs"
        ]

    def follows(self, id: str) -> bool:
        """Whether it differs only because a figure that it is worked out from does."""
        return bool(self.wrong_inputs(id)) and self.prover.follows(id)

    def _decide(self, claim: Claim, proof: Proof) -> Finding:
        coded = self.coded.get(claim.id)
        # A copy is no tick once a role has tried, and failed, to say something about it.
        is_alone = proof.state == "untied" and not (coded and coded.holds and proof.problem)
        if coded and (coded.binding or is_alone):
            return coded.model_copy()
        if proof.state == "differs":
            return self._differing(claim, proof)
        if proof.state == "untied":
            why = f"Its tie could not be proved: {proof.problem}." if proof.problem else UNTIED
            why = "It rests on a figure that is not checked." if proof.waits_on else why
            return finding_on(claim, "unchecked", TIE, why, cause=proof.waits_on)
        if proof.state == "none":
            tie = (self.prover[proof.waits_on] if proof.waits_on else proof).tie
            ruling = self.ruling(proof.waits_on or claim.id)
            reason = (ruling and ruling.why) or (tie and tie.why) or "No source gives it."
            return self._finding(claim, proof, "unsupported", reason, basis="")
        ruling = self.ruling(claim.id)
        is_cleared = ruling and ruling.verb == "clear" and self.may_clear(claim.id)
        if coded and coded.is_fault and not is_cleared:
            return coded.model_copy()
        return self._holding(claim, proof, ruling.why if coded and ruling else "")

    def _holding(self, claim: Claim, proof: Proof, caveat: str) -> Finding:
        tie = proof.tie
        assert tie
        if proof.state == "opinion":
            return self._finding(claim, proof, "qualified", "It asserts no fact.", basis="opinion")
        if proof.state == "given":
            return self._given(claim, proof, tie)
        if proof.state == "either":
            is_one = any(reading.state == "holds" for _, reading in proof.readings)
            values = " or ".join(f"{p.derived} ({label})" for label, p in proof.readings)
            verdict: Verdict = "qualified" if is_one else "suspect"
            return self._finding(claim, proof, verdict, f"The sources allow {values}.")
        is_quoted = tie.verb == "ok" and not proof.worked.words
        rests = [self[id] for id in proof.worked.uses]
        if unproved := next((f for f in rests if f.verdict == "unchecked"), None):
            why = "It rests on a figure that is not checked."
            return finding_on(claim, "unchecked", TIE, why, cause=unproved.cause or unproved.id)
        line = self.claims.line_of.get(claim.id)
        beside = line.figures if line and claim.kind == "statement" else []
        if any(not self[figure.id].holds for figure in beside):
            caveat = "This speaks for its words alone, and not for its figures."
        caveat = caveat or proof.remark
        reason = caveat or tie.why or ("A source says so." if is_quoted else _source_of(proof))
        if is_quoted and not proof.worked.inputs and not caveat:
            reason = "It says no more than its figures do."
        basis = "quoted" if is_quoted else "computed"
        return self._finding(
            claim, proof, "qualified" if caveat else "supported", reason, basis=basis
        )

    def _given(self, claim: Claim, proof: Proof, tie: Tie) -> Finding:
        """The challenger cannot see such a figure, so only a role that did can let it stand."""
        if not self.has_sources:
            reason = "No sources were given, so it is taken as it stands."
        elif tie.role not in ("", "challenger") and (not tie.saved or tie.value == claim.value):
            reason = tie.why or "It is the author's own choice, and no claim about the sources."
        else:
            return finding_on(claim, "unchecked", TIE, "It is said to be the author's own choice.")
        return self._finding(claim, proof, "qualified", reason, basis="opinion")

    def _differing(self, claim: Claim, proof: Proof) -> Finding:
        tie, ruling = proof.tie, self.ruling(claim.id)
        assert tie
        words = self.prover.ties.find(claim.id, "bad")
        is_confirmed = self.is_confirmed(claim.id)
        # A tie that once gave the author's value is not in doubt when the two part.
        is_proved = is_confirmed or (tie.held and not ruling)
        gives = f"The sources give {proof.derived}." if proof.derived and not words else ""
        whys = dict.fromkeys(each.why for each in self.prover.ties.rewordings(claim.id))
        why = " ".join(whys) or (ruling and ruling.why) or ""
        if not why and self.follows(claim.id):
            why = "It is worked out from a wrong figure."
        gives = "" if proof.derived in why else gives
        reason = " ".join(filter(None, (why, gives or proof.remark)))
        reason = reason or f"It does not hold that {proof.worked.words}."
        finding = self._finding(claim, proof, "refuted" if is_proved else "suspect", reason)
        finding.basis = "quoted" if tie.verb == "bad" and not proof.worked.words else "computed"
        finding.derived = proof.derived
        if words and claim.id in self.claims.line_of:
            for each in reversed(self.prover.ties.rewordings(claim.id)):
                self._reword(finding, each)
        if proof.derived and (claim.kind == "figure" or not words):
            finding.fix += self._new_value(claim, proof)
        return finding

    def _reword(self, finding: Finding, words: Tie) -> None:
        try:
            change = rewording(self.prover, finding.id, words, self.digits)
        except FormulaError:
            return
        start, old, new = least(change.start, change.old, change.new or "", whole_words=True)
        finding.value, finding.start, finding.derived = old, start, new
        finding.evidence += [c for c in change.worked.evidence if c not in finding.evidence]
        if change.new is not None and change.new != change.old:
            finding.fix.insert(0, _replacement(finding, start, old, new))

    def digits(self, id: str) -> str:
        """A figure's digits as they should read."""
        number, proof = self.claims.numbers[id], self.prover[id]
        before, after = number.digits[0] - number.start, number.end - number.digits[1]
        is_mended = proof.derived.startswith(number.text[:before]) and self.is_confirmed(id)
        text = proof.derived if proof.derived and is_mended else number.text
        return text[before : len(text) - after]

    def _new_value(self, claim: Claim, proof: Proof) -> list[Edit]:
        cell, number = self.claims.cells.get(claim.id), self.claims.numbers.get(claim.id)
        where = {"file": claim.file, "locator": claim.locator}
        if cell and cell.formula:
            # Where only its inputs are wrong, it is right once they are.
            formula = self.prover.tie(claim.id, "formula")
            return [SetCell(**where, formula=formula.body)] if formula else []
        if cell and number and isinstance(cell.value, float | int) and claim.locator.sheet:
            if number.kind != "amount" or not proof.tie or proof.tie.verb not in VALUE_VERBS:
                return []
            shown = proof.worked.value.number * number.scale
            per_unit = (
                cell.value / number.value if number.value else 0.01 if number.unit == "%" else 1
            )
            return [SetCell(**where, value=float(f"{shown * per_unit:.12g}"))]
        return [_replacement(claim, claim.start or 0, claim.value, proof.derived)]

    def _finding(
        self, claim: Claim, proof: Proof, verdict: Verdict, reason: str, **more: Any
    ) -> Finding:
        tie, worked = proof.tie, proof.worked
        assert tie
        is_copy = len(worked.evidence) == 1 and worked.evidence[0].kind == "quote"
        own = {
            "evidence": list(worked.evidence),
            "basis": "computed",
            "by": "model",
            "role": tie.role,
            "skill": tie.skill,
            "saved": tie.saved,
            "working": "" if is_copy else worked.words,
            "uses": list(worked.uses),
        }
        return finding_on(claim, verdict, TIE, self.plain(reason), **own | more)

    def plain(self, words: str) -> str:
        """A role's words for a reader, with places for passage ids and figures for blanks."""

        def place(found: re.Match[str]) -> str:
            at = self.prover.sources.at(passages_in(found).start)
            return f" {at.document.name} {at.passage.locator}" if at else ""

        def figure(found: re.Match[str]) -> str:
            id = f"F{found[1]}"
            return self.digits(id) if id in self.claims.numbers else found[0]

        return " ".join(PASSAGES.sub(place, BLANK.sub(figure, words)).split()).replace("( ", "(")


def _replacement(claim: Claim, start: int, old: str, new: str) -> Replace:
    return Replace(
        file=claim.file, locator=claim.locator, old=old, new=new, passage=claim.passage, start=start
    )


def _source_of(proof: Proof) -> str:
    """Where a value that holds comes from, in a sentence."""
    evidence = proof.worked.evidence
    quotes = [quote for citation in evidence for quote in quotes_in(citation)]
    files = ", ".join(dict.fromkeys(quote.file for quote in quotes))
    if evidence and isinstance(evidence[0], Query):
        return f"A query over {files} gives it."
    if not evidence or isinstance(evidence[0], Computation):
        return f"It is worked out from {files or 'other figures'}."
    return f"It stands in {files} {quotes[0].locator}." if quotes else "No source mentions it."


def omissions(verdicts: Verdicts) -> list[Finding]:
    """What the task asks for and the result lacks, with the words that would supply it."""
    prover, found = verdicts.prover, []
    for id in prover.ties.missing:
        tie, ruling = prover.ties.of[id][0], prover.ties.rulings.get(id)
        if ruling and ruling.verb == "clear":
            continue
        finding = Finding(
            id=id,
            text=f"Missing: {verdicts.plain(tie.why)}",
            verdict="unsupported",
            check="omission",
            reason=verdicts.plain(
                (ruling and ruling.why) or "The task asks for it, and the result lacks it."
            ),
            by="model",
            role=tie.role,
            skill=tie.skill,
            saved=tie.saved,
        )
        if verdicts.claims.lines:
            place = verdicts.claims.lines[-1].place
            finding.rollout, finding.file = place.document.rollout, place.document.name
        if added := prover.ties.find(id, "add"):
            with suppress(FormulaError):
                insert, worked = addition(prover, added, verdicts.digits)
                finding.fix, finding.evidence = [insert], worked.evidence
        found.append(finding)
    return found
