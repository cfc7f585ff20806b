"""The words that the terminal summary, the page and its Markdown twin share."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from sverka.records.citation import Citation, Quote, Search, quotes_in
from sverka.records.decision import Action, Decision, Signed, Via
from sverka.records.finding import Basis, Finding, Verdict
from sverka.records.result import Change, FileCoverage, Result, Status
from sverka.records.usage import RoleRun, Usage
from sverka.records.wording import count as count
from sverka.runs.folder import quoted

HEADLINES: dict[Status, str] = {
    "passed": "Passed",
    "corrected": "Corrected",
    "needs_human": "Needs a person",
    "blocked": "Blocked",
    "error": "Error",
    "incomplete": "Incomplete",
    "waiting": "Waiting",
}
VERDICTS: dict[Verdict, str] = {
    "supported": "Holds",
    "qualified": "Holds, with a caveat",
    "refuted": "Contradicted",
    "unsupported": "No source",
    "suspect": "In doubt",
    "unchecked": "Not checked",
}
_BASES: dict[Basis, str] = {
    "computed": "Computed: code worked it out from the sources, and compared.",
    "quoted": "Quoted: a model judged the words, and code confirmed that its evidence is there.",
    "copied": "Copied: code alone found the same in a source.",
    "person": "Settled by a person.",
    "opinion": "An opinion, which needs no proof.",
}
_ACTIONS: dict[Action, str] = {
    "accept": "Accepted",
    "reject": "Rejected",
    "dismiss": "Kept as written",
    "set": "Changed",
    "answer": "Answered",
    "tie": "Tied to its source",
}
_VIAS: dict[Via, str] = {"agent": ", through an agent", "signing": ", on signing"}
UNKNOWN = "unknown"

# Escape sequences drive a terminal, and direction overrides can show 12 as 21.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    """With each control character shown as U+FFFD. Tabs and line breaks stay."""
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))


def one_line(text: str, limit: int | None = None) -> str:
    """Harmless, on one line, and cut to `limit` characters without splitting a word or figure."""
    line = " ".join(harmless(text).split())
    if limit is None or len(line) <= limit:
        return line
    space = line.rfind(" ", limit // 2, limit)
    return line[: space if space > 0 else limit - 1] + "…"


def columns(rows: Sequence[Sequence[str]], words: int) -> str:
    """A table for a terminal: `words` columns set to the left, then figures to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    sides = ["<" if n < words else ">" for n in range(len(widths))]
    lines = (zip(row, sides, widths, strict=True) for row in rows)
    return "\n".join("  ".join(f"{c:{s}{w}}" for c, s, w in line).rstrip() for line in lines)


def place(file: str, locator: str = "", rollout: str = "") -> str:
    """A file and a place in it, such as `r02/note.md L3`."""
    name = f"{rollout}/{file}" if rollout and file else file
    return " ".join(filter(None, (name, locator)))


def figure(value: float | str) -> str:
    """A computed value, without the noise of binary fractions."""
    if isinstance(value, str):
        return value
    if abs(value) < 1 or not math.isfinite(value):
        return f"{value:.6g}"
    return f"{value:,.{4 if abs(value) < 1e9 else 2}f}".rstrip("0").rstrip(".")


def places(evidence: Iterable[Citation]) -> list[str]:
    """Where the evidence stands, a file at a time: `ledger.csv L2, L3`."""
    files = by_file(quote for citation in evidence for quote in quotes_in(citation))
    return [
        place(file, ", ".join(dict.fromkeys(quote.locator for quote in quotes if quote.locator)))
        for file, quotes in files.items()
    ]


def by_file(quotes: Iterable[Quote]) -> dict[str, list[Quote]]:
    files: dict[str, list[Quote]] = {}
    for quote in quotes:
        files.setdefault(place(quote.file, "", quote.rollout), []).append(quote)
    return files


def searched(search: Search) -> str:
    scope = ", ".join(search.scope) or "the sources"
    return f"Searched {scope} for “{search.query}”: {count(search.hits, 'hit')}."


def verdict(finding: Finding) -> str:
    """The verdict in a reader's words."""
    if finding.holds and finding.basis in ("person", "opinion"):
        return "Settled" if finding.basis == "person" else "Opinion"
    return finding.severity or VERDICTS[finding.verdict]


def concluded_by(finding: Finding) -> str:
    """What the verdict rests on, or else who reached it."""
    if finding.basis:
        return _BASES[finding.basis] + " The tie is from an earlier run." * finding.saved
    if finding.by != "model":
        return "" if finding.verdict == "unchecked" else f"Concluded by code ({finding.check})."
    named = [("role", finding.role), ("skill", finding.skill)]
    how = ", ".join(f"{kind}: {name}" for kind, name in named if name)
    return f"Concluded by a model ({how})." if how else "Concluded by a model."


def edit(change: Change) -> str:
    """Such as `20% → 25%`."""
    before, after = one_line(change.before, 120), one_line(change.after, 200)
    return f"{before} → {after or '(removed)'}" if before else f"+ {after}"


def decided(decision: Decision) -> str:
    """Who decided what, when and why."""
    what = _ACTIONS[decision.action]
    if decision.action in ("set", "answer"):
        what += f" “{decision.option}”" if decision.option else f" to “{decision.value}”"
    why = f": {decision.reason}" if decision.reason else "."
    return f"{what} by {_who_and_when(decision)}{why}"


def signed(signature: Signed) -> str:
    left = f", with {count(signature.left_open, 'point')} left open" * bool(signature.left_open)
    return f"Signed by {_who_and_when(signature)}{left}."


def _who_and_when(act: Decision | Signed) -> str:
    return f"{act.by}{_VIAS.get(act.via, '')}, {act.at.day} {act.at:%b %Y, %H:%M} UTC"


def near(path: str) -> str:
    """From the working folder where that is shorter, and on one line, so it can be copied."""
    here = Path.cwd()
    shown = str(Path(path).relative_to(here)) if Path(path).is_relative_to(here) else path
    return harmless(shown).replace("\n", "\ufffd")


def open_command(result: Result) -> str:
    return quoted("sverka", "open", near(result.run))


def tally(counts: Mapping[str, int]) -> str:
    """Such as `10 supported, 2 refuted`."""
    return ", ".join(f"{counts[name]:,} {name}" for name in VERDICTS if counts.get(name))


def covered(file: FileCoverage) -> str:
    return "; ".join(filter(None, (file.state, tally(file.verdicts)))) or "no claims found"


def role_name(role: RoleRun) -> str:
    later = f"round {role.round}" if role.round > 1 else ""
    return ", ".join(filter(None, (role.role, role.lane, later)))


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{seconds:.1f} s"


def tokens(number: int | None) -> str:
    return UNKNOWN if number is None else f"{number:,}"


def money(cost: float | None) -> str:
    if cost is None:
        return UNKNOWN
    if 0 < cost < 0.0001:
        return "under $0.0001"
    return f"${cost:.4f}" if 0 < cost < 0.1 else f"${cost:,.2f}"


def spending(usage: Usage) -> str:
    """What the models were asked and cost, in a sentence."""
    if not usage.model_calls:
        return "No model was called."
    return f"{count(usage.model_calls, 'model call')}; {consumed(usage)}."


def consumed(usage: Usage) -> str:
    used = f"{tokens(usage.input_tokens)} in, {tokens(usage.output_tokens)} out"
    if usage.input_tokens is None and usage.output_tokens is None:
        used = UNKNOWN
    return f"tokens {used}; cost {money(usage.cost)}"
