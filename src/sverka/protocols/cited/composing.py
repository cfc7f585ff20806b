"""From a manuscript to a file whose every claim has a tie that the prover accepts.

fill the figures in ─► build the file ─► read it back ─► split it into claims ─► attach ─► prove
"""

import re
import tempfile
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import get_args

from pydantic import BaseModel

from sverka.claims.attaching import attach
from sverka.claims.filling import Filled, Filler
from sverka.claims.manuscript import Manuscript, defined
from sverka.claims.prove import Prover
from sverka.claims.split import Claims
from sverka.claims.ties import Tie, Ties
from sverka.documents.building import Format, build
from sverka.documents.reader import read_document
from sverka.evidence.corpus import Corpus
from sverka.language.words import detect_language
from sverka.protocols.cited.layout import Layout
from sverka.protocols.cited.wording import wording_in
from sverka.records.errors import UsageError

BASE = "result"
"""The name under which the document stands in the result, as a checked file does."""
MOST_PROBLEMS = 40
BUILDS = 3
"""Leaving a sentence out can change how its neighbours read, so the file is built again."""


class Look(BaseModel):
    """What kind of file to write."""

    format: Format = "md"
    template: Path | None = None


def chosen_look(format: Format | None, template: Path | str | None) -> Look:
    """A template means Word. One that cannot be used is refused before any model is paid."""
    if format not in (None, *get_args(Format)):
        raise UsageError(f"There is no format {format}. Choose md, docx or html.")
    if template is None:
        return Look(format=format) if format else Look()
    if format not in (None, "docx"):
        raise UsageError(
            f"--template styles a Word file, so it does not go with --format {format}."
        )
    from sverka.documents.word.create import open_template

    open_template(Path(template))
    return Look(format="docx", template=Path(template))


@dataclass
class Composed:
    """A built file, and what became of each sentence of its manuscript."""

    manuscript: Manuscript
    sentences: list[Filled]
    markdown: str = ""
    claims: Claims | None = None
    ties: Ties = field(default_factory=Ties)
    owners: dict[str, list[Filled]] = field(default_factory=dict)
    """The sentences that each claim comes from."""

    @property
    def refused(self) -> list[Filled]:
        return [filled for filled in self.sentences if filled.problem]

    @property
    def kept(self) -> list[Filled]:
        """The sentences that stand, with the definitions. A table falls with its header."""
        gone = {filled.sentence.number for filled in self.refused}
        return [f for f in self.sentences if not gone & {f.sentence.number, f.sentence.table}]

    @property
    def statements(self) -> list[Filled]:
        """Those that stand and rest on a source."""
        return [f for f in self.kept if f.sentence.kind != "definition" and f.places]

    @property
    def problems(self) -> list[str]:
        """What is wrong, for the author."""
        told = [f"{f.sentence.number} “{f.sentence.text[:60]}…”: {f.problem}" for f in self.refused]
        return told[:MOST_PROBLEMS]


@dataclass
class Composer:
    """Composes one author's manuscripts."""

    sources: Corpus
    language: str
    """For a manuscript whose own words do not tell."""
    role: str
    look: Look = field(default_factory=Look)
    fetched: Mapping[str, str] = field(default_factory=dict)
    definitions: Sequence[str] = ()
    """Views and values that others made for this author."""
    seen: Container[int] | None = None
    is_edition: bool = False
    """The ties once held, so a test that fails now is for a person and no fault of the author."""

    def compose(
        self,
        manuscript: Manuscript,
        path: Path | None = None,
        answers: Sequence[str] = (),
        faults: Mapping[int, str] = {},
    ) -> Composed:
        """Write the file, without the sentences that have a problem.

        `answers` are a person's, and `faults` are problems already found, by sentence.
        """
        if path is None:
            with tempfile.TemporaryDirectory() as scratch:
                return self.compose(
                    manuscript, Path(scratch, f"draft.{self.look.format}"), (), faults
                )
        language = detect_language(manuscript.prose) or self.language
        names = defined([*self.definitions, *manuscript.definitions], self.role)
        filler = Filler(self.sources, names, language, self.role, self.seen)
        composed = Composed(manuscript, [filler.fill(s) for s in manuscript.sentences])
        for filled in composed.sentences:
            filled.problem = faults.get(filled.sentence.number) or filled.problem
            self._complete(filled)
        for _ in range(BUILDS):
            refused = len(composed.refused)
            if not composed.statements:
                return Composed(manuscript, composed.sentences)
            self._build(composed, language, path, answers, names)
            if len(composed.refused) == refused:
                break
        return composed

    def _complete(self, filled: Filled) -> None:
        """Give a sentence the tie that goes without saying."""
        sentence = filled.sentence
        if filled.failed and not (self.is_edition or filled.problem):
            filled.problem = f"its test does not hold: {filled.failed}"
        is_title = sentence.kind in ("heading", "chart") or sentence.number == sentence.table
        is_title |= sentence.kind == "text" and bool(re.fullmatch(r"\*+[^*]+\*+", sentence.text))
        if not filled.ties:
            filled.ties = [Tie(verb="opinion" if is_title else "ok", role=self.role)]

    def _build(
        self, composed: Composed, language: str, path: Path, answers: Sequence[str], names: Ties
    ) -> None:
        layout = Layout(self.sources, wording_in(language), self.fetched)
        layout.add(composed.kept, draws=self.look.format == "docx")
        layout.add_own(layout.words.person, answers)
        layout.add_sources()
        composed.markdown = layout.markdown
        look = self.look
        path.write_bytes(
            build(layout.markdown, layout.charts, language, look.format, look.template)
        )
        document = read_document(path, name=path.name, rollout=BASE)
        composed.claims = claims = Claims([document], self.sources)
        composed.ties = ties = Ties(views=names.views, names=names.names)
        composed.owners = attach(claims, layout.strips, self.sources, ties)
        for tie in ties.every():
            tie.held = self.is_edition
        prover = Prover(claims, self.sources, ties)
        charts = [filled for filled in composed.kept if filled.sentence.kind == "chart"]
        for id, owners in composed.owners.items():
            if not owners:
                # Of all that is built, a chart is the likeliest to be read in another form.
                for chart in charts:
                    chart.problem = "it does not read back as its table: drop it"
            elif problem := self._problem(prover, id):
                for filled in owners:
                    filled.problem = filled.problem or problem

    def _problem(self, prover: Prover, id: str) -> str:
        claim, proof = prover.claims[id], prover[id]
        if claim.kind == "figure" and id not in prover.ties.of:
            return f"{claim.value} is typed: write it as a tie in braces, or reword"
        if proof.state == "differs" and claim.kind == "figure":
            why = proof.remark or "Keep other digits, dashes and brackets away from it."
            return f"{claim.value} does not read as its tie's value. {why}"
        if proof.state == "differs" and not self.is_edition:
            return f"its test does not hold: {proof.worked.words}"
        if proof.problem.startswith("`ok` needs"):
            return f"“{(claim.value or claim.text)[:40]}” has no tie: end it with {{@ID}}"
        return proof.problem and f"{claim.value} {proof.problem}".strip()
