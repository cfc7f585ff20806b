"""`ties.json`: a run's ties, in a form that holds no path and can be proved again later."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from pydantic import BaseModel, ValidationError

from sverka.claims.hide import context, wording
from sverka.claims.inputs import find_input
from sverka.claims.split import Claims, Line
from sverka.claims.standing import row_labels
from sverka.claims.ties import CITED, Tie, cited_passages
from sverka.claims.verdicts import Verdicts
from sverka.documents.tables import SEPARATOR
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.formulas import FormulaError
from sverka.evidence.layout import header_rows
from sverka.evidence.numbers import numbers_at
from sverka.records.decision import Decision
from sverka.records.document import Document
from sverka.records.errors import UnreadableError, UsageError

NAME = "ties.json"
FORMAT = 1
MOST_BYTES = 64 * 2**20


class KeptClaim(BaseModel):
    id: str
    value: str = ""
    ties: list[Tie] = []
    ruling: Tie | None = None


class KeptLine(BaseModel):
    """A sentence or a row, by its words without its figures."""

    words: str
    under: str = ""
    """A digest of its heading and its table's header, which give the words their meaning."""
    claims: list[KeptClaim]


class KeptNumber(BaseModel):
    """Where a cited number stood in its passage, so that its successor can be found."""

    header: str = ""
    nth: int
    negative: bool = False


class KeptPassage(BaseModel):
    file: str
    locator: str
    section: str = ""
    labels: str = ""
    """For a row, a digest of what it stands under."""
    index: int
    text: str
    numbers: dict[str, KeptNumber] = {}
    """By the words with which ties cite them."""


class KeptSource(BaseModel):
    sha256: str
    words: str
    """A short digest of each passage that is not a row of data, to tell which are new later."""


class TieFile(BaseModel):
    format: int
    models: list[str] = []
    """Those that wrote the ties."""
    views: dict[str, str] = {}
    names: dict[str, Tie] = {}
    lines: list[KeptLine] = []
    missing: list[KeptClaim] = []
    passages: dict[int, KeptPassage] = {}
    sources: dict[str, KeptSource] = {}
    task: str = ""
    manuscript: list[str] = []
    """For a document that sverka wrote, its task and the lines to write the next edition from."""
    decisions: list[Decision] = []


def read_ties(path: Path) -> TieFile:
    """The tie file at `path`, or that of the run folder there."""
    file = path / NAME if path.is_dir() else path
    try:
        if file.stat().st_size > MOST_BYTES:
            raise UsageError(f"{file} is too large to be a tie file. Name a run's {NAME}.")
        kept = TieFile.model_validate_json(file.read_text(encoding="utf-8-sig", errors="replace"))
    except OSError as error:
        raise UsageError(f"{file}: {error.strerror}. Give --ties a {NAME} or a run.") from error
    except ValidationError as error:
        raise UsageError(f"{file} is not a tie file. Give --ties a {NAME} or a run.") from error
    if kept.format != FORMAT:
        raise UsageError(f"{file} is in tie format {kept.format}. Upgrade sverka to use it.")
    return kept


def write_ties(kept: TieFile, path: Path) -> None:
    text = kept.model_dump_json(indent=1, exclude_defaults=True)
    path.write_text(f"{text}\n", encoding="utf-8")


def keep(verdicts: Verdicts, models: list[str], manuscript: Sequence[str] = ()) -> TieFile:
    """All the ties that could be worked out, with the passages that they cite."""
    claims, ties, sources = verdicts.claims, verdicts.prover.ties, verdicts.prover.sources
    kept = TieFile(format=FORMAT, models=models, views=ties.views)
    kept.names = {name: tie.model_copy(update={"saved": False}) for name, tie in ties.names.items()}
    for line in claims.lines if ties.of else ():
        own = [_claim(verdicts, claim.id) for claim in line.claims]
        words, under = key_of(claims, line)
        kept.lines.append(KeptLine(words=words, under=under, claims=own))
    for id in claims.pictures.keys() & ties.of.keys():
        own = [_claim(verdicts, id)]
        kept.lines.append(KeptLine(words=picture_key(claims, id), claims=own))
    kept.missing = [
        KeptClaim(id=id, ties=ties.of[id], ruling=ties.rulings.get(id)) for id in ties.missing
    ]
    texts = [*ties.views.values(), *(str(tie) for tie in ties.every())]
    kept.manuscript = list(manuscript)
    for text in [*texts, *manuscript]:
        _keep_cited(text, sources, kept.passages)
    if ties.of:
        kept.sources = {d.name: _source(d) for d in sources}
    return kept


def key_of(claims: Claims, line: Line) -> tuple[str, str]:
    """What must be the same for a line's ties to hold again."""
    above = [line.place.passage.section, *(wording(claims, o) for o in context(claims, line))]
    if line.place.passage.kind == "field":
        above.append(line.place.passage.locator)
    return wording(claims, line), digest("\n".join(above)) if any(above) else ""


def labels_of(place: Place, sources: Corpus) -> str:
    return digest(labels) if (labels := row_labels(place, sources)) else ""


def picture_key(claims: Claims, id: str) -> str:
    from sverka.documents.pictures import picture_png

    try:
        return f"picture {hashlib.sha256(picture_png(*claims.pictures[id])).hexdigest()[:16]}"
    except UnreadableError:
        return ""


def digest(text: str) -> str:
    return hashlib.blake2s(text.encode(errors="replace"), digest_size=4).hexdigest()


def worded(document: Document) -> Iterator[tuple[int, str]]:
    """The index and digest of each passage that says something in words: all but rows of data."""
    headers = {t.rows[n][0].passage for t in document.tables for n in header_rows(t)}
    for index, passage in enumerate(document.passages):
        if passage.kind == "metadata" and document.format != "mail":
            continue
        is_data = passage.kind == "row" and SEPARATOR in passage.text and index not in headers
        if not is_data or passage.remarks:
            yield index, digest("\n".join([passage.text * (not is_data), *passage.remarks]))


def _source(document: Document) -> KeptSource:
    return KeptSource(sha256=document.sha256, words=" ".join(d for _, d in worded(document)))


def _claim(verdicts: Verdicts, id: str) -> KeptClaim:
    proof, ties = verdicts.prover[id], verdicts.prover.ties
    kept = KeptClaim(id=id, value=verdicts.claims[id].value)
    if proof.problem:
        return kept
    is_sound = proof.state == "holds" or verdicts.is_confirmed(id)
    for tie in ties.of.get(id, []):
        value = tie.value if tie.saved else kept.value * (tie.verb == "given")
        changes = {"held": tie.held or is_sound, "value": value, "saved": False}
        kept.ties.append(tie.model_copy(update=changes))
    if ruling := verdicts.ruling(id):
        kept.ruling = ruling.model_copy(update={"value": proof.derived, "saved": False})
    return kept


def _keep_cited(text: str, sources: Corpus, passages: dict[int, KeptPassage]) -> None:
    for number in cited_passages(text):
        if number not in passages and (place := sources.at(number)):
            passage = place.passage
            passages[number] = KeptPassage(
                file=place.document.name,
                locator=passage.locator,
                section=passage.section,
                labels=labels_of(place, sources),
                index=place.index,
                text=passage.text,
            )
    for cited in CITED.finditer(text):
        try:
            given = find_input(cited, sources)
        except FormulaError:
            continue
        numbers = numbers_at(given.place)
        digits = [number.part(number.digits) for number in numbers]
        # Of two numbers with the same digits, nothing says which one the tie would follow.
        if given.number and digits.count(given.number.part(given.number.digits)) == 1:
            starts = [number.start for number in numbers]
            passages[int(cited["at"])].numbers[printed_in(cited)] = KeptNumber(
                header=given.quote.header,
                nth=starts.index(given.number.start),
                negative=given.number.value < 0,
            )


def printed_in(cited: re.Match[str]) -> str:
    return cited["digits"] or cited["words"] or cited["word"] or ""
