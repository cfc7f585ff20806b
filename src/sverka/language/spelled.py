"""Whole numbers in words, read and written by CLDR's spell-out rules."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import islice, product
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

# Without spaces, a numeral cannot be told from the same character inside a word.
_NOT_READ = ("zh", "ja", "ko", "th")
_OTHER_MEANINGS = {
    "de": "acht",
    "fr": "neuf|cent",
    "it": "sei|venti|cento|cent",
    "pt": "cento",
    "es": "ciento",
    "ca": "nou|set|deu|cent",
    "nl": "acht",
    "ro": "nouă|opt",
    "ru": "семью|сорока|ста",
    "tr": "on|yüz|altı|yedi|kırk|elli",
    "hu": "hat|hét",
    "fi": "kuusi",
    "vi": "năm|ba|tư|chín",
    "hi": "दो",
}
_WORD = re.compile(r"[^\s\d.,;:!?()\[\]\"“”«»*/'’–—|-]+")


class Spelling:
    """The words for 1 to 999 in one language, in every case and gender."""

    def __init__(self, engine: "RbnfEngine") -> None:
        self._engine = engine
        self._small = {words: n for n in range(1, 100) for words in self._forms(n)}
        self._hundreds = {words: n for n in range(100, 1000, 100) for words in self._forms(n)}
        # "deux cents" loses its s in "deux cent sept", and "cento" its o in "centottanta".
        for n, rest in product(range(100, 1000, 100), (7, 80)):
            for words in self._forms(n + rest):
                for end in (w for w, v in self._small.items() if v == rest and words.endswith(w)):
                    self._hundreds[words.removesuffix(end).strip()] = n
        starts = {words.split()[0][:5] for words in (*self._small, *self._hundreds) if words}
        initials = "".join({start[0] for start in starts})
        self._start = re.compile(rf"(?i)\b(?=[{initials}])(?:{'|'.join(map(re.escape, starts))})")
        self._unclear = _OTHER_MEANINGS.get(engine.language, "").split("|")

    def _forms(self, number: int) -> set[str]:
        return set(map(_plain, self._engine.format_number(number).text_by_ruleset.values()))

    def find(self, text: str) -> Iterator[tuple[int, int, int]]:
        """The start, end and value of each number in words."""
        end = 0
        for hit in self._start.finditer(text):
            if (start := hit.start()) < end:
                continue
            for word in reversed(list(islice(_WORD.finditer(text, start, start + 80), 6))):
                if value := self._value(_plain(text[start : word.end()])):
                    end = word.end()
                    if not self._goes_on_as_ordinal(value, text[end : end + 20]):
                        yield start, end, value
                    break

    def _goes_on_as_ordinal(self, value: int, after: str) -> bool:
        """Whether the words are only the start of "twenty first"."""
        if value < 20 or value % 10 or not (word := _WORD.match(after, 1)):
            return False
        return _plain(word[0]) in self._ordinals

    @cached_property
    def _ordinals(self) -> set[str]:
        rules = [name for name in self._engine.rulesets if name.startswith("spellout-ordinal")]
        found = (self._engine.format_number(n, ruleset_names=rules) for n in range(1, 10) if rules)
        return {_plain(words) for result in found for words in result.text_by_ruleset.values()}

    def _value(self, words: str) -> int:
        for head, hundreds in self._hundreds.items():
            if words.startswith(head):
                rest = words[len(head) :].strip().removeprefix("and ")
                if not rest or rest in self._small:
                    return hundreds + self._small.get(rest, 0)
        return self._small.get(words, 0)

    def is_unclear(self, words: str) -> bool:
        """Whether the words are often no number: "one", or the French "neuf", which is "new"."""
        return self._small.get(_plain(words)) == 1 or _plain(words) in self._unclear

    def write(self, value: int, like: str) -> str:
        """The words for a number, in the case, gender and capitals of another."""
        old = self._engine.format_number(self._value(_plain(like))).text_by_ruleset
        new = self._engine.format_number(value)
        same = (
            new.text_by_ruleset.get(rules) for rules in old if _plain(old[rules]) == _plain(like)
        )
        words = next(filter(None, same), new.text)
        if like.isupper():
            return words.upper()
        return words[0].upper() + words[1:] if like[0].isupper() else words


@cache
def spelling(language: str) -> Spelling | None:
    """The number words of a language, if CLDR has them and they can be told from other words."""
    from unicode_rbnf import RbnfEngine

    if language in _NOT_READ or language not in RbnfEngine.get_supported_languages():
        return None
    return Spelling(RbnfEngine.for_language(language))


def _plain(words: str) -> str:
    return " ".join(words.lower().replace("ё", "е").replace("-", " ").split())
