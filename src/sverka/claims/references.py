"""Citations in a document: the pages, files, links and footnotes that it names."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath

from sverka.evidence.case import TASK
from sverka.evidence.corpus import Corpus, Place
from sverka.language.words import fold
from sverka.records.document import Document
from sverka.records.locator import Locator

_NUMBER = r"\d{1,5}(?![\d%]|[.,]\d{3}|\.\d)"
_SPAN = rf"{_NUMBER}(?:\s?[-–]\s?{_NUMBER})?"
_PAGES = re.compile(
    rf"(?<![\w.])(?:(?:pp\.|[Pp]ages|págs\.|Seiten)\s?{_SPAN}(?:,\s?{_SPAN}(?!\s\w))*"
    rf"|(?:p\.|[Pp]age|p[áa]g\.|página|S\.|Seite|[Сс]тр\.|с\.|str\.|blz\.)\s?{_SPAN})"
    rf"|第\s?{_SPAN}\s?[页頁]"
)
_EXTENSION = r"\.(?:pdf|docx?|xls[xm]?|pptx?|od[st]|[ct]sv|jsonl?|md|txt|html?|eml)(?![A-Za-z\d])"
_FILE = re.compile(rf"(?<![\w./@-])[\w./-]{{1,200}}{_EXTENSION}", re.I)
_LINK = re.compile(r"https?://[^\s<>|)\]]*[^\s<>|)\].,;:]")
_MARKER = re.compile(r"\[(\^[\w-]{1,40}|\d{1,3})\](?!\()")
_BETWEEN = re.compile(r"[`*,:]{0,3}\s?\(?")
"""What may stand between a file's name and its page."""
_CLOSES_CLAUSE = re.compile(r"`?[)\]）]\s?(?:[.,;。|]|$)")
MOST_PAGES = 1_000


@dataclass(frozen=True, slots=True)
class Reference:
    """Words that point at a source, at their offsets in the passage."""

    start: int
    end: int
    files: tuple[str, ...] = ()
    """The sources that its words may mean. Empty if they name none."""
    pages: tuple[int, ...] = ()
    missing: str = ""
    """Why the thing that it names does not exist, where code can prove that."""
    checkable: bool = True
    """False if code cannot tell where it leads, so that `covers` proves nothing either way."""

    def covers(self, place: Place) -> bool:
        """Whether a source's passage lies in the file and on the pages that it names.

        A page may be cited by its position in the file or by the number printed on it.
        """
        if self.missing or not self.checkable:
            return False
        page = Locator(place.passage.locator).page
        labels = {str(page), place.document.page_labels.get(f"p{page}")}
        on_page = not self.pages or any(str(cited) in labels for cited in self.pages)
        return on_page and (not self.files or place.document.name in self.files)


class _Files:
    """The sources' names and pages. Get it with `sources.once`."""

    def __init__(self, sources: Corpus) -> None:
        self._sources = sources
        self.given = {d.name: d for d in sources if d.name != TASK}
        self.by_name: dict[str, list[str]] = defaultdict(list)
        self.by_word: dict[str, set[str]] = defaultdict(set)
        for name in self.given:
            path = PurePosixPath(fold(name))
            self.by_name[path.name].append(name)
            words = re.findall(r"[^\W_]+", str(path.with_suffix("")) if path.name else "")
            # `10-K` is one word in a text, and one or two in a file's name.
            for word in [*words, *map(str.__add__, words, words[1:])]:
                self.by_word[word].add(name)
        self._notes: dict[int, tuple[Document, dict[str, Place]]] = {}

    @cached_property
    def last_pages(self) -> dict[str, int]:
        return {name: last for name, d in self.given.items() if (last := _last_page(d))}

    @cached_property
    def mentioned(self) -> set[str]:
        """The names of files that the task or a source speaks of."""
        text = "\n".join(p.text for d in self._sources for p in d.passages if "." in p.text)
        ends = (m.end() for m in re.finditer(_EXTENSION, text, re.I))
        names = (m[0] for end in ends for m in _FILE.finditer(text[max(0, end - 200) : end]))
        return {PurePosixPath(fold(name)).name for name in names}

    def notes(self, document: Document) -> dict[str, Place]:
        """A document's footnotes and numbered references, by their markers."""
        if id(document) not in self._notes:
            starts = enumerate(_MARKER.match(p.text) for p in document.passages)
            found = {marker[1]: Place(document, index) for index, marker in starts if marker}
            self._notes[id(document)] = document, found
        return self._notes[id(document)][1]


def references_at(place: Place, sources: Corpus) -> list[Reference]:
    """The citations in one passage of a result, in order."""
    if place.passage.kind == "code":
        return []
    files = sources.once(_Files)
    found = [*_direct(place, files), *_markers(place, files)]
    return sorted(found, key=lambda reference: reference.start)


def _direct(place: Place, files: _Files) -> list[Reference]:
    """Links, file names and pages. A page that follows a file's name joins it."""
    text = place.passage.text
    links = [_link(match, files) for match in _LINK.finditer(text)]
    # Blanking keeps the offsets, and stops a link's last part from being read as a file.
    text = _LINK.sub(lambda match: " " * len(match[0]), text)
    named = {m.end(): _file(place, text, m, files) for m in _FILE.finditer(text)}
    pages = []
    for match in _PAGES.finditer(text):
        before = text[max(0, match.start() - 3) : match.start()]
        if match[0].startswith("pp") and re.search(r"\d\s?$", before):
            continue  # percentage points
        ends = range(max(0, match.start() - 5), match.start() + 1)
        end = next((e for e in ends if e in named and _BETWEEN.fullmatch(text, e, ends[-1])), None)
        file = named.pop(end) if end else _named_by_words(text, match.start(), files)
        pages.append(_with_pages(place, file, match, files))
    cited = (r for r in named.values() if r.files or (r.missing and _is_bracketed(text, r)))
    return [*links, *pages, *cited]


def _link(match: re.Match[str], files: _Files) -> Reference:
    names = (match[0],) if match[0] in files.given else ()
    return Reference(*match.span(), files=names, checkable=bool(names))


def _file(place: Place, text: str, match: re.Match[str], files: _Files) -> Reference:
    """The source with this name. Names may hold spaces, and Chinese sets none before them."""
    start, end = match.span()
    for first in range(max(0, end - 200), end - 3):
        begins = not first or not (text[first - 1].isascii() and text[first - 1].isalnum())
        if begins and (names := files.by_name.get(fold(text[first:end]))):
            exact = [name for name in names if fold(name).endswith(fold(match[0]))]
            start = min(start, first) if match[0].isascii() else first
            return Reference(start, end, tuple(exact or names))
    name = PurePosixPath(match[0]).name
    folder = place.document.path.parent
    # os.path, unlike Path, does not raise for a name that is too long.
    is_delivered = any(os.path.isfile(folder / n) for n in (name, match[0]))  # noqa: PTH113
    if not files.given or is_delivered or fold(name) in files.mentioned:
        return Reference(start, end, checkable=False)
    return Reference(start, end, missing=f"{name} is cited, but is not among the sources.")


def _is_bracketed(text: str, file: Reference) -> bool:
    """A name alone in brackets at the end of a clause is cited. Elsewhere it may be an output."""
    opens = text[max(0, file.start - 2) : file.start].rstrip("`").endswith(("(", "[", "（"))
    return opens and bool(_CLOSES_CLAUSE.match(text, file.end))


def _named_by_words(text: str, page: int, files: _Files) -> Reference:
    """The sources whose names hold the words before a page, as `Acme 10-K` in `acme_10k.pdf`."""
    start, names = page, set(files.last_pages)
    offset = max(0, page - 80)
    for word in reversed(list(re.finditer(r"[\w-]+", text[offset:page]))):
        holders = names & files.by_word.get(fold(word[0]).replace("-", ""), set())
        if not holders or text[offset + word.end() : start].strip(" ,"):
            break
        start, names = offset + word.start(), holders
    return Reference(start, page, tuple(sorted(names)) if start < page else ())


def _with_pages(place: Place, file: Reference, match: re.Match[str], files: _Files) -> Reference:
    spans = re.findall(r"(\d+)(?:\s?[-–]\s?(\d+))?", match[0])
    ranges = (range(int(a), max(int(a), int(b or a)) + 1)[:MOST_PAGES] for a, b in spans)
    found = replace(file, end=match.end(), pages=tuple(n for pages in ranges for n in pages))
    if found.missing or not found.checkable:
        return found
    names = found.files or tuple(files.given)
    paged = [name for name in names if name in files.last_pages]
    if not paged:
        return replace(found, checkable=False)
    # After other words, a page may be of a work that was not given, or of the result itself.
    is_bare = place.passage.text[: found.start].rstrip()[-1:] in ("(", "[", "|")
    is_of_sources = found.files or (is_bare and place.document.format != "pdf")
    page = max(found.pages)
    if not is_of_sources or len(paged) < len(names) or any(_has(files, n, page) for n in paged):
        return found
    longest = max(paged, key=files.last_pages.__getitem__)
    reason = f"{longest} ends at page {files.last_pages[longest]}, so it has no page {page}."
    return replace(found, missing=reason)


def _has(files: _Files, name: str, page: int) -> bool:
    document = files.given[name]
    if page <= files.last_pages[name] or str(page) in document.page_labels.values():
        return True
    return any(str(page) in p.text.split() for p in document.passages if p.kind == "margin")


def _last_page(document: Document) -> int:
    locators = {p.locator for p in document.passages} | {gap.locator for gap in document.gaps}
    if document.format not in ("pdf", "slides"):
        return 0
    return max((int(n) for at in locators for n in re.findall(r"\d+", at)), default=0)


def _markers(place: Place, files: _Files) -> Iterator[Reference]:
    """A marker cites whatever its note cites."""
    for match in _MARKER.finditer(place.passage.text):
        notes = files.notes(place.document)
        if match.start() == 0:
            continue
        if note := notes.get(match[1]):
            cited = _direct(note, files)
            if len(cited) == 1:
                yield replace(cited[0], start=match.start(), end=match.end())
                continue
        # With no list of references, `[2]` may count the sources, or be no citation at all.
        has_list = any(map(str.isdigit, notes)) and match[1] != "0"
        is_lost = not note and (match[1].startswith("^") or has_list)
        # A list that is typed on adjacent lines is read as one passage.
        if is_lost and not any(match[0] in n.passage.text for n in notes.values() if n != place):
            yield Reference(*match.span(), missing=f"The document has no note {match[0]}.")
        else:
            yield Reference(*match.span(), checkable=False)
