"""Find the numbers in a text, each with its sign, scale, currency and unit, and restyle them."""

import re
from dataclasses import replace
from itertools import pairwise

from sverka.language.amounts import MINUSES, read_amount, with_brackets
from sverka.language.dates import Moment, moment_at, write_date, write_time
from sverka.language.labels import PERIOD, Kind, identifier_end, is_year, kind_of
from sverka.language.lexicon import Lexicon, lexicon
from sverka.language.number import Number, Span, rounds_to
from sverka.language.numerals import Numeral, digit_runs, readings, write_numeral
from sverka.language.spelled import spelling
from sverka.language.words import HAN, is_letter

__all__ = ["RANGE", "Number", "Span", "find_numbers", "restyle", "rounds_to"]

RANGE = re.compile(r"\s?(?:[-–—~～至到]|to|and|bis|auf|und|до|и|à|et|a|y|e|tot|do|till)\s?")
_FRACTION_WORD = re.compile(
    r"(?i)\s(?:and\s(?:a|one)[\s-]half|(?:third|fourth|fifth|tenth)s?\b|quarters\sof|hundred"
    r"|point\s|dozen|с половиной|трет|четверт|drittel|viertel|tiers|quarts|tercios|et demi|y medi)"
)


def find_numbers(
    text: str, language: str = "", *, mark: str | None = None, order: str = ""
) -> list[Number]:
    """Every number in the text, in order.

    The language, or a decimal `mark` known from elsewhere, settles whether 1,204 is a thousand or
    one and a bit. With neither, or with an empty mark, the number keeps both readings. `order`,
    "dm" or "md", does the same for 03/04/2025.
    """
    spoken = _language_for(text, language)
    words, spelled = lexicon(spoken), spelling(spoken)
    if mark is None:
        mark = words.mark if language == spoken else ""
    spaced = "," in (mark, words.mark) or (not mark and text.replace(" ", "").isdecimal())
    runs = [(start, end, 0) for start, end in digit_runs(text, spaced=spaced)]
    if spelled and len(text) > 2:
        runs = sorted([*runs, *spelled.find(text)])
    numbers: list[Number] = []
    for start, end, in_words in runs:
        taken = numbers[-1].end if numbers else 0
        if start < taken:
            continue
        if in_words and spelled:
            number = read_amount(text, (start, end), [Numeral(in_words)], taken, words)
            goes_on = numbers and _continues(text, numbers[-1], number)
            if not goes_on and not _is_figure(text, number, spelled.is_unclear(text[start:end])):
                continue
        elif (moment := moment_at(text, start, words, order)) and moment.start >= taken:
            number = _moment(text, moment)
        else:
            number = _in_digits(text, start, end, taken, mark, words)
        if numbers and _continues(text, numbers[-1], number):
            number = _join(text, numbers.pop(), number)
        elif numbers and number.start - taken < 7:
            _relate(text, numbers[-1], number)
            _share_along_list(text, numbers[-12:])
        numbers.append(number)
    return numbers


def restyle(number: Number, value: float, language: str = "", *, decimals: int = -1) -> str:
    """`number.text` with another value, in the same scale, marks and, by default, decimals."""
    language = _language_for(number.text, language)
    words, spelled = lexicon(language), spelling(language)
    if number.kind == "date":
        return write_date(number.text, number.parts, value, words)
    if number.kind == "time":
        return write_time(number.text, number.parts, value)
    old, written = number.numeral, number.part(number.digits)
    decimals, size = old.decimals if decimals < 0 else decimals, abs(value) / number.scale
    mark = old.mark or {",": ".", ".": ","}.get(old.group, words.mark)
    group = old.group
    if old.value < 1000 and not number.is_plain:
        group = words.group if mark == words.mark else {".": ",", ",": "."}.get(mark, "")
    digits = write_numeral(size, decimals, mark, group)
    if re.search(r"\d,\d\d,\d{3}", written):
        whole, point, fraction = write_numeral(size, decimals).partition(".")
        digits = re.sub(r"(?<=\d)(?=(?:\d\d)*\d{3}$)", ",", whole) + point + fraction
    elif spelled and is_letter(written[:1]) and value >= 0 and not decimals and size < 1e15:
        digits = spelled.write(int(write_numeral(size, 0)), written)
    before = number.part((number.start, number.digits[0]))
    after = number.part((number.digits[1], number.end))
    is_negative = value < 0 and bool(digits.strip("0.,"))
    was_negative = bool(re.search(f"[{MINUSES}(（]", before)) or after == "-"
    if was_negative and not is_negative:
        before = re.sub(f"[{MINUSES}(（]", "", before)
        after = re.sub("[)）]|^-$", "", after)
    elif is_negative and not was_negative:
        before = before.replace("+", "-") if "+" in before else f"-{before}"
    return before + digits + after


def _language_for(text: str, language: str) -> str:
    """The language whose words to look for: a passage in another script is in another one."""
    if language in ("", "en") and not text.isascii():
        if re.search("[а-я]{2}", text):
            return "ru"
        if re.search(f"[{HAN}]", text):
            return "zh"
    return language or "en"


def _moment(text: str, moment: Moment) -> Number:
    span = (moment.start, moment.end)
    number = Number(*span, text[slice(*span)], moment.value, moment.other, digits=span)
    number.kind, number.parts = "time" if moment.is_time else "date", moment.parts
    if moment.is_time:
        number.precision = 1 / 3600 if any(part[0] == "s" for part in moment.parts) else 1 / 60
    return number


def _in_digits(text: str, start: int, end: int, taken: int, mark: str, words: Lexicon) -> Number:
    """The number around one run of digits. Text before `taken` belongs to another number."""
    found = readings(text[start:end], mark)
    if words.mark == ",":
        found.reverse()
    kind: Kind = "version"
    if (last := identifier_end(text, start)) >= end:
        end, kind = last, "code"
    elif found:
        number = read_amount(text, (start, end), found, taken, words)
        is_signed = number.start < start and not number.currency
        is_heading = is_year(text[start:end]) and text.startswith(" %", end)  # "2023 % change"
        is_share = number.unit in ("%", "pp", "bp") and not is_heading
        is_money = number.currency and text[start:end] != "000"  # "£000" heads a column
        is_sure = is_money or is_signed or is_share
        if number.part(number.currency_span) in ("$", "£") and found[0].group == ",":
            number.other = None
        kind = (
            "amount"
            if is_sure
            else kind_of(text, start, end, measured=number.end > end and not is_heading)
        )
        if kind == "amount":
            return with_brackets(text, number, taken)
    number = Number(start, end, text[start:end], 0, kind=kind, digits=(start, end))
    if found:
        number.value, number.numeral = found[0].value, found[0]
        number.precision = 10.0 ** -found[0].decimals
    return number


def _is_figure(text: str, number: Number, is_unclear: bool) -> bool:
    """Whether a number in words is a quantity, and no part of a name, a fraction or a period."""
    start, end = number.digits
    if is_unclear:
        is_measured = number.end > end and number.numeral.value > 1
        return is_measured or bool(number.scale_span or number.unit == "%")
    before = text[max(0, start - 24) : start]
    if PERIOD.match(text, end) or _FRACTION_WORD.match(text, end):
        return False
    if re.search(r"(?i)(?:\w[-/_]|\b(?:hundred|thousand|point)(?: and)? )$", before):
        return False
    if re.search(r"(?i)\bthe(?:se)? two$", before + number.text):  # It only means "both".
        return False
    if number.end > end:
        return True
    in_name = text[start].isupper() and re.search(r"[\w,]\s$", before)
    return (
        not in_name
        and text[end : end + 1] not in ("-", "_", "/")
        and kind_of(text, start, end, measured=False) == "amount"
    )


def _continues(text: str, first: Number, second: Number) -> bool:
    """Whether two numbers are one, as in 1億2000萬 and "two thousand five hundred"."""
    if not first.scale_span or first.scale_span[1] != first.end or second.kind != "amount":
        return False
    in_words = is_letter(first.part(first.digits)[0]) and is_letter(second.text[0])
    between, is_korean = text[first.end : second.start], "가" <= first.text[-1] <= "힣"
    touches = between in (" ", " and ") if in_words else between in ("", " " * is_korean)
    return touches and 0 < second.value < first.scale


def _join(text: str, first: Number, second: Number) -> Number:
    value = first.value + (-second.value if first.value < 0 else second.value)
    joined = replace(second, start=first.start, text=text[first.start : second.end], value=value)
    joined.digits, joined.other = (first.digits[0], second.digits[1]), None
    joined.currency = first.currency or second.currency
    joined.currency_span = first.currency_span or second.currency_span
    return joined


def _relate(text: str, first: Number, second: Number) -> None:
    """Let the ends of a range share what only one of them says."""
    between = text[first.end : second.start]
    is_range = RANGE.fullmatch(between)
    days = [n for n in (first, second) if n.text.isdecimal() and n.value <= 31]
    if is_range and len(days) == 1 and "date" in (first.kind, second.kind):
        # "October 20-21" and "20 to 21 October", but not "rose by 5 to 21 October".
        if days[0] is first or len(between) == 1:
            days[0].kind = "ordinal"
    elif first.kind == "ordinal" and second.kind == "amount":
        # "clauses 4.2, 4.3 and 4.7" and "page 3 of 12", but not "in week 3, 12 were late".
        is_listed = between == ", " and re.match(
            r"[,.;)]|$| and", text[second.end : second.end + 4]
        )
        goes_on = (is_range or is_listed) and second.value < first.value + 20
        if second.digits == (second.start, second.end) and (
            goes_on or between in (" of ", "-", "–", "/")
        ):
            second.kind = "ordinal"
    elif is_range and first.kind == second.kind == "amount" and first.end == first.digits[1]:
        _share(first, second, is_dash=len(between.strip()) == 1 and not between.strip().isalpha())


def _share_along_list(text: str, numbers: list[Number]) -> None:
    """In "2.1, 3.4 and 5.0 million", pass on what the last but one got from the last."""
    for second, first in pairwise(reversed(numbers)):
        has_got = second.end == second.digits[1] and (second.scale != 1 or second.unit)
        is_alike = first.kind == "amount" and first.numeral.decimals == second.numeral.decimals
        is_bare = first.end == first.digits[1] and first.scale == 1
        if not (has_got and is_alike and is_bare and text[first.end : second.start] == ", "):
            return
        _share(first, second, is_dash=False)


def _share(first: Number, second: Number, *, is_dash: bool) -> None:
    """In "from 100 to 120 million euros", the words after the second number serve both."""
    size = second.numeral.value
    if not (is_dash or size / 20 <= first.numeral.value <= size * 20):
        return
    if first.currency and second.unit:
        return
    if is_dash or second.scale != 1:
        second.currency = second.currency or first.currency
    if not second.currency_span or second.currency_span[0] > second.digits[0]:
        first.currency = first.currency or second.currency
    first.unit = second.unit
    if second.scale != 1 and (first.currency or not second.currency):
        first.other = first.other and first.other * second.scale if is_dash else first.value
        first.scale = second.scale
        first.value *= second.scale
        first.precision *= second.scale
