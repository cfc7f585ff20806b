"""Search, compute and audit, with no model and no run."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from pydantic import BaseModel

from sverka.claims.inputs import quote_of
from sverka.documents.listing import File
from sverka.documents.reader import read_many
from sverka.documents.together import list_together
from sverka.evidence.audit import Audit, Difference, audit_result
from sverka.evidence.citations import as_figure
from sverka.evidence.compute import ComputeError, as_result, run_python
from sverka.evidence.corpus import Corpus
from sverka.evidence.numbers import numbers_at
from sverka.evidence.places import find_document, places_at
from sverka.evidence.search import search as search_corpus
from sverka.records.citation import Operand
from sverka.records.errors import UsageError
from sverka.records.locator import Locator
from sverka.records.result import Result, Unread


class Hit(BaseModel):
    id: str
    file: str
    locator: str
    text: str


class Found(BaseModel):
    """The best passages first, and what the search could not see."""

    hits: list[Hit]
    unread: list[Unread]


class Answer(BaseModel):
    """What a computation gave, and where its cited inputs stand."""

    result: float | str
    printed: str
    inputs: list[Operand]


def search(query: str, sources: Sequence[Path | str], *, limit: int = 8) -> Found:
    """Find the passages that best match some words or figures."""
    if not query.strip():
        raise UsageError("The query is empty. Give some words or a figure to look for.")
    corpus = _read(sources)
    if not len(corpus):
        raise UsageError("There is nothing to search. Name files or folders with --sources.")
    hits = [
        Hit(
            id=f"@{p.index + 1}",
            file=p.document.name,
            locator=p.passage.locator,
            text=p.passage.text,
        )
        for p in search_corpus(corpus, query, limit=limit)
    ]
    unread = [
        Unread(file=document.name, locator=gap.locator, reason=gap.reason)
        for document in corpus
        for gap in document.gaps
        if not gap.minor
    ]
    return Found(hits=hits, unread=unread)


def compute(
    code: str, inputs: Mapping[str, float | str] | None = None, sources: Sequence[Path | str] = ()
) -> Answer:
    """Run Python in the sandbox. An input is a number, or a place such as `a.xlsx:Budget!F14`."""
    corpus = _read(sources)
    values: dict[str, float | str] = {}
    cited = []
    for name, given in (inputs or {}).items():
        if not name.isidentifier():
            raise UsageError(f"{name!r} cannot name an input. Use letters, digits and _.")
        if not isinstance(given, str):
            values[name] = float(given)
        elif (number := as_figure(given, "en")) is not None:
            values[name] = number.value
        else:
            cited.append(_operand(name, given, corpus))
            values[name] = cited[-1].value
    try:
        computed = run_python(code, values, corpus)
    except ComputeError as error:
        raise UsageError(f"The computation failed: {error}. Mend the code.") from error
    return Answer(result=as_result(computed.value), printed=computed.printed, inputs=cited)


def audit(run: Path | str) -> Audit:
    """Check a run's evidence again, offline, against its inputs as they are now."""
    from sverka.api.running import load_result
    from sverka.runs.folder import find

    folder = find(run)
    result = load_result(folder)
    if result.protocol == "batch":
        raise UsageError(f"{run} is a batch. Audit its cases, each of which is a folder in it.")
    if result.status in ("waiting", "error"):
        raise UsageError(f"{run} has no result to audit: it is {result.status}. Finish it first.")
    report = audit_result(result, folder)
    report.changed += _new_sources(result, folder)
    return report


def _new_sources(result: Result, folder: Path) -> list[Difference]:
    """A source that arrived after the run may supersede the ones that it read."""
    if result.protocol != "verify":
        return []
    from sverka.api.verify import Request
    from sverka.runs.folder import read_manifest

    try:
        sources = Request.model_validate(read_manifest(folder).request).listing().sources
    except UsageError:
        # Files are gone, and the audit already says which.
        return []
    known = {i.file for i in result.inputs if not i.rollout}
    known |= {part.file for part in result.coverage.unread if not part.rollout}
    return [
        Difference(file=file.name, path=str(file.path), change="is new")
        for file in sources
        if file.name not in known
    ]


def _read(sources: Sequence[Path | str]) -> Corpus:
    return Corpus(read_many(source_files(sources)))


def source_files(sources: Sequence[Path | str]) -> list[File]:
    paths = [Path(source) for source in sources]
    # A case folder stands for its sources, not its rollouts.
    paths = [p / "workspace" if (p / "spec" / "task.md").is_file() else p for p in paths]
    return list_together(paths)


def _operand(name: str, where: str, corpus: Corpus) -> Operand:
    file, _, locator = where.rpartition(":")
    document = find_document({d.name: d for d in corpus}, file)
    if document is None:
        raise UsageError(
            f"{name}={where} is neither a number nor FILE:LOCATOR in one of the --sources."
        )
    figures = [
        (number.value, quote_of(place, number))
        for place in places_at(document, locator)
        for number in numbers_at(place)
        if number.kind == "amount"
    ]
    if cell := Locator(locator.upper()).cell:
        figures = [(value, quote) for value, quote in figures if quote.locator.cell == cell]
    if len(figures) != 1:
        held = ", ".join(quote.value for _, quote in figures[:6]) or "no figure"
        raise UsageError(f"{where} holds {held}. Name a place with one figure, or use rows().")
    return Operand(name=name, value=figures[0][0], source=figures[0][1])
