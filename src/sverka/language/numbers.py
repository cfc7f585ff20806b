"""Find the numbers in a text, each with its sign, scale, currency and unit."""

import re
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from sverka.language import units
from sverka.language.dates import Date, find_dates
from sverka.language.numerals import Numeral, digit_runs, readings, write_numeral
from sverka.language.units import LETTER, WORD_START

Kind = Literal["amount", "year", "date", "time", "version", "ordinal", "code"]
Span = tuple[int, int]

DECIMAL_MARKS = {"en": ".", "zh": ".", "ru": ",", "de": ","}
_GROUP_MARKS = {"ru": " ", "de": "."}
_SPACES = " \u00a0\u202f\u2009"
_MINUSES = "-−–‑－"
_RANGE = re.compile(r"\s?(?:[-–—~～至到]|to|and|bis|auf|und|до|и)\s?")
_EXPONENT = re.compile(r"[eE][-+]\d\d?(?!\d)")


@dataclass(slots=True)
class Number:
    """A number as a text writes it. Only an `amount` states a quantity."""

    start: int
    end: int
    text: str
    """With its sign, currency, scale and unit."""
    value: float
    """With sign and scale applied. 12% is 12, and a date is its digits: 20250304."""
    other: float | None = None
    """The second reading, if it is ambiguous."""
    precision: float = 1
    """The size of its last digit, with the scale applied."""
    currency: str = ""
    unit: str = ""
    scale: float = 1
    kind: Kind = "amount"
    numeral: Numeral = Numeral(0)  # noqa: RUF009 - it is frozen
    digits: Span = (0, 0)
    """This and the other spans are positions in the whole text."""
    currency_span: Span | None = None
    scale_span: Span | None = None
    unit_span: Span | None = None

    def part(self, span: Span | None) -> str:
        """The words at one of its spans."""
        return self.text[span[0] - self.start : span[1] - self.start] if span else ""

    def moved(self, by: int) -> "Number":
        """The same number in a longer text, in which its own starts at `by`."""
        spans = (self.digits, self.currency_span, self.scale_span, self.unit_span)
        digits, currency, scale, unit = (span and (span[0] + by, span[1] + by) for span in spans)
        moved = replace(self, currency_span=currency, scale_span=scale, unit_span=unit)
        moved.start, moved.end, moved.digits = self.start + by, self.end + by, digits or (0, 0)
        return moved

    def matches(self, value: float) -> bool:
        """Whether `value`, rounded as this number is, gives either of its readings."""
        if rounds_to(value, self.value, self.precision):
            return True
        if self.other is None or not self.value:
            return False
        return rounds_to(value, self.other, self.precision * abs(self.other / self.value))


def rounds_to(value: float, rounded: float, precision: float) -> bool:
    return abs(value - rounded) <= precision / 2 + abs(rounded) * 1e-12


def find_numbers(text: str, language: str = "", *, mark: str | None = None) -> list[Number]:
    """Every number in the text, in order.

    The language, or a decimal `mark` known from elsewhere, settles whether 1,204 is a thousand or
    one and a bit. With neither, or with an empty mark, the number keeps both readings.
    """
    mark = DECIMAL_MARKS.get(language, "") if mark is None else mark
    spaced = mark == "," or language == "ru" or (not language and bool(re.search("[а-я]", text)))
    runs = list(digit_runs(text, spaced=spaced))
    dates = find_dates(text)[::-1] if runs else []
    numbers: list[Number] = []
    for start, end in runs:
        taken = numbers[-1].end if numbers else 0
        if start < taken:
            continue
        while dates and dates[-1].start < taken:
            dates.pop()
        if dates and dates[-1].start <= start:
            numbers.append(_date(text, dates.pop()))
            continue
        number = _read(text, start, end, _readings(text[start:end], mark, language), taken)
        if numbers and _continues(numbers[-1], number):
            numbers[-1] = _join(numbers[-1], number)
            continue
        if numbers and _RANGE.fullmatch(text, numbers[-1].end, number.start):
            _share_words(numbers[-1], number)
        # In "October 20-21" and "20 to 21 October", each end of the range is a day.
        after_day = numbers and numbers[-1].kind == "date" and _RANGE.fullmatch(text, taken, start)
        before_day = dates and _RANGE.fullmatch(text, end, dates[-1].start)
        if (after_day or before_day) and number.text.isdecimal() and number.value <= 31:
            number.kind = "ordinal"
        numbers.append(number)
    return numbers


def restyle(number: Number, value: float, language: str = "", *, decimals: int = -1) -> str:
    """`number.text` with another value, in the same scale, marks and, by default, decimals."""
    old = number.numeral
    comma = old.mark == "," or old.group == "." or DECIMAL_MARKS.get(language) == ","
    mark = old.mark or ("," if comma and old.group != "," else ".")
    group = old.group
    if old.value < 1000:
        group = _GROUP_MARKS.get(language, " ") if mark == "," else ","
    decimals = old.decimals if decimals < 0 else decimals
    digits = write_numeral(value / number.scale, decimals, mark, group)
    before = number.part((number.start, number.digits[0]))
    after = number.part((number.digits[1], number.end))
    if number.value < 0 <= value:
        before, after = re.sub(f"[{_MINUSES}(（]", "", before), re.sub("[)）]", "", after)
    elif value < 0 <= number.value:
        before = "-" + before.replace("+", "")
    return before + digits + after


def _date(text: str, date: Date) -> Number:
    values = [year * 10_000.0 + month * 100 + day for year, month, day in date.readings]
    span = (date.start, date.end)
    other = values[1] if date.ambiguous else None
    return Number(*span, text[date.start : date.end], values[0], other, kind="date", digits=span)


def _readings(digits: str, mark: str, language: str) -> list[Numeral]:
    """Of two readings, the one that is usual in the language comes first."""
    found = readings(digits, mark)
    return found[::-1] if DECIMAL_MARKS.get(language) == "," else found


def _read(text: str, start: int, end: int, found: list[Numeral], taken: int) -> Number:
    """The number around one run of digits. Text before `taken` belongs to another number."""
    if not found:
        return Number(start, end, text[start:end], 0, kind="version", digits=(start, end))
    if clock := _patterns()["clock"].match(text, start):
        value = int(clock[1]) + int(clock[2]) / 60
        return Number(*clock.span(), clock[0], value, kind="time", digits=clock.span())
    number = Number(start, end, "", 0, numeral=found[0], digits=(start, end))
    if exponent := _EXPONENT.match(text, end):
        number.scale, number.end = float(f"1{exponent[0]}"), exponent.end()
    negative = _take_prefix(text, number, taken)
    bracket = number.start > taken and text[number.start - 1] in "(（"
    bracket_inside = "(" in text[number.start : start]
    closed_early = (bracket or bracket_inside) and text[end : end + 1] == ")"
    number.end += closed_early
    _take_suffix(text, number)
    if closed_early and number.end == end + 1 and not bracket_inside:
        number.end, closed_early = end, False
    number.kind = _kind(text, number)
    number.value = found[0].value * number.scale
    number.precision = 10.0 ** -found[0].decimals * number.scale
    number.other = found[1].value * number.scale if len(found) > 1 else None
    if number.kind == "amount":
        if closed_early:
            number.start -= not bracket_inside
        elif bracket and text[number.end : number.end + 1] in (")", "）") and not negative:
            negative = _take_brackets(text, number)
        if negative or closed_early:
            number.value, number.other = -number.value, number.other and -number.other
    else:
        number = replace(number, start=start, end=end, unit="", unit_span=None)
    number.text = text[number.start : number.end]
    return number


def _take_prefix(text: str, number: Number, taken: int) -> bool:
    """Extend the number over a sign and a currency before it. True if the sign is a minus."""
    window = max(taken, number.start - 40)
    gap = len(text[window : number.start].rstrip(f"{_SPACES}(+{_MINUSES}")) + window
    between = text[gap : number.start]
    if (
        gap > window
        and len(between.replace(" ", "")) <= 2
        and not re.search(f"[{_MINUSES}] ", between)
    ):
        money = [
            m
            for m in units.currency_pattern().finditer(text, max(window, gap - 8), gap)
            if m.end() == gap
        ]
        # Words such as "euros" and "元" follow their number, and so belong to an earlier one.
        if money and not re.search("[a-zа-я]{3}|^[元圆圓]$", money[0][0]):
            number.currency, number.currency_span = units.currency_of(money[0]), money[0].span()
            number.start = money[0].start()
            if any(sign in between for sign in _MINUSES):
                return True
    at = number.start - 1
    if at < taken or text[at] not in _MINUSES + "+":
        return False
    if at and (at == taken or re.match(f"[{LETTER}\\d)%{_MINUSES}]", text[at - 1])):
        return False
    number.start = at
    return text[at] != "+"


def _take_suffix(text: str, number: Number) -> None:
    """Extend the number over its scale, then its currency or unit."""

    def following(pattern: re.Pattern[str]) -> re.Match[str] | None:
        at = number.end + (text[number.end : number.end + 1] in _SPACES + "-\n")
        return pattern.match(text, at)

    if scale := following(units.scale_pattern()):
        number.scale = units.scale_of(scale)
    elif (scale := following(_patterns()["short"])) and _is_short_scale(text, number, scale):
        number.scale = units.SHORT_SCALES[scale[0].lower().replace("т", "k")]
    elif scale := following(_patterns()["joined"]):
        number.scale, number.end = 1e6 if scale[1] == "M" else 1e3, scale.end()
        number.currency, number.currency_span = scale[2].replace("€", "EUR"), scale.span(2)
        number.scale_span = scale.span(1)
        return
    if scale and number.scale != 1:
        number.scale_span, number.end = scale.span(), scale.end()
    if money := following(units.currency_pattern()):
        # In "120 $ 130" and "120 EUR 130" of a table row, the currency is the next number's.
        leads = re.match(r"\s?\(?\d", text[money.end() : money.end() + 3])
        if not number.currency and not (leads and re.fullmatch(r"\S*[$£¥]", money[0])):
            number.currency, number.currency_span = units.currency_of(money), money.span()
            number.end = money.end()
        elif number.currency and not leads:
            if units.may_mean(
                text[slice(*number.currency_span or (0, 0))], units.currency_of(money)
            ):
                number.currency = units.currency_of(money)
            number.end = money.end()
    elif not number.currency and (unit := following(units.unit_pattern())):
        number.unit, number.unit_span, number.end = units.unit_of(unit), unit.span(), unit.end()


def _is_short_scale(text: str, number: Number, letters: re.Match[str]) -> bool:
    if number.currency or units.currency_pattern().match(text, letters.end() + 1):
        return True
    return letters.start() == number.end and letters[0] in ("k", "K", "M", "B", "MM")


def _take_brackets(text: str, number: Number) -> bool:
    """Brackets are an accountant's minus in a cell, but in prose they may be an aside."""
    whole_cell = not text[: number.start - 1].strip(" *") and not text[number.end + 1 :].strip(" *")
    if not whole_cell and number.digits != (number.start, number.end):
        number.other = number.other or -number.value
        return False
    number.start, number.end = number.start - 1, number.end + 1
    if not whole_cell:
        number.other = number.other or -number.value
    return True


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    names = (
        r"no|nos|nr|sections?|§|clauses?|articles?|art|pages?|pp?|chapters?|figures?|fig|tables?"
        r"|items?|steps?|slides?|rows?|lines?|notes?|appendix|annex|exhibit|schedule|phase|tier"
        r"|paragraphs?|para|passages?|form|rule|option|level|part|week|amendment|addendum|iso|asc"
        r"|ifrs|ias|asu|topic|room|suite|grade|stage|question|lot|zone|building|floor|route"
        r"|пункт[а-я]*|п|стать[а-я]+|ст|раздел[а-я]*|стр|таблиц[а-я]+|приложени[а-я]+|этап[а-я]*"
        r"|строк[а-я]+|слайд[а-я]*|seite|abschnitt|absatz|abs|anlage|tabelle|ziffer|ziff|kw|zeile"
    )
    patterns = {
        "clock": r"([01]?\d|2[0-4]):([0-5]?\d)(?::[0-5]\d)?(?!\d)",
        "short": f"(?:mm|[kmbt])(?![{LETTER}\\d²³])",
        "joined": f"(?-i:([TkKM])(EUR|USD|CHF|GBP|€))(?![{LETTER}])",
        "version": rf"{WORD_START}(?:v|ver|version|rev|revision|верси[а-я]+|ред)\.?\s?$|版本$",
        "named": rf"(?:{WORD_START}(?:{names})\.?|[#№§第]|附件|附[录錄])\s?$",
        "nth": r"(?:st|nd|rd|th|-(?:й|я|е|го|м|ом|ой|ый))\b|\s?(?:кв\b|квартал|полугоди|季度|月)"
        r"|\.\s?(?:Quartal|Halbjahr)|\s?[ap]\.?m\b",
        "code": rf"[{LETTER}][-_/]?$|[{LETTER}][-_/]?\d+[-_/]$|(?:https?://|www\.)\S*$",
        "item": r"(?:^|\n)[\s#*>(（-]*$",
    }
    return {name: re.compile(pattern, re.IGNORECASE) for name, pattern in patterns.items()}


def _kind(text: str, number: Number) -> Kind:
    """Whether the digits state a quantity, or only name or count off something."""
    if number.currency or number.unit in ("%", "pp"):
        return "amount"
    start, end = number.digits
    digits, before, after = text[start:end], text[max(0, start - 60) : start], text[end : end + 12]
    patterns = _patterns()
    if patterns["version"].search(before[-12:]):
        return "version"
    is_year = len(digits) == 4 and digits.isdecimal() and 1900 <= int(digits) <= 2100
    if is_year and number.scale == 1 and number.unit in ("", "year") and number.start >= start - 1:
        return "year"
    if patterns["code"].search(before) or re.fullmatch(r"0\d+", digits):
        return "code"
    if re.search(r"(19|20)\d\d[-–/]$", before[-5:]) and len(digits) <= 2:
        return "code"
    if patterns["nth"].match(after):
        return "ordinal"
    if number.end > end:
        return "amount"
    if re.match(f"[{LETTER}_]|-[A-Z]\\b", after):
        return "code"
    counts_off = re.fullmatch(r"\d\d?(\.\d\d?)?", digits) and re.match(r"[.)）]\s|[、）]", after)
    if counts_off and patterns["item"].search(before):
        return "ordinal"
    if before.endswith(("[", "[^")) and after.startswith("]"):
        return "ordinal"
    named = patterns["named"].search(before[-14:]) and not number.numeral.group
    return "ordinal" if named else "amount"


def _continues(first: Number, second: Number) -> bool:
    """Chinese writes 120 million as 1億2000萬."""
    touching = first.scale_span and first.scale_span[1] == second.start
    return (
        bool(touching)
        and first.kind == second.kind == "amount"
        and first.scale >= 1e4
        and 0 < second.value < first.scale
    )


def _join(first: Number, second: Number) -> Number:
    return replace(
        second,
        start=first.start,
        text=first.text + second.text,
        value=first.value + (-second.value if first.value < 0 else second.value),
        digits=(first.digits[0], second.digits[1]),
        currency=first.currency or second.currency,
        currency_span=first.currency_span or second.currency_span,
    )


def _share_words(first: Number, second: Number) -> None:
    """In "from 100 to 120 million euros", the words after the second number serve both."""
    if first.kind != "amount" or second.kind != "amount" or first.end != first.digits[1]:
        return
    if not second.numeral.value / 20 <= first.numeral.value <= second.numeral.value * 20:
        return
    first.currency = first.currency or second.currency
    first.unit = "" if first.currency else second.unit
    if second.scale != 1:
        first.other, first.scale = first.value, second.scale
        first.value *= second.scale
        first.precision *= second.scale
