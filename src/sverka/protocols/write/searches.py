"""What code looks for besides the task itself, for a model that cannot search."""

import re
from collections import Counter

from sverka.evidence.corpus import Corpus
from sverka.language.words import content_words, sentences

MOST_PARTS, MOST_NAMES = 3, 4
_AND = re.compile(r"[;；，、]|,\s|\s(?:and|und|и)\s")
_NAME = re.compile(r"\b[A-Z][A-Z0-9]*+(?:_[A-Z0-9]++)+\b")


def further_queries(task: str, shelf: Corpus) -> list[str]:
    """The sources' own names for what is asked, then each part of the task.

    One search for a task of several parts favours the passages that echo it over those that
    answer one part.
    """
    parts = [part for start, end in sentences(task) for part in _AND.split(task[start:end])]
    parts = [part.strip() for part in parts if len(content_words(part)) > 1]
    return [*_names(task, shelf), *(parts[:MOST_PARTS] if len(parts) > 1 else [])]


def _names(task: str, shelf: Corpus) -> list[str]:
    """For each word of the task, the variable with that word which most files mention."""
    files = Counter(
        name
        for document in shelf
        for name in {name for passage in document.passages for name in _NAME.findall(passage.text)}
    )
    best: dict[str, str] = {}
    for name in sorted(files, key=lambda name: (-files[name], name)):
        for word in content_words(name):
            best.setdefault(word, name)
    names = dict.fromkeys(best[word] for word in content_words(task) if word in best)
    return sorted(names, key=lambda name: -files[name])[:MOST_NAMES]
