"""Each figure and date that a rollout states, with the words that say what it is."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from sverka.checks.claims.twins import distinct_answers
from sverka.checks.figures.trace import Trace
from sverka.checks.figures.tracing import traces
from sverka.checks.prose.statements import PROSE_FORMATS, Statement, statements_by_rollout
from sverka.evidence.case import Case
from sverka.evidence.figures.derived import core, leaves
from sverka.evidence.figures.figure import Figure
from sverka.language.cues import says
from sverka.language.numbers import Number, rounds_to
from sverka.language.periods import Period, without_periods
from sverka.language.units import conversion, may_mean, stated_measure
from sverka.language.words import content_words
from sverka.records.dispute import Mention

_BASE_UNITS = ("pp", "kWh", "kW", "m²", "l", "kg", "m", "GB", "h", "month")
NEAR = 24
"""A word of direction or of doubt counts within this many characters of its figure."""
LABEL = 60


@dataclass(slots=True, eq=False)
class Value:
    """One stated value, in a form that compares across wordings."""

    mention: Mention
    text: str
    """As written."""
    name: str
    words: frozenset[str]
    """Those of its own clause, row and column."""
    around: frozenset[str]
    """Those of its sentence and titles."""
    beside: tuple[str, str]
    """The characters just before and just after it."""
    size: float
    """Without its sign, and in the base unit. A date is its digits."""
    numeral: float = 0
    """Its digits alone."""
    precision: float = 1
    unit: str = ""
    currency: str = ""
    sign_of_currency: str = ""
    direction: int = 0
    """1 for a rise, -1 for a fall or a negative, 0 where nothing says."""
    period: Period | None = None
    aside: bool = False
    """Named only as an earlier or a rejected value."""
    source: str = ""
    """The file that states it as it stands. Empty for a value that is worked out, or untraced."""
    concludes: bool = False
    """It is the first or the last amount that its rollout works out."""
    in_table: bool = False
    header: frozenset[str] = frozenset()
    is_money: bool = False
    is_change: bool = False
    """A rise or a fall, as against a level or a share."""
    about: Hashable = None
    """The fact in the sources, or the arithmetic, that it is or should have been."""
    right: float | None = None
    """The size that it should have had, where a check found that out."""
    source_words: frozenset[str] = frozenset()
    """What the facts that bear it out are called."""

    @property
    def shown(self) -> str:
        """As written, with the sign that a word such as "fell" gives it."""
        unsigned = self.direction < 0 and self.is_change and self.text[0] not in "-−–("
        return f"-{self.text}" if unsigned else self.text

    @property
    def kind(self) -> tuple[str, bool, bool]:
        return self.unit, self.is_money, self.is_change

    @property
    def is_distinctive(self) -> bool:
        """Whether it has so many digits that an equal value is hardly another thing."""
        return len(f"{self.size / self.precision:.0f}".strip("0")) >= 3

    def comparable(self, other: "Value") -> bool:
        """Whether the two can be about one thing."""
        if self.period and other.period and self.period.clashes(other.period):
            return False
        if self.unit == other.unit or {self.unit, other.unit} == {"%", "pp"}:
            return True
        bare, measured = sorted((self, other), key=lambda value: value.unit)
        return not bare.unit and not bare.currency and measured.unit not in ("%", "pp", "date")

    def same_size(self, other: "Value") -> bool:
        coarse, fine = (self, other) if self.precision > other.precision else (other, self)
        return rounds_to(fine.size, coarse.size, coarse.precision)

    def agrees(self, other: "Value") -> bool:
        """Whether the two say the same, apart from rounding and what one leaves unsaid."""
        currencies = (
            self.currency == other.currency
            or not (self.currency and other.currency)
            or may_mean(self.sign_of_currency, other.currency)
            or may_mean(other.sign_of_currency, self.currency)
        )
        # A line of working drops the "million", and the tracing knows when that is harmless.
        one_fact = bool(self.source_words and other.source_words) and self.about == other.about
        bare = any(v.size == v.numeral and not (v.unit or v.currency) for v in (self, other))
        sized = one_fact or (bare and self.numeral == other.numeral) or self.same_size(other)
        return currencies and sized and self.direction * other.direction >= 0


def values_by_rollout(case: Case) -> dict[str, list[Value]]:
    """Get it with `case.once`."""
    asked_scale = (stated_measure(case.task).scale or 1) if "?" in case.task else 1
    found: dict[str, list[Value]] = {}
    for rollout in distinct_answers(case):
        traced = [trace for trace in case.once(traces)[rollout.name] if _is_lined_up_here(trace)]
        found[rollout.name] = [_of_trace(trace, asked_scale) for trace in traced]
        results = [v for v in found[rollout.name] if not v.source and _is_amount(v)]
        for value in results[:1] + results[-1:]:
            value.concludes = True
        for statement in case.once(statements_by_rollout)[rollout.name]:
            found[rollout.name] += _dates(statement)
    return found


def naming_words(text: str) -> frozenset[str]:
    """The words that can name a thing: no figures."""
    return frozenset(word for word in content_words(text) if word[0].isalpha())


def _is_amount(value: Value) -> bool:
    """No rate, and no small count such as "3 options"."""
    measured = value.is_money or value.unit or value.is_distinctive
    return bool(measured) and value.unit not in ("%", "pp") and not value.aside


def _is_lined_up_here(trace: Trace) -> bool:
    """Cells and fields have addresses, by which they are lined up elsewhere."""
    format = trace.figure.place.document.format
    commentary = format == "workbook" and trace.figure.column is None
    return trace.is_claim and (format in PROSE_FORMATS or commentary)


def _of_trace(trace: Trace, asked_scale: float) -> Value:
    figure = trace.figure
    place, number = figure.place, figure.number
    in_prose = figure.column is None
    base = next((unit for unit in _BASE_UNITS if conversion(figure.unit, unit)), figure.unit)
    factor = conversion(figure.unit, base) or 1
    # Where a question asks for millions, an answer need not repeat the word.
    if figure.scale == 1 and not figure.unit and 100 <= abs(figure.value) < asked_scale:
        factor *= asked_scale
    before = figure.before[-NEAR:] if in_prose else ""
    words = f"{figure.label} {figure.header}"
    around = naming_words(f"{figure.sentence} {figure.context}")
    direction, fact = _direction(figure, before), trace.correct or trace.support
    return Value(
        mention=Mention(
            rollout=place.document.rollout,
            file=place.document.name,
            locator=figure.locator,
            text=figure.sentence if in_prose else place.passage.text,
            passage=place.index,
            start=number.start,
        ),
        text=number.text,
        name=_name(figure),
        # The end of a line of working has no words of its own.
        words=naming_words(without_periods(words)) or around,
        around=around,
        beside=_beside(place.passage.text, number),
        size=abs(figure.value) * factor,
        precision=_precision(figure, before) * factor,
        unit=base,
        currency=figure.currency if number.currency else "",
        sign_of_currency=number.part(number.currency_span),
        is_money=bool(figure.currency or (fact and fact.currency)),
        numeral=number.numeral.value,
        source=fact.place.document.name if fact and isinstance(core(fact), Figure) else "",
        in_table=not in_prose,
        header=naming_words(figure.header),
        direction=direction,
        # Each rollout has its own workbook, in which a cell is known by its label.
        about=fact.name if fact and fact.place.document.rollout and fact.name else trace.key,
        right=trace.right and abs(trace.right) * factor,
        source_words=_source_words(trace),
        is_change=_is_change(figure, before, direction),
        period=figure.period if figure.period_stated else None,
        aside=bool(says("former", before) or says("withdrawn", figure.sentence)),
    )


def _precision(figure: Figure, before: str) -> float:
    """Final zeros are rounding, as in 74,200, down to three digits or, after "about", two."""
    digits = f"{abs(figure.value) / figure.precision:.0f}"
    zeros = 0 if figure.number.numeral.decimals else len(digits) - len(digits.rstrip("0"))
    kept = 2 if says("about", before) else 3
    return figure.precision * 10.0 ** min(zeros, max(0, len(digits) - kept))


def _beside(text: str, number: Number) -> tuple[str, str]:
    return text[max(0, number.start - NEAR) : number.start], text[number.end : number.end + NEAR]


def _source_words(trace: Trace) -> frozenset[str]:
    facts = leaves(trace.support) if trace.support and trace.verdict == "supported" else []
    return naming_words(" ".join(f"{fact.label} {fact.header}" for fact in facts))


def _blanked(before: str, after: str) -> str:
    """The words around a value, with a blank in its place."""
    if len(before) > LABEL:
        before = "…" + before[-LABEL:].split(" ", 1)[-1]
    if len(after) > LABEL:
        after = after[:LABEL].rsplit(" ", 1)[0] + "…"
    return " ".join(f"{before}__{after}".split()).strip(" .,;*•。，；()（）")


def _name(figure: Figure) -> str:
    """Its own clause, or more of the text where the clause alone names nothing."""
    if figure.column:
        return figure.name
    if len(naming_words(figure.label)) > 1 and len(figure.label) > 8:
        return _blanked(figure.before, figure.after)
    end = figure.number.start
    return _blanked(figure.place.passage.text[max(0, end - 2 * LABEL) : end], figure.after)


def _is_change(figure: Figure, before: str, direction: int) -> bool:
    if figure.is_percent:
        words = f"{figure.label} {figure.header}"
        return bool(direction or any(says(cue, words) for cue in ("change", "rise", "fall")))
    return bool(says("rise", before) or says("fall", before)) and not _is_level(before)


def _is_level(before: str) -> bool:
    """Whether it rose to 120 or fell to 120, it is 120."""
    return before.rstrip().endswith(("to", "from", "auf", "до", "至"))


def _direction(figure: Figure, before: str) -> int:
    if figure.value < 0 and figure.other != -figure.value:
        return -1
    if figure.number.text.startswith("+"):
        return 1
    if not figure.is_percent or _is_level(before):
        return 0
    return bool(says("rise", before)) - bool(says("fall", before))


def _dates(statement: Statement) -> Iterator[Value]:
    place, text = statement.place, statement.text
    for number in statement.numbers:
        if number.kind == "date" and number.value > 10_000:
            before, after = text[: number.start][-60:], text[number.end :][:30]
            yield Value(
                mention=statement.mention(number.start),
                text=number.text,
                name=_blanked(text[: number.start], text[number.end :]),
                words=naming_words(without_periods(f"{before} {after}")),
                around=naming_words(f"{text} {place.passage.section}"),
                beside=_beside(text, number),
                size=number.value,
                unit="date",
            )
