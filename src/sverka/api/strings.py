"""`check` for an answer that is a string, fit for a request handler: it writes no file."""

import asyncio
import os
import tempfile
import threading
from collections.abc import Coroutine, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import computed_field

from sverka.api.running import RunOptions, completed
from sverka.api.skills import skill_paths
from sverka.claims.keep import read_ties
from sverka.claims.offsets import Offsets
from sverka.documents.listing import File
from sverka.documents.masking import note, tallied
from sverka.documents.reader import parse, read_many
from sverka.documents.together import list_together
from sverka.evidence.case import TASK, Case, Rollout
from sverka.evidence.corpus import Corpus
from sverka.protocols.verify.delivery import deliver
from sverka.protocols.verify.inputs import CHECKED
from sverka.protocols.verify.mode import Mode
from sverka.protocols.verify.tieout import tie_out
from sverka.records.document import Document
from sverka.records.errors import UnreadableError, UsageError
from sverka.records.finding import Finding
from sverka.records.result import Result
from sverka.roles.models.model import Model
from sverka.roles.pool import Pool
from sverka.roles.run import Run
from sverka.runs.folder import TEXTS

T = TypeVar("T")
Passages = str | Iterable[str] | Mapping[str, str]
ANSWER = "answer.md"
NOWHERE = Path(os.devnull)
"""The folder of a string. Nothing lies in it, so a link in an answer can open no file."""
MOST_KEPT = 16
_opened: dict[tuple[asyncio.AbstractEventLoop, int], dict[str, Model]] = {}
"""Models with their connections, by the event loop and the settings that they were opened in."""


class TextFinding(Finding):
    """`text[start:end]` is the claim. Both are None for a thing that the text lacks."""

    end: int | None = None


class TextResult(Result):
    """A result whose findings have offsets in the text that was given."""

    findings: list[TextFinding] = []  # type: ignore[assignment]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def share(self) -> float:
        """The share of the claims that hold, from 0 to 1. Opinions do not count either way."""
        return share_of(self.findings)


def share_of(findings: Sequence[Finding]) -> float:
    facts = [f for f in findings if f.kind != "other" and f.basis != "opinion"]
    if not facts:
        return float(bool(findings) and all(finding.holds for finding in findings))
    return sum(finding.holds for finding in facts) / len(facts)


async def check_text(
    text: str,
    passages: Passages,
    options: RunOptions,
    *,
    sources: list[Path],
    task: str,
    ties: Path | None,
    skills: list[Path],
    allow_unchecked: bool,
) -> TextResult:
    """Tie out a text against some passages, and any `sources` that are files."""
    if options.out or options.dry_run or options.reuse:
        raise UsageError("A text is checked with no run folder. Drop `out`, `dry_run` and `reuse`.")
    if not isinstance(text, str) or not text.strip():
        raise UsageError("There is nothing to check. Give the answer as text, a string.")
    run = Run(NOWHERE, options.pool or await _pool(options), progress=options.progress, kept=False)
    if run.is_hosted:
        raise UsageError("A host agent needs a run folder. Name another model, or check a file.")
    mode = Mode(
        mend=False,
        gate=True,
        writes=False,
        allow_unchecked=allow_unchecked,
        skills=skill_paths(skills),
    )
    with tallied() as secrets:
        case, corpus = await asyncio.to_thread(_case, text, named(passages), sources, task)
        rollout = case.rollouts[0]
        tied = await tie_out(run, case, rollout, corpus, mode, read_ties(ties) if ties else None)
        result = await asyncio.to_thread(deliver, run, tied, rollout, mode)
    result.deliverables, result.inputs, result.coverage.masked = None, [], secrets
    return _located(completed(result, run), text, rollout.documents[0])


def save_strings(text: str, passages: Passages, parent: Path) -> tuple[list[Path], list[Path]]:
    """The text and its passages as files, for a run that must outlive this call."""
    parent.mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(dir=parent))
    (folder / ".gitignore").write_text("*\n", encoding="utf-8")
    files = {folder / name: words for name, words in ({ANSWER: text} | named(passages)).items()}
    for path, words in files.items():
        path.write_bytes(words.encode(errors="replace"))
    return list(files)[:1], list(files)[1:]


def with_offsets(result: Result) -> Result:
    """A run on a text that `save_strings` saved, with offsets in it. Any other run as it is."""
    paths = [Path(given.path) for given in result.inputs if given.rollout]
    if [path.parent.parent for path in paths] != [TEXTS.absolute()] or not paths[0].is_file():
        return result
    text = paths[0].read_bytes().decode(errors="replace")
    return _located(result, text, _document(ANSWER, text, CHECKED))


def _located(result: Result, text: str, document: Document) -> TextResult:
    offsets = Offsets(text, document)
    findings = [_placed(finding, offsets) for finding in result.findings]
    remaining = [finding for finding in findings if not finding.holds]
    return TextResult(**dict(result) | {"findings": findings, "remaining": remaining})


def named(passages: Passages) -> dict[str, str]:
    """The passages under the file names by which evidence cites them."""
    if isinstance(passages, Mapping):
        found = {f"{str(name).removesuffix('.md')}.md": text for name, text in passages.items()}
    else:
        each = [passages] if isinstance(passages, str) else passages
        found = {f"passage-{number}.md": text for number, text in enumerate(each, 1)}
    if not all(isinstance(text, str) for text in found.values()):
        raise UsageError("Each passage must be a string. Give files as sources.")
    return {name: text for name, text in found.items() if text.strip()}


def in_background(work: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine in the one loop that outlives a call, so that its connections stay open."""
    future = asyncio.run_coroutine_threadsafe(work, _loop(os.getpid()))
    try:
        return future.result()
    finally:
        future.cancel()


@cache
def _loop(_process: int) -> asyncio.AbstractEventLoop:
    """One for each process, since a thread does not survive a fork."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="sverka", daemon=True).start()
    return loop


async def _pool(options: RunOptions) -> Pool:
    """A budget of its own for each call, over the models that earlier calls opened."""
    settings = options.settings()
    for key in list(_opened)[::-1]:
        if key[0].is_closed():
            _opened.pop(key, None)
    # Addresses and keys come from the environment.
    conditions = hash((settings.model_dump_json(), *os.environ.items()))
    key = asyncio.get_running_loop(), conditions
    models = _opened[key] = _opened.pop(key, {})
    for old in list(_opened)[:-MOST_KEPT]:
        _opened.pop(old, None)
    pool = Pool(settings, models | options.models)
    for name in settings.models:
        await pool.require_fit(pool.model(name))
        if name not in options.models:
            models.setdefault(name, pool.model(name))
    return pool


def _case(
    text: str, passages: dict[str, str], sources: list[Path], task: str
) -> tuple[Case, Corpus]:
    """The case, and its sources with the task first."""
    given = [_document(name, words) for name, words in passages.items()]
    given += read_many(list_together(sources)) if sources else []
    case = Case("text", task, Corpus(given), [Rollout(CHECKED, [_document(ANSWER, text, CHECKED)])])
    return case, Corpus([_document(TASK, task), *given]) if task else case.sources


def _document(name: str, text: str, rollout: str = "") -> Document:
    try:
        document = parse(File(NOWHERE / "text", name, rollout), text.encode(errors="replace"))
    except UnreadableError as error:
        raise UsageError(f"{name}: {error}") from error
    note(name, document.masked, rollout)
    return document


def _placed(finding: Finding, offsets: Offsets) -> TextFinding:
    start = end = None
    if finding.passage is not None and finding.start is not None:
        length = len(finding.value or finding.text)
        start, end = offsets.span(finding.passage, finding.start, finding.start + length)
    return TextFinding(**dict(finding) | {"passage": None, "start": start, "end": end, "fix": []})
