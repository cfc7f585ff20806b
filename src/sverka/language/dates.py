"""Dates, in the spellings of English, Russian, German and Chinese."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cache

from sverka.language.units import EDGE, WORD_END, WORD_START

_MONTHS = (
    r"jan(?:uary?)?|jänner|январ[а-я]{1,2}|янв",
    r"feb(?:ruary?)?|феврал[а-я]{1,2}|февр?",
    r"mar(?:ch)?|märz|mär|mrz|март[а-я]{0,2}|мар",
    r"apr(?:il)?|апрел[а-я]{1,2}|апр",
    r"(?-i:May|MAY)|mai|ма[йяею]",
    r"jun[ei]?|июн[а-я]{0,2}",
    r"jul[yi]?|июл[а-я]{0,2}",
    r"aug(?:ust)?|август[а-я]{0,2}|авг",
    r"sep(?:t|tember)?|сентябр[а-я]{1,2}|сент?",
    r"o[ck]t(?:ober)?|октябр[а-я]{1,2}|окт",
    r"nov(?:ember)?|ноябр[а-я]{1,2}|нояб?",
    r"de[cz](?:ember)?|декабр[а-я]{1,2}|дек",
)
MONTH = f"{WORD_START}(?:{'|'.join(_MONTHS)}){WORD_END}"
YEAR = r"(?:1[89]|20)\d\d"


@dataclass(frozen=True, slots=True)
class Date:
    """A day as a text names it. The year is 0 where the text leaves it out."""

    start: int
    end: int
    year: int
    month: int
    day: int
    ambiguous: bool = False
    """True for 03/04/2025, whose day and month may be the other way round."""

    @property
    def readings(self) -> list[tuple[int, int, int]]:
        """Year, month and day, the likelier reading first."""
        swapped = [(self.year, self.day, self.month)] if self.ambiguous else []
        return [(self.year, self.month, self.day), *swapped]

    def same_day(self, other: "Date") -> bool:
        """Whether some reading of each is the same day. A missing year agrees with any."""
        return any(
            a[1:] == b[1:] and (a[0] == b[0] or not a[0] or not b[0])
            for a in self.readings
            for b in other.readings
        )


@cache
def month_number(name: str) -> int:
    """1 for "January", "янв" and "01"."""
    if name.isdigit():
        return int(name)
    return next(i for i, p in enumerate(_MONTHS, 1) if re.fullmatch(p, name, re.IGNORECASE))


@cache
def _pattern() -> re.Pattern[str]:
    """Each spelling names its parts y, m and d, with a digit to keep the names apart."""
    nth = r"(?:st|nd|rd|th|-?го|\.|»)?"
    spellings = (
        rf"(?P<y0>{YEAR})(?P<s0>[-/.])(?P<m0>\d\d?)(?P=s0)(?P<d0>\d\d?)",
        rf"(?P<d1>\d\d?)(?P<s1>[-/.])(?P<m1>\d\d?)(?P=s1)(?P<y1>{YEAR})",
        r"(?P<d2>\d\d?(?=/)|\d\d)(?P<s2>[/.])(?P<m2>\d\d?(?=/)|\d\d)(?P=s2)(?P<y2>\d\d)",
        rf"(?:(?P<y3>{YEAR}) ?年 ?)?(?P<m3>\d\d?) ?月 ?(?P<d3>\d\d?) ?[日号號]",
        rf"(?P<d4>\d\d?){nth}[\s-]?(?:of )?(?P<m4>{MONTH})(?:\.?,?[\s-](?P<y4>{YEAR}))?",
        rf"(?P<m5>{MONTH})\.?\s(?P<d5>\d\d?)(?:st|nd|rd|th)?(?:,?\s*(?P<y5>{YEAR})|(?!\s?%))",
    )
    start = rf"{EDGE}(?=\w)(?<![\d$€£])(?<!\d[.,])"
    return re.compile(rf"{start}(?:{'|'.join(spellings)})(?:(?<!\d)|(?![.,]?\d))", re.IGNORECASE)


@cache
def _sign_of_date() -> re.Pattern[str]:
    """Much quicker than the whole pattern, and most texts fail it."""
    stems = "jan|jän|feb|ma[ryi]|mär|mrz|apr|ju[nl]|aug|sep|o[ck]t|nov|de[cz]"
    return re.compile(
        rf"\d[-/.]\d\d?[-/.]\d|月|\b(?:{stems}|янв|фев|ма[рйяею]|апр|ию[нл]|авг|сен|окт|ноя|дек)"
    )


def find_dates(text: str) -> list[Date]:
    """Every day that the text names."""
    if not _sign_of_date().search(text.lower()):
        return []
    dates = []
    for match in _pattern().finditer(text):
        parts = {name[0]: part for name, part in match.groupdict().items() if part}
        year, month, day = int(parts.get("y", 0)), month_number(parts["m"]), int(parts["d"])
        if match["y2"]:
            year += 2000 if year < 70 else 1900
        # Dots always put the day first. Slashes do so in Europe, and not in America.
        either_order = parts.get("s") in ("/", "-") and not match["y0"]
        if either_order and month > 12:
            month, day = day, month
        try:
            date(year or 2000, month, day)
        except ValueError:
            continue
        dates.append(Date(*match.span(), year, month, day, either_order and month != day <= 12))
    return dates
