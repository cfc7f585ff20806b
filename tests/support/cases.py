"""Cases in memory, and what code alone says about them."""

from pathlib import Path
from tempfile import mkdtemp

from support.verifying import corpus_of, write

from sverka.checks.inspection import inspect
from sverka.claims.split import Claims
from sverka.documents.listing import list_files
from sverka.documents.reader import read_many
from sverka.evidence.case import Case, Rollout


def case_of(sources, *rollouts):
    """Each argument is one text, or files by name. Each test has a working folder of its own."""
    root = Path(mkdtemp(dir=Path.cwd()))
    sources = {"source.md": sources} if isinstance(sources, str) else sources
    (root / "sources").mkdir()
    read = []
    for number, files in enumerate(rollouts, 1):
        name = f"r{number}"
        folder = write(root / name, {"note.md": files} if isinstance(files, str) else files)
        read.append(Rollout(name, read_many(list_files(folder, rollout=name))))
    return Case("case", "", corpus_of(root / "sources", sources), read)


def inspected(sources, result):
    """The claims of one result, and the findings on them."""
    case = case_of(sources, result)
    claims = Claims(case.rollouts[0].documents, case.sources)
    return claims, inspect(case, case.rollouts[0], claims)


def verdicts(sources, result):
    """Each claim's verdict, by its value or else its sentence."""
    claims, findings = inspected(sources, result)
    found = {finding.id: finding.verdict for finding in findings}
    return {claim.value or claim.text: found.get(claim.id, "unchecked") for claim in claims}
