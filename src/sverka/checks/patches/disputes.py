"""What patches differ on. Those that behave alike hold the same position."""

from collections.abc import Mapping

from sverka.checks.patches.trials import Trial, main_file, trials
from sverka.checks.positions import dispute_of
from sverka.documents.text.decoding import decode
from sverka.documents.text.patch import parse_diff
from sverka.evidence.case import Case
from sverka.evidence.suite import WHOLE, SuiteRun, listed
from sverka.records.dispute import Dispute, Mention
from sverka.records.errors import UnreadableError


def patch_disputes(case: Case) -> list[Dispute]:
    """One dispute for each set of tests that splits the rollouts the same way.

    With no test results, patches are the same only if they change the same lines.
    """
    found = case.once(trials)
    runs = {n: t.tests for n, t in found.items() if t.tests and t.tests.exit_code is not None}
    if not runs:
        edits = {name: _edits(trial) for name, trial in found.items() if trial.patches}
        numbers = {edit: n for n, edit in enumerate(dict.fromkeys(edits.values()), 1)}
        values = {
            name: "does not apply" if found[name].refusal else f"variant {numbers[edit]}"
            for name, edit in edits.items()
        }
        return [_dispute(case, "What the patch changes", 0.6, values)] if values else []
    tests = sorted({test for run in runs.values() for test in run.tests}) or [WHOLE]
    # A test that only some rollouts have says nothing about the others.
    shared = [t for t in tests if all(t in r.tests or not r.passed for r in runs.values())]
    groups: dict[tuple[str, ...], list[str]] = {}
    for test in shared or [WHOLE]:
        groups.setdefault(tuple(_fate(run, test) for run in runs.values()), []).append(test)
    return [
        _dispute(case, f"Tests: {listed(names)}", 0.9, dict(zip(runs, fates, strict=True)))
        for fates, names in groups.items()
    ]


def _fate(run: SuiteRun, test: str) -> str:
    if test == WHOLE:
        return "passed" if run.passed else "failed"
    return run.tests.get(test, "not run")


def _edits(trial: Trial) -> tuple[tuple[str, ...], ...]:
    """The changed lines, whatever the context, order of files and blank lines."""
    try:
        files = [f for d in trial.patches for f in parse_diff(decode(d.path.read_bytes()).text)]
    except UnreadableError:
        return (tuple(patch.sha256 for patch in trial.patches),)
    edits = []
    for file in files:
        lines = [n for hunk in file for n in hunk if not n.is_context and n.value.strip()]
        edits.append((file.path, *(line.line_type + line.value.rstrip() for line in lines)))
    return tuple(sorted(edits))


def _dispute(case: Case, label: str, stakes: float, values: Mapping[str, str]) -> Dispute:
    said = []
    for name, value in values.items():
        file = main_file(case, name)
        said.append((Mention(rollout=name, file=file, locator="", text=f"{label}: {value}"), value))
    return dispute_of(label, stakes, said)
