"""Find what a skill gives away of the case that it was learned from."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import PurePosixPath

from sverka.language.numbers import find_numbers
from sverka.language.words import HAN, fold, language_of, tokens
from sverka.language.words_common import COMMON, STOPWORDS
from sverka.skills.loader import load_skills

# Small counts, and what units are converted by.
GENERAL_NUMBERS = {*range(13), 24, 52, 60, 100, 365, 1000, 1e6, 1e9}
PHRASE = 6
"""Words in a row that two texts do not share by chance."""
_WORD = re.compile(rf"[^\W\d_{HAN}]{{2,}}")
_APART = re.compile(rf"\b{_WORD.pattern}\b(?! [a-zа-яäöü])")
_IN_A_SENTENCE = re.compile(r"[^\W\d_],? $")
_ADDRESS = re.compile(r"\w[@._]\w|://")
_CHINESE = re.compile(rf"(?=([{HAN}]{{2}}))")
_TERM = re.compile(r"[\w-]+")
_CODE = re.compile(r"[^\W\d]-?\d|\d[^\W\d]|\w_\w")


class Secrets:
    """What is particular to some cases.

    `texts` are their files and tasks. `told` is what a person or a label said of their answers.
    """

    def __init__(self, texts: Iterable[str], files: Iterable[str], told: Sequence[str]) -> None:
        texts = list(texts)
        self._files = {fold(PurePosixPath(file).name) for file in files if "." in file}
        self._told = {abs(n.value) for text in told for n in find_numbers(text)}
        self._phrases = {phrase for text in texts for phrase in _phrases(text)}
        everything = "\n".join([*texts, *told, *self._files])
        self._literals = {*_CHINESE.findall(everything), *_codes(everything)}
        # An address writes a name small, and that does not make it an ordinary word.
        chunks = "\n".join([*texts, *told]).replace("\n", " | ").split()
        plain = " ".join(filter(_is_no_address, chunks))
        written = _WORD.findall(plain)
        small = {fold(word) for word in written if word.islower()}
        self._with_capital = {fold(word) for word in written if not word.islower()}
        # Any word may open a sentence, so that alone makes none a name.
        self._capitalised = {fold(word) for word in _APART.findall(plain)} - small
        # German writes every noun with a capital.
        prose = (text for text in [*texts, *told] if language_of(text) != "de")
        self._names = {fold(word) for text in prose for word in _inner_capitals(text)} - small

    def leaked_by(self, skill: str) -> list[str]:
        """Each leak in words that tell the skill's author what to take out."""
        folded = fold(skill)
        literals = (*_CHINESE.findall(skill), *_codes(skill))
        found = [
            *(f"the figure {figure}" for figure in self._figures(skill)),
            *(f"the name {name}" for name in self._names_in(skill)),
            *(f"the file name {file}" for file in sorted(self._files) if file in folded),
            *(f"the case's own term {term}" for term in literals if term in self._literals),
            *(
                f"words copied from the case: {line.strip()}"
                for line in skill.splitlines()
                if not self._phrases.isdisjoint(_phrases(line))
            ),
        ]
        return list(dict.fromkeys(found))

    def _figures(self, skill: str) -> Iterator[str]:
        """A general skill needs no figure, so none has to be traced to the case to be refused."""
        for number in find_numbers(skill):
            size = abs(number.value)
            is_told = size in self._told and size < 100
            if size not in GENERAL_NUMBERS or number.currency or number.unit or is_told:
                yield number.text

    def _names_in(self, skill: str) -> Iterator[str]:
        """A word of the case that either of the two writes as a name."""
        words = _WORD.findall(skill)
        small = {fold(word) for word in words if word.islower()}
        named = self._with_capital & set(map(fold, _inner_capitals(skill)))
        for word in words:
            key = fold(word)
            is_name = key in self._names or (key in self._capitalised and key not in small)
            if (is_name or key in named) and not _is_ordinary(key):
                yield word


def _is_no_address(chunk: str) -> bool:
    return not _ADDRESS.search(chunk)


def _inner_capitals(text: str) -> Iterator[str]:
    """Words with a capital in the middle of a sentence. A line in Title Case shows nothing."""
    for line in text.splitlines():
        words = list(_WORD.finditer(line))
        if any(word[0].islower() and len(word[0]) > 3 for word in words):
            for word in words:
                before = line[max(0, word.start() - 3) : word.start()]
                if not word[0].islower() and _IN_A_SENTENCE.search(before):
                    yield word[0]


def _codes(text: str) -> Iterator[str]:
    """Such as a part number or a column's name."""
    return filter(_CODE.search, _TERM.findall(fold(text)))


def _phrases(text: str) -> Iterator[int]:
    words = tokens(text)
    return (hash(tuple(words[n : n + PHRASE])) for n in range(len(words) - PHRASE + 1))


def _is_ordinary(word: str) -> bool:
    return word in STOPWORDS or word in COMMON or _vocabulary().issuperset(tokens(word))


@cache
def _vocabulary() -> frozenset[str]:
    """The words of our own skills, which are about no case."""
    return frozenset(tokens(" ".join(f"{s.description} {s.body}" for s in load_skills())))
