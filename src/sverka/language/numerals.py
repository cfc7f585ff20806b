"""Digits with their group and decimal marks: 1,204.5 and 1 204,5 and 1'204.5."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

SPACES = " \u00a0\u202f\u2009\u2007"
AMBIGUOUS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![.,]?\d)")
"""A thousand and more in one country, and one and a bit in another."""
_RUN = re.compile(
    rf"(?=[\d.½¼¾])(?:\d*[½¼¾]|\d+(?:[.,．٫٬]\d+|['’{SPACES[1:]}]\d{{3}}(?!\d))*|(?<![\w.)])\.\d+)"
)
_SPACED = re.compile(rf"(?<![A-Za-z])[1-9]\d{{0,2}}(?:[{SPACES}]\d{{3}}(?!\d)){{1,6}}(?:[.,]\d+)?")
_GROUPED = re.compile(
    r"(?P<whole>(?!0)\d{1,3}(?P<group>\D)(?:\d\d,)*\d{3}(?:(?P=group)\d{3})*|\d*)"
    r"(?:(?!(?P=group))(?P<mark>[.,٫])(?P<fraction>\d+))?"
)
_PLAIN = str.maketrans("．" + SPACES, "." + " " * len(SPACES))
_FRACTIONS = {"½": (0.5, 1), "¼": (0.25, 2), "¾": (0.75, 2)}
_LONGEST = 40
_ONES = re.findall(
    r"\w+",
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen",
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_WORDS = {w: n for n, w in enumerate(_ONES, 1)} | {w: 10 * n for n, w in enumerate(_TENS, 2)}
_SCALE_WORDS = {"dozen": 12, "hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9}


@dataclass(frozen=True, slots=True)
class Numeral:
    """One reading of a run of digits."""

    value: float
    decimals: int = 0
    mark: str = ""
    """The decimal mark, if it has one."""
    group: str = ""


def digit_runs(text: str, *, spaced: bool) -> Iterator[tuple[int, int]]:
    """Where the numerals stand. `spaced` says that a plain space may part the thousands."""
    position = 0
    while run := _RUN.search(text, position):
        start, position = run.span()
        wide = _SPACED.match(text, start)
        # No separate number starts with a zero, so "5 000" is one number in any language.
        if wide and (spaced or re.search(r" 0\d\d|,\d\d?$", wide[0])):
            position = max(position, wide.end())
        elif "," in run[0] and not readings(run[0]):
            for part in re.finditer("[^,]+", run[0]):
                yield start + part.start(), start + part.end()
            continue
        yield start, position


def readings(digits: str, mark: str = "") -> list[Numeral]:
    """What the digits can mean: nothing for 1.2.3, and without a `mark` two things for 1,204."""
    if len(digits) > _LONGEST:
        return []
    if digits.isdecimal():
        return [Numeral(float(digits))]
    if digits[-1] in _FRACTIONS:
        part, places = _FRACTIONS[digits[-1]]
        return [Numeral(float(digits[:-1] or 0) + part, places)]
    if AMBIGUOUS.fullmatch(digits):
        sign = digits[-4]
        fraction = Numeral(float(digits.replace(",", ".")), 3, mark=sign)
        thousands = Numeral(float(digits.replace(sign, "")), group=sign)
        if mark:
            return [fraction if mark == sign else thousands]
        return [fraction, thousands] if sign == "." else [thousands, fraction]
    if not (parts := _GROUPED.fullmatch(digits.translate(_PLAIN))):
        return []
    whole, decimals = re.sub(r"\D", "", parts["whole"]), parts["fraction"] or ""
    group = digits[parts.start("group")] if parts["group"] else ""
    return [Numeral(float(f"{whole}.{decimals}"), len(decimals), parts["mark"] or "", group)]


def decimal_mark(texts: Iterable[str]) -> str:
    """The decimal mark that the unambiguous numerals of a column or a document agree on."""
    votes = {".": 0, ",": 0}
    for text in texts:
        for run in _RUN.findall(text):
            found = readings(run)
            if len(found) != 1:
                continue
            if found[0].mark:
                votes[found[0].mark] += 1
            elif found[0].group in votes:
                votes["," if found[0].group == "." else "."] += 1
    if min(votes.values()) * 4 >= max(votes.values()):
        return ""
    return max(votes, key=lambda mark: votes[mark])


def mark_by_groups(texts: Sequence[str]) -> str:
    """In a column of 812 and 24.966, the dot parts the thousands, or 812 would have one too."""
    signs = {text[-4] for text in texts if AMBIGUOUS.fullmatch(text)}
    if len(signs) != 1 or not any(re.fullmatch(r"[1-9]\d\d", text) for text in texts):
        return ""
    return "," if signs == {"."} else "."


def spelled_numbers(text: str) -> Iterator[float]:
    """The numbers that English words give, from thirteen to "two hundred" or "five million"."""
    for found in _spelled().finditer(text.lower()):
        first, second, scale = found.groups()
        yield (_WORDS[first] + _WORDS.get(second, 0)) * _SCALE_WORDS.get(scale, 1)


@cache
def _spelled() -> re.Pattern[str]:
    words, ones, scales = "|".join(_WORDS), "|".join(_ONES[:9]), "|".join(_SCALE_WORDS)
    return re.compile(rf"\b({words})\b(?:[- ]({ones})\b)?(?: ({scales})\b)?")


def write_numeral(value: float, decimals: int, mark: str = ".", group: str = "") -> str:
    """The size of `value`, with halves rounded up as people and spreadsheets round them."""
    plain = f"{abs(value) * (1 + 1e-14):,.{decimals}f}"
    return plain.translate({ord(","): group, ord("."): mark})
