"""What a reader has to look at: one item for each root cause or question, faults first."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Literal

from sverka.records.decision import Decision
from sverka.records.finding import Finding
from sverka.records.result import Change, OpenQuestion, Result
from sverka.report.wording import count, place, tally

State = Literal["open", "made", "settled", "noted"]
"""`made`: corrected in the copy, and no person has said yes or no. `noted`: it decides nothing."""
_WORST_FIRST = ("refuted", "suspect", "question", "unsupported", "unchecked")


@dataclass(slots=True)
class Item:
    """A fault or a question, with all that follows from it."""

    id: str
    finding: Finding | None
    question: OpenQuestion | None = None
    followers: list[Finding] = field(default_factory=list)
    decision: Decision | None = None
    state: State = "open"

    @property
    def findings(self) -> list[Finding]:
        return [self.finding, *self.followers] if self.finding else self.followers

    @property
    def title(self) -> str:
        """Where claims lack a source for one reason, none of them stands for the others."""
        is_group = (
            self.followers and self.verdict == "unsupported" and self.findings[0].kind != "other"
        )
        return f"{count(len(self.findings), 'claim')} with no source" if is_group else ""

    @property
    def verdict(self) -> str:
        """What it was before anyone decided, so that a list keeps its order."""
        if self.question or not self.finding:
            return "question"
        return self.decision.verdict if self.decision else self.finding.verdict


class Agenda:
    """The items of a result, which every form of the report shows in the same order."""

    def __init__(self, result: Result) -> None:
        self.result = result
        self.is_pool = len(result.ranking) > 1
        self.findings, self.left = self._own_findings()
        """By id, without those of rollouts that lost, and the ids of those that need a person."""
        self.changes: dict[str, list[Change]] = {}
        for change in result.changes:
            self.changes.setdefault(change.finding, []).append(change)
            self.findings.setdefault(change.finding, _cause_of(change))
        self.aside_title = "Also found" if result.protocol == "review" else "Left out of the answer"
        self.decisions = {decision.finding: decision for decision in result.decisions}
        self.unchecked = [
            f for id, f in self.findings.items() if id in self.left and f.verdict == "unchecked"
        ]
        self.items = self._items()
        self.unread = [p for p in result.coverage.unread if not p.minor and self.counts(p.rollout)]

    def counts(self, rollout: str) -> bool:
        """Only the result counts, not the rollouts that lost."""
        return not self.is_pool or rollout in ("", self.result.base or "rebuilt")

    def having(self, *states: State) -> list[Item]:
        return [item for item in self.items if item.state in states]

    @property
    def warnings(self) -> list[str]:
        """What limits the whole result, whatever its claims' verdicts."""
        result = self.result
        unread = (
            f"{place(part.file, part.locator)} was not read: {part.reason}" for part in self.unread
        )
        failed = (f"The {r.role} did not finish: {r.error}" for r in result.roles if r.error)
        # The doubt that only lists the unread files gives way to the reasons.
        doubts = (d for d in result.doubts if not (self.unread and d.endswith("could be read.")))
        return list(dict.fromkeys([*doubts, *unread, *failed]))

    @property
    def open_points(self) -> int:
        """How many things stand between the delivered copy and a pass."""
        return len(self.having("open")) + len(self.unchecked) + len(self.warnings)

    @property
    def losers_faults(self) -> dict[str, list[Finding]]:
        """By rollout, the faults that the base does not share, weightiest first."""
        shared = {(f.value, f.reason) for f in self.findings.values()}
        faults = [f for f in self.result.findings if f.is_fault and not self.counts(f.rollout)]
        found: dict[str, list[Finding]] = {}
        for fault in sorted(faults, key=lambda f: (f.verdict != "refuted", -f.stakes)):
            if (fault.value, fault.reason) not in shared:
                found.setdefault(fault.rollout, []).append(fault)
        return found

    @property
    def caution(self) -> str:
        """A pass must never be read as a guarantee."""
        return "" if self.result.exit_code else "This speaks only for what was checked."

    @property
    def coverage(self) -> str:
        """What the outcome speaks for, in a sentence."""
        result = self.result
        if states := Counter(file.state for file in result.coverage.files if file.state):
            parts = ", ".join(f"{number:,} {state}" for state, number in states.items())
            return f"{count(states.total(), 'file')}: {parts}."
        if not self.findings:
            return "No claims were checked."
        verdicts = Counter[str](finding.verdict for finding in self.findings.values())
        subject = f" in {result.base}" if self.is_pool and result.base else ""
        stage = ", before the changes" * any(c.state == "applied" for c in result.changes)
        return f"{count(len(self.findings), 'claim')}{subject}{stage}: {tally(verdicts)}."

    def _own_findings(self) -> tuple[dict[str, Finding], set[str]]:
        """Outside a tie-out, ids may be missing, and what remains may be in no other list."""
        own = [f for f in self.result.findings if self.counts(f.rollout)]
        known = {(f.id, f.locator, f.text) for f in own}
        remaining = {(f.id, f.locator, f.text): f for f in self.result.remaining}
        findings, left = dict[str, Finding](), set[str]()
        for finding in own + [f for key, f in remaining.items() if key not in known]:
            is_left = (finding.id, finding.locator, finding.text) in remaining
            if not finding.id or finding.id in findings:
                finding = finding.model_copy(update={"id": f"{finding.id}#{len(findings) + 1}"})
            findings[finding.id] = finding
            left.update([finding.id] * is_left)
        return findings, left

    def _items(self) -> list[Item]:
        items, under = dict[str, Item](), dict[str, str]()
        for number, question in enumerate(self.result.open, 1):
            id, decision = question.id or f"Q{number}", self.decisions.get(question.claim)
            first = self.findings.get(question.claim) if question.claims else None
            items[id] = Item(id, first, question, decision=decision)
            under |= dict.fromkeys(question.claims, id)
        for id, decision in self.decisions.items():
            if id not in under and id in self.findings:
                items[id] = Item(id, self.findings[id], decision=decision)
        for id, decision in self.decisions.items():
            under |= {o: under.get(id, id) for o in decision.covers if o not in self.left}
        for id, finding in self.findings.items():
            # A tie-out counts its unchecked claims. Other protocols have few, and list them.
            is_doubted = not finding.holds and self.result.protocol != "verify"
            is_doubted = is_doubted and not (finding.kind != "other" and id in self.left)
            is_doubted = is_doubted or id in self.changes
            if id in items or id in under or not (finding.is_fault or is_doubted):
                continue
            cause = finding.cause if finding.cause in self.findings and finding.is_fault else ""
            # What is left after its cause was mended needs a decision of its own.
            if cause and (id not in self.left or cause in self.left):
                under[id] = cause
            else:
                items[id] = Item(id, finding)
        self._fold(items, under)
        for item in items.values():
            item.state = self._state(item)
        order = {id: number for number, id in enumerate(self.findings)}
        ranks = defaultdict(lambda: len(_WORST_FIRST), {v: n for n, v in enumerate(_WORST_FIRST)})
        return sorted(
            items.values(),
            key=lambda i: (ranks[i.verdict], order[i.finding.id] if i.finding else 0),
        )

    def _fold(self, items: dict[str, Item], under: dict[str, str]) -> None:
        for id, finding in self.findings.items():
            if id in under and id not in items:
                item = items.get(under[id]) or items.get(under.get(under[id], ""))
                if item is None:
                    items[id] = Item(id, finding)
                elif item.finding is not finding:
                    item.followers.append(finding)

    def _state(self, item: Item) -> State:
        if (item.question and not item.question.answer) or any(
            finding.id in self.left for finding in item.findings
        ):
            return "open"
        if item.decision or item.question:
            return "settled"
        changes = [change for f in item.findings for change in self.changes.get(f.id, [])]
        is_made = any(change.state == "applied" for change in changes)
        # A formula is mended by the correction of its inputs, with no change of its own.
        return "made" if is_made or (self.result.protocol == "verify") else "noted"


def _cause_of(change: Change) -> Finding:
    """Stands in for a finding that a later round of a review no longer has."""
    where = {"file": change.file, "locator": change.locator, "value": change.before}
    said = {"text": change.before or change.after, "reason": change.reason}
    return Finding(id=change.finding, verdict="refuted", check="change", **where, **said)
