"""Tell digits that state a quantity from those that name a period, a page or a thing."""

import re
from typing import Literal

from sverka.language.words import NTH_ARTICLE, is_letter
from sverka.language.words_common import STOPWORDS

Kind = Literal["amount", "year", "date", "time", "version", "ordinal", "code"]

NUMBERED = re.compile(
    r"(?i)no\.|nos\.|nr|n[°ºo]\.|n[°º]|núm|[#№§¶]+|sections?|clauses?|articles?|art|page|pp?\.|sec"
    r"|chapters?|figure|fig|table|chart|item|step|slides?|row|line|note|footnote|appendix|annex"
    r"|exhibit|schedule|phase|tier|paragraphs?|para|passage|form|rule|option|level|part|week|id"
    r"|amendment|addendum|iso|asc|ifrs|ias|asu|topic|room|suite|grade|stage|question|lot|zone|box"
    r"|building|floor|route|quarter|invoice|ticket|covid|s&p|fortune|ftse|fy|ext|zip|postcode"
    r"|пункт[а-я]*|пп?\.|стать[а-я]+|ст\.|раздел[а-я]*|стр\.|с\.|таблиц[а-я]+|табл|рис|этап[а-я]*"
    r"|приложени[а-я]+|строк[а-я]+|слайд[а-я]*|seite|s\.|abschnitt|absatz|abs|anlage|tabelle|abb"
    r"|abbildung|ziffer|ziff|kw|zeile|kapitel|artikel|folie|tableau|annexe|chapitre|alinéa|página"
    r"|pág|tabla|cuadro|figura|artículo|cláusula|anexo|capítulo|sección|nota|pagina|tabella|tabel"
    r"|articolo|allegato|tabela|artigo|bijlage|strona|str\."
)
"""Words after which a number says which one, and not how many."""
_PLURALS = ("pages", "notes", "tables", "figures", "items", "rows", "lines", "weeks", "exhibits")
_LAST_WORD = re.compile(r"((?<![\w&])[^\W\d_][\w&°]*|[#№§¶]+)(\.?)\s?$")
_DETERMINED = re.compile(r"(?i)\b(?:the|per|this|last|next|each|a|same|first) \w+ $")
_VERSION = re.compile(r"(?i)v|ver|version|versión|rev|revision|верси[а-я]+|ред")
_IDENTIFIER = re.compile(
    r"(?<=\()\d{3}\) ?\d{3}[-. ]\d{4}(?!\d)"  # telephones
    r"|(?<=\+)(?!\d{1,3}(?:[ .]\d{3}){1,2}(?![ .-]?\d)|[\d .,]{9,20}[€₽$%а-я])"
    r"\d{1,3}(?:[ .-]?\(?\d\)?){8,12}(?!\d)"
    r"|0\d{1,4}(?:[ /-]\d{2,8}){2,4}(?![.,]?\d)"
    r"|\d+(?:-\d+){2,}|(?:1-)?\d{3}[.-] ?\d{3}[.-] ?\d{4}\b|\d{3} \d{3} \d{4}\b"
    r"|24/7\b|(?<=\s['’])\d\d\b"
    r"|(?<=, [A-Z]{2} )\d{5}(?:-\d{4})?(?![.,]?\d)|\d{5}-\d{4}(?!\d)"  # addresses
    r"|(?:(?<=\d, )|(?<=\d\n))\d{5}(?= [A-ZÄÖÜ][a-zäöü])"
    r"|\d{1,5}(?= (?:[A-Z][a-z]+ ){1,3}(?:Street|Avenue|Ave|Road|Boulevard|Blvd|Drive|Lane)\b)"
    r"|(?:19|20)\d\d[-–/]\d\d(?![.,]?\d|\s?%)"  # periods
    r"|(?:0\d|1[0-2])[/.](?:19|20)\d\d(?![.,]?\d)"
)
_AFTER_LABEL = re.compile(
    r"(?i)\b(?:t[eé]l|(?:tele)?phone|telefon|fax|тел|id|(?:pass|post)?code|инн"
    r"|(?:account|company|order|reference|serial) number)\.?(?: ?:| is)?\s?[+(]?$"
)
_IN_ADDRESS = re.compile(r"(?:://|www\.|\w@)\S*$")
_NTH = re.compile(
    r"(?:st|nd|rd|th|er|ère|e|ème|\.?[ºª]|-(?:й|я|е|го|м|ом|ой|ый))\b|\s?(?:季度|月|분기)"
    r"|\s?(?:кв\b(?!\. ?м)|квартал[еу]?\b|полугоди)|\.\s?(?:Quartal|Halbjahr)"
)
PERIOD = re.compile(r"(?i)[\s-](?:months?|weeks?)(?: periods?)?\s(?:ended|ending)\b")
"""What follows the number in the name of a period, such as "three months ended June 30"."""
_LINE_START = re.compile(r"(?:^|\n)[\s#*>(（•-]*$")
_ITEM = re.compile(r"\d\d?(?:\.\d\d?)*(?:[.)][\s\"“]|[、）])|\d\d?\.\d\d?\s+[A-ZА-Я][a-zа-я]")
_LEADS_TO_YEAR = re.compile(
    r"(?i)in|since|the|its|a|from|until|by|fiscal|year|below|above|en|depuis|desde|seit|im|jahr"
    r"|nel|dal|em|w|od|в|с|до|за"
)
_ROUGHLY = re.compile(r"(?i)about|approximately|nearly|roughly|some|rund|environ|unos|около")


def identifier_end(text: str, start: int) -> int:
    """The end of the telephone number, postcode or period whose digits start here, or 0."""
    if match := _IDENTIFIER.match(text, start):
        return match.end()
    if start > 3 and _AFTER_LABEL.search(text, max(0, start - 22), start):
        match = re.compile(r"[\d ()-]{4,}\d").match(text, start)
    return match.end() if match else 0


def is_year(digits: str) -> bool:
    return len(digits) == 4 and digits.isdecimal() and 1900 <= int(digits) <= 2100


def kind_of(text: str, start: int, end: int, *, measured: bool) -> Kind:
    """What the digits in a span are. `measured` says that a scale or a unit follows them."""
    digits, before, after = text[start:end], text[max(0, start - 24) : start], text[end : end + 30]
    found = _LAST_WORD.search(before)
    word, stop = found.groups() if found else ("", "")
    if word and _VERSION.fullmatch(word) and not measured:
        return "version"
    if is_year(digits) and (
        not measured or re.match(r"\s?(?:гг?|год\w*|rok\w*)\b|\s?[年년]", after)
    ):
        return "amount" if _counts_things(int(digits), word, after) else "year"
    if _is_in_name(text, start) or (digits[0] == "0" and digits[1:].isdecimal()):
        return "code"
    if _NTH.match(after) or PERIOD.match(after) or before.endswith(("第", "附件", "附录")):
        return "ordinal"
    if word.lower() in ("per", "pro", "je") and re.fullmatch(r"1[0,. ]{2,}", digits):
        return "code"  # The 100 in "litres per 100 km" is part of the unit.
    if measured:
        return "amount"
    if is_letter(after[:1]) or re.match(r"_|-[A-Z]\b|@\w|\([a-z]\)", after):
        return "code"
    names_it = word and (NUMBERED.fullmatch(word + stop) or _is_abbreviated(word, stop))
    # In "in the quarter 45 came" and "per line 12", the word is an ordinary noun.
    names_it = names_it and not (word.islower() and _DETERMINED.search(before))
    is_listed = word.lower() in _PLURALS and re.match(r"\s?[-–]\s?\d|,? (?:and|to) \d", after)
    counts_off = (
        ((names_it or is_listed) and not re.search(r"[,\s]\d{3}", digits))
        or (_ITEM.match(text, start) and _LINE_START.search(text, max(0, start - 9), start))
        or (before.endswith(("[", "[^")) and re.match(r"(?:[,–-] ?\d+)*\]", after))
        or (after.startswith(". ") and len(digits) < 3 and NTH_ARTICLE.search(before))
    )
    return "ordinal" if counts_off else "amount"


def _is_abbreviated(word: str, stop: str) -> bool:
    """A stop after "Fig" shortens it, while one after "table" ends a sentence."""
    return bool(stop and len(word) < 5 and NUMBERED.fullmatch(word) and not word.endswith("e"))


def _is_in_name(text: str, start: int) -> bool:
    """Whether the digits go on from letters, as in A320 and INV-2041, or stand in an address."""
    if not start or text[start - 1].isspace():
        return False
    word = text[max(0, start - 200) : start].rsplit(None, 1)[-1]
    if re.search(r"\d[x×]$", word):
        return False
    stem = re.sub(r"(?<=[^\W\d])\d+(?=[-_/]$)", "", word)
    return is_letter(stem.removesuffix("-").rstrip("_/")[-1:]) or bool(_IN_ADDRESS.search(word))


def _counts_things(value: int, word: str, after: str) -> bool:
    """Whether four digits count what follows, as in "2000 employees" but not "2024 results"."""
    noun = re.match(r" ([^\W\d_]{3,})", after)
    if not noun or noun[1].lower() in STOPWORDS or _LEADS_TO_YEAR.fullmatch(word):
        return False
    if _ROUGHLY.fullmatch(word):
        return True
    is_plural = not noun[1].isascii() or noun[1].endswith(("s", "en", "er", "i", "people", "staff"))
    is_year_word = re.match(r"год|rok", noun[1])
    return is_plural and not is_year_word and not 2000 < value <= 2050
