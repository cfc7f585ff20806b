"""Run the checks on a small case, with no run folder and no delivery."""

from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp

from support.verifying import write_case

from sverka.checks.registry import all_checks, run_checks
from sverka.protocols.verify.inputs import load_case

SOURCE = "source.md"


def case_of(task, sources, rollouts):
    """`sources` and `rollouts` may each be one text. Each test has a working folder of its own."""
    sources = {SOURCE: sources} if isinstance(sources, str) else sources
    if not isinstance(rollouts, list):
        rollouts = [rollouts]
    named = {f"r{number}": content for number, content in enumerate(rollouts, 1)}
    return replace(
        load_case(write_case(Path(mkdtemp(dir=Path.cwd())), task, sources, named)), task=task
    )


def inspect(task, sources, rollouts):
    inspection = run_checks(case_of(task, sources, rollouts))
    assert not [f.reason for f in inspection.findings if f.reason.startswith("The check failed")]
    return inspection


def found(check, sources, rollouts, task="Write a note."):
    """The findings of one check."""
    (run,) = [c.run for c in all_checks() if c.id == check]
    return list(run(case_of(task, sources, rollouts)))


def verdicts(check, sources, rollouts, task="Write a note."):
    return [finding.verdict for finding in found(check, sources, rollouts, task)]


def sides(claim):
    """Who holds each position. Those who say nothing are under None."""
    return {position.value: position.rollouts for position in claim.positions}


def clashes(inspection):
    """The claims to which rollouts give different values."""
    return [c for c in inspection.claims if sum(p.value is not None for p in c.positions) > 1]
