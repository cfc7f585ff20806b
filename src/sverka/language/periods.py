"""Years, halves, quarters and months, as labels and sentences name them."""

import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from sverka.language.cues import says
from sverka.language.dates import MONTH, YEAR, find_dates, month_number
from sverka.language.numbers import find_numbers
from sverka.language.units import EDGE, WORD_END, WORD_START

LAST_YEAR = -1
"""The `year` of "a year earlier", until the document's own year settles it."""

_ORDINALS = (
    r"1(?:st|\.|-?[йем])?|i|first|erste[nms]?|перв[а-я]{2,3}|一|上",
    r"2(?:nd|\.|-?[йем])?|ii|second|zweite[nms]?|втор[а-я]{2,3}|二|下",
    r"3(?:rd|\.|-?[йем])?|iii|third|dritte[nms]?|трет[а-я]{2,4}|三",
    r"4(?:th|\.|-?[йем])?|iv|fourth|vierte[nms]?|четв[её]рт[а-я]{2,3}|四",
)


@dataclass(frozen=True, slots=True)
class Period:
    """Some months of one year. The year is 0 where a label such as "Q3" leaves it out."""

    year: int = 0
    first: int = 1
    months: int = 12
    fiscal: bool = False
    """Its months count from the start of a financial year, named for the year in which it ends."""
    spans: bool = False
    """It is written with both of its years, as 2024/25 is."""
    is_day: bool = False
    """It comes from a date, such as a balance sheet's, which may stand for the whole year."""

    def __str__(self) -> str:
        year = f"{'FY' * self.fiscal}{self.year}" if self.year > 0 else ""
        if self.months in (3, 6) and self.first % self.months == 1:
            name = "Q" if self.months == 3 else "H"
            return f"{name}{self.first // self.months + 1} {year}".strip()
        if self.months == 1:
            return f"{year}-{self.first:02}" if year else f"month {self.first}"
        if self.months < 12:
            return f"months {self.first} to {self.first + self.months - 1} {year}".strip()
        return year or "the year before"

    def within(self, outer: "Period | None") -> "Period":
        """This period, with what it leaves out taken from a title or a header above it."""
        if outer is None or self.year > 0:
            return self
        if self.year == LAST_YEAR:
            return replace(outer, year=outer.year - 1) if outer.year > 0 else self
        return replace(
            self, year=outer.year, fiscal=outer.fiscal and self.months > 1, spans=outer.spans
        )

    def same(self, other: "Period") -> bool:
        """Whether the two name one period, as far as each says."""
        if self.clashes(other):
            return False
        return self.months == other.months or self.is_day or other.is_day

    def clashes(self, other: "Period") -> bool:
        """Whether the two have no month in common."""
        if self.year and other.year and self.year != other.year:
            return True
        return self.first >= other.first + other.months or other.first >= self.first + self.months

    def precedes(self, other: "Period") -> bool:
        return self.clashes(other) and (self.year, self.first) < (other.year, other.first)


@dataclass(frozen=True, slots=True)
class Named:
    """A period, and where a text names it."""

    start: int
    end: int
    period: Period


@cache
def _pattern() -> re.Pattern[str]:
    nth = f"(?:{'|'.join(_ORDINALS)})"
    spellings = (
        rf"(?<!\d)(?P<iso>{YEAR})[-./](?P<month>0[1-9]|1[0-2])(?![\d/.-])",
        rf"(?<![\d.])(?P<month_>0[1-9]|1[0-2])[./](?P<iso_>{YEAR})(?!\d)",
        rf"{WORD_START}(?:FY|GJ|(?:fiscal|financial)(?: year)?|geschäftsjahr)\s?['’]?"
        rf"(?P<opens>{YEAR}[/–-])?(?P<fiscal>{YEAR}|\d\d)(?!\d)",
        rf"(?<![\d.,])(?P<fiscal_>{YEAR})\s?(?:[财財]年|финансов[а-я]+ год)",
        rf"(?<![\d.,$€£#№])(?-i:(?<![A-Z]-))(?P<year>{YEAR})"
        r"(?:/(?P<next>\d\d)(?![\d/]))?(?![.,]?\d|-\d{3}\b)",
        rf"{WORD_START}(?:Q(?P<quarter>[1-4])|(?<!\d)(?P<quarter_>[1-4])Q)(?!\d(?!\d))",
        rf"{WORD_START}(?<!\d)第?(?P<quarter__>{nth})[\s-]?(?:(?:fiscal )?quart(?:er|als?)"
        rf"|квартал[а-я]*|кв{WORD_END}|季度?)",
        rf"{WORD_START}(?:HJ?(?P<half>[12])|(?<!\d)(?P<half_>[12])(?:HJ?|П))(?!\d){WORD_END}",
        rf"{WORD_START}(?<!\d)(?P<half__>{nth})[\s-]?(?:half|halbjahr|полугоди[а-я]+|半年)",
        rf"(?P<month__>{MONTH})|(?<!\d)(?P<month___>1[0-2]|0?[1-9])月",
    )
    last = (
        r"(?P<last>(?:prior|previous|last)[ -]year|a year (?:ago|earlier)|vorjahr[a-z]*"
        r"|(?:прошл|предыдущ)[а-я]+ год[а-я]*|годом ранее|год назад|[去上]年(?:同期)?)"
    )
    # One test spares most places in a text all the spellings.
    return re.compile(rf"(?=\w)(?:{EDGE}(?:{'|'.join(spellings)})|{last})", re.IGNORECASE)


def _part(parts: dict[str, str]) -> Period:
    if "last" in parts:
        return Period(LAST_YEAR)
    if "month" in parts:
        return Period(int(parts.get("iso", 0)), month_number(parts["month"]), 1)
    if "fiscal" in parts:
        year = int(parts["fiscal"])
        return Period(year if year > 99 else 2000 + year, fiscal=True, spans="opens" in parts)
    if "year" in parts:
        return Period(
            int(parts["year"]) + ("next" in parts), fiscal="next" in parts, spans="next" in parts
        )
    word = parts.get("quarter") or parts["half"]
    nth = next(i for i, p in enumerate(_ORDINALS) if re.fullmatch(p, word, re.IGNORECASE))
    months = 3 if "quarter" in parts else 6
    return Period(0, nth * months + 1, months)


@lru_cache(maxsize=1 << 14)
def find_periods(text: str) -> tuple[Named, ...]:
    """Every period that a text names, in order. "Q3 of 2025" is one."""
    text = text.replace("_", " ")
    found = []
    for day in find_dates(text):
        found.append(Named(day.start, day.end, Period(day.year, day.month, 1, is_day=True)))
        text = text[: day.start] + "\0" * (day.end - day.start) + text[day.end :]
    matches = list(_pattern().finditer(text))
    amounts = [n for n in find_numbers(text) if n.currency or n.scale != 1] if matches else []
    for match in matches:
        if not any(n.start <= match.start() < n.end for n in amounts):
            parts = {name.rstrip("_"): part for name, part in match.groupdict().items() if part}
            period = _part(parts)
            # "School year 2025" and "Wirtschaftsjahr 2025" need not be the calendar's.
            kind = says("fiscal year", text[max(0, match.start() - 30) : match.start()])
            if kind and period.months == 12 and not kind.string[kind.end() :].strip():
                period = replace(period, fiscal=True)
            found.append(Named(*match.span(), period))
    joined: list[Named] = []
    for named in sorted(found, key=lambda named: named.start):
        if joined and re.fullmatch(
            r"[\s.,/'’年度-]{0,3}(?:of )?", text[joined[-1].end : named.start]
        ):
            year, part = sorted((joined[-1].period, named.period), key=lambda p: -p.months)
            if year.months == 12 and year.year > 0 and not part.year:
                joined[-1] = Named(joined[-1].start, named.end, part.within(year))
                continue
        joined.append(named)
    return tuple(joined)


def period_of(text: str) -> Period | None:
    """The one period that a label names, if it names just one, or months of just one year."""
    periods = list(dict.fromkeys(named.period for named in find_periods(text)))
    if len(periods) == 1:
        return periods[0]
    years = {p.year for p in periods if p.year}
    if len(years) != 1:
        return None
    year = Period(years.pop(), fiscal=any(p.fiscal for p in periods))
    parts = [p for p in periods if p.months < 12]
    if not parts:
        return year
    # "Q3 2025, July" is July, and "January to June 2025" is a half.
    finest = min(parts, key=lambda part: part.months).within(year)
    if not any(finest.clashes(part) for part in parts):
        return finest
    first, last = parts[0], parts[-1]
    months = last.first + last.months - first.first
    is_range = (
        len(parts) == 2
        and months > 1
        and re.search(r"[-–—至到]|\b(to|bis|по)\b", without_periods(text))
    )
    return Period(year.year, first.first, months, year.fiscal) if is_range else year


def without_periods(text: str) -> str:
    for named in reversed(find_periods(text)):
        text = f"{text[: named.start]} {re.sub('^年度?', '', text[named.end :])}"
    return text


def fiscal_year_end(sentence: str) -> int | None:
    """The month in which a sentence says that the financial year ends."""
    if not says("fiscal year", sentence):
        return None
    months = [n.period.first for n in find_periods(sentence) if n.period.months == 1]
    if len(months) == 2 and (months[0] - months[1]) % 12 == 1:
        return months[1]
    ends, starts = says("ends", sentence), says("starts", sentence)
    if not months or not (ends or starts):
        return None
    return (
        months[0] if ends and (not starts or ends.start() < starts.start()) else months[0] - 1 or 12
    )
