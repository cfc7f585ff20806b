"""Digits with their group and decimal marks: 1,204.5 and 1 204,5 and 1'204.5."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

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


def mark_by_groups(texts: Sequence[str]) -> str:
    """In a column of 812 and 24.966, the dot parts the thousands, or 812 would have one too."""
    signs = {text[-4] for text in texts if AMBIGUOUS.fullmatch(text)}
    if len(signs) != 1 or not any(re.fullmatch(r"[1-9]\d\d", text) for text in texts):
        return ""
    return "," if signs == {"."} else "."


def write_numeral(value: float, decimals: int, mark: str = ".", group: str = "") -> str:
    """The size of `value`, with halves rounded up as people and spreadsheets round them."""
    plain = f"{abs(value) * (1 + 1e-14):,.{decimals}f}"
    return plain.translate({ord(","): group, ord("."): mark})
