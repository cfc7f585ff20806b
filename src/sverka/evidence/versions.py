"""Which version of a source governs: the final over the draft, the later over the earlier."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import PurePosixPath

from sverka.evidence.corpus import Place
from sverka.evidence.figures.wording import terms
from sverka.evidence.notices import Notice, notices
from sverka.language.cues import says, without
from sverka.language.dates import find_dates
from sverka.language.numbers import Number, find_numbers
from sverka.language.periods import Period, find_periods
from sverka.language.words import sentences
from sverka.records.document import Document

OPENING = 8
"""A document states its status in its first passages, its margins or its properties."""
LONGEST_LINE = 240
LARGEST_FAMILY = 50
_NUMBER = re.compile(
    r"(?i)(?:(?<![^\W\d_])(?:v|ver|version|rev|revision|fassung"
    r"|верси[а-я]+|ред|редакци[а-я]+)"
    r"[.: ]{0,2}(?:no\.? ?|nr\.? ?|№ ?)?|版本[:： ]?|第(?=\d+[版稿]))"
    r"(\d{1,2}(?:\.\d{1,2})?)(?![.,]?\d)"
)


class Status(IntEnum):
    """A higher status governs, whatever the dates and numbers say."""

    WITHDRAWN = -1
    SUPERSEDED = 0
    DRAFT = 1
    UNSTATED = 2
    FINAL = 3


@dataclass(slots=True, eq=False)
class Version:
    """What a file, or a sheet that is a version of another, says about its own standing."""

    document: Document
    sheet: str = ""
    status: Status = Status.UNSTATED
    number: tuple[int, ...] = ()
    day: tuple[int, int, int] | None = None
    stated_at: list[Place] = field(default_factory=list)
    replaces: bool = False
    """It says that it takes the place of an earlier one."""
    amends: bool = False
    """It changes some terms of another document, and leaves the rest in force."""
    subjects: list[frozenset[str]] = field(default_factory=list)
    periods: list[Period] = field(default_factory=list)
    successor: "Version | None" = None

    @property
    def name(self) -> str:
        return f"{self.document.name}, sheet {self.sheet}" if self.sheet else self.document.name

    @property
    def governs(self) -> bool:
        return self.successor is None and self.status > Status.DRAFT

    @property
    def standing(self) -> str:
        """Why it does not govern, as the end of a sentence."""
        what = {Status.DRAFT: "is not final", Status.SUPERSEDED: "is superseded"}
        if self.status == Status.WITHDRAWN:
            return f"{self.stated_at[0].document.name} withdraws"
        return what.get(self.status, "is an earlier version")


class Versions:
    """The standing of every source."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self.all = [version for document in documents for version in _read(document)]
        self._by_name = {(v.document.name, v.sheet): v for v in self.all}
        families: defaultdict[object, list[Version]] = defaultdict(list)
        for version in self.all:
            for word in frozenset().union(*version.subjects) or [""]:
                families[word].append(version)
        for version in self.all:
            if version.status < Status.FINAL or version.number or version.day:
                words = frozenset().union(*version.subjects) or [""]
                near = sorted((families[word] for word in words), key=len)
                kin = {v: None for family in near[:3] for v in family[:LARGEST_FAMILY]}
                later = [v for v in kin if _outranks(v, version) and _same_subject(version, v)]
                version.successor = max(later, key=_rank, default=None)
        for notice in notices([v.document for v in self.all if not v.sheet]):
            self._withdraw(notice)

    def _withdraw(self, notice: Notice) -> None:
        """What a later mail says outranks what the files say of themselves."""
        successor = self._by_name[notice.accepted.name, ""] if notice.accepted else None
        for version in self.all:
            if version.document is notice.withdrawn:
                version.status, version.successor = Status.WITHDRAWN, successor
                version.stated_at = [notice.place]
            elif version.document is notice.accepted:
                version.status, version.successor, version.stated_at = Status.FINAL, None, []

    def of(self, place: Place) -> Version | None:
        name = place.document.name
        sheet = self._by_name.get((name, place.passage.section))
        return None if place.document.rollout else sheet or self._by_name.get((name, ""))


def status_of(text: str) -> Status:
    """ "Not approved" and "final draft" are drafts. "Replaces the draft" is none."""
    if says("superseded", text) and not re.search(r"(№|No\.|Nr\.) ?\d", text):
        return Status.SUPERSEDED
    if replacing := says("supersedes", text):
        text = text[: replacing.start()]
    if says("unapproved", text):
        return Status.DRAFT
    if says("approved", text):
        return Status.FINAL
    return Status.DRAFT if says("draft", text) else Status(2 + bool(says("final", text)))


def _read(document: Document) -> Iterator[Version]:
    name = str(PurePosixPath(document.name).with_suffix("")).replace("_", " ")
    passages = document.passages
    indexes = [*range(min(OPENING, len(passages)))]
    ends = range(max(OPENING, len(passages) - 20), len(passages))
    indexes += [i for i in ends if passages[i].kind in ("margin", "metadata")]
    whole = _version(document, name, indexes)
    yield whole
    sheets = [table for table in document.tables if table.is_sheet and table.rows]
    for table in sheets if len(sheets) > 1 else ():
        version = _version(document, table.name, [row[0].passage for row in table.rows[:3]])
        version.sheet = table.name
        if version.status != Status.UNSTATED or version.number or whole.stated_at:
            if whole.status != Status.UNSTATED and not whole.stated_at:
                version.status = min(version.status, whole.status)
            yield version


def _version(document: Document, name: str, indexes: list[int]) -> Version:
    version = Version(document)
    places = [Place(document, index) for index in indexes]
    places = [place for place in places if _is_about_itself(place)]
    titles = [p.passage.text for p in places if p.passage.kind == "heading"][:1]
    titles = titles or [p.passage.text for p in places[:3] if len(p.passage.text) < 100]
    for place, text in [*((p, p.passage.text) for p in places), (None, name)]:
        is_prose = place and place.passage.kind in ("text", "item")
        status = status_of(_declarations(text) if is_prose else text)
        number = _NUMBER.search(text)
        if status != Status.UNSTATED and version.status == Status.UNSTATED:
            version.status = status
            version.stated_at += [place] if place else []
        if number and not version.number and not says("supersedes", text[: number.start()]):
            version.number = tuple(map(int, number[1].split(".")))
            version.stated_at += [place] if place and place not in version.stated_at else []
        days = [d for d in find_dates(text) if d.year]
        if days and not version.day and not (place and place.passage.kind == "metadata"):
            version.day = days[0].readings[0]
        version.replaces |= bool(says("supersedes", text) or says("revised", text))
    labels = [PurePosixPath(name).name, *titles]
    version.amends = any(says("amendment", label) for label in labels)
    version.subjects = [_subject(label) for label in labels]
    named = (n.period for label in labels[:2] for n in find_periods(label))
    version.periods = [period for period in named if not period.is_day]
    return version


def _declarations(text: str) -> str:
    """ "Draft, not approved" declares a status. "Invoices are subject to approval" does not."""
    found = (text[start:end] for start, end in sentences(text))
    return " ".join(s for s in found if says("itself", s) or not says("verb", s))


def _is_about_itself(place: Place) -> bool:
    """A status stands in a short line of its own, not in a row of data or a sentence of figures."""
    passage = place.passage
    if len(passage.text) > LONGEST_LINE or passage.text.count(" | ") > 1:
        return False
    if place.document.format == "mail":
        return passage.text.startswith("subject")
    return not any(
        figure.currency or figure.unit == "%" or figure.scale > 1
        for figure in _amounts(passage.text)
    )


def _amounts(text: str) -> list[Number]:
    return [number for number in find_numbers(text) if number.kind == "amount"]


def _subject(label: str) -> frozenset[str]:
    kinds = ("superseded", "unapproved", "approved", "draft", "final", "revised", "copy")
    return terms(without(kinds, _NUMBER.sub(" ", label)))


def _same_subject(old: Version, new: Version) -> bool:
    if old.amends != new.amends or (old.document is new.document and not (old.sheet and new.sheet)):
        return False
    if old.periods and new.periods and not any(a.same(b) for a in old.periods for b in new.periods):
        return False
    # "Sales North" and "Sales South" are two subjects, even under one title.
    first, second = old.subjects[0], new.subjects[0]
    if first - second and second - first and first & second:
        return False
    # That one is a draft makes it likelier that the other is its final form.
    loose = old.status <= Status.DRAFT
    return first == second or any(
        a and b and (a == b or (loose and (a < b or b < a)))
        for a in old.subjects
        for b in new.subjects
    )


def _rank(version: Version) -> tuple[object, ...]:
    return max(version.status, Status.DRAFT), version.number, version.day or ()


def _outranks(new: Version, old: Version) -> bool:
    """Dates alone order nothing: two dated files may both be true, each for its own day."""
    if new is old or new.status == Status.SUPERSEDED:
        return False
    if (old.status <= Status.DRAFT) != (new.status <= Status.DRAFT):
        return old.status <= Status.DRAFT
    if old.status == Status.SUPERSEDED:
        return True
    if old.amends:
        return False
    if new.number and old.number and new.number != old.number:
        return new.number > old.number and new.status >= old.status
    if new.replaces and not (old.day and new.day and new.day <= old.day):
        return not old.replaces or bool(old.day and new.day)
    if new.status == Status.FINAL and old.status == Status.UNSTATED:
        return bool(old.number) and not new.number
    return bool(new.number) and new.number > (1,) and not old.number and new.status >= old.status
