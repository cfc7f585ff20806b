"""Carry kept ties over to a document and its sources as they are now."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import zip_longest

from sverka.claims.inputs import quote_of
from sverka.claims.keep import (
    KeptClaim,
    KeptLine,
    KeptPassage,
    TieFile,
    key_of,
    labels_of,
    picture_key,
    printed_in,
    worded,
)
from sverka.claims.manuscript import BRACES, TAG
from sverka.claims.split import Claims
from sverka.claims.ties import (
    BLANK,
    CITED,
    PASSAGES,
    NotationError,
    Tie,
    Ties,
    blanks_in,
    cited_passages,
    passages_in,
    short,
)
from sverka.evidence.corpus import Corpus, Place
from sverka.evidence.numbers import numbers_at
from sverka.records.claim import Claim

Key = tuple[str, ...]
_DIGITS = re.compile(r"[-−(]?\d+(?:[.,]\d+)*")


@dataclass(slots=True)
class Reused:
    """The ties that still apply, and what has changed around them."""

    ties: Ties = field(default_factory=Ties)
    new_words: list[Place] = field(default_factory=list)
    """Source passages that the ties' maker never saw, and that may overrule any of them."""
    changed: list[str] = field(default_factory=list)
    """The sources that gained or lost words, arrived or went."""
    is_reworded: bool = False
    """The document has lines that it did not have."""


class _LostError(Exception):
    """Something that a tie rests on is no longer there."""


def reuse(kept: TieFile, claims: Claims, sources: Corpus) -> Reused:
    """Each kept tie whose sentence, blanks and passages can all be found again."""
    reused = Reused()
    if not kept.lines:
        return reused
    pairs, reused.is_reworded = _paired(kept, claims)
    find_changes(kept, sources, reused)
    hashes = {name: source.sha256 for name, source in kept.sources.items()}
    is_touched = hashes != {document.name: document.sha256 for document in sources}
    carrier = _Carrier(kept, {old.id: new.id for old, new in pairs}, sources, reused.ties)
    for old, claim in pairs:
        if not (is_touched and _has_lapsed(old, has_new_words=bool(reused.changed))):
            line = claims.line_of.get(claim.id)
            carrier.carry(old, claim, has_figures=bool(line and line.figures))
    for item in kept.missing:
        carrier.carry(item, None, has_figures=False)
    for name, sql in kept.views.items():
        carrier.name(name, Tie(verb="=", body=sql), is_view=True)
    for name, tie in kept.names.items():
        carrier.name(name, tie)
    if reused.changed:
        _reopen_confirmed(reused.ties)
    return reused


def _has_lapsed(old: KeptClaim, *, has_new_words: bool) -> bool:
    """Whether it holds a fault that changed sources may have cured, and that code cannot test."""
    return any(
        tie.verb == "none"
        or (tie.verb in ("bad", "formula") and has_new_words)
        or (tie.verb == "bad" and not (tie.body and not PASSAGES.sub("", tie.body).strip(" ,;")))
        for tie in old.ties
    )


def _reopen_confirmed(ties: Ties) -> None:
    """New words may bear the author out, so a fault must be confirmed again before any edit."""
    for id, ruling in list(ties.rulings.items()):
        if ruling.verb == "confirm" and id not in ties.missing:
            del ties.rulings[id]
            for tie in ties.of.get(id, []):
                tie.held = False


def carried(kept: TieFile, texts: Iterable[str], sources: Corpus) -> Iterator[str | None]:
    """Each text with today's passages and numbers, or None if one that it cites is gone."""
    carrier = _Carrier(kept, {}, sources, Ties())

    def braces(found: re.Match[str]) -> str:
        # A passage whose numbers changed may no longer bear out words that no figure stands in.
        is_quoted = re.match(r"\{\s*(?:ok\s*)?@", found[0])
        has_figures = not all(TAG.fullmatch(b) for b in BRACES.findall(found.string) if b)
        return carrier.cited(found[0], follow=not is_quoted or has_figures)

    for text in texts:
        try:
            yield BRACES.sub(braces, text) if "{" in text else carrier.cited(text, follow=True)
        except (_LostError, NotationError):
            yield None


def find_changes(kept: TieFile, sources: Corpus, reused: Reused) -> Reused:
    """Note in `reused` which sources have other words than when the ties were made."""
    for document in sources:
        before = kept.sources.get(document.name)
        if before is None or before.sha256 != document.sha256:
            known, now = set(before.words.split() if before else ()), list(worded(document))
            new = [index for index, digest in now if digest not in known]
            # A new file is new in whole, its rows too.
            new = new if before else list(range(len(document.passages)))
            reused.new_words += (Place(document, index) for index in new)
            if before is None or known != {digest for _, digest in now}:
                reused.changed.append(document.name)
    reused.changed += [name for name in kept.sources if sources.get(name) is None]
    return reused


def _paired(kept: TieFile, claims: Claims) -> tuple[list[tuple[KeptClaim, Claim]], bool]:
    """Each kept claim with its successor, and whether any line has no forerunner."""
    old: defaultdict[Key, list[KeptLine]] = defaultdict(list)
    new: defaultdict[Key, list[list[Claim]]] = defaultdict(list)
    old_keys: list[Key] = [(before.words, before.under) for before in kept.lines]
    new_keys: list[Key] = [key_of(claims, line) for line in claims.lines]
    repeated = {key for keys in (old_keys, new_keys) for key, n in Counter(keys).items() if n > 1}
    repeated = {key for key in repeated if not key[0].startswith("picture ")}
    for key, before in zip(_anchored(old_keys, repeated), kept.lines, strict=True):
        old[key].append(before)
    for key, line in zip(_anchored(new_keys, repeated), claims.lines, strict=True):
        new[key].append(line.claims)
    if any(key[0].startswith("picture ") for key in old):
        for picture in claims.pictures:
            new[picture_key(claims, picture), ""].append([claims[picture]])
    pairs: list[tuple[KeptClaim, Claim]] = []
    for key, lines in new.items():
        # Lines with the same words are told apart by their figures, and then by their order.
        by_values: defaultdict[tuple[str, ...], list[KeptLine]] = defaultdict(list)
        for before in reversed(old.get(key, [])):
            by_values[tuple(claim.value for claim in before.claims)].append(before)
        same = [by_values[tuple(claim.value for claim in line)] for line in lines]
        found = [befores.pop() if befores else None for befores in same]
        taken = set(map(id, found))
        rest = [before for before in reversed(old.get(key, [])) if id(before) not in taken]
        if len(rest) == sum(before is None for before in found):
            found = [before or rest.pop() for before in found]
        for match, line_claims in zip(found, lines, strict=True):
            if match and [c.id[:1] for c in match.claims] == [c.id[0] for c in line_claims]:
                pairs += zip(match.claims, line_claims, strict=True)
    return pairs, len(pairs) < len(claims) - len(claims.pictures)


def _anchored(keys: list[Key], repeated: set[Key]) -> Iterator[Key]:
    """Words that stand twice, such as "It sold []", take their meaning from the line before."""
    anchor: Key = ()
    for key in keys:
        yield key + anchor if key in repeated else (anchor := key)


class _Carrier:
    """Rewrites ties with today's ids, and with the numbers that now stand under their labels."""

    def __init__(self, kept: TieFile, ids: dict[str, str], sources: Corpus, ties: Ties) -> None:
        self.kept, self.ids, self.sources, self.ties = kept, ids, sources, ties
        self._old = {claim.id: claim for line in kept.lines for claim in line.claims}
        self._line_of = {claim.id: line for line in kept.lines for claim in line.claims}
        self._places: dict[int, Place | None] = {}
        self._labelled: dict[str, dict[str, list[Place]]] = {}

    def carry(self, old: KeptClaim, new: Claim | None, *, has_figures: bool) -> None:
        id = new.id if new else old.id
        # These speak of the passage as it was. Only a test can be run again on new values.
        fixed = ("bad",) if has_figures and not self._has_untested_change(old) else ("bad", "ok")
        try:
            ties = [self._tie(tie, follow=tie.verb not in fixed) for tie in old.ties]
        except (_LostError, NotationError):
            return
        if ties and (new or re.fullmatch(r"M\d{1,9}", id)):
            self.ties.of[id] = ties
        # A ruling is about the figure that the judge saw, and not one that has taken its place.
        if old.ruling and (new.value == old.value if new else ties):
            first = self.ids.get(old.ruling.first, id)
            self.ties.rulings[id] = old.ruling.model_copy(update={"saved": True, "first": first})

    def _has_untested_change(self, old: KeptClaim) -> bool:
        """Whether an `ok` cites a passage with a new value that no tie of its sentence takes.

        "It grew to 40" also rests on the value before.
        """
        approved = [tie.body for tie in old.ties if tie.verb == "ok"]
        for at in cited_passages(" ".join(approved)):
            before = self.kept.passages.get(at)
            place = self._place(at, before) if before else None
            if before and place and place.passage.text != before.text:
                ties = (tie for claim in self._line_of[old.id].claims for tie in claim.ties)
                inputs = (c for tie in ties for c in CITED.finditer(tie.body) if int(c["at"]) == at)
                taken = {d for cited in inputs for d in _DIGITS.findall(printed_in(cited))}
                values = zip_longest(*map(_DIGITS.findall, (before.text, place.passage.text)))
                if any(was != now and was not in taken for was, now in values):
                    return True
        return False

    def name(self, name: str, tie: Tie, *, is_view: bool = False) -> None:
        """Carry a view or a named value over. Ties that need a lost one fail when proved."""
        try:
            carried = self._tie(tie, follow=True)
        except (_LostError, NotationError):
            return
        if is_view:
            self.ties.views[name] = carried.body
        else:
            self.ties.names[name] = carried

    def _tie(self, tie: Tie, *, follow: bool) -> Tie:
        body = tie.body
        if tie.verb != "formula":
            body = BLANK.sub(self._blanks, self.cited(body, follow=follow))
        if tie.verb == "add":
            body = re.sub(r"^S\d+", lambda after: self.ids.get(after[0], ""), body)
        notes = [self._note(note) for note in tie.notes]
        first = self.ids.get(tie.first, "")
        return tie.model_copy(update={"body": body, "notes": notes, "first": first, "saved": True})

    def _note(self, note: str) -> str:
        def blank(found: re.Match[str]) -> str:
            return f"[{short(self.ids.get(f'F{found[1]}', 'F0'))}"

        try:
            note = self.cited(note, follow=True)
        except _LostError:
            note = PASSAGES.sub("", note)
        return re.sub(r"\[(\d{1,9})(?=[\]:])", blank, note)

    def _blanks(self, found: re.Match[str]) -> str:
        return ", ".join(map(self._blank, blanks_in(found)))

    def _blank(self, id: str) -> str:
        """A blank whose sentence is gone lives on as a named value, for the ties that use it."""
        if id in self.ids:
            return f"[{short(self.ids[id])}]"
        name, old = f"was_{short(id)}", self._old.pop(id, None)
        if old and (tie := next((t for t in old.ties if t.verb in ("=", "~")), None)):
            self.name(name, tie)
        if name not in self.ties.names:
            raise _LostError
        return name

    def cited(self, text: str, *, follow: bool) -> str:
        def each(found: re.Match[str]) -> str:
            return " ".join(f"@{number}" for number in passages_in(found))

        spread = PASSAGES.sub(each, text)
        return CITED.sub(lambda cited: self._input(cited, follow=follow), spread)

    def _input(self, cited: re.Match[str], *, follow: bool) -> str:
        old = self.kept.passages.get(int(cited["at"]))
        place = self._place(int(cited["at"]), old) if old else None
        if old is None or place is None or not (follow or place.passage.text == old.text):
            raise _LostError
        at, before = f"@{self.sources.number(place)}", old.numbers.get(printed_in(cited))
        source = self.kept.sources.get(old.file)
        is_number = any(map(str.isdigit, printed_in(cited)))
        if before is None and is_number and place.passage.text != old.text:
            # A dash, or digits that stood twice, may now be found in another column.
            raise _LostError
        if before is None or (source and source.sha256 == place.document.sha256):
            return cited[0].rpartition("@")[0] + at
        numbers = numbers_at(place)
        if before.header:
            numbers = [n for n in numbers if quote_of(place, n).header == before.header]
        if not (before.header and len(numbers) == 1):
            numbers = [n for n in numbers_at(place)[before.nth :][:1] if n in numbers]
        if not numbers:
            raise _LostError
        # A tie writes the sign itself, so it must turn when the source's sign does.
        turned = (numbers[0].value < 0) != before.negative
        printed = f'"{numbers[0].text}"{at}'
        return f"(-{printed})" if turned else printed

    def _place(self, number: int, old: KeptPassage) -> Place | None:
        if number not in self._places:
            self._places[number] = self._find(old)
        return self._places[number]

    def _find(self, old: KeptPassage) -> Place | None:
        """The same passage, or else the only one with its words and other numbers."""
        document = self.sources.get(old.file)
        if document is None:
            return None
        if 0 <= old.index < len(document.passages):
            place = Place(document, old.index)
            if place.passage.text == old.text and self._stands_as(old, place):
                return place
        if old.file not in self._labelled:
            self._labelled[old.file] = defaultdict(list)
            for index, passage in enumerate(document.passages):
                self._labelled[old.file][_labels(passage.text)].append(Place(document, index))
        alike = self._labelled[old.file].get(_labels(old.text), [])
        if " | " in old.text:
            label = old.text.partition(" | ")[0]
            alike = [place for place in alike if place.passage.text.partition(" | ")[0] == label]
        alike = [place for place in alike if self._stands_as(old, place)]
        if same := [place for place in alike if place.passage.text == old.text]:
            return same[0]
        return alike[0] if len(alike) == 1 else None

    def _stands_as(self, old: KeptPassage, place: Place) -> bool:
        """The same words under another heading, caption or year are about something else."""
        return place.passage.section == old.section and (
            not old.labels or old.labels == labels_of(place, self.sources)
        )


def _labels(text: str) -> str:
    """A passage's words, without its numbers."""
    return " ".join(re.findall(r"[^\W\d_]+", text))
