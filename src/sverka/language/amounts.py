"""Extend a numeral over the sign, currency, scale, unit and brackets that belong to it."""

import re
from dataclasses import replace

from sverka.language.lexicon import Lexicon, Term
from sverka.language.number import Number, Span
from sverka.language.numerals import SPACES, Numeral
from sverka.language.words import is_letter

MINUSES = "-−–‑－"
_EXPONENT = re.compile(r"[eE][-+]?\d\d?(?!\w)")
_LETTER_SCALES = {"k": 1e3, "m": 1e6, "mm": 1e6, "b": 1e9, "t": 1e12}
_LETTER_SCALE = re.compile(r"(?i:mm|[kmbt])(?![^\W_])|(?:Mds?|[TkKM])(?=€|\$|EUR|USD|CHF|GBP)")
_AFTER_SCALE = re.compile(r"\.?(?:\s(?:de\s|di\s|d['’])?)?")


def read_amount(
    text: str, digits: Span, found: list[Numeral], taken: int, words: Lexicon
) -> Number:
    """The amount around some digits. Text before `taken` belongs to another number."""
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
    gap = window + len(text[window : number.start].rstrip(f"{SPACES}(+{MINUSES}"))
    between = text[gap : number.start]
    if gap > window and not re.search(f"[{MINUSES}] ", between):
        for at in range(max(taken, gap - 4), gap):
            term = None if at and is_letter(text[at - 1]) else words.term_at(text, at)
            if term and at + len(term.text) == gap and _may_lead(term, between):
                number.currency, number.currency_span, number.start = term.name, (at, gap), at
                if any(sign in between for sign in MINUSES):
                    return True
                break
    at = number.start - 1
    if at >= taken and text[at] == "%" and not text[at - 1 : at].strip(" (-+"):  # Turkish
        number.unit, number.unit_span, number.start = "%", (at, at + 1), at
        at -= 1
    if at < taken or text[at] not in MINUSES + "+":
        return False
    if at and (at == taken or is_letter(text[at - 1]) or text[at - 1] in ")%" + MINUSES):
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
    at = number.end + 2 * text.startswith((",- ", ",– ", ".– "), number.end)  # 1.200,- €
    at += text[at] in SPACES + "-\n"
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
        if term and term.role == "scale" and term.scale > number.scale:  # "mil milhões"
            number.scale *= term.scale
            number.end = at + len(term.text)
            number.scale_span = (number.scale_span[0], number.end)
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


def with_brackets(text: str, number: Number, taken: int) -> Number:
    """Brackets are a minus in a cell or a row of numbers, and elsewhere an aside or a footnote."""
    start, end = number.start - 1, number.end + 1
    is_signed = number.text[0] in MINUSES + "+"
    if (
        start < taken
        or is_signed
        or text[start] not in "(（"
        or text[end - 1 : end] not in (")", "）")
    ):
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
    if is_bare and re.fullmatch(r"\d", number.text) and _marks_note(text, start, end):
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
