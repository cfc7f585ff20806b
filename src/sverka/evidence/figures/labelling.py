"""Give one figure its clause, its period and its measure."""

import re
from itertools import pairwise

from sverka.evidence.corpus import Place
from sverka.evidence.figures.figure import Figure
from sverka.evidence.figures.layout import Row
from sverka.evidence.figures.measures import Stated
from sverka.language import units
from sverka.language.cues import says
from sverka.language.numbers import Number
from sverka.language.periods import Period, period_of
from sverka.records.document import Cell

REACH = 160
"""A clause is cut off this many characters from its figure."""
_CLAUSE_END = re.compile(r"[,;，；、（(]|\s(?:and|while|but|und|и|а)\s|\s[—–]\s(?=\D)|[和及]")


def opening_period(words: str) -> Period | None:
    period = period_of(words)
    return (
        period
        if period and period.year > 0 and not period.is_day and not says("baseline", words)
        else None
    )


def counts_things(figure: Figure) -> bool:
    if figure.column is None:
        return bool(
            says("count", figure.after[:20]) or re.match("[人家件个個户戶名]", figure.after)
        )
    counted = (text for text in (figure.header, figure.label) if says("count", text))
    return any(len(text.split()) <= 3 and not says("price", text) for text in counted)


def clauses(text: str, start: int, end: int, numbers: list[Number]) -> list[tuple[int, int]]:
    """Part a sentence between its numbers. Words with no comma among them serve both sides."""
    starts, ends = [start], []
    for first, second in pairwise(numbers):
        cuts = list(_CLAUSE_END.finditer(text, first.end, second.start))
        if cuts and cuts[-1][0] in "(（" and len(cuts) > 1:
            cuts.pop()
        ends.append(cuts[0].start() if cuts else second.start)
        starts.append(cuts[0].end() if cuts else first.end)
    aside = re.compile(r"[,;，；]\s?(?=\D)|\s[(（]").search(text, numbers[-1].end, end)
    ends.append(aside.start() if aside else end)
    spans = zip(numbers, starts, ends, strict=True)
    return [(max(a, n.start - REACH), min(b, n.end + REACH)) for n, a, b in spans]


def new_figure(place: Place, number: Number, locator: str, clause: tuple[int, int]) -> Figure:
    return Figure(
        place=place,
        number=number,
        locator=locator,
        clause=clause,
        value=number.value,
        other=number.other,
        precision=number.precision,
        scale=number.scale,
        currency=number.currency,
        unit=number.unit,
    )


def take_stored_value(figure: Figure, stored: float) -> None:
    """A sheet shows a rounded value, but holds the exact one."""
    shown = stored * 100 if figure.unit == "%" else stored
    if figure.number.matches(shown) or figure.number.matches(-shown):
        figure.value, figure.other = shown, None
    elif stored:
        # The format itself shows thousands or millions.
        figure.precision *= abs(stored / (figure.value or stored))
        figure.value, figure.other = stored, None
        figure.number.scale_span = figure.number.scale_span or figure.number.digits


def cell_period(header: str, labels: Row, subheading: Cell | None) -> Period | None:
    texts = [header, *(cell.text for cell in labels), subheading.text if subheading else ""]
    periods = [period for text in texts if len(text) < 100 and (period := period_of(text))]
    if not periods or sum(period.is_day for period in periods) > 1:
        return None
    finest = min(periods[:2], key=lambda period: period.months)
    return finest.within(next((p for p in periods if p.year > 0), None))


def set_period(figure: Figure, own: Period | None, outer: Period | None) -> None:
    figure.period = own.within(outer) if own else outer
    figure.period_stated = own is not None


def set_measure(figure: Figure, stated: Stated) -> None:
    """Fill in what the number does not say itself."""
    number, measure = figure.number, stated.measure
    if number.unit:
        return
    sign = number.part(number.currency_span)
    if measure.currency and (not number.currency or units.may_mean(sign, measure.currency)):
        figure.currency, figure.stated_at = measure.currency, stated.place
    if measure.unit and not figure.currency:
        figure.unit, figure.stated_at = measure.unit, stated.place
    if measure.scale and not number.scale_span and not figure.is_percent:
        figure.scale, figure.stated_at = measure.scale, stated.place
        figure.value *= measure.scale
        figure.precision *= measure.scale
        figure.other = figure.other and figure.other * measure.scale
