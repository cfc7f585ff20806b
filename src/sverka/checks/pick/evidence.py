"""What the evidence says for and against each rollout. Agreement plays no part here."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from sverka.checks.claims.answers import question_of
from sverka.checks.claims.values import naming_words
from sverka.checks.claims.verdicts import Verdicts
from sverka.checks.pick.grounding import Grounding, groundings
from sverka.checks.task.answering import CHECK as NO_ANSWER
from sverka.checks.task.answering import Stance, stances
from sverka.checks.task.content import words_by_rollout
from sverka.evidence.case import Case
from sverka.records.dispute import Dispute
from sverka.records.edit import Replace
from sverka.records.finding import Finding, Verdict

# The unit is one unsupported claim of middling stakes.
FAULT: dict[Verdict, float] = {"refuted": 4, "suspect": 3, "unsupported": 2}
"""Times the finding's stakes."""
RELABELLED = 0.5
GROUNDING, WORST_SENTENCE = 5.5, 2
OMISSION, SILENCE = 1.5, 2.5
EXPECTED = 0.5
"""The stakes from which leaving a claim out counts."""
UNANSWERED, UNTRACED = 1.5, 0.5
OFF_TOPIC = 1
HEDGE = 1


@dataclass(frozen=True, slots=True)
class Evidence:
    """The account of one rollout."""

    stance: Stance
    faults: list[Finding]
    supported: int
    grounding: Grounding | None
    """None where wording cannot be compared with the sources."""
    omitted: list[Dispute]
    """Claims that matter, which others make with support and it does not make."""
    omitted_share: float
    omits_all: bool
    """There are several such claims, and it makes none: that is next to a refusal."""
    answer: int | None
    """The strength of its answer, as in `Verdicts.strength`. 1 if the task asks no question."""
    off_topic: float
    """From 0 to 1: how far it falls short of the others in taking up the question's words."""

    @property
    def fault_weight(self) -> float:
        """One slip often shows in many places, so repeats of a check count for less and less."""
        by_check: defaultdict[str, list[float]] = defaultdict(list)
        for finding in self.faults:
            by_check[finding.check].append(_weight(finding))
        return math.fsum(
            weight / nth
            for weights in by_check.values()
            for nth, weight in enumerate(sorted(weights, reverse=True), 1)
        )

    @property
    def parts(self) -> dict[str, float]:
        """What it loses, by cause."""
        return {
            "faults": self.fault_weight,
            "wording": _wording_cost(self.grounding) if self.grounding else 0,
            "omissions": OMISSION * self.omitted_share + SILENCE * self.omits_all,
            "answer": UNANSWERED if self.answer is None else UNTRACED * (self.answer < 1),
            "topic": OFF_TOPIC * self.off_topic,
            "hedge": HEDGE * (self.stance.state == "hedges"),
        }

    @property
    def score(self) -> float:
        return -sum(self.parts.values())


def weigh(
    case: Case, findings: list[Finding], claims: list[Dispute], verdicts: Verdicts
) -> dict[str, Evidence]:
    faults: defaultdict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        if finding.is_fault and finding.check != NO_ANSWER:
            faults[finding.rollout].append(finding)
    for name, finding in _shared_faults(claims, verdicts):
        faults[name].append(finding)
    supported = Counter(f.rollout for f in findings if f.verdict == "supported")
    expected = [claim for claim in claims if not claim.is_answer and _is_expected(claim, verdicts)]
    answers = _answer_strength(claims, verdicts)
    # Beside the answer to a question, the other claims count half.
    at_stake = (1 + sum(claim.stakes for claim in expected)) * (2 if case.once(question_of) else 1)
    omitted: defaultdict[str, list[Dispute]] = defaultdict(list)
    for claim in expected:
        for position in claim.positions:
            for name in position.rollouts if position.value is None else ():
                omitted[name].append(claim)
    grounded, off_topic = groundings(case), _off_topic(case)
    return {
        name: Evidence(
            stance=stance,
            faults=faults[name],
            supported=supported[name],
            grounding=grounded.get(name),
            omitted=omitted[name],
            omitted_share=sum(claim.stakes for claim in omitted[name]) / at_stake,
            omits_all=len(omitted[name]) == len(expected) > 1 and answers.get(name) is None,
            answer=answers.get(name, 1),
            off_topic=off_topic.get(name, 0),
        )
        for name, stance in case.once(stances).items()
    }


def _shared_faults(claims: list[Dispute], verdicts: Verdicts) -> Iterator[tuple[str, Finding]]:
    """A value that no source holds counts also against a rollout whose wording got it excused."""
    for position in (position for claim in claims for position in claim.positions):
        findings = verdicts.of(position)
        missing = next((f for f in findings if f.verdict == "unsupported" and f.value), None)
        if missing and not any(f.verdict in ("supported", "qualified") for f in findings):
            charged = {finding.rollout for finding in findings if finding.is_fault}
            excused = dict.fromkeys(f.rollout for f in findings if f.rollout not in charged)
            yield from ((name, missing) for name in excused)


def _wording_cost(grounding: Grounding) -> float:
    return GROUNDING * (1 - grounding.share) + WORST_SENTENCE * grounding.worst_sentence


def _weight(finding: Finding) -> float:
    """A right amount under a wrong currency or unit is the lesser fault, once code can mend it."""
    swaps = [(e.old, e.new) for e in finding.fix if isinstance(e, Replace)]
    keeps_digits = swaps and all(
        re.findall(r"\d", old) == re.findall(r"\d", new) for old, new in swaps
    )
    return FAULT[finding.verdict] * finding.stakes * (RELABELLED if keeps_digits else 1)


def _is_expected(claim: Dispute, verdicts: Verdicts) -> bool:
    """Whether a full result makes this claim: it is weighty, and some rollout has it right."""
    return claim.stakes >= EXPECTED and any(verdicts.strength(p) > 0 for p in claim.positions)


def _answer_strength(claims: list[Dispute], verdicts: Verdicts) -> dict[str, int | None]:
    """How the evidence stands to each rollout's answer. None where code found no answer in it."""
    return {
        name: None if position.value is None else verdicts.strength(position)
        for claim in claims
        if claim.is_answer
        for position in claim.positions
        for name in position.rollouts
    }


def _off_topic(case: Case) -> dict[str, float]:
    """Up to half of a question's words may be left out at no cost, as a brief answer does."""
    asked = naming_words(case.once(question_of))
    if not asked:
        return {}
    taken = {name: len(asked & words) for name, words in case.once(words_by_rollout).items()}
    enough = max(taken.values()) / 2
    return {name: max(0, 1 - n / enough) if enough >= 1 else 0 for name, n in taken.items()}
