"""Words, sentences and the language of a text."""

import re
import unicodedata
from collections import Counter
from functools import cache, lru_cache
from itertools import chain
from typing import Any

from sverka.language.words_common import COMMON, STOPWORDS

HAN = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
UNSPACED = HAN + "\u0e00-\u0e7f\uac00-\ud7af"
"""Scripts in which no space need end a word: Chinese, Japanese, Thai and Korean."""
_HAN = re.compile(f"[{HAN}]")
# The vowel signs of Indian scripts are parts of words, though Unicode calls them no letters.
_PIECE = re.compile(
    rf"([{UNSPACED}]+)|(\d+(?:[.,]\d+)*)|((?:[^\W\d_{UNSPACED}]|[\u0900-\u0963\u0981-\u0dff])+)"
)
_STEMMERS = {"CYRILLIC": "russian", "GREEK": "greek", "ARABIC": "arabic", "DEVANAGARI": "hindi"}
_LANGUAGES = {
    "LATIN": "en de fr es pt it nl pl sv da no fi cs sk ro hu tr id vi hr sl ca lt lv et",
    "CYRILLIC": "ru uk bg",
    "ARABIC": "ar fa ur",
    "DEVANAGARI": "hi mr",
    **{"CJK": "zh", "HANGUL": "ko", "GREEK": "el", "HEBREW": "he", "THAI": "th", "BENGALI": "bn"},
}
"""By script, the commonest first."""
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([.,])\d{3})(?:\1\d{3})*(?=[.,]\d+$|$)")
_SENTENCE_END = re.compile(r"[.!?…][\"'”»)\]*]{0,3}(?=\s)|[。！？；।؟][”」』）]?")
_LAST_WORD = re.compile(r"[\w.]*$")
_ABBREVIATIONS = re.compile(
    r"mrs?|ms|dr|prof|st|mt|jr|sr|gen|gov|sen|rep|lt|sgt|col|capt|rev|vs|no|nr|fig|approx|ca|pp"
    r"|bzw|ggf|inkl|vgl|mio|mrd|tsd|abs|jan|feb|aug|sept?|oct|nov|dec|тыс|ул|стр|рис|им|см"
    r"|mme|mlle|sra|dra|sig|dott|env|aprox|pág|núm|art|dhr|mevr|tys|np|rs"
    r"|[^\W\d]|(?:[^\W\d]\.)+[^\W\d]"
)
_GERMAN_WORD = re.compile("ß|.{4}(?:ung|ungen|keit|heit|schaft|lich|isch)$|gesamt|^summe$")
_PARTICLES = re.compile(r"\b[A-Z][a-z]+ (?:d[aeio]s?|del|van|von)(?: l[ao]s?| de[nr])? (?=[A-Z])")
"""The small words in a name such as Ana de la Cruz say nothing of the text around it."""
# German and its neighbours write "the third" as "3.".
NTH_ARTICLE = re.compile(r"(?i)\b(?:[aiv]m|vom|zu[mr]|de[mnrs]|das|die)\s$")


def is_letter(character: str) -> bool:
    """Whether a character is a letter of a script that parts its words with spaces."""
    return character.isalpha() and (character < "\u0e00" or "\u10a0" <= character < "\u2000")


def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]


def fold(text: str) -> str:
    """The text without differences of case, width or ё."""
    return unicodedata.normalize("NFKC", text).casefold().replace("ё", "е")


def plain(text: str) -> str:
    """The text without differences of case, width or spacing."""
    return " ".join(fold(text).split())


def tokens(text: str) -> list[str]:
    """Every word, folded and stemmed. Chinese gives each pair of adjacent characters.

    A word gives the same token in any context, so a short query meets a long document.
    """
    return [_stem(piece) for chunk in text.split() for piece in _pieces(chunk)]


def content_words(text: str) -> list[str]:
    """The tokens of a text without its articles, pronouns and the like."""
    return list(chain.from_iterable(map(_content_tokens, text.split())))


@lru_cache(maxsize=1 << 17)
def _content_tokens(chunk: str) -> tuple[str, ...]:
    return tuple(_stem(piece) for piece in _pieces(chunk) if piece not in STOPWORDS)


def _pieces(chunk: str) -> list[str]:
    pieces: list[str] = []
    for han, digits, letters in _PIECE.findall(unicodedata.normalize("NFKC", chunk)):
        if letters:
            pieces.append(fold(letters))
            if not letters[1:].islower() and len(parts := _HUMP.split(letters)) > 1:
                pieces.extend(map(fold, parts))
        elif digits:
            pieces.append(_plain_digits(digits))
        else:
            pieces.extend(han[i : i + 2] for i in range(max(1, len(han) - 1)))
    return pieces


def _plain_digits(digits: str) -> str:
    """1,204.5 and 1.204,5 are one token."""
    if grouped := _GROUPED.match(digits):
        digits = grouped[0].replace(grouped[1], "") + digits[grouped.end() :]
    return digits.replace(",", ".")


@cache
def _stemmer(language: str) -> Any:
    import Stemmer

    return Stemmer.Stemmer(language, 0)


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    if (script := _script(word[0])) != "LATIN":
        return str(_stemmer(_STEMMERS[script]).stemWord(word)) if script in _STEMMERS else word
    # One word does not tell English from German, so it loses the endings of both.
    stem = str(_stemmer("german").stemWord(_stemmer("english").stemWord(word)))
    # English takes the s off Preis, so it must come off Preise too.
    return stem[:-1] if len(stem) > 3 and stem[-1] == "s" != stem[-2] else stem


def sentences(text: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends. A line break ends one unless a small letter follows."""
    ends = {m.end() for m in _SENTENCE_END.finditer(text) if _ends_sentence(text, m)}
    ends.update(m.start() for m in re.finditer(r"\n[ \t]*(?=(.?))", text) if not m[1].islower())
    spans = []
    start = 0
    for end in sorted(ends | {len(text)}):
        piece = text[start:end]
        if stripped := piece.strip():
            first = start + len(piece) - len(piece.lstrip())
            spans.append((first, first + len(stripped)))
        start = end
    return spans


def _ends_sentence(text: str, stop: re.Match[str]) -> bool:
    if stop[0][0] in "。！？；।؟":
        return True
    following = text[stop.end() : stop.end() + 20].lstrip()
    if following[:1].islower():
        return False
    if stop[0] != ".":
        return True
    before = text[max(0, stop.start() - 12) : stop.start()]
    word = _LAST_WORD.findall(before)[0]
    if word.isdigit():
        numbers_a_list = len(word) < 3 and not before.removesuffix(word).rpartition("\n")[2].strip()
        is_nth = len(word) < 3 and NTH_ARTICLE.search(before.removesuffix(word))
        return not numbers_a_list and not is_nth
    return not _ABBREVIATIONS.fullmatch(word.casefold())


def language_of(text: str) -> str:
    """The ISO code of the language of most of a text. English, when nothing tells."""
    return detect_language(text) or "en"


def detect_language(text: str) -> str:
    """The language that a text's script and small words show, or nothing for a bare table."""
    sample = text[:6000]
    scripts: Counter[str] = Counter()
    for character, count in Counter(filter(str.isalpha, sample)).items():
        script = _script(character)
        # Latin names turn up in every language, and a Chinese character says as much as a word.
        scripts[script] += count * {"LATIN": 1, "CJK": 6, "HANGUL": 6}.get(script, 2)
    if (scripts["HIRAGANA"] + scripts["KATAKANA"]) * 20 > max(scripts["CJK"], scripts["LATIN"]):
        return "ja"
    script = max(_LANGUAGES, key=lambda name: scripts[name])
    usual, *others = _LANGUAGES[script].split()
    if script == "CYRILLIC" and len(re.findall("[іїєґ]", sample)) > len(re.findall("[ыэ]", sample)):
        return "uk"
    pieces = _PIECE.findall(_PARTICLES.sub(" ", sample))
    words = Counter(w.lower() for _, _, w in pieces if len(w) > 1 and not w.isupper())

    def hits(language: str) -> int:
        # A word that a table repeats in every row counts as little as one used twice.
        return sum(min(words[word], 2) for word in _small_words(language).intersection(words))

    known = hits(usual)
    if others and known < 60:
        found = {language: hits(language) for language in others}
        if "de" in found:
            found["de"] += sum(bool(_GERMAN_WORD.search(word)) for word in words)
        best = max(others, key=lambda language: found[language])
        if found[best] > known and found[best] >= max(2, min(10, len(words) / 5)):
            return best
    return usual if script != "LATIN" or known > 1 else ""


@cache
def _small_words(language: str) -> frozenset[str]:
    if language == "en":
        return COMMON["en"]  # The library's English list also holds "de", "la" and "el".
    from stopwordsiso import stopwords

    return frozenset(stopwords(language))


def count_tokens(text: str) -> int:
    """A cautious estimate of model tokens. Figures and other scripts cost more than English."""
    letters = len(text.encode("ascii", "ignore").translate(None, _NOT_LETTERS))
    chinese = 0 if text.isascii() else len(_HAN.findall(text))
    others = len(text) - letters - chinese
    return int(letters / 4 + others / 1.8 + chinese * 1.5) + bool(text)


_NOT_LETTERS = bytes(b for b in range(128) if not (chr(b).isalpha() or chr(b) == " "))
