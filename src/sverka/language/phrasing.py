"""How each language writes a currency, a scale or a unit, for corrections in its own style."""

from sverka.language import units

_SIGNS = {
    "USD": "$", "EUR": "€", "GBP": "£", "RUB": "₽", "KZT": "₸", "JPY": "¥", "INR": "₹", "UAH": "₴",
    "KRW": "₩",
}  # fmt: skip
_CURRENCY_WORDS = {
    "en": {"USD": "US dollars", "EUR": "euros", "RUB": "roubles", "KZT": "tenge", "JPY": "yen",
           "CNY": "yuan", "GBP": "pounds sterling", "CHF": "Swiss francs", "INR": "rupees"},
    "de": {"USD": "US-Dollar", "EUR": "Euro", "CHF": "Franken", "RUB": "Rubel", "JPY": "Yen"},
    "ru": {"USD": "долл. США", "EUR": "евро", "RUB": "руб.", "KZT": "тенге", "CNY": "юаней",
           "UAH": "грн", "KGS": "сом", "UZS": "сум", "BYN": "бел. руб."},
    "zh": {"USD": "美元", "EUR": "欧元", "CNY": "元", "JPY": "日元", "HKD": "港元", "GBP": "英镑",
           "TWD": "新台币", "RUB": "卢布"},
}  # fmt: skip
_SCALE_WORDS = {
    "en": {1e3: "thousand", 1e6: "million", 1e9: "billion", 1e12: "trillion"},
    "de": {1e3: "Tsd.", 1e6: "Mio.", 1e9: "Mrd."},
    "ru": {1e3: "тыс.", 1e6: "млн", 1e9: "млрд", 1e12: "трлн"},
}
_SCALE_LETTERS = {1e3: "K", 1e6: "M", 1e9: "B"}
_POINTS = {"en": " percentage points", "de": " Prozentpunkte", "ru": " п. п.", "zh": "个百分点"}


def currency_like(written: str, currency: str, language: str) -> str:
    """Another currency in the same form: as a sign, a code or a word."""
    if written.isascii() and written.isalpha() and written.isupper():
        return currency
    if not written[-1].isalpha() and not written.endswith("."):
        return _SIGNS.get(currency, currency)
    return _CURRENCY_WORDS[language].get(currency, currency)


def scale_like(written: str, scale: float, language: str) -> str | None:
    """Another scale in the same form, if the language has a word for it."""
    if written.lower() in units.SHORT_SCALES:
        letter = _SCALE_LETTERS.get(scale)
        return letter and (letter.lower() if written.islower() and scale == 1e3 else letter)
    return _SCALE_WORDS.get(language, {}).get(scale)


def points(language: str) -> str:
    return _POINTS[language]
