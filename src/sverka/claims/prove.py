"""The prover: work out every tie, and say whether it bears its claim out."""

from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from sverka.claims.compare import compare
from sverka.claims.hide import figures_headed
from sverka.claims.inputs import Input, quantity_of
from sverka.claims.sheets import Copies
from sverka.claims.split import Claims
from sverka.claims.ties import (
    BLANK,
    PASSAGES,
    VALUE_VERBS,
    NotationError,
    Tie,
    Ties,
    blanks_in,
    short,
)
from sverka.claims.working import Worked, Worker
from sverka.evidence.citations import count_hits
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.formulas import FormulaError, Quantity
from sverka.evidence.layout import header_rows
from sverka.evidence.log_runs import changed_after, last_like, objection, real_runs
from sverka.evidence.numbers import language_in
from sverka.language.words import content_words, fold
from sverka.records.citation import Search
from sverka.records.claim import Claim

State = Literal["untied", "differs", "none", "either", "given", "holds", "opinion"]
_WORST_FIRST: tuple[State, ...] = ("differs", "none", "untied", "holds", "opinion")


@dataclass(slots=True)
class Proof:
    """What came of a claim's ties."""

    state: State
    tie: Tie | None = None
    worked: Worked = field(default_factory=Worked)
    derived: str = ""
    """For a figure, the tie's value in the author's style."""
    remark: str = ""
    problem: str = ""
    """Why its tie cannot be worked out. It never reveals the author's figure."""
    waits_on: str = ""
    """A figure that it rests on and that has no value."""
    readings: "list[tuple[str, Proof]]" = field(default_factory=list)


def inputs_first(
    id: str, inputs: Callable[[str], list[str]], done: Container[str]
) -> Iterator[str]:
    """A claim and all that it rests on, inputs first, but for those that are done by then.

    It does not recurse, since a running total can rest on thousands of cells in a chain.
    """
    stack, seen = [(id, False)], set[str]()
    while stack:
        each, is_ready = stack.pop()
        if each in done:
            continue
        if is_ready:
            yield each
        elif each not in seen:
            seen.add(each)
            stack += [(each, True), *((used, False) for used in inputs(each))]


class _NoValueError(FormulaError):
    def __init__(self, id: str) -> None:
        super().__init__(f"[{short(id)}] has no value")
        self.id = id


class Prover:
    """Proves one set of ties.

    `fixed` are values that stand in for some figures' own ties, and `settled` are a person's.
    """

    def __init__(
        self,
        claims: Claims,
        sources: Corpus,
        ties: Ties,
        fixed: Mapping[str, Quantity] = {},
        settled: Mapping[str, Proof] = {},
    ) -> None:
        self.claims, self.sources, self.ties, self.fixed = claims, sources, ties, fixed
        self.copies = claims.once(Copies)
        self.worker = Worker(sources, ties.views, ties.names, self.value)
        self._proofs: dict[str, Proof | None] = dict(settled)

    def __getitem__(self, id: str) -> Proof:
        for each in inputs_first(id, self._blanks_in, self._proofs):
            self._proofs[each] = None
            self._proofs[each] = self._prove(self.claims[each])
        if (proof := self._proofs[id]) is None:
            raise FormulaError(f"it rests on itself, through [{short(id)}]")
        return proof

    def _blanks_in(self, id: str) -> list[str]:
        tie = self.tie(id, *VALUE_VERBS)
        try:
            named = [
                b for found in BLANK.finditer(tie.body if tie else "") for b in blanks_in(found)
            ]
        except NotationError:
            return []
        return [b for b in named if b in self.claims.numbers and b not in self.fixed]

    def tie(self, id: str, *verbs: str) -> Tie | None:
        """A claim's own tie, or else that of the cell whose formula it copies."""
        if own := self.ties.find(id, *verbs):
            return own
        first = self.copies.original.get(id)
        theirs = self.ties.find(first, *verbs) if first else None
        return theirs and self.copies.copied(theirs, id)

    def value(self, id: str) -> Quantity:
        """What a blank stands for in other ties: its derived value, never the author's."""
        if id not in self.claims.numbers:
            raise FormulaError(f"there is no blank [{short(id)}]")
        if id in self.fixed:
            return self.fixed[id]
        proof = self[id]
        if proof.state == "given":
            return self.as_written(id)
        if proof.state in ("untied", "none") or not proof.tie or proof.tie.verb == "bad":
            raise _NoValueError(proof.waits_on or id)
        scale = self.claims.numbers[id].scale
        return replace(proof.worked.value, scale=scale) if scale != 1 else proof.worked.value

    def as_written(self, id: str) -> Quantity:
        """The author's own value of a figure."""
        return quantity_of(self.claims.numbers[id], signed=True)

    def follows(self, id: str) -> bool:
        """Whether its tie gives the author's figure from the author's other figures.

        Then the author calculated as the tie does, and the fault lies wholly in an input.
        """
        proof = self[id]
        if not (proof.tie and proof.worked.uses and proof.tie.verb in VALUE_VERBS):
            return False
        number = self.claims.numbers.get(id)
        if number and number.kind == "amount" and proof.worked.value.number * number.value < 0:
            # "0.3 above" may have to become "1.7 below", and that takes a reader.
            return False
        written = {used: self.as_written(used) for used in proof.worked.uses}
        return Prover(self.claims, self.sources, self.ties, written)[id].state == "holds"

    def _prove(self, claim: Claim) -> Proof:
        own = self.ties.of.get(claim.id, [])
        if claim.kind == "figure":
            verbs = (*VALUE_VERBS, "either", "given", "opinion", "none")
            tie = self.tie(claim.id, *verbs) or self.ties.find(claim.id, "bad")
            if tie is None:
                return Proof(
                    "untied", problem="a blank needs a value, `given` or `none`" * bool(own)
                )
            proof = self._guarded(claim, tie)
            if proof.state == "holds" and self.ties.find(claim.id, "bad"):
                proof.state, proof.derived = "differs", ""
            return proof
        proofs = [self._guarded(claim, tie) for tie in own if tie.verb != "add"]
        if not proofs:
            return Proof("untied")
        # A test that fails outweighs an `ok`, and words that mend it say more than the test.
        proofs.sort(
            key=lambda p: (
                _WORST_FIRST.index(p.state),
                not (p.tie and p.tie.verb == "bad"),
                not p.worked.words,
            )
        )
        worst, *others = proofs
        for other in others:
            if other.state == worst.state:
                worst.worked.absorb(other.worked)
        return worst

    def _guarded(self, claim: Claim, tie: Tie) -> Proof:
        try:
            if tie.verb == "none":
                return Proof("none", tie)
            is_figure = claim.kind == "figure" and tie.verb != "bad"
            return self._figure(claim, tie) if is_figure else self._statement(claim, tie)
        except _NoValueError as error:
            state: State = "none" if self[error.id].state == "none" else "untied"
            return Proof(state, tie, waits_on=error.id)
        except FormulaError as error:
            return Proof("untied", tie, problem=str(error))

    def _figure(self, claim: Claim, tie: Tie) -> Proof:
        if tie.verb in ("given", "opinion"):
            return Proof("given", tie)
        if tie.verb == "either":
            return self._either(claim, tie)
        line, number = self.claims.line_of[claim.id], self.claims.numbers[claim.id]
        worked = self.worker.work(tie, self._kinds(tie) if tie.sql else "")
        language = language_in(line.place.document)
        found = compare(number, worked.value, tie.verb, language, in_table=bool(line.table))
        return Proof("holds" if found.same else "differs", tie, worked, found.derived, found.remark)

    def _kinds(self, tie: Tie) -> str:
        """The kinds of figure that one query fills, which stand side by side."""
        first = int(short(tie.first)) if tie.first.startswith("F") else 0
        numbers = (self.claims.numbers.get(f"F{first + n}") for n in range(tie.count))
        return " ".join({number.kind for number in numbers if number})

    def _either(self, claim: Claim, tie: Tie) -> Proof:
        readings = []
        for part in filter(str.strip, tie.body.split(";")):
            label, _, body = part.partition(": ")
            own = Tie(verb="=", body=body.strip(), first=claim.id)
            if not own.body:
                raise FormulaError("write `either LABEL: VALUE; LABEL: VALUE | the question`")
            readings.append((label.strip(), self._figure(claim, own)))
        if not 2 <= len(readings) <= 4:
            raise FormulaError("`either` takes two to four readings, parted by ;")
        taken = next((proof for _, proof in readings if proof.state == "holds"), readings[0][1])
        if all(proof.derived == taken.derived for _, proof in readings):
            return replace(taken, tie=tie)
        return Proof("either", tie, taken.worked, taken.derived, readings=readings)

    def _statement(self, claim: Claim, tie: Tie) -> Proof:
        if tie.verb in ("opinion", "given"):
            return Proof("opinion", tie)
        if tie.verb == "absent":
            return self._absence(claim, tie)
        if tie.verb == "passed":
            return self._passed(tie)
        if tie.verb == "=" and tie.sql and claim.value:
            words, worked = self.worker.text(tie)
            is_same = fold(words).split() == fold(claim.value).split()
            return Proof("holds" if is_same else "differs", tie, worked, words)
        if tie.verb not in ("ok", "bad", "if"):
            raise FormulaError("a sentence takes ok, if, absent, bad, none or opinion")
        worked = self.evidence(tie)
        if tie.verb == "bad":
            others = self._figures_beside(claim) or self.ties.find(claim.id, "if")
            if not (tie.body or others):
                raise FormulaError("`bad` needs the passages that contradict it, as @ID")
            return Proof("differs", tie, worked)
        if tie.verb == "if" or worked.words:
            if not worked.is_comparison:
                raise FormulaError("`if` takes a comparison, or a query that gives 1 or 0")
            return Proof("holds" if worked.value.value else "differs", tie, worked)
        return self._quoted(claim, tie, worked)

    def _quoted(self, claim: Claim, tie: Tie, worked: Worked) -> Proof:
        """An `ok`, which rests on passages, or else on the ties of the figures beside it."""
        if not worked.inputs and claim.kind != "picture":
            worked.uses = self._figures_beside(claim)
            if not worked.uses and self._only_introduces(claim):
                return Proof("opinion", tie)
            if not worked.uses:
                raise FormulaError("`ok` needs the passages that say so, as @ID")
        if (reference := self.claims.references.get(claim.id)) and reference.checkable:
            inputs = worked.inputs or [i for id in worked.uses for i in self._inputs_of(id)]
            if not any(reference.covers(given.place) for given in inputs):
                raise FormulaError(
                    "no passage given lies where it cites: name one that does, or use `bad`"
                )
        elif claim.kind != "statement" and not worked.inputs:
            raise FormulaError("`ok` needs the passages that bear it out, as @ID")
        return Proof("holds", tie, worked)

    def _only_introduces(self, claim: Claim) -> bool:
        """Whether it is a table's header, or the words before a list."""
        line = self.claims.line_of[claim.id]
        headers = (
            [line.table.rows[n][0].passage for n in header_rows(line.table)] if line.table else []
        )
        return not claim.value and (line.place.index in headers or line.text.endswith(":"))

    def _inputs_of(self, id: str) -> list[Input]:
        """The source places that a figure rests on, directly or through other figures."""
        worked = self[id].worked
        return worked.inputs + [i for used in worked.uses for i in self[used].worked.inputs]

    def _figures_beside(self, claim: Claim) -> list[str]:
        """The figures of its line. For a table's title or header, those of its first row."""
        line = self.claims.line_of.get(claim.id)
        figures = [f.id for f in line.figures if f is not claim] if line else []
        if line and not figures and not claim.value:
            return self.claims.once(figures_headed).get(id(line), [])
        return figures

    def evidence(self, tie: Tie, kinds: str = "amount") -> Worked:
        """What a tie cites: a list of passages, or else a formula or a query."""
        is_list = not PASSAGES.sub("", tie.body).strip(" ,;")
        return self.worker.passages(tie.body) if is_list else self.worker.work(tie, kinds)

    def _passed(self, tie: Tie) -> Proof:
        """A run in a log, which must have passed the last time, with nothing changed since."""
        cited = [given.place for given in self.worker.passages(tie.body).inputs]
        if not cited or not (log := cited[0].document.log):
            raise FormulaError("`passed` needs a step of the agent's log, as @ID")
        runs, document = real_runs(log), cited[0].document
        locators = dict.fromkeys(place.passage.locator for place in cited)
        if not (lasts := [run for at in locators if (run := last_like(at, runs))]):
            raise FormulaError("that step runs no program: name the run, or use `none`")
        if any(run.state == "unknown" and not changed_after(log, run) for run in lasts):
            raise FormulaError(
                "that step's exit code is not the program's own: give `ok` with the output that "
                "shows it, or `none`"
            )
        against = [(run, found) for run in lasts if (found := objection(log, run, runs))]
        run, (is_refuted, why) = against[0] if against else (lasts[-1], (False, ""))
        own = [n for n, p in enumerate(document.passages) if p.locator == run.step.locator]
        worked = self.worker.passages(
            " ".join(f"@{self.sources.number(Place(document, n))}" for n in own[:1] + own[-1:])
        )
        worked.words = (
            f"{run} {'does not show it' if why else 'passed, and nothing changed after it'}"
        )
        state: State = "differs" if is_refuted else "none" if why else "holds"
        return Proof(
            state, tie.model_copy(update={"notes": [why or f"It passed at {run}."]}), worked
        )

    def _absence(self, claim: Claim, tie: Tie) -> Proof:
        queries = [words for part in tie.body.split(";") if (words := part.strip(' "'))]
        if not set(content_words(" ".join(queries))) & set(content_words(claim.text)):
            raise FormulaError("`absent` must search for the sentence's own words, among others")
        if any(table.more_rows for document in self.sources for table in document.tables):
            raise FormulaError("a table is too long to search: use `if` with a query")
        worked = Worked(words=f"no source mentions {', '.join(queries)}")
        for query in queries:
            if hits := count_hits(query, [], self.sources):
                raise FormulaError(f"“{query}” stands in {hits} passages: read them")
            worked.evidence.append(Search(query=query))
        return Proof("holds", tie, worked)
