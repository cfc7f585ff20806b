"""What a figure is stated per: "per mile", "a month", "im Jahr", "в сутки", "每月"."""

import re
from functools import cache, lru_cache

from sverka.language import units
from sverka.language.units import WORD_END, WORD_START

_PER = re.compile(rf"(?i)(?:{WORD_START}(?:per|an?|each|pro|je|im|за|в) |/ ?|每)")
_SINGULARS = {"месяц": "month", "год": "year", "неделю": "week", "сутки": "day", "月": "month"}
_ADJECTIVES = {
    "month": r"monthly|monatlich\w*|monats(?=miete|geb|rate|preis)|ежемесячн\w+|月[租费費薪]",
    "year": r"annual(?:ly)?|yearly|p\.a\.|per annum|jährlich\w*|ежегодн\w+|年[租费費薪]",
    "week": r"weekly|wöchentlich\w*|еженедельн\w+",
    "day": r"daily|täglich\w*|ежедневн\w+",
    "h": r"hourly|stündlich\w*|stunden(?=satz|lohn)|почасов\w+",
}
_PER_YEAR = {"year": 1, "month": 12, "week": 52, "day": 365}


@lru_cache(maxsize=1 << 14)
def stated_per(text: str) -> str:
    """The one unit that follows "per" in the text."""
    found = set()
    for per in _PER.finditer(text):
        rest = text[per.end() : per.end() + 24].lower()
        if unit := units.unit_pattern().match(text, per.end()):
            found.add(units.unit_of(unit))
        found |= {unit for word, unit in _SINGULARS.items() if re.match(word + WORD_END, rest)}
    found -= {"%", "pp", "bp", "x", "s"}
    is_past = re.search(r"(?i)\b(?:ago|earlier|later|before|on|назад|ранее)\b|за год", text)
    return found.pop() if len(found) == 1 and not is_past else ""


@lru_cache(maxsize=1 << 14)
def implied_per(text: str) -> str:
    """The one unit that a word such as "monthly" gives."""
    found = [unit for unit in _ADJECTIVES if _adjective(unit).search(text)]
    return found[0] if len(found) == 1 else ""


@cache
def _adjective(unit: str) -> re.Pattern[str]:
    return re.compile(f"{WORD_START}(?:{_ADJECTIVES[unit]}){WORD_END}", re.IGNORECASE)


def rate_factor(per: str, to: str) -> float | None:
    """What turns a rate per one unit into the rate per another."""
    if per in _PER_YEAR and to in _PER_YEAR:
        return _PER_YEAR[per] / _PER_YEAR[to]
    return units.conversion(to, per)
