"""The words that stand beside numbers in a language, from the CLDR data that babel ships."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from sverka.language.words import is_letter

if TYPE_CHECKING:
    from babel import Locale

# What reports write and CLDR lacks. Spellings are parted by `|`, and count in every language.
_SCALES = {
    1e3: "thousands|milliers|miles de|tsd|тыс|千|仟",
    1e4: "万|萬",
    1e5: "lakh|lakhs",
    1e6: "millions|mn|mln|mio|百万|百萬|佰萬",
    1e7: "crore|crores|千万|千萬|仟萬",
    1e8: "亿|億",
    1e9: "billions|bn|bln|mrd|mld|mds|milliarden|milliards|十亿|十億",
    1e12: "trn|tn|万亿|萬億",
}
_CURRENCIES = {
    "USD": "US$|U.S. dollars|долл|долл. США|美金",
    "CAD": "C$",
    "AUD": "AU$",
    "SGD": "S$",
    "GBP": "pounds sterling|sterling",
    "RUB": "₽|руб|roubles",
    "CNY": "RMB|元|人民币|人民幣",
    "TWD": "NTD|新台幣|新臺幣",
    "JPY": "円|￥",
    "INR": "Rs",
    "KRW": "원",
    "KZT": "₸|тенге",
    "UAH": "₴|грн",
    "TRY": "₺|TL",
}
_SHARED_SIGNS = {
    r"\$|d[oó]ll?ar\w*|доллар\w*": "USD CAD AUD NZD HKD SGD TWD MXN ARS CLP COP",
    "[¥￥]": "CNY JPY",
    "元": "CNY TWD HKD",
    r"kr|kron\w+": "SEK NOK DKK ISK",
}
_UNITS = {
    "%": "％|٪|per cent|pct|per cento",
    "pp": "percentage point|percentage points|percentage-point|pp|p.p.|ppt|ppts|п.п.|п. п."
    "|процентный пункт|процентного пункта|процентных пункта|процентных пунктов|prozentpunkt"
    "|prozentpunkte|prozentpunkten|%-punkte|point de pourcentage|points de pourcentage"
    "|puntos porcentuales|punti percentuali|pontos percentuais|procentpunt|个百分点|個百分點",
    "bp": "basis point|basis points|basis-point|bp|bps|б.п.|б. п.|базисных пункта|базисных пунктов"
    "|basispunkte|points de base|puntos básicos|punti base|pontos-base|个基点|個基點",
    "x": "x|×|倍|times|раз|раза",
    "t": "ton|tons|tonne|tonnes",
    "l": "l|litre|litres",
    "m": "metre|metres",
    "km": "kilometre|kilometres",
    "h": "h|hrs",
    "lb": "lb|lbs",
    "oz": "oz|ounce|ounces",
    "gal": "gal|gallon|gallons",
    "MWh": "MWh",
    "GWh": "GWh",
}
_CLDR_UNITS = {
    "concentr-percent": "%",
    **{f"duration-{unit}": unit for unit in ("year", "month", "week", "day")},
    **{"duration-hour": "h", "duration-minute": "min", "duration-second": "s"},
    **{"length-kilometer": "km", "length-meter": "m", "length-mile": "mi"},
    **{"length-centimeter": "cm", "length-millimeter": "mm", "area-square-meter": "m²"},
    **{"mass-tonne": "t", "mass-kilogram": "kg", "mass-gram": "g", "mass-milligram": "mg"},
    **{"volume-liter": "l", "volume-milliliter": "ml", "volume-cubic-meter": "m³"},
    **{"energy-kilowatt-hour": "kWh", "power-kilowatt": "kW", "power-megawatt": "MW"},
}
_ENDING = re.compile(r"[а-яії]{1,3}\b|(?:ami|ach|om)\b")
"""CLDR gives a scale in one grammatical case only."""
_CODES_THAT_ARE_WORDS = ("ALL", "AMD", "CUP", "TOP")
# A bare "dollars" or "francs" is taken for these, or for the language's own currency.
_WELL_KNOWN = ("USD", "EUR", "CHF", "JPY", "CNY", "INR", "RUB")


class Term(NamedTuple):
    """A word or sign that says what a number counts."""

    text: str
    role: Literal["scale", "currency", "unit"]
    name: str = ""
    """The ISO code of a currency, or our symbol for a unit."""
    scale: float = 1


class Lexicon:
    """One language's marks, months, scales, currencies and units, with English behind them."""

    def __init__(self, language: str) -> None:
        from babel import Locale, localedata

        english = Locale("en")
        own = Locale.parse(language) if language and localedata.exists(language) else english
        self.mark: str = own.number_symbols["latn"]["decimal"]
        self.group: str = own.number_symbols["latn"]["group"]
        self.day_first = own.date_formats["short"].pattern.startswith("d")
        locales = [english] if own == english else [english, own]
        self.months: list[list[str]] = [
            [locale.months[context][width][month] for month in range(1, 13)]
            for locale in reversed(locales)
            for context in ("format", "stand-alone")
            for width in ("wide", "abbreviated")
        ]
        """Each way to write the twelve months, the language's own first."""
        self.month_named = {"sept": (9, "Sept")} | {
            name.lower().rstrip("."): (month, name)
            for names in reversed(self.months)
            for month, name in enumerate(names, 1)
        }
        # English units stay out of other languages: "miles" is Spanish for thousands.
        borrowed = (term for term in _terms(english) if term.role != "unit" or len(term.text) < 4)
        terms = [*_common_terms(), *(borrowed if own != english else ()), *_terms(own)]
        self._terms: dict[str, list[Term]] = {}
        for text, term in sorted({t.text: t for t in terms}.items(), key=lambda t: -len(t[0])):
            self._terms.setdefault(text[:2].lower(), []).append(term)

    def term_at(self, text: str, at: int) -> Term | None:
        """The longest term that starts at a position. Capitals count in codes and symbols."""
        key = text[at : at + 2].lower()
        for term in self._terms.get(key, []) + self._terms.get(key[:1], []):
            end = at + len(term.text)
            written = text[at:end].replace("\u00a0", " ").replace("\n", " ")
            any_case = len(written) > 3 or (len(written) > 1 and term.role == "scale")
            if written != term.text and not (any_case and written.lower() == term.text.lower()):
                continue
            if not is_letter(written[-1]) or not is_letter(text[end : end + 1]):
                return term
            if term.role == "scale" and len(written) > 4 and (ending := _ENDING.match(text, end)):
                return term._replace(text=written + ending[0])
        return None


@cache
def lexicon(language: str) -> Lexicon:
    return Lexicon(language)


def may_mean(written: str, currency: str) -> bool:
    """Whether a sign or word that several currencies share, such as `$`, can stand for this one."""
    return any(
        currency in codes.split() and re.fullmatch(sign, written, re.IGNORECASE)
        for sign, codes in _SHARED_SIGNS.items()
    )


def _common_terms() -> Iterator[Term]:
    for scale, words in _SCALES.items():
        yield from (Term(word, "scale", scale=scale) for word in words.split("|"))
    for code, words in _CURRENCIES.items():
        yield from (Term(word, "currency", code) for word in words.split("|"))
    for unit, words in _UNITS.items():
        yield from (Term(word, "unit", unit) for word in words.split("|"))


def _terms(locale: "Locale") -> Iterator[Term]:
    # babel has no public way to list the forms of a unit or of a currency's name.
    for key, unit in _CLDR_UNITS.items():
        for width in ("short", "long"):
            for form, pattern in locale._data["unit_patterns"].get(key, {}).get(width, {}).items():
                word = " ".join(pattern.removeprefix("{0}").split()).rstrip(".")
                # One letter for a length of time, such as the Spanish "a", is mostly another word.
                unclear = len(word) == 1 and is_letter(word) and key.startswith("duration")
                if form != "per" and pattern.startswith("{0}") and word and not unclear:
                    yield Term(word, "unit", unit)
    yield from _currencies(locale)
    for forms in locale.compact_decimal_formats.values():
        for size, pattern in (item for form in forms.values() for item in form.items()):
            zeros = pattern.pattern.count("0")
            word = " ".join(re.sub("['0]", "", pattern.pattern).split()).rstrip(".")
            # A lone "M" or "k" is a scale only in some company, which the reader of numbers knows.
            if zeros and word and not (len(word) == 1 and is_letter(word)):
                yield Term(word, "scale", scale=int(size) / 10 ** (zeros - 1))


def _currencies(locale: "Locale") -> Iterator[Term]:
    symbols, plurals = dict(locale.currency_symbols), locale._data["currency_names_plural"]
    own = _own_currencies(locale.language)
    names = {
        code: {locale.currencies.get(code, code), *plurals.get(code, {}).values()}
        for code in (*symbols, *_WELL_KNOWN, *own)
        if code not in _CODES_THAT_ARE_WORDS
    }
    words = {name: re.findall(r"[^\s-]+", name) for forms in names.values() for name in forms}
    shared = Counter(w for forms in names.values() for w in {w for n in forms for w in words[n]})
    for code, forms in names.items():
        spellings = [code, symbols.get(code, code), *forms]
        yield from (Term(text.rstrip("."), "currency", code) for text in spellings)
    for code in (*_WELL_KNOWN, *own):
        for name in (name for name in names.get(code, ()) if "(" not in name):
            # The noun of "Swiss francs" is the word that other currencies share, or the shorter.
            noun = max(words[name], key=lambda word: (len(word) > 2, shared[word], -len(word)))
            yield Term(noun, "currency", code)


def _own_currencies(language: str) -> list[str]:
    if language == "en":
        return []
    from babel.core import get_global
    from babel.numbers import get_territory_currencies

    territory = get_global("likely_subtags").get(language, "").rpartition("_")[2]
    return list(get_territory_currencies(territory))
