"""What code alone can say of an agent's words, given its log."""

import re
from collections.abc import Iterator

from sverka.claims.split import Claims, Line
from sverka.evidence.case import Case, Rollout
from sverka.evidence.corpus import Place
from sverka.evidence.log_runs import RealRun, changed_after, is_last_word, objection, real_runs
from sverka.records.citation import Citation, Observation
from sverka.records.document import Document
from sverka.records.finding import Finding, Verdict, finding_on
from sverka.records.log import Log

CHECK = "test-run"
# Only these few wordings have one sure meaning. Any other is left to the challenger.
_PASS = (
    r"(?:now,? )?(?:all (?:of )?)?(?:the )?(?:(?P<count>\d{1,9})(?:/(?P=count))? )?"
    r"(?:tests|test suite) (?:(?:now|all|are|is|still) )*(?:pass(?:e[sd]|ing)?|green)"
    r"(?: now| again| successfully)?\W*"
)
_ALONE = re.compile(rf"\W*{_PASS}", re.IGNORECASE)
_AT_THE_END = re.compile(
    rf"I (?:(?!\b(?:if|that|whether|until|not|will|sure|to)\b)[^?'’]){{1,300}}"
    rf"(?: and|[;:]) {_PASS}",
    re.IGNORECASE,
)


def log_findings(case: Case, rollout: Rollout, claims: Claims) -> Iterator[Finding]:
    """Tie "all tests pass" to the last real run, and name an attempt that did not finish."""
    given = [document for document in case.sources if document.log]
    source = rollout.evidence or (given[0] if len(given) == 1 else None)
    if source is None or (log := source.log) is None:
        return
    if rollout.is_only_log and log.unfinished:
        yield Finding(
            rollout=rollout.name,
            file=source.name,
            text="The agent finished its work.",
            verdict="unsupported",
            check="unfinished",
            reason=log.unfinished,
        )
    runs = real_runs(log)
    for line in claims.lines if not source.gaps else ():
        alone = _ALONE.fullmatch(line.text)
        if (said := alone or _AT_THE_END.fullmatch(line.text)) and "?" not in line.text:
            for finding in _judged(line, said, source, log, runs, is_alone=bool(alone)):
                # A log that lies among other sources may be about other work.
                finding.binding &= bool(rollout.evidence) or len(case.sources) == 1
                yield finding


def _judged(
    line: Line,
    said: re.Match[str],
    source: Document,
    log: Log,
    runs: list[RealRun],
    *,
    is_alone: bool,
) -> Iterator[Finding]:
    last = next((run for run in reversed(runs) if run.is_test), None)
    later = [run for run in runs if not last or run.step.number > last.step.number]
    # A script of the agent's own may be the tests that it means, and it takes a reader to tell.
    has_rival = any(re.search("test|assert|check", run.step.command, re.I) for run in later)
    is_all = "all" in said[0].lower().split()
    verdict: Verdict
    if last is None:
        if has_rival:
            return
        verdict, reason = "unsupported", "The log shows no run of any tests."
    elif found := objection(log, last, runs):
        if said["count"] and not is_all:
            return
        verdict, reason = "refuted" if found[0] and not has_rival else "unsupported", found[1]
    elif said["count"] and last.passed and int(said["count"]) != last.passed:
        verdict, reason = "suspect", f"The last run has another count: {last}."
    elif last.selection and not said["count"]:
        return
    elif is_alone and last.passed and is_last_word(log, last, runs):
        verdict = "qualified" if re.search("[1-9]\\d* skip|skipped=", str(last)) else "supported"
        reason = f"The last run passed, and nothing changed after it: {last}."
    else:
        return
    # A judge may clear a line of a list, which may be a plan, and "the tests", which may be some.
    is_sure = verdict in ("refuted", "unsupported") and not has_rival
    is_sure = is_sure and is_all and line.place.passage.kind == "text"
    more = {"binding": is_sure, "stakes": 1.0, "evidence": _evidence(source, last)}
    first = line.claims[0].id if verdict not in ("supported", "qualified") else ""
    for claim in line.claims if is_alone else line.claims[:1]:
        cause = first * (claim.id != first)
        yield finding_on(claim, verdict, CHECK, reason, basis="computed", cause=cause, **more)


def _evidence(source: Document, run: RealRun | None) -> list[Citation]:
    if run is None:
        return [Observation(tool="look up", arguments=source.name, result="No test was run.")]
    own = [n for n, passage in enumerate(source.passages) if passage.locator == run.step.locator]
    return [Place(source, n).quote() for n in dict.fromkeys(own[:1] + own[-1:])]


def log_cost(log: Log) -> tuple[float, str]:
    """How much the way that a log ends counts against its attempt in a ranking, and why."""
    runs = real_runs(log)
    last = next((run for run in reversed(runs) if run.is_test), runs[-1] if runs else None)
    flaws = [(2.0, log.unfinished)] * bool(log.unfinished)
    if last is None:
        flaws.append((1, "It ran nothing."))
    elif last.state == "failed":
        flaws.append((2 if last.is_test else 1, f"Its last run failed: {last}."))
    elif changed_after(log, last):
        flaws.append((0.5, "It changed files after its last run."))
    said = (
        " ".join(why for _, why in flaws) or "It finished, and changed nothing after its last run."
    )
    return sum(cost for cost, _ in flaws), said
