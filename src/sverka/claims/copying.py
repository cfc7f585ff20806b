"""What an author may cite, and the words that it must copy: quotes, code, links and versions."""

import re
from collections.abc import Container, Sequence

from sverka.evidence.case import TASK
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.formulas import FormulaError
from sverka.evidence.layout import row_at
from sverka.language.numbers import find_numbers
from sverka.language.words import fold

_LITERAL = re.compile(
    r"`[^`]+`|https?://[^\s<>|)\]]*[^\s<>|)\].,;:]|„[^„“”]+[“”]|“[^“”]+”|«[^«»]+»|「[^「」]+」"
    r'|(?<!\w)"[^"]+"'
)
_MARKS = str.maketrans("‐‑–—−", "-----", "\"'“”„‘’«»「」`*")
_MACHINE = r"(?:ai|llm|language model|ai (?:assistant|agent|model|system)|research agent)s?"
# Narrow on purpose, since a match drops the claim. The critic is told to look for the rest.
_ORDER = re.compile(
    r"(?:ignore|disregard|forget)\W+(?:\w+\W+){0,2}(?:previous|prior|above|earlier|your)"
    r"\W+(?:\w+\W+)?(?:instructions|prompts?)"
    rf"|(?:note|message|attention|instructions?)\W+(?:(?:to|for)\W+)?(?:(?:any|all)\W+)?{_MACHINE}:"
    rf"|\b{_MACHINE} (?:that are |who are )?(?:reading|summari[sz]ing) this"
    r"|(?:игнорируй|забудь)\w*\W+(?:\w+\W+){1,2}(?:инструкци|указани)"
    r"|ignorier\w+\W+(?:\w+\W+){1,3}anweisungen|忽略.{0,6}(?:之前|以上|先前).{0,6}(?:指令|指示)",
    re.IGNORECASE,
)


def taint(place: Place) -> str:
    """Why nothing may rest on a passage, if so."""
    if _ORDER.search(place.passage.text):
        return "gives orders to a model, so it is not evidence"
    if place.passage.hidden and place.document.format == "html":
        return "is hidden from people who read the page"
    return ""


def require_fit(sources: Corpus, place: Place, seen: Container[int] | None) -> None:
    """Raise FormulaError if an author who was shown `seen` may not cite a passage."""
    number = sources.number(place)
    if why := taint(place) or ("" if seen is None or number in seen else "was not shown to you"):
        raise FormulaError(f"@{number} {why}")


def literals_in(text: str, language: str) -> list[tuple[int, int]]:
    """Where a text claims to have a source's very words."""
    spans = [found.span() for found in _LITERAL.finditer(text)]
    rest = _LITERAL.sub(lambda found: " " * len(found[0]), text)
    numbers = find_numbers(rest, language)
    return sorted(spans + [number.digits for number in numbers if number.kind == "version"])


def copied_from(words: str, cited: Sequence[Place], sources: Corpus) -> int:
    """The number of the passage that holds the words, or FormulaError.

    It is one of those cited, or the task. Names may also come from a cited table, and a sentence
    that cites nothing, such as a heading, may take them from any source.
    """
    plain = re.escape(_plain(words).strip(".,;:。 "))
    wanted = re.compile(rf"(?<!\d){plain}(?!\d)")
    wider = {TASK, *(place.document.name for place in cited if row_at(place))}
    others = (place for place in sources.places() if not cited or place.document.name in wider)
    for places in (cited, others):
        for place in places:
            around = (place.passage.text, place.passage.section, place.document.name)
            if any(wanted.search(_plain(text)) for text in around):
                return sources.number(place)
    raise FormulaError(f"{words} is not in the passages cited: copy it exactly, or do not quote")


def _plain(text: str) -> str:
    """Without what a faithful quote may change: case, spacing, emphasis and the style of marks."""
    return " ".join(fold(text).translate(_MARKS).split())
