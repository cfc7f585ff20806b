"""A mail or a note which says that one source is withdrawn, and which other one stands."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from sverka.evidence.corpus import Place
from sverka.language.cues import cue, says
from sverka.language.words import fold, sentences
from sverka.records.document import Document

LONGEST_NOTICE = 60
"""In passages."""
_REFERENCE = re.compile(r"(?<![\w-])[A-ZА-Я]{1,5}(?:-|/?(?=\d{3}))(\d+)(?:[-/]\d+)*(?![\w-])")
_NUMBERED = r"(?:№|\bNo\.|\bNr\.) ?\d+"
_MENTION = re.compile(_NUMBERED + r"|[\w-]+\.[a-z]{2,4}\b|[\w/-]*\d[\w/-]*|[^\W\d]+")
_FORMATS = {
    "workbook": ("spreadsheet", "workbook", "excel", "xlsx"),
    "pdf": ("pdf",),
    "slides": ("deck", "slides", "powerpoint"),
}
# What each cue says of the file named before it, and of the one named after it.
_STANDS = {
    "replaced by": (False, True),
    "supersedes": (True, False),
    "retracted": (False, False),
    "accepted": (True, True),
}


@dataclass(frozen=True, slots=True)
class Notice:
    withdrawn: Document
    accepted: Document | None
    place: Place


def notices(documents: Sequence[Document]) -> Iterator[Notice]:
    names: dict[str, list[Document]] = {}
    for document in (d for d in documents if len(d.passages) <= LONGEST_NOTICE):
        for index, passage in enumerate(document.passages):
            if passage.kind == "row" or not any(says(n, passage.text) for n in list(_STANDS)[:3]):
                continue
            names = names or _names(documents)
            said = dict(_verdicts(passage.text, document, names))
            accepted = [other for other, (stands, _) in said.values() if stands]
            for other, (stands, is_sure) in said.values():
                # "The spreadsheet" means a source only if another is named in its place.
                if not stands and (is_sure or accepted):
                    # An order that repeals another and sets figures of its own takes its place.
                    own = (
                        document
                        if document.format == other.format != "mail" and not accepted
                        else None
                    )
                    successor = accepted[0] if len(accepted) == 1 else own
                    yield Notice(other, successor, Place(document, index))


def _names(documents: Sequence[Document]) -> dict[str, list[Document]]:
    """What each file may be called: its name, the reference in its title, or its format."""
    names = defaultdict(list)
    for document in documents:
        name = PurePosixPath(document.name).name
        titles = [p.text for p in document.passages[:3] if len(p.text) < 120]
        titles = titles if document.format != "mail" else []
        codes = [c for text in [name.replace("_", " "), *titles] for c in _REFERENCE.finditer(text)]
        called = {name, *(code[0] for code in codes), *(c[1] for c in codes if len(c[1]) > 2)}
        called |= {found for text in titles[:1] for found in re.findall(_NUMBERED, text)[:1]}
        for word in {*map(fold, called), *_FORMATS.get(document.format, ())}:
            if not re.fullmatch(r"(19|20)\d\d", word):
                names[word].append(document)
    return names


def _verdicts(
    text: str, notice: Document, names: dict[str, list[Document]]
) -> Iterator[tuple[str, tuple[Document, tuple[bool, bool]]]]:
    """By name, each file that the text speaks of: whether it stands, and is named beyond doubt."""
    for start, end in sentences(text):
        sentence = text[start:end]
        if says("conditional", sentence):
            continue
        cues = [(found, name) for name in _STANDS for found in cue(name).finditer(sentence)]
        for mention in _MENTION.finditer(sentence) if cues else ():
            meant = [d for d in names.get(fold(mention[0]), ()) if d is not notice]
            found, name = min(cues, key=lambda pair: _distance(sentence, pair[0], mention))
            negated = re.search(
                r"(?i)(?:\b(?:not|never|nicht|не)|n['’]t|[未没沒不]) ?(?:\w+ )?$",
                sentence[: found.start()],
            )
            if len(meant) == 1 and not negated:
                stands = _STANDS[name][mention.start() > found.start()]
                yield meant[0].name, (meant[0], (stands, not mention[0].isalpha()))


def _distance(sentence: str, found: re.Match[str], mention: re.Match[str]) -> tuple[int, int]:
    """A cue in the same clause is the nearest."""
    between = sentence[min(found.end(), mention.end()) : max(found.start(), mention.start())]
    return len(re.findall(r"[,;，；]| (?:and|but|und|и) ", between)), len(between)
