"""Find the numbers in a text, each with its sign, scale, currency and unit, and restyle them."""

import re
from dataclasses import dataclass, replace

from sverka.language.labels import PERIOD, Kind, identifier_end, kind_of
from sverka.language.lexicon import Lexicon, Term, lexicon
from sverka.language.moments import Moment, Parts, moment_at, write_date, write_time
from sverka.language.numerals import SPACES, Numeral, digit_runs, readings, write_numeral
from sverka.language.spelled import spelling
from sverka.language.words import HAN, is_letter

Span = tuple[int, int]

_MINUSES = "-−–‑－"
_RANGE = re.compile(r"\s?(?:[-–—~～至到]|to|and|bis|auf|und|до|и|à|et|a|y|e|tot|do|till)\s?")
_EXPONENT = re.compile(r"[eE][-+]?\d\d?(?!\w)")
_LETTER_SCALES = {"k": 1e3, "m": 1e6, "mm": 1e6, "b": 1e9, "t": 1e12}
_LETTER_SCALE = re.compile(r"(?i:mm|[kmbt])(?![^\W_])|(?:Mds?|[TkKM])(?=€|\$|EUR|USD|CHF|GBP)")
_AFTER_SCALE = re.compile(r"\.?(?:\s(?:de\s|di\s|d['’])?)?")
_FRACTION_WORD = re.compile(
    r"(?i)\s(?:and\s(?:a|one)[\s-]half|(?:third|fourth|fifth|tenth)s?\b|quarters\sof|hundred"
    r"|point\s|dozen|с половиной|трет|четверт|drittel|viertel|tiers|quarts|tercios|et demi|y medi)"
)


@dataclass(slots=True)
class Number:
    """A number as a text writes it. Only an amount, a date or a time asserts anything."""

    start: int
    end: int
    text: str
    """With its sign, currency, scale and unit."""
    value: float
    """With sign and scale applied. 12% is 12, a date is 20250304, and a time is in hours."""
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
    parts: Parts = ()
    """Where the parts of a date or a time stand in `text`."""

    def part(self, span: Span | None) -> str:
        """The words at one of its spans."""
        return self.text[span[0] - self.start : span[1] - self.start] if span else ""

    def moved(self, by: int) -> "Number":
        """A copy of the number in a longer text, in which its own starts at `by`."""
        money, scale, unit = self.currency_span, self.scale_span, self.unit_span
        # Spelled out, since `replace` is five times slower and this runs for every cell.
        return Number(
            *(self.start + by, self.end + by, self.text, self.value, self.other, self.precision),
            *(self.currency, self.unit, self.scale, self.kind, self.numeral),
            (self.digits[0] + by, self.digits[1] + by),
            money and (money[0] + by, money[1] + by),
            scale and (scale[0] + by, scale[1] + by),
            unit and (unit[0] + by, unit[1] + by),
            self.parts,
        )

    def matches(self, value: float) -> bool:
        """Whether `value`, rounded as this number is, gives either of its readings."""
        if rounds_to(value, self.value, self.precision):
            return True
        if self.other is None or not self.value:
            return False
        return rounds_to(value, self.other, self.precision * abs(self.other / self.value))


def rounds_to(value: float, rounded: float, precision: float) -> bool:
    return abs(value - rounded) <= precision / 2 + abs(rounded) * 1e-12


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
            number = _amount(text, (start, end), [Numeral(in_words)], taken, words)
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
    if old.value < 1000:
        group = words.group if mark == words.mark else {".": ",", ",": "."}.get(mark, "")
    digits = write_numeral(size, decimals, mark, group)
    if re.search(r"\d,\d\d,\d{3}", written):
        digits = re.sub(r"(?<=\d)(?=(?:\d\d)*\d{3}(?:\.|$))", ",", write_numeral(size, 0))
        digits += write_numeral(size, decimals)[-decimals - 1 :] if decimals else ""
    elif spelled and is_letter(written[:1]) and value >= 0 and not decimals and size < 1e15:
        digits = spelled.write(int(write_numeral(size, 0)), written)
    before = number.part((number.start, number.digits[0]))
    after = number.part((number.digits[1], number.end))
    is_negative = value < 0 and bool(digits.strip("0.,"))
    was_negative = bool(re.search(f"[{_MINUSES}(（]", before)) or after == "-"
    if was_negative and not is_negative:
        before = re.sub(f"[{_MINUSES}(（]", "", before)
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
        number = _amount(text, (start, end), found, taken, words)
        is_signed = number.start < start and not number.currency
        is_sure = number.currency or is_signed or number.unit in ("%", "pp", "bp")
        kind = "amount" if is_sure else kind_of(text, start, end, measured=number.end > end)
        if kind == "amount":
            return _bracketed(text, number, taken)
    number = Number(start, end, text[start:end], 0, kind=kind, digits=(start, end))
    if found:
        number.value, number.numeral = found[0].value, found[0]
        number.precision = 10.0 ** -found[0].decimals
    return number


def _amount(text: str, digits: Span, found: list[Numeral], taken: int, words: Lexicon) -> Number:
    start, end = digits
    number = Number(start, end, "", 0, numeral=found[0], digits=digits)
    if exponent := _EXPONENT.match(text, end):
        number.scale, number.end = float(f"1{exponent[0]}"), exponent.end()
    negative = _take_prefix(text, number, taken, words)
    # An accountant's minus: $(536), (5)% and (1.2) million.
    opened = "(" in text[number.start : start]
    bracket = number.start > taken and text[number.start - 1] == "("
    closed = (opened or bracket) and text[end : end + 1] == ")"
    number.end += closed
    _take_suffix(text, number, words)
    if closed and not opened:
        negative = bool(number.scale_span or number.unit in ("%", "pp", "bp", "x")) or negative
        number.start -= negative and number.end > end + 1
        if text[number.start] != "(":
            number = replace(number, end=end, unit="", unit_span=None)
    elif opened:
        negative = True
        number.end += not closed and text[number.end : number.end + 1] == ")"
    if start == 0 and text[end:] == "-":
        negative, number.end = True, end + 1
    sign = -1 if negative else 1
    number.value = sign * found[0].value * number.scale
    number.other = sign * found[1].value * number.scale if len(found) > 1 else None
    number.precision = 10.0 ** -found[0].decimals * number.scale
    number.text = text[number.start : number.end]
    return number


def _take_prefix(text: str, number: Number, taken: int, words: Lexicon) -> bool:
    """Extend the number over a sign and a currency before it. True if the sign is a minus."""
    window = max(taken, number.start - 4)
    gap = window + len(text[window : number.start].rstrip(f"{SPACES}(+{_MINUSES}"))
    between = text[gap : number.start]
    if gap > window and not re.search(f"[{_MINUSES}] ", between):
        for at in range(max(taken, gap - 4), gap):
            term = None if at and is_letter(text[at - 1]) else words.term_at(text, at)
            if term and at + len(term.text) == gap and _may_lead(term, between):
                number.currency, number.currency_span, number.start = term.name, (at, gap), at
                if any(sign in between for sign in _MINUSES):
                    return True
                break
    at = number.start - 1
    if at < taken or text[at] not in _MINUSES + "+":
        return False
    if at and (at == taken or is_letter(text[at - 1]) or text[at - 1] in ")%" + _MINUSES):
        return False
    number.start = at
    return text[at] != "+"


def _may_lead(term: Term, between: str) -> bool:
    """Words such as "euro" and "元" follow their number, and "CAD-12" is a name."""
    is_word = term.text.isalpha()
    follows = term.text == "元" or (is_word and len(term.text) > 2 and not term.text.isupper())
    return term.role == "currency" and not follows and not (is_word and between == "-")


def _take_suffix(text: str, number: Number, words: Lexicon) -> None:
    """Extend the number over its scale, then its currency or unit."""
    if number.end >= len(text):
        return
    at = number.end + (text[number.end] in SPACES + "-\n")
    term = words.term_at(text, at)
    if term and term.role == "scale":
        number.scale, number.scale_span = term.scale, (at, at + len(term.text))
    elif (letter := _LETTER_SCALE.match(text, at)) and _is_scale(text, number, letter, words):
        joined = {"T": 1e3, "Md": 1e9, "Mds": 1e9}.get(letter[0]) if not number.currency else None
        number.scale = joined or _LETTER_SCALES.get(letter[0].lower(), 1e9)
        number.scale_span = letter.span()
    if number.scale_span:
        number.end = number.scale_span[1]
        link = _AFTER_SCALE.match(text, number.end)
        at = link.end() if link else number.end
        term = words.term_at(text, at)
    if not term or term.role == "scale":
        return
    span = (at, at + len(term.text))
    next_number = re.match(r"\s?\(?\d", text[span[1] : span[1] + 3])
    if term.role == "unit":
        if not number.currency and not (next_number and term.name == "x"):
            number.unit, number.unit_span, number.end = term.name, span, span[1]
    # In "120 $ 130" of a table row, the currency is the next number's.
    elif not (next_number and (number.currency or term.text[-1] in "$£¥")):
        # In "$5 CAD" the code says which dollar, and "元" adds nothing to "NT$5".
        if not number.currency or term.text.isupper():
            number.currency = term.name
        number.currency_span, number.end = number.currency_span or span, span[1]


def _is_scale(text: str, number: Number, letter: re.Match[str], words: Lexicon) -> bool:
    """A letter is a scale beside a currency or joined to the digits: "5 m" is five metres."""
    if text[letter.start() - 1] == "-":
        return False
    term = words.term_at(text, letter.end() + (text[letter.end() : letter.end() + 1] in SPACES))
    if number.currency or (term and term.role == "currency"):
        return True
    return letter.start() == number.end and letter[0] in ("k", "K", "M", "B", "MM")


def _bracketed(text: str, number: Number, taken: int) -> Number:
    """Brackets are a minus in a cell or a row of numbers, and elsewhere an aside or a footnote."""
    start, end = number.start - 1, number.end + 1
    if start < taken or text[start] not in "(（" or text[end - 1 : end] not in (")", "）"):
        return number
    before, after = text[max(0, start - 12) : start], text[end : end + 12]
    is_bare, is_alone = (
        number.digits == (number.start, number.end),
        not (before + after).strip(" *"),
    )
    in_row = is_bare and re.match(r"\s+[($]*\d", after) and re.search(r"[\d)]\s+$", before)
    if is_alone or in_row or (is_bare and number.value > 9 and re.search(r"[\d)]\s+$", before)):
        other = number.other and -number.other if is_alone else number.value
        signed = replace(number, start=start, end=end, text=text[start:end], other=other)
        signed.value = -abs(number.value)
        return signed
    if is_bare and len(number.text) == 1 and _marks_note(text, start, end):
        number.kind = "ordinal"
    number.other = number.other or -number.value
    return number


def _marks_note(text: str, start: int, end: int) -> bool:
    """Whether "(1)" marks a footnote or an item, and gives no count as in "North (4), South"."""
    digit, before = int(text[start + 1]), text[max(0, start - 2) : start]
    is_attached = not re.fullmatch(r"[^\W\d]\s", before)
    nearby = text[max(0, start - 600) : end + 600]
    is_listed = digit == 1 or all(f"({n})" in nearby for n in range(1, digit))
    return is_attached or is_listed or end == len(text)


def _is_figure(text: str, number: Number, is_unclear: bool) -> bool:
    """Whether a number in words is a quantity, and no part of a name, a fraction or a period."""
    start, end = number.digits
    if is_unclear:
        return bool(number.scale_span or number.unit == "%")
    before = text[max(0, start - 24) : start]
    if PERIOD.match(text, end) or _FRACTION_WORD.match(text, end):
        return False
    if re.search(r"(?i)(?:\w[-/_]|\b(?:hundred|thousand|point)(?: and)? )$", before):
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
    between = text[first.end : second.start]
    touches = between in (" ", " and ") if in_words else not between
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
    is_range = _RANGE.fullmatch(between)
    days = [n for n in (first, second) if n.text.isdecimal() and n.value <= 31]
    if is_range and len(days) == 1 and "date" in (first.kind, second.kind):
        # "October 20-21" and "20 to 21 October", but not "rose by 5 to 21 October".
        if days[0] is first or len(between) == 1:
            days[0].kind = "ordinal"
    elif first.kind == "ordinal" and second.kind == "amount":
        # "clauses 4.2, 4.3 and 4.7" and "page 3 of 12", but not "in week 3, 12 were late".
        goes_on = between == ", " and re.match(r"[,.;)]|$| and", text[second.end : second.end + 4])
        if second.digits == (second.start, second.end) and (
            is_range or goes_on or between == " of "
        ):
            second.kind = "ordinal"
    elif is_range and first.kind == second.kind == "amount" and first.end == first.digits[1]:
        _share(first, second, is_dash=len(between.strip()) == 1 and not between.strip().isalpha())


def _share(first: Number, second: Number, *, is_dash: bool) -> None:
    """In "from 100 to 120 million euros", the words after the second number serve both."""
    size = second.numeral.value
    if not (is_dash or size / 20 <= first.numeral.value <= size * 20):
        return
    if first.currency and second.unit:
        return
    if is_dash or second.scale_span:
        second.currency = second.currency or first.currency
    if not second.currency_span or second.currency_span[0] > second.digits[0]:
        first.currency = first.currency or second.currency
    first.unit = second.unit
    if second.scale_span and (first.currency or not second.currency):
        first.other = first.other and first.other * second.scale if is_dash else first.value
        first.scale = second.scale
        first.value *= second.scale
        first.precision *= second.scale
