"""Replace words that markup runs through, keeping the markup.

A passage and the mask that it was cut from have the same letters in the same order, so counting
letters leads from one to the other.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from sverka.documents.symbols import TICKED, UNTICKED
from sverka.documents.tables import repeated_cells
from sverka.documents.text.markup import HIDDEN, PADDING
from sverka.documents.text.splicing import Replacement, Splice, spliced
from sverka.documents.text.wrapping import BASELINE, SUPERSCRIPTS
from sverka.records.document import Document
from sverka.records.errors import EditError

# Readers add spaces, cell separators and check boxes of their own, so those are not counted.
_LETTER = re.compile(rf"[^\s|{TICKED}{UNTICKED}{HIDDEN}{PADDING}]")
_WORD = re.compile(rf"[^\s|{TICKED}{UNTICKED}]+")
_LOWER = str.maketrans(SUPERSCRIPTS, BASELINE)


def letters(text: str) -> str:
    return "".join(_LETTER.findall(text)).translate(_LOWER)


class Letters:
    """Where each letter of a stretch of a mask stands."""

    def __init__(self, text: str, mask: str, start: int, end: int) -> None:
        self.text, self.mask = text, mask
        self.offsets = [found.start() for found in _LETTER.finditer(mask, start, end)]
        self.letters = letters(mask[start:end])

    def find(self, document: Document, indexes: Iterable[int]) -> dict[int, int]:
        """The first letter of each of these passages, which follow one another in the stretch."""
        found, cursor = {}, 0
        for index in indexes:
            wanted = letters(document.passages[index].text)
            if (at := self.letters.find(wanted, cursor)) >= 0:
                found[index], cursor = at, at + len(wanted)
        return found

    def splices(
        self, change: Replacement, first: int | None, escape: Callable[[str], str]
    ) -> Iterator[Splice]:
        """The changes to the text, for a passage that starts at letter `first`."""
        if first is None:
            raise EditError(f"the markup at {change.passage.locator} is too tangled to edit.")
        shown = change.passage.text
        for word in _changed_words(shown, change.splice):
            start = self.offsets[first + len(letters(shown[: word.start]))]
            end = self.offsets[first + len(letters(shown[: word.end])) - 1] + 1
            while self.mask.startswith(PADDING, end):
                end += 1
            markup = "".join(self.text[n] for n in range(start, end) if self.mask[n] == HIDDEN)
            yield Splice(start, end, escape(word.text) + markup)


def unrepeated(
    document: Document, changes: Sequence[Replacement] = ()
) -> tuple[Document, list[Replacement]]:
    """With blanks where a row shows a merged label again, since the file holds it only once."""
    passages = list(document.passages)
    for cell in (cell for table in document.tables for cell in repeated_cells(table)):
        start, end = cell.start, cell.start + len(cell.text)
        spans = (change.splice for change in changes if change.index == cell.passage)
        if any(span.start < end and start < span.end for span in spans):
            raise EditError("the label is merged over several rows. Change it in the first.")
        text = spliced(passages[cell.passage].text, [Splice(start, end, " " * (end - start))])
        passages[cell.passage] = replace(passages[cell.passage], text=text)
    blanked = replace(document, passages=passages)
    return blanked, [replace(change, document=blanked) for change in changes]


def confirm(before: Document, after: Document, changes: Sequence[Replacement]) -> None:
    """Refuse unless the edited file reads as the old one with exactly these changes."""
    splices = defaultdict(list)
    for change in changes:
        splices[change.index].append(change.splice)
    expected = "".join(spliced(p.text, splices[n]) for n, p in enumerate(before.passages))
    found = "".join(passage.text for passage in unrepeated(after)[0].passages)
    if "".join(expected.split()) != "".join(found.split()):
        raise EditError("the new words would change the markup around them. Word them otherwise.")


def _changed_words(text: str, change: Splice) -> Iterator[Splice]:
    """The smallest changes that add up to `change`. Each starts and ends on a letter."""
    edited = spliced(text, [change])
    old, new = list(_WORD.finditer(text)), list(_WORD.finditer(edited))
    if not old:
        raise EditError("the passage has no words to change.")
    matcher = SequenceMatcher(None, [w[0] for w in old], [w[0] for w in new], autojunk=False)
    for tag, i, i_end, j, j_end in matcher.get_opcodes():
        if tag == "equal":
            continue
        if i_end - i == j_end - j:
            for was, now in zip(old[i:i_end], new[j:j_end], strict=True):
                yield _trimmed(was.start(), was[0], now[0])
            continue
        # Added or dropped words take a neighbour along, for the space between them.
        if tag != "replace" and i and j:
            i, j = i - 1, j - 1
        elif tag != "replace" and i_end < len(old):
            i_end, j_end = i_end + 1, j_end + 1
        words = edited[new[j].start() : new[j_end - 1].end()] if j_end > j else ""
        yield Splice(old[i].start(), old[i_end - 1].end(), words)


def _trimmed(start: int, was: str, now: str) -> Splice:
    """Without the ends that both share, so that a sign outside the markup stays outside it."""
    shortest = min(len(was), len(now)) - 1
    head = min(_shared(was, now), shortest)
    tail = min(_shared(was[::-1], now[::-1]), shortest - head)
    return Splice(start + head, start + len(was) - tail, now[head : len(now) - tail])


def _shared(first: str, second: str) -> int:
    """How many characters the two start with alike."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(first), len(second)))
