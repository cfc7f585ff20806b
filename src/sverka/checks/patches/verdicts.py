"""Judge each rollout by whether it applies and by what it does to the tests."""

from collections.abc import Iterator

from sverka.checks.patches.trials import baseline, main_file, trials
from sverka.evidence.case import Case
from sverka.evidence.suite import Comparison, compare, listed
from sverka.records.citation import Observation
from sverka.records.finding import Finding, Verdict

APPLIES = "patch-applies"
TESTS = "patch-tests"
BENT = "patch-changes-tests"


def check_applies(case: Case) -> Iterator[Finding]:
    for name, trial in case.once(trials).items():
        if not trial.patches:
            continue
        verdict: Verdict = "supported"
        reason = "It applies to the sources."
        if trial.untried:
            verdict, reason = "unchecked", f"It was not applied. {trial.untried}"
        elif trial.refusal:
            verdict, reason = "refuted", f"It does not apply to the sources: {trial.refusal}"
        files = " ".join(patch.name for patch in trial.patches)
        seen = Observation(tool="git apply", arguments=files, result=trial.refusal or "It applies.")
        finding = _finding(case, name, APPLIES, "The patch applies", verdict, reason)
        finding.evidence = [] if trial.untried else [seen]
        finding.binding = bool(trial.refusal)
        yield finding


def check_tests(case: Case) -> Iterator[Finding]:
    if not case.test_command:
        return
    fixable = {test for found in case.once(_comparisons).values() for test in found.fixed}
    for name, trial in case.once(trials).items():
        if trial.refusal:
            continue
        text = f"The change passes `{case.test_command}`"
        if trial.tests is None or name not in case.once(_comparisons):
            cause = trial.tests.problem if trial.tests else trial.untried
            reason = f"The tests gave no result. {cause}"
            yield _finding(case, name, TESTS, text, "unchecked", reason)
            continue
        found = case.once(_comparisons)[name]
        verdict, reason, stakes = _weigh(found, fixable)
        finding = _finding(case, name, TESTS, text, verdict, reason)
        finding.stakes, finding.evidence = stakes, list(found.observations)
        yield finding


def check_old_tests(case: Case) -> Iterator[Finding]:
    for name, found in case.once(_comparisons).items():
        if found.bent:
            text = "The change passes the tests as they were"
            finding = _finding(case, name, BENT, text, "suspect", found.account)
            finding.evidence = list(found.observations)
            yield finding


def _comparisons(case: Case) -> dict[str, Comparison]:
    """Each rollout whose tests ran, against the untouched sources."""
    return {
        name: compare(case.once(baseline), trial.tests, trial.old_tests)
        for name, trial in case.once(trials).items()
        if trial.tests and trial.tests.exit_code is not None
    }


def _weigh(found: Comparison, fixable: set[str]) -> tuple[Verdict, str, float]:
    if found.broken:
        return "refuted", f"It breaks what did not fail before: {listed(found.broken)}.", 1
    # Another rollout's pass shows that the failure is not the machine's fault.
    if unfixed := [test for test in found.still_failing if test in fixable]:
        reason = f"It leaves failing what another rollout mends: {listed(unfixed)}."
        return "refuted", reason, 0.5 + 0.4 * len(unfixed) / len(fixable)
    if found.lost:
        return "suspect", f"These ran before, and no longer do: {listed(found.lost)}.", 0.8
    mended = f"It mends {listed(found.fixed)}" if found.fixed else "It breaks nothing"
    if found.still_failing:
        verdict: Verdict = "qualified" if found.fixed else "suspect"
        return verdict, f"{mended}, but these still fail: {listed(found.still_failing)}.", 0.5
    return "supported", f"{mended} ({found.after.summary}).", 1


def _finding(
    case: Case, rollout: str, check: str, text: str, verdict: Verdict, reason: str
) -> Finding:
    file = main_file(case, rollout)
    return Finding(
        rollout=rollout, file=file, text=text, verdict=verdict, check=check, reason=reason, stakes=1
    )
