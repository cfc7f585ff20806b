"""Check a finished run's evidence again, offline, against the files as they are now."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel

from sverka.documents.listing import File
from sverka.documents.logs.read import as_source
from sverka.documents.paths import on_disk
from sverka.documents.reader import read_many
from sverka.evidence.citations import resolve
from sverka.evidence.corpus import Corpus
from sverka.evidence.signature import changes_since, read_signature
from sverka.records.citation import Citation, Observation, quotes_in
from sverka.records.decision import Signed
from sverka.records.document import Document
from sverka.records.result import Input, Result


class Difference(BaseModel):
    """A file that is not what the run read."""

    file: str
    rollout: str = ""
    path: str
    change: str


class Failure(BaseModel):
    """A piece of evidence that no longer holds."""

    of: str
    """The id of its finding or open question."""
    problem: str
    citation: Citation


class Audit(BaseModel):
    """What `sverka audit --json` prints."""

    format: int = 1
    run: str
    files: int
    checked: int
    recorded: int
    """Tool results, such as a test run, which are kept as they came and not run again."""
    changed: list[Difference]
    failures: list[Failure]
    signed: Signed | None = None
    fingerprint: str = ""
    """Of the signed record. Compare it with the one that the signer gave you."""

    @property
    def holds(self) -> bool:
        return not self.changed and not self.failures


def audit_result(result: Result, folder: Path) -> Audit:
    """Read every input again, resolve every citation and re-run every computation and search."""
    now = read_again(result, folder)
    changed = differences(result, now) + [
        Difference(file=name, path=str(folder / name), change=change)
        for name, change in changes_since(result, folder)
    ]
    signature = read_signature(folder)
    inputs = _Inputs(result.inputs, now)
    problems: dict[str, str | None] = {}
    failures, recorded = [], 0
    for owner, citation in evidence_of(result):
        if isinstance(citation, Observation):
            recorded += 1
            continue
        key = citation.model_dump_json()
        if key not in problems:
            problems[key] = resolve(citation, inputs.corpus_for(citation))
        if problem := problems[key]:
            failures.append(Failure(of=owner, problem=problem, citation=citation))
    return Audit(
        run=str(folder),
        files=len(now),
        checked=len(problems),
        recorded=recorded,
        changed=changed,
        failures=failures,
        signed=signature.signed if signature else None,
        fingerprint=signature.fingerprint if signature else "",
    )


def read_again(result: Result, folder: Path) -> list[Document]:
    """A run's inputs as they are now, in its order and under its names."""
    paths = [_located(given, result, folder) for given in result.inputs]
    # A fetched page is cited by its address, and only its stored copy's name tells its format.
    read = read_many(
        [File(p, p.name, i.rollout) for p, i in zip(paths, result.inputs, strict=True)]
    )
    return [replace(d, name=i.file) for d, i in zip(read, result.inputs, strict=True)]


def differences(result: Result, now: list[Document]) -> list[Difference]:
    """Those of `read_again` that are not what the run read."""
    return [
        Difference(file=d.name, rollout=d.rollout, path=str(d.path), change=_change(d))
        for given, d in zip(result.inputs, now, strict=True)
        if given.sha256 != d.sha256
    ]


class _Inputs:
    """The inputs. A file that was cited at several stages of its repair is listed once for each."""

    def __init__(self, inputs: list[Input], documents: list[Document]) -> None:
        self._first: dict[tuple[str, str], Document] = {}
        self._later: dict[tuple[str, str, str], Document] = {}
        for given, document in zip(inputs, documents, strict=True):
            if self._first.setdefault((given.rollout, given.file), document) is not document:
                self._later[given.rollout, given.file, given.sha256] = document
            if document.log and given.rollout:
                self._later["", given.file, given.sha256] = as_source(document)
        self._corpora: dict[frozenset[tuple[str, str, str]], Corpus] = {}

    def corpus_for(self, citation: Citation) -> Corpus:
        cited = frozenset((q.rollout, q.file, q.sha256) for q in quotes_in(citation))
        later = cited.intersection(self._later)
        if later not in self._corpora:
            self._corpora[later] = Corpus(
                [*self._first.values(), *map(self._later.__getitem__, later)]
            )
        return self._corpora[later]


def _located(given: Input, result: Result, folder: Path) -> Path:
    """What a run keeps in its own folder moves with it."""
    path, run = Path(given.path), Path(result.run).absolute()
    return folder / path.relative_to(run) if result.run and path.is_relative_to(run) else path


def _change(document: Document) -> str:
    if document.sha256:
        return "has changed"
    return (
        f"cannot be read: {document.gaps[0].reason}"
        if on_disk(document.path)[0].exists()
        else "is gone"
    )


def evidence_of(result: Result) -> Iterator[tuple[str, Citation]]:
    """Each citation of a result, with the id of its finding or question."""
    findings = {finding.id: finding for finding in [*result.remaining, *result.findings]}
    for finding in findings.values():
        yield from ((finding.id, citation) for citation in finding.evidence)
    for change in result.changes:
        yield from ((change.finding, citation) for citation in change.evidence)
    for question in result.open:
        yield from ((question.id, citation) for citation in question.evidence)
