"""Words and sentences in English, Russian, Chinese and German."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import chain
from typing import Any, Literal

from sverka.language.words_common import COMMON, STOPWORDS

Language = Literal["en", "ru", "zh", "de"]

HAN = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff"
_HAN = re.compile(f"[{HAN}]")
_CYRILLIC = re.compile("[\u0400-\u04ff]")
_PIECE = re.compile(rf"([{HAN}]+)|(\d+(?:[.,]\d+)*)|([^\W\d_{HAN}]+)")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([.,])\d{3})(?:\1\d{3})*(?=[.,]\d+$|$)")
_SENTENCE_END = re.compile(r"[.!?…][\"'”»)\]*]{0,3}(?=\s)|[。！？；][”」』）]?")
_LAST_WORD = re.compile(r"[\w.]*$")
_ABBREVIATIONS = re.compile(
    r"mrs?|ms|dr|prof|st|mt|jr|sr|gen|gov|sen|rep|lt|sgt|col|capt|rev|vs|no|nr|fig|approx|ca|pp"
    r"|bzw|ggf|inkl|vgl|mio|mrd|tsd|abs|jan|feb|aug|sept?|oct|nov|dec|тыс|ул|стр|рис|им|см"
    r"|[^\W\d]|(?:[^\W\d]\.)+[^\W\d]"
)
_GERMAN_WORD = re.compile("[äöüß]|.{4}(?:ung|ungen|keit|heit|schaft|lich|isch)$|gesamt|^summe$")
_GERMAN_MONTH = re.compile(
    r"Januar\b|Februar\b|März|April|Mai\b|Juni|Juli|August|September|Oktober|November|Dezember"
    r"|Quartal|Halbjahr"
)


def fold(text: str) -> str:
    """The text without differences of case, width or ё."""
    return unicodedata.normalize("NFKC", text).casefold().replace("ё", "е")


def tokens(text: str) -> list[str]:
    """Every word, folded and stemmed. Chinese gives each pair of adjacent characters.

    A word gives the same token in any context, so a short query meets a long document.
    """
    return list(chain.from_iterable(map(_all_tokens, text.split())))


def content_words(text: str) -> list[str]:
    """The tokens of a text without its articles, pronouns and the like."""
    return list(chain.from_iterable(map(_content_tokens, text.split())))


@lru_cache(maxsize=1 << 17)
def _all_tokens(chunk: str) -> tuple[str, ...]:
    return tuple(map(_stem, _pieces(chunk)))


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
    if not word[0].isalpha() or _HAN.match(word):
        return word
    if _CYRILLIC.match(word):
        return str(_stemmer("russian").stemWord(word))
    # One word does not tell English from German, so it loses the endings of both.
    stem = str(_stemmer("german").stemWord(_stemmer("english").stemWord(word)))
    # English takes the s off Preis, so it must come off Preise too.
    return stem[:-1] if len(stem) > 3 and stem[-1] == "s" != stem[-2] else stem


def sentences(text: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends. A line break ends one unless a small letter follows."""
    ends = {m.end() for m in _SENTENCE_END.finditer(text) if _ends_sentence(text, m)}
    ends.update(m.start() for m in re.finditer(r"\n(?![ \t]*[a-zа-яäöü])", text))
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
    if stop[0][0] in "。！？；":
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
        return not numbers_a_list and not (len(word) < 3 and _GERMAN_MONTH.match(following))
    return not _ABBREVIATIONS.fullmatch(word.casefold())


def language_of(text: str) -> Language:
    """The language of most of a text. English, when nothing tells."""
    sample = text[:4000]
    words = re.findall("[a-zäöüß]+", sample.lower())
    latin = sum(map(len, words))
    # A Chinese character says about as much as three letters.
    chinese, russian = 3 * len(_HAN.findall(sample)), len(_CYRILLIC.findall(sample))
    if max(chinese, russian) * 2 > latin:
        return "zh" if chinese > russian else "ru"
    # A table has few small words, so endings and the decimal comma of amounts count too.
    german = sum(word in COMMON["de"] or bool(_GERMAN_WORD.search(word)) for word in words)
    german += len(re.findall(r"\d,\d\d? ?[€%]", sample))
    return "de" if german > sum(word in COMMON["en"] for word in words) else "en"


def count_tokens(text: str) -> int:
    """A cautious estimate of model tokens. Figures and other scripts cost more than English."""
    letters = len(text.encode("ascii", "ignore").translate(None, _NOT_LETTERS))
    chinese = 0 if text.isascii() else len(_HAN.findall(text))
    others = len(text) - letters - chinese
    return int(letters / 4 + others / 1.8 + chinese * 1.5) + bool(text)


_NOT_LETTERS = bytes(b for b in range(128) if not (chr(b).isalpha() or chr(b) == " "))
