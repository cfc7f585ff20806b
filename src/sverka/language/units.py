"""Scales, currencies and units of measure, as English, Russian, German and Chinese write them."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from sverka.language.lexicon import may_mean as may_mean

# Chinese has no spaces, so only a Latin or Cyrillic letter continues a word.
LETTER = "A-Za-zÀ-ÖØ-öø-ÿА-Яа-яЁё"
WORD_START = f"(?<![{LETTER}])"
WORD_END = f"(?![{LETTER}])"
EDGE = f"(?!(?<=[{LETTER}])[{LETTER}])"
"""Anywhere but between two letters."""

_SCALES = {
    1e12: r"trillions?|trn|tn|триллион[а-я]*|трлн\.?|billionen|bio\.|[万萬][亿億]",
    1e9: r"billions?|bn|bln|миллиард[а-я]*|млрд\.?|milliarden?|mrd\.?|十[亿億]",
    1e8: r"[亿億]",
    1e7: r"crores?|[千仟][万萬]",
    1e6: r"million(?:s|en)?|mln|mn|mio\.?|миллион[а-я]*|млн\.?|[百佰][万萬]",
    1e5: r"lakhs?",
    1e4: r"[万萬]",
    1e3: r"thousands?|тысяч[а-я]*|тыс\.?|tausend|tsd\.?|[千仟](?![克米瓦卡])",
}
# These are scales only next to a currency or joined to the digits: "5 m" is five metres.
SHORT_SCALES = {"k": 1e3, "m": 1e6, "mm": 1e6, "b": 1e9, "t": 1e12}

_CURRENCIES = {
    "CAD": r"CA?\$|canadian dollars?",
    "AUD": r"AU?\$|australian dollars?",
    "NZD": r"NZ\$",
    "HKD": r"HK\$|hong kong dollars?|港[币幣元]",
    "SGD": r"S\$|singapore dollars?",
    "TWD": r"NT\$|NTD|新?[台臺][币幣]",
    "BRL": r"R\$",
    "USD": r"US\$|\$|(?:u\.?s\.?[ -])?dollars?|доллар[а-я]*(?: США)?|долл\.?(?: США)?|美[元金]",
    "EUR": r"€|euros?|евро|[欧歐]元",
    "GBP": r"£|pounds? sterling|sterling|british pounds?|фунт[а-я]* стерлингов|英[镑鎊]",
    "BYN": r"бел(?:\.|орусск[а-я]+) ?руб(?:\.|л[а-я]+)?",
    "RUB": r"₽|RUR|ro?ubles?|rubel|рубл[а-я]+|руб\.?|[卢盧]布",
    "JPY": r"yen|иен[аы]?|日[元圆圓]|円",
    "CNY": r"[¥￥]|RMB|yuan|renminbi|юан[а-я]+|元?人民[币幣]|[元圆圓]",
    "CHF": r"swiss francs?|(?:schweizer )?franken|瑞士法郎",
    "INR": r"₹|rupees?",
    "KZT": r"₸|tenge|тенге",
    "UAH": r"₴|грн\.?|грив[ен][а-я]+",
    "KRW": r"₩|[韩韓]元",
    "KGS": r"сом(?:ов|а|ах)?",
    "UZS": r"сум(?:ов|ах)?",
    "GEL": r"₾|lari|лари",
    "AMD": r"֏|drams?|драм(?:ов|ах)?",
    "AZN": r"₼|manats?|манат[а-я]*",
    "TRY": r"₺|turkish lira|турецк[а-я]+ лир[а-я]*",
    "THB": r"฿|baht|泰[铢銖]",
    "ILS": r"₪|shekels?|шекел[а-я]+",
    "NGN": r"₦|naira",
    "HUF": r"forints?",
    "AED": r"dirhams?|дирхам[а-я]*",
    "PHP": r"₱",
    "PLN": r"zł|zlotys?",
}
# Codes that are also words or names, such as ALL, TOP and AMD, are left out.
_OTHER_CODES = (
    "AED AFN AOA ARS AZN BDT BGN BHD BWP BYN CDF CLP COP CZK DKK DZD EGP ETB FJD GHS GTQ HNL HUF "
    "IDR ILS IQD ISK JMD JOD KES KGS KHR KWD LBP LKR LYD MDL MKD MMK MNT MOP MUR MVR MWK MXN "
    "MYR MZN NGN NIO NOK NPR OMR PKR PYG QAR RON RSD RWF SAR SEK THB TJS TMT TND TRY TTD TZS UGX "
    "UYU UZS VES VND XAF XOF ZAR ZMW"
)
# Each unit: its spellings, what it measures, and its size in that dimension's base unit.
_UNITS: dict[str, tuple[str, str, float]] = {
    "pp": (
        r"percentage[ -]points?|p\.?p\.?|ppts?|п\. ?п\.?|процентн[а-я]+ пункт[а-я]*"
        r"|prozentpunkte?n?|%-punkte?n?|[个個]?百分[点點]",
        "points",
        1,
    ),
    "bp": (r"basis points?|bps?|б\. ?п\.|базисн[а-я]+ пункт[а-я]*|[个個]?基[点點]", "points", 0.01),
    "%": (r"[%％]|per ?cent|pct|процент(?:а|ов)?|prozent", "percent", 1),
    "x": (r"[x×](?! ?[\d$€£(])|times|fache?[ns]?|раза?|倍", "times", 1),
    "GWh": (r"GWh|ГВт[·⋅* ]?ч", "energy", 1e6),
    "MWh": (r"MWh|МВт[·⋅* ]?ч|兆瓦[时時]", "energy", 1e3),
    "kWh": (r"kWh|кВт[·⋅* ]?ч|千瓦[时時]", "energy", 1),
    "MW": (r"MW|МВт|兆瓦", "power", 1e3),
    "kW": (r"kW|кВт|千瓦", "power", 1),
    "m²": (r"m[²2]|sqm|square met(?:er|re)s?|м[²2]|кв\. ?м|qm|平方米", "area", 1),
    "ft²": (r"ft[²2]|sq\.? ?ft|square f[eo]+t", "area", 0.09290304),
    "ha": (r"ha|hectares?|га|hektar|公[顷頃]", "area", 1e4),
    "m³": (r"m[³3]|cubic met(?:er|re)s?|м[³3]|куб\. ?м|立方米", "volume", 1e3),
    "ml": (r"ml|millilit(?:er|re)s?|мл|毫升", "volume", 1e-3),
    "l": (r"(?-i:l)|lit(?:er|re)s?|литр[а-я]*|л|公升", "volume", 1),
    "gal": (r"gallons?", "volume", 3.785411784),
    "kg": (r"kg|kilogram(?:s|m)?|кг|килограмм[а-я]*|公斤|千克", "mass", 1),
    "mg": (r"mg|milligram(?:s|m)?|мг|毫克", "mass", 1e-6),
    "g": (r"(?-i:g)|gram(?:s|m)?|грамм[а-я]*|克", "mass", 1e-3),
    "t": (r"(?-i:t)|(?:metric )?ton(?:ne)?s?|tonnen|тонн[а-я]*|т(?!\.)|公?[吨噸]", "mass", 1e3),
    "lb": (r"lbs?", "mass", 0.45359237),
    "km": (r"km|kilomet(?:er|re)s?|км|километр[а-я]*|公里|千米", "length", 1e3),
    "cm": (r"cm|centimet(?:er|re)s?|см|厘米", "length", 1e-2),
    "mm": (r"(?-i:mm)|millimet(?:er|re)s?|мм|毫米", "length", 1e-3),
    "m": (r"(?-i:m)|met(?:er|re)s?|метр[а-я]*|м|米", "length", 1),
    "mi": (r"miles?|英里", "length", 1609.344),
    "TB": (r"TB|terabytes?|ТБ", "data", 1e3),
    "GB": (r"GB|gigabytes?|ГБ", "data", 1),
    "MB": (r"MB|megabytes?|МБ", "data", 1e-3),
    "ms": (r"ms|milliseconds?|мс|毫秒", "time", 1e-3),
    "s": (r"seconds?|secs?|секунд[а-я]*|sekunden?|秒", "time", 1),
    "min": (r"minutes?|mins?|минут[а-я]*|мин|minuten|分[钟鐘]", "time", 60),
    "h": (r"hours?|hrs?|(?-i:h)|час(?:а|ов)?|ч|stunden?|std|小[时時]", "time", 3600),
    "day": (r"days?|день|дн(?:я|ей)|суток|tag(?:e|en)?|天", "time", 86400),
    "week": (r"weeks?|недел[а-я]+|wochen?|[周週]", "time", 604800),
    "month": (r"months?|месяц[а-я]*|мес|monat(?:e|en)?|[个個]月", "calendar", 1),
    "year": (r"years?|лет|года?|jahr(?:e|en)?|年", "calendar", 12),
}


def _named(patterns: list[str], letter: str) -> str:
    """Alternatives in groups whose names say which one matched."""
    return "|".join(f"(?P<{letter}{i}>{pattern})" for i, pattern in enumerate(patterns))


def _whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"{EDGE}(?=\S)(?:{pattern}){EDGE}", re.IGNORECASE)


@cache
def _codes() -> str:
    """A pattern for every ISO code."""
    return "|".join(sorted({*_CURRENCIES, *_OTHER_CODES.split()} - {"AMD", "GEL", "PHP"}))


@cache
def scale_pattern() -> re.Pattern[str]:
    return _whole_words(_named(list(_SCALES.values()), "s"))


@cache
def currency_pattern() -> re.Pattern[str]:
    return _whole_words(f"(?P<code>(?-i:{_codes()}))|{_named(list(_CURRENCIES.values()), 'c')}")


@cache
def unit_pattern() -> re.Pattern[str]:
    return _whole_words(_named([unit[0] for unit in _UNITS.values()], "u"))


def _which(match: re.Match[str]) -> int:
    return int((match.lastgroup or "")[1:])


def scale_of(match: re.Match[str]) -> float:
    return list(_SCALES)[_which(match)]


def currency_of(match: re.Match[str]) -> str:
    return match["code"] or list(_CURRENCIES)[_which(match)]


def unit_of(match: re.Match[str]) -> str:
    return list(_UNITS)[_which(match)]


def conversion(unit: str, to: str) -> float | None:
    """How many of `to` make one `unit`, if they measure the same thing."""
    if unit in _UNITS and to in _UNITS and _UNITS[unit][1] == _UNITS[to][1]:
        return _UNITS[unit][2] / _UNITS[to][2]
    return None


def is_time(unit: str) -> bool:
    return unit in _UNITS and _UNITS[unit][1] in ("time", "calendar")


@dataclass(frozen=True, slots=True)
class Measure:
    """What a header, a caption or a note says about the figures that it covers."""

    scale: float | None = None
    currency: str = ""
    currency_text: str = ""
    unit: str = ""


@cache
def _joined_scale() -> re.Pattern[str]:
    """A scale written onto its currency, as in `$m`, `kEUR`, `T€` and `£'000`."""
    money = "[$€£¥₽]|" + _codes()
    return re.compile(
        f"{WORD_START}(?:(?P<before>[kKTMm]) ?(?P<first>{money})"
        f"|(?P<second>{money}) ?(?P<after>[kKmM]|MM|mm|B|['’]?000s?))(?![{LETTER}\\d])"
        r"|(?<![\d,.])(?:['’]000s?|\(000['’]?s?\)|\b000['’]?s)"
    )


@lru_cache(maxsize=4096)
def stated_measure(text: str) -> Measure:
    """Read "in thousands of euros", "Выручка, тыс. руб." or "weight_kg".

    Words that belong to a figure, as in "a $5 million loan", say nothing of other figures, and
    neither does a text that names two currencies or two scales.
    """
    text = re.sub("(?<=_)[a-z]{3}$", lambda code: code[0].upper(), text).replace("_", " ")
    currencies = [m for m in currency_pattern().finditer(text) if not _beside_figure(text, m)]
    scales = {scale_of(m) for m in scale_pattern().finditer(text) if not _after_figure(text, m)}
    if re.search(r"(?i)(?<!\d )\b(?:cents|pence|копейках|коп\.)(?:\)|$)", text):
        scales = {0.01}
    if joined := _joined_scale().search(text):
        letters = (joined["before"] or joined["after"] or "").lower()
        scales = {SHORT_SCALES.get(letters.replace("t", "k"), 1e3)}
        currencies = list(currency_pattern().finditer(joined["first"] or joined["second"] or ""))
        text = text[: joined.start()] + text[joined.end() :]
    # In "新台币千元" the named currency says what the shared sign means.
    named = [m for m in currencies if not may_mean(m[0], currency_of(m))] or currencies
    agreed = len({currency_of(m) for m in named}) == 1
    return Measure(
        scale=scales.pop() if len(scales) == 1 else None,
        currency=currency_of(named[0]) if agreed else "",
        currency_text=named[0][0] if agreed else "",
        unit=_stated_unit(text),
    )


def _after_figure(text: str, match: re.Match[str]) -> bool:
    before = text[max(0, match.start() - 24) : match.start()]
    figure = re.search(r"(\d[\d.,]*)\s?(\S*)\s?$", before)
    if not figure or re.fullmatch(r"(19|20)\d\d,?|\d,|\d\d,", figure[1]) or figure[1][-1] == ",":
        return False
    return not figure[2] or bool(scale_pattern().fullmatch(figure[2]))


def _beside_figure(text: str, match: re.Match[str]) -> bool:
    before_figure = re.match(r"\s?\(?-?(?!(?:19|20)\d\d\b)\d", text[match.end() : match.end() + 8])
    return bool(before_figure) or _after_figure(text, match)


def _stated_unit(text: str) -> str:
    """A unit counts where it is set apart: in brackets, after a comma or "in", first or last."""
    for match in unit_pattern().finditer(text):
        unit, before, after = unit_of(match), text[: match.start()], text[match.end() :]
        if re.search(r"(\d\s?|/\s?|\b(per|pro|je|за|a) |每)$", before):
            continue
        if unit in ("%", "pp"):
            return unit
        if not before and len(match[0]) > 3 and not is_time(unit) and unit != "x":
            return unit
        apart = re.search(r"([(\[（,，:：]|\b(in|в))\s?(\S+ )?$", before)
        if re.match(r"\.?\s?($|[)\]）,;])", after) and (apart or _UNITS[unit][1] != "calendar"):
            return unit if apart or len(match[0]) > 1 else ""
    return ""
