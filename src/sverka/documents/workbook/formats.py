"""Number formats: the text that a cell shows for its value.

Separators are always the English ones, since a file does not say which its reader would see.
"""

import operator
import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from sverka.documents.workbook.dates import date_writer

Writer = Callable[[float], str]

# Formats 14 and 22 follow the reader's locale, so they are shown in the one unambiguous order.
BUILT_IN = {
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    5: '"$"#,##0_);("$"#,##0)',
    6: '"$"#,##0_);[Red]("$"#,##0)',
    7: '"$"#,##0.00_);("$"#,##0.00)',
    8: '"$"#,##0.00_);[Red]("$"#,##0.00)',
    9: "0%",
    10: "0.00%",
    11: "0.00E+00",
    12: "# ?/?",
    13: "# ??/??",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    22: "yyyy-mm-dd h:mm",
    37: "#,##0_);(#,##0)",
    38: "#,##0_);[Red](#,##0)",
    39: "#,##0.00_);(#,##0.00)",
    40: "#,##0.00_);[Red](#,##0.00)",
    41: '#,##0_);(#,##0);"-"',
    42: '"$"#,##0_);"$"(#,##0);"$-"',
    43: '#,##0.00_);(#,##0.00);"-"',
    44: '"$"#,##0.00_);"$"(#,##0.00);"$-"',
    45: "mm:ss",
    46: "[h]:mm:ss",
    47: "mm:ss",
    48: "##0.0E+0",
    49: "@",
    **dict.fromkeys((14, *range(27, 32), 36, *range(50, 59)), "yyyy-mm-dd"),
    **dict.fromkeys(range(32, 36), "h:mm:ss"),
}

_TOKEN = re.compile(
    r'"[^"]*"?|\[[^\]]*\]?|[\\_*].|general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|.', re.I | re.S
)
_DATE_CODE = re.compile(r"y+|m+|d+|h+|s+|\[(?:h+|m+|s+)\]|am/pm|a/p", re.I)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)\s*(-?\d+\.?\d*)\]")
_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_ELAPSED = {"h": ("hours", 24), "m": ("minutes", 1440), "s": ("seconds", 86_400)}
# Excel rounds a half away from zero, and 2.675 is stored as a hair less than that.
_NUDGE = 1 + 2**-51


def general(value: float) -> str:
    """A number with no format: whole if it is whole, else ten digits, as a wide cell shows."""
    if -1e9 < value < 1e9:
        return f"{value + 0.0:.10g}"
    return f"{value:.15g}"


def is_date(number_format: str) -> bool:
    """Whether the format shows a date or a time of day. A duration is a number."""
    codes = [token for token in _sections(number_format)[0] if _DATE_CODE.fullmatch(token)]
    return bool(codes) and not any(code.startswith("[") for code in codes)


def duration_unit(number_format: str) -> tuple[str, int] | None:
    """For a format of elapsed time such as `[h]:mm`, its largest unit and how many make a day."""
    tokens = _sections(number_format)[0]
    elapsed = (token for token in tokens if token[0] == "[" and _DATE_CODE.fullmatch(token))
    return next((_ELAPSED[token[1].lower()] for token in elapsed), None)


def number_shown_as(text: str, number_format: str) -> float | None:
    """The number that this format shows as `text`, if there is one."""
    digits = re.search(r"\d[\d,]*\.?\d*", text)
    if not digits:
        return None
    _, per_day = duration_unit(number_format) or ("", 1)
    for power in (0, -2, 3, 6):
        for sign in "+-":
            value = float(f"{sign}{digits[0].replace(',', '')}e{power}") / per_day
            if writer(number_format)(value) == text:
                return value
    return None


@lru_cache(maxsize=4096)
def writer(number_format: str, from_1904: bool = False) -> Writer:
    """The function that shows numbers in this format."""
    if not number_format:
        return general
    if elapsed := duration_unit(number_format):
        # 137:30 would be taken for two numbers, or for a time of day.
        return lambda value: f"{general(value * elapsed[1])} {elapsed[0]}"
    sections = _sections(number_format)[:3]
    writers = [_section_writer(section, from_1904) for section in sections]
    conditions = [_condition(section) for section in sections]
    first = writers[0]

    def signed(write: Writer, value: float) -> str:
        text = write(abs(value))
        return f"-{text}" if value < 0 and text != write(0.0) else text

    def by_condition(value: float) -> str:
        for condition, write in zip(conditions, writers, strict=True):
            if condition is None or condition(value):
                only_negatives = condition and value < 0 and not condition(0.0)
                return write(-value) if only_negatives else signed(write, value)
        return general(value)

    def by_sign(value: float) -> str:
        if value > 0:
            return first(value)
        if value == 0:
            return writers[2 if len(writers) == 3 else 0](0.0)
        return writers[1](-value) if len(writers) > 1 else signed(first, value)

    return by_condition if any(conditions) else by_sign


def _sections(number_format: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(number_format):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections[:1] if sections[1:] == [["@"]] else sections


def _condition(section: list[str]) -> Callable[[float], bool] | None:
    match = next(filter(None, map(_CONDITION.fullmatch, section)), None)
    if not match:
        return None
    compare, bound = _COMPARISONS[match[1]], float(match[2])
    return lambda value: compare(value, bound)


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if token[0] in "[_*":
        return ""
    return token[1:] if token[0] == "\\" else token.strip('"')


def _section_writer(tokens: list[str], from_1904: bool) -> Writer:
    if any(map(_DATE_CODE.fullmatch, tokens)):
        parts = [(t.lower(), "") if _DATE_CODE.fullmatch(t) else ("", _literal(t)) for t in tokens]
        return date_writer(parts, from_1904)
    digits = [i for i, t in enumerate(tokens) if t.lower() in ("0", "#", "?", "general", "@")]
    if not digits:
        text = "".join(map(_literal, tokens)).strip()
        return lambda _: text
    start, end = digits[0], digits[-1] + 1
    start -= tokens[start - 1 : start] == ["."]
    scale = 100.0 ** min(tokens.count("%"), 4)
    while end < len(tokens) and tokens[end] == ",":
        scale, end = scale / 1000, end + 1
    if "/" in tokens[start : end + 1]:
        while end < len(tokens) and (tokens[end] == "/" or tokens[end].isdigit()):
            end += 1
    before = "".join(map(_literal, tokens[:start])).lstrip()
    after = "".join(map(_literal, tokens[end:])).rstrip()
    if set(tokens[start:end]) == {"?"} and before:
        return lambda value: f"{before}{general(value) if value else ''}{after}"
    write = _digits_writer(tokens[start:end])
    if scale == 1 and not before and not after:
        return write
    return lambda value: f"{before}{write(value * scale)}{after}"


def _digits_writer(tokens: list[str]) -> Writer:
    pattern = "".join(map(_literal, tokens)).lower().rstrip(",")
    if "general" in pattern or "@" in pattern:
        return general
    if "/" in tokens:
        return lambda value: _fraction(value, pattern)
    whole, _, fraction = pattern.partition("e")[0].partition(".")
    most = sum(map(fraction.count, "0#?"))
    if "e+" in pattern or "e-" in pattern:
        return lambda value: f"{value:.{most}E}"
    if re.search(r"[^0#?,\s]", whole):
        return lambda value: _masked(value, whole)
    least, width = fraction.count("0"), whole.count("0")
    # Some writers put a space where the format wants a comma, to group thousands.
    separator = "," if "," in whole else " " if re.search(r"\s", whole) else ""
    spec = f"{',' if separator else ''}.{most}f"
    if least == most and width <= 1 and separator != " ":
        return lambda value: format(value * _NUDGE, spec)

    def write(value: float) -> str:
        integer, _, decimals = format(value * _NUDGE, spec).partition(".")
        decimals = decimals.rstrip("0").ljust(least, "0")
        return integer.replace(",", separator).zfill(width) + (f".{decimals}" if decimals else "")

    return write


def _masked(value: float, mask: str) -> str:
    """Digits laid into a mask such as `000-00-0000`."""
    digits = list(f"{value * _NUDGE:.0f}")
    shown = [
        (digits.pop() if digits else "0" * (mark == "0")) if mark in "0#?" else mark
        for mark in reversed(mask)
    ]
    return "".join(digits + shown[::-1])


def _fraction(value: float, pattern: str) -> str:
    above, _, below = pattern.partition("/")
    fixed = int(below) if below.isdecimal() else 0
    largest = 10 ** min(len(below), 6) - 1 or 9
    denominator = fixed or Fraction(value).limit_denominator(largest).denominator
    numerator = round(value * denominator)
    whole, numerator = divmod(numerator, denominator) if " " in above else (0, numerator)
    if not numerator:
        return str(whole)
    return f"{whole or ''} {numerator}/{denominator}".strip()
