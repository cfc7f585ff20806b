"""Dates, clock times and durations: reading them, and writing another in the same spelling."""

import re
from datetime import date
from typing import NamedTuple

from sverka.language.lexicon import Lexicon

Parts = tuple[tuple[str, int, int], ...]
"""Where each of `y`, `m` and `d`, or of `h`, `m`, `s` and `p` (am or pm), stands in a text."""

_YEAR = r"(?P<y>(?:1[89]|2[01])\d\d)"
_NAME = r"(?P<m>[^\W\d_][^\s\d.,;:()/-]{2,11})"
_NTH = r"(?P<n>st|nd|rd|th|er|-?го|\.?[º°])?"
_END = r"(?![.,]?\d|\s?%)"
_DATES = (
    rf"{_YEAR}(?P<s>[-/.]|\. )(?P<m>\d\d?)(?P=s)(?P<d>\d\d?)(?![.,]?\d)",
    rf"(?P<d>\d\d?)(?P<s>[-/.]|\. )(?P<m>\d\d?)(?P=s){_YEAR}(?![.,]?\d)",
    rf"(?P<d>\d\d?(?=/)|\d\d)(?P<s>[/.])(?P<m>\d\d?(?=/)|\d\d)(?P=s)(?P<y>\d\d){_END}",
    rf"(?:{_YEAR} ?[年년] ?)?(?P<m>\d\d?) ?[月월] ?(?P<d>\d\d?) ?[日号號일]",
    rf"{_YEAR}\. {_NAME}\.? (?P<d>\d\d?)(?=\.)",
    rf"(?P<d>\d\d?)-{_NAME}-(?P<y>\d\d){_END}",
    rf"(?P<d>\d\d?){_NTH}[.»]?[\s-]?(?:of |de )?{_NAME}(?:\.?,?[\s-](?:del? )?{_YEAR}{_END})?",
)
_MONTH_FIRST = rf"{_NAME}\.?\s(?P<d>\d\d?){_NTH}(?:,?\s*{_YEAR})?{_END}(?!\w)"
_DAY_AND_MONTH = r"(?P<d>\d\d?)\.(?P<m>\d\d)\.(?= [a-zа-я]|,)"
_TIMES = (
    r"(?P<h>\d\d?)\.(?P<m>[0-5]\d)(?P<s>)(?= Uhr| uur)",
    r"(?P<h>[01]?\d)(?:[:.](?P<m>[0-5]\d)(?::(?P<s>[0-5]\d))?)?\s?(?P<p>[ap]\.m\.|[ap]m\b|[AP]M\b)",
    r"(?P<h>\d{1,5})(?::|h(?=\d\d\b))(?P<m>[0-5]\d)(?::(?P<s>[0-5]\d))?(?![.,]?\d)",
)
_MAY_START = re.compile(r"\d{1,5}(?:[-/.:]\d|[.»]?[\s-]?[^\W\d]|\. \d|°)")
_WORD_BEFORE = re.compile(r"(\b[Ii]n\s)?([A-Z][A-Za-z]{2,8})\.?\s$")


class Moment(NamedTuple):
    """A date as its digits, 20250304 or with no year 304, or a time in hours."""

    start: int
    end: int
    value: float
    parts: Parts
    """Counted from `start`."""
    other: float | None = None
    is_time: bool = False


def moment_at(text: str, at: int, words: Lexicon, order: str) -> Moment | None:
    """The date or time whose first digit is at a position.

    `order` is "dm" or "md" if it is known which comes first in 03/04/2025.
    """
    before = _WORD_BEFORE.search(text, max(0, at - 14), at) if at > 3 else None
    if before and before[2].lower() in words.month_named:
        match = re.compile(_MONTH_FIRST).match(text, before.start(2))
        # "In March 12 claims were paid" names no day.
        if match and (match["y"] or not before[1]) and (found := _date(match, words, order)):
            return found
    if not _MAY_START.match(text, at):
        return None
    for pattern in (*_DATES, _DAY_AND_MONTH) if words.mark == "," else _DATES:
        if (match := re.compile(pattern).match(text, at)) and (found := _date(match, words, order)):
            return found
    for pattern in _TIMES:
        if match := re.compile(pattern).match(text, at):
            hours = int(match["h"])
            if half := match.groupdict().get("p"):
                hours = hours % 12 + 12 * (half[0] in "pP")
            value = hours + int(match["m"] or 0) / 60 + int(match["s"] or 0) / 3600
            return Moment(*match.span(), value, _parts(match, "hmsp"), is_time=True)
    return None


def _parts(match: re.Match[str], names: str) -> Parts:
    found = (name for name, part in match.groupdict().items() if part and name in names)
    return tuple((n, match.start(n) - match.start(), match.end(n) - match.start()) for n in found)


def _date(match: re.Match[str], words: Lexicon, order: str) -> Moment | None:
    digits_of_year = match.groupdict().get("y") or ""
    year, day, written = int(digits_of_year or 0), int(match["d"]), match["m"]
    if written.isdecimal():
        month = int(written)
    else:
        month, name = words.month_named.get(written.lower(), (0, ""))
        if not month or (name[0].isupper() and written[0].islower()):
            return None  # "5 may be late"
    if len(digits_of_year) == 2:
        year += 2000 if year < 70 else 1900
    parts, other = _parts(match, "ymdn"), None
    # Dots always put the day first. Slashes do so in Europe, and not in America.
    if match.groupdict().get("s") in ("/", "-") and parts[0][0] == "d":
        either = month != day and max(month, day) <= 12
        day_first = order == "dm" if order else words.day_first
        if month > 12 or (day <= 12 and not day_first):
            month, day = day, month
            parts = tuple(({"d": "m", "m": "d"}.get(n, n), a, b) for n, a, b in parts)
        if either and not order and not words.day_first:
            other = year * 10_000.0 + day * 100 + month
    try:
        date(year or 2000, month, day)
    except ValueError:
        return None
    return Moment(*match.span(), year * 10_000.0 + month * 100 + day, parts, other)


def write_date(text: str, parts: Parts, value: float, words: Lexicon) -> str:
    """Another date, spelled like `text`."""
    year, month, day = int(value) // 10_000, int(value) // 100 % 100, int(value) % 100
    old = {name: text[start:end] for name, start, end in parts}
    if not old:
        return f"{year:04}-{month:02}-{day:02}"
    two = [old[name] for name in "md" if old[name].isdecimal()]
    in_digits = len(two) == 2 and text.isascii() and all(len(part) == 2 for part in two)
    width = 2 if in_digits or any(part[0] == "0" for part in two) else 1
    new = {"d": f"{day:0{width}}", "m": f"{month:0{width}}"}
    if year and "y" in old:
        new["y"] = f"{year:04}"[-len(old["y"]) :]
    if old.get("n") in ("st", "nd", "rd", "th"):
        new["n"] = "th" if 4 <= day <= 20 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
    elif old.get("n") == "er" and day != 1:
        new["n"] = ""
    if not old["m"].isdecimal():
        new["m"] = _month_like(old["m"], month, words)
        _, _, end = next(part for part in parts if part[0] == "m")
        if text[end : end + 1] == "." and any(new["m"] == n[month - 1] for n in words.months[::2]):
            # A month written in full needs no stop.
            parts = tuple((n, a, b + (n == "m")) for n, a, b in parts)
    return _replaced(text, parts, new)


def _month_like(old: str, month: int, words: Lexicon) -> str:
    known = (n for n in words.months if old.lower() in (name.lower().rstrip(".") for name in n))
    new = next(known, words.months[1])[month - 1].rstrip(".")
    return new.upper() if old.isupper() else new.capitalize() if old[0].isupper() else new


def write_time(text: str, parts: Parts, value: float) -> str:
    """Another time or duration, given in hours, spelled like `text`."""
    old = {name: text[start:end] for name, start, end in parts}
    seconds = round(abs(value) * 3600) if "s" in old else round(abs(value) * 60) * 60
    hours, minutes = seconds // 3600, seconds // 60 % 60
    new = {"m": f"{minutes:02}", "s": f"{seconds % 60:02}"}
    if half := old.get("p"):
        letter = "p" if hours % 24 >= 12 else "a"
        new["p"] = (letter.upper() if half[0].isupper() else letter) + half[1:]
        hours = hours % 12 or 12
    padded = len(old.get("h", "")) == 2 and (old["h"][0] == "0" or not half)
    new["h"] = f"{'-' * (value < 0)}{hours:0{1 + padded}}"
    if "m" not in old and (minutes or not old):
        new["h"] += f":{minutes:02}"
    return _replaced(text, parts, new) if old else new["h"]


def _replaced(text: str, parts: Parts, new: dict[str, str]) -> str:
    for name, start, end in reversed(parts):
        text = text[:start] + new.get(name, text[start:end]) + text[end:]
    return text
