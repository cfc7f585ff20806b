"""Bring a finished tie-out back into memory from its run folder, with no model."""

from dataclasses import replace
from pathlib import Path

from sverka.checks.inspection import inspect
from sverka.claims.keep import read_ties
from sverka.claims.reuse import reuse
from sverka.claims.split import Claims
from sverka.evidence.audit import differences, read_again
from sverka.evidence.case import TASK, Case, Rollout
from sverka.evidence.corpus import Corpus
from sverka.protocols.verify.raised import add_raised
from sverka.protocols.verify.rebuild import REBUILT
from sverka.protocols.verify.tieout import TieOut
from sverka.protocols.verify.work import Work
from sverka.records.document import Document, Gap
from sverka.records.errors import UsageError
from sverka.records.result import Result


def read_back(result: Result, folder: Path) -> tuple[Rollout, Corpus]:
    """The files that were tied out, and their sources."""
    name, documents = result.base or REBUILT, unchanged_inputs(result, folder)
    documents += _unread(result, name, documents)
    # A run folder can come from anywhere, and its names say where copies are written.
    paths = [Path(document.name) for document in documents if document.rollout]
    if any(path.anchor or ".." in path.parts for path in paths):
        raise UsageError(f"{folder} names a file outside its own folder. Start a new run.")
    base = Rollout(name, [d for d in documents if d.rollout])
    return base, Corpus(d for d in documents if not d.rollout)


def reopen(result: Result, folder: Path, base: Rollout, sources: Corpus) -> TieOut:
    """The run's own ties on its own inputs. Nothing that the run names is executed."""
    case = Case(result.case, result.task, Corpus(d for d in sources if d.name != TASK), [base])
    claims, kept = Claims(base.documents, case.sources), read_ties(folder)
    coded = {f.id: f for f in inspect(case, base, claims) if f.id}
    reused = reuse(kept, claims, sources)
    work = Work(case, sources, claims, coded, [], ties=reused.ties, manuscript=kept.manuscript)
    add_raised(work, folder)
    return TieOut(base, work, kept, reused, reused.changed)


def unchanged_inputs(result: Result, folder: Path) -> list[Document]:
    """The result's files and their sources, or UsageError if any is not what the run read."""
    inputs = [i for i in result.inputs if i.rollout in ("", result.base or REBUILT)]
    own = result.model_copy(update={"inputs": inputs})
    documents = read_again(own, folder)
    if changed := differences(own, documents):
        raise UsageError(
            f"{changed[0].file} {changed[0].change} since this run. Check it again, and decide "
            "there: ties and decisions carry over."
        )
    return documents


def _unread(result: Result, base: str, read: list[Document]) -> list[Document]:
    """The files that the run listed and could not read, so that they still count."""
    names = {(document.rollout, document.name) for document in read}
    roots = {d.rollout: d.path.parents[d.name.count("/")] for d in read if d.rollout}
    blanks: dict[tuple[str, str], Document] = {}
    for part in result.coverage.unread:
        if (key := (part.rollout, part.file)) not in names and part.rollout in ("", base):
            path = roots.get(part.rollout, Path()) / part.file
            blank = blanks.get(key) or Document(part.file, path, "", "other", part.rollout)
            gap = Gap(part.locator, part.reason, part.minor)
            blanks[key] = replace(blank, gaps=[*blank.gaps, gap])
    return list(blanks.values())
