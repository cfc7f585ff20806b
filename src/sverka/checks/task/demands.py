"""What a task demands in so many words. Anything less plain is left to a model."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sverka.checks.prose.references import FILE_NAME
from sverka.language.units import WORD_END, WORD_START
from sverka.language.words import content_words, sentences

Unit = Literal["word", "character", "sentence", "slide", "page"]

_WRITE = (
    r"\b(?:writ|sav(?:e|ing)|creat|prepar|build|produc|deliver|output|export|generat|submit|into"
    r"|named?\b|called|erstell|schreib|speicher|ergebnis|напиш|подготов|собер|созда|сохран|состав"
    r"|результат)|撰[写寫]|保存|[储儲]存|生成|[输輸]出|[创創]建|[制製]作|命名|交付"
)
_READ = (
    r"\b(?:from|using|use|read|see|of|on|per|about|against|like|e\.g|not|never|don['’]t|aus|anhand"
    r"|laut|nicht|из|по|см|не)\b|根[据據]|[参參]考|使用|不要"
)
_CUE = re.compile(f"(?P<write>{_WRITE})|{_READ}", re.IGNORECASE)

_COUNTS = (
    "one|a single|eine[nrm]?|одн[а-я]{1,2}|один|一",
    "two|zwei|дв[аеу]х?|二|两|兩",
    "three|drei|тр[её]х|три|三",
    "four|vier|четыре|четыр[её]х|四",
    "five|fünf|пят[ьи]|五",
)
_COUNT = rf"\d{{1,3}}(?:[,. ]\d{{3}})|\d{{1,6}}|{'|'.join(_COUNTS)}"
_UNITS: dict[Unit, str] = {
    "word": r"words?|Wörtern?|Worten?|слов[а-я]*",
    "character": r"characters?|Zeichen|знак[а-я]*|символ[а-я]*|字",
    "sentence": r"sentences?|Satz|Sätzen?|предложени[а-я]+|句",
    "slide": r"slides?|Folien?|слайд[а-я]*|[张張](?:幻[灯燈]片|投影片)",
    "page": r"pages?|Seiten?|страниц[а-я]*|[页頁]",
}
_AT_MOST = (
    r"at most|(?:no|not) (?:more|longer) than|not exceed(?:ing)?|under|within|up to|fewer than"
    r"|less than|max(?:imum|imal)?(?: of)?\.?|höchstens|bis zu|nicht mehr als|не (?:более|больше)"
    r"|максимум|до|不超[过過]|最多"
)
_AT_LEAST = r"at least|no (?:fewer|less) than|minimum(?: of)?|mindestens|не (?:менее|меньше)|至少"
_LIMIT = re.compile(
    rf"(?:(?P<most>{_AT_MOST})|(?P<least>{_AT_LEAST})|(?P<exact>exactly|genau|ровно))?\s?"
    rf"(?:(?P<low>{_COUNT})\s?(?:[-–—~至到]|to|and|bis|до)\s?)?(?<![A-Za-zа-я\d])(?P<count>{_COUNT})"
    rf"[\s-]?[个個]?(?P<unit>{'|'.join(_UNITS.values())})(?![a-zа-я])"
    r"(?P<after>,? (?:or (?:less|fewer)|max|at most)|以[内內下])?",
    re.IGNORECASE,
)
# A limit beside these words is on a part of the result, or on something else.
_PART = re.compile(
    r"\b(?:each|per|every|section|paragraph|title|heading|abstract|intro|executive|bullet|comment"
    r"|add|includ|begin|start|end|open|first|last|follow|subject|attached|je|pro|jede|abschnitt"
    r"|кажд|раздел|абзац|заголов|добав|начн)|每|段|[标標][题題]",
    re.IGNORECASE,
)

_NAME = r"[`\"“«„「']([^`\"“”«»„「」'\n]{1,40})[`\"”»“」']"
_NAMES = rf"{_NAME}(?:(?:,|、|,? ?(?:and|und|и|和|与|與)) ?{_NAME})*"
_KINDS = {
    "sheet": r"(?:work)?sheets?|tabs?|(?:Tabellen)?bl[aä]tt(?:er)?|лист[а-я]{0,2}|工作表",
    "section": r"sections?|headings?|Abschnitte?n?|Überschrift(?:en)?|раздел[а-я]{0,3}|章[节節]",
}
_UNWANTED = r"\b(?:(?:not?|без|ohne)\b|remove|delete|rename|удал|lösch)|不要|[删刪]除"
_LIST = re.compile(r"(?:[:：]\s?)(?P<items>[^:：]+)$")
_BULLET = re.compile(r"^[ \t]*(?:(?:[-*•]|\d{1,2}[.)]) +|\d{1,2}、)(.+)$", re.MULTILINE)
# Lines that go on from a colon, without bullets: all but the last end in a semicolon.
_UNMARKED = re.compile(r"[:：]\n+((?:.+[;；]\n+)+.+)")
LONGEST_ITEM = 30


@dataclass(frozen=True, slots=True)
class Limit:
    """A bound on the length of the whole result."""

    unit: Unit
    least: int
    most: int | None
    words: str
    """As the task puts it."""


@dataclass(frozen=True, slots=True)
class Item:
    """One of the things that a task lists."""

    text: str
    is_set_apart: bool
    """It has a bullet or a number of its own."""


def task_sentences(task: str) -> list[str]:
    return [task[start:end] for start, end in sentences(task)]


def named_files(task: str) -> Iterator[tuple[str, bool]]:
    """Each file that the task names, and whether the nearest verb before it asks to write it."""
    for sentence in task_sentences(task):
        for match in FILE_NAME.finditer(sentence):
            cues = list(_CUE.finditer(FILE_NAME.sub("", sentence[: match.start()])))
            forbidden = re.search(r"\b(?:not|never|don['’]t|nicht|не)\b", sentence[: match.start()])
            yield match[0], bool(cues and cues[-1]["write"] and not forbidden)


def limits(task: str) -> Iterator[Limit]:
    for sentence in task_sentences(task):
        for match in _LIMIT.finditer(sentence):
            unit = next(u for u, p in _UNITS.items() if re.fullmatch(p, match["unit"], re.I))
            if _PART.search(sentence if unit != "slide" else sentence[: match.start()][-25:]):
                continue
            count, words = _count(match["count"]), match[0].strip()
            if match["low"]:
                yield Limit(unit, _count(match["low"]), count, words)
            elif match["least"]:
                yield Limit(unit, count, None, words)
            elif match["exact"]:
                yield Limit(unit, count, count, words)
            elif match["most"] or match["after"] or (count == 1 and unit in ("page", "sentence")):
                yield Limit(unit, 0, count, words)


def _count(words: str) -> int:
    if words[0].isdigit():
        return int(re.sub(r"\D", "", words))
    return next(n for n, pattern in enumerate(_COUNTS, 1) if re.fullmatch(pattern, words, re.I))


def named_parts(task: str, kind: Literal["sheet", "section"]) -> list[str]:
    """The sheets or sections that the task names in quotation marks."""
    word = _KINDS[kind]
    pattern = (
        rf"{WORD_START}(?:{word})(?: named| called| titled|:)? ?{_NAMES}"
        rf"|{_NAMES} ?(?:{word}){WORD_END}"
    )
    return [
        name
        for sentence in task_sentences(task)
        if not re.search(_UNWANTED, sentence, re.IGNORECASE)
        for match in re.finditer(pattern, sentence, re.IGNORECASE)
        for name in re.findall(_NAME, match[0])
    ]


def listed_items(task: str) -> list[Item]:
    """The things that a task lists as bullets, or after a colon."""
    lines = _BULLET.findall(task) or [
        line for run in _UNMARKED.findall(task) for line in run.splitlines()
    ]
    items = [Item(line.strip(" .,;。，；"), True) for line in lines]
    for sentence in task_sentences(_BULLET.sub("", task)):
        if found := _LIST.search(re.sub(r"[(（][^()（）]*[)）]", "", sentence)):
            parts = re.split(r"[,;](?! ?\d{3})|[、，；]", found["items"].rstrip(".。"))
            texts = (re.sub(r"^(?:(?:and|und|и) |以及)", "", part.strip()) for part in parts)
            items += [Item(text, False) for text in texts if len(parts) >= 3]
    return [item for item in items if 0 < len(content_words(item.text)) <= LONGEST_ITEM]
