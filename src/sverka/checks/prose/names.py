"""People, firms and places that a rollout names must be named in a source."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from sverka.checks.prose.lookup import holding_all, is_known, not_found, source_languages
from sverka.checks.prose.statements import Statement, all_statements
from sverka.evidence.case import Case
from sverka.evidence.search import PassageIndex
from sverka.language.dates import MONTH
from sverka.language.units import currency_pattern, unit_pattern
from sverka.language.words import HAN, content_words, fold
from sverka.language.words_common import WEEKDAYS
from sverka.records.finding import Finding

CHECK = "name"
_CAPITALISED = r"[A-ZÄÖÜА-ЯЁ][a-zà-ÿа-яё]+(?:[A-Z][a-z]+)?"
_NAME = re.compile(rf"(?<![\w./\\`@-]){_CAPITALISED}(?:[ -]{_CAPITALISED})*(?![\w/\\`@]|\.\w)")
# German capitalises every noun, so only a title or a legal form shows a name there.
_GERMAN_NAME = re.compile(
    rf"(?:(?<=Herr )|(?<=Herrn )|(?<=Frau )|(?<=Dr\. )|(?<=Firma )){_CAPITALISED}"
    rf"|{_CAPITALISED}(?= (?:GmbH|AG|KG|SE)\b)"
)
# Chinese has no capitals: a name is a common surname, and what follows it up to a form of address.
_SURNAMES = (
    "王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐"
    "孙孫马馬朱胡郭何林高罗羅郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧曹彭曾蔡潘"
)
_CHINESE_NAME = re.compile(f"[{_SURNAMES}][{HAN}]{{1,2}}(?=先生|女士|小姐|博士|教授|律[师師])")
_IN_RUNNING_TEXT = re.compile(r"(?:^|[\s(])[a-zа-яё]+,? [«“\"]?$|\b(?:Mrs?|Ms|Dr)\. $")
_GOES_ON = re.compile(r",? [a-zа-яё]")
_CALENDAR = "|".join([MONTH, *WEEKDAYS])
# A capital after these marks a label or a part of a document, not a name.
_LABEL = re.compile(
    r"\s*(?:[:=(]\s*[-$€£\d]|[:=]|\d|[A-Z]\b|(?:sheet|tab|section|column|slide|table)s?\b)"
)


def check_names(case: Case) -> Iterator[Finding]:
    if not len(case.sources):
        return
    ordinary = case.once(_ordinary_words)
    reported: set[tuple[str, str]] = set()
    for statement in all_statements(case):
        if not statement.is_sentence or not _same_script(case, statement):
            continue
        for match in names_in(statement):
            if _is_abbreviated(case, match[0]) or _is_joined(case, match[0]):
                continue
            words = [w for w in re.split("[ -]", match[0]) if not _is_known(case, w)]
            key = (statement.place.document.rollout, " ".join(words))
            if not words or key in reported or any(fold(word) in ordinary for word in words):
                continue
            reported.add(key)
            yield _finding(case, statement, match, words)


def names_in(statement: Statement) -> Iterator[re.Match[str]]:
    """The words whose capitals show them to be a name."""
    text = statement.text
    if statement.language in ("de", "zh"):
        yield from (_GERMAN_NAME if statement.language == "de" else _CHINESE_NAME).finditer(text)
        return
    if _is_title(text):
        return
    for match in _NAME.finditer(text):
        before = text[max(0, match.start() - 30) : match.start()]
        if _LABEL.match(text, match.end()) or before.endswith("degrees "):
            continue
        if _IN_RUNNING_TEXT.search(before):
            yield match
        # The capital of a sentence's first word shows nothing, but that of its second does.
        elif not match.start() and " " in match[0] and _GOES_ON.match(text, match.end()):
            yield from filter(None, [_NAME.match(text, text.index(" ") + 1)])


def _is_title(text: str) -> bool:
    """Title Case: no full stop, and no longer word in small letters."""
    return not text.endswith(".") and not any(len(w) > 3 and w.islower() for w in text.split())


def _is_abbreviated(case: Case, name: str) -> bool:
    """New York may stand in the sources as NY."""
    initials = "".join(word[0] for word in name.split())
    places = holding_all(case.sources, content_words(initials)) if len(initials) > 1 else ()
    return any(initials in place.passage.text for place in places)


def _is_joined(case: Case, name: str) -> bool:
    """Super Bowl may stand in the sources as Superbowl."""
    joined = content_words(re.sub("[ -]", "", name).lower())
    return len(joined) == 1 and joined[0] in case.sources.once(PassageIndex)


def _same_script(case: Case, statement: Statement) -> bool:
    """A name from a source in another script is spelled as the writer pleases."""
    latin = {"en", "de"}
    languages = case.sources.once(source_languages)
    return all(x == statement.language or {x, statement.language} <= latin for x in languages)


def _ordinary_words(case: Case) -> frozenset[str]:
    """Words that some rollout also writes in small letters, or uses as a heading."""
    found: set[str] = set()
    for statement in all_statements(case):
        words = re.findall(r"[^\W\d_]+", statement.text)
        heading = statement.place.passage.kind == "heading"
        found.update(fold(word) for word in words if heading or word.islower())
    return frozenset(found)


def _is_known(case: Case, word: str) -> bool:
    stems, index = content_words(word), case.sources.once(PassageIndex)
    if re.match(f"[{HAN}]", word):
        return all(is_known(case, stem) for stem in stems)
    return (
        len(word) < 3
        or all(is_known(case, stem) for stem in stems[:1])
        # A Russian surname loses its -ов as an ending in one case, and keeps it in the others.
        or re.sub("(?:ов|ев|ин)$", "", stems[0]) in index
        or bool(re.fullmatch(f"(?:{_CALENDAR})s?", word, re.IGNORECASE))
        or bool(unit_pattern().fullmatch(word) or currency_pattern().fullmatch(word))
    )


def _finding(case: Case, statement: Statement, match: re.Match[str], words: list[str]) -> Finding:
    finding = not_found(case, statement, CHECK, match.span(), "name")
    (stem, *_) = content_words(words[0])
    alike = [w for w in case.sources.once(PassageIndex).vocabulary if w[:2] == stem[:2]]
    for near in get_close_matches(stem, alike, n=1, cutoff=0.8):
        place = next(holding_all(case.sources, [near]))
        spelled = [w for w in re.findall(r"\w+", place.passage.text) if near in content_words(w)]
        # Stems are short, so it is the whole names that must be alike.
        if get_close_matches(words[0], spelled[:1], cutoff=0.85) and spelled[0][0].isupper():
            finding.reason += f" {place.document.name} has {spelled[0]}."
            finding.evidence.append(place.quote(spelled[0]))
    return finding
