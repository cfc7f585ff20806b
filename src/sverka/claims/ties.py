"""Ties, and the short lines in which a model writes them. docs/ties.md has the notation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from pydantic import BaseModel

from sverka.evidence.formulas import FormulaError

CITED = re.compile(
    r"(?:\"(?P<words>[^\"]{1,300})\""
    r"|[$€£¥]?(?<!\d)(?P<digits>\d++(?:[.,:'’ \u00a0\u202f\u2009]\d++){0,12})%?"
    r"|(?<![\w\"])(?P<word>[^\W\d_][\w-]{0,99}))?@(?P<at>\d{1,9})"
)
"""A number or words as printed, at a passage: `9,611@431`. A bare `@431` is the passage."""
PASSAGES = re.compile(r"(?<![\w\"'%])@(\d{1,9})[-–]@?(\d{1,9})|@(\d{1,9})")
"""One passage, or a range where no number is cited: in `5@12-3@14` the dash is a minus."""
BLANK = re.compile(r"\[F?(\d{1,9})(?:[-–]F?(\d{1,9}))?\]")
VALUE_VERBS = ("=", "~", "over", "under")
RULINGS = ("confirm", "open", "clear")
_VERBS = "over|under|either|given|none|ok|if|passed|absent|bad|opinion|formula|add|" + "|".join(
    RULINGS
)
_ID = r"\[?([FSM]?)(\d{1,9})[=^]?\]?(?: ?[-–] ?\[?[FSM]?(\d{1,9})\]?)?"
_LINE = re.compile(rf"(?P<ids>{_ID}(?:, ?{_ID})*):?\s*(?P<verb>[=~]|(?:{_VERBS})\b)", re.IGNORECASE)
_NAMING = re.compile(r"(view|let)\s+([^\W\d]\w{0,60})\s*=\s*(.+)", re.DOTALL | re.IGNORECASE)
_SKILL = re.compile(r"\s+#([\w-]+)$")
# A bar in SQL is doubled or stands in a string, and a bar between notes is neither.
_BAR = re.compile(r"'(?:[^']|'')*'|\"[^\"]*\"|\|\||(\|)")
MOST_IDS = 5_000
MOST_PASSAGES = 60


class Tie(BaseModel):
    """What a role says about one claim."""

    verb: str
    body: str = ""
    notes: list[str] = []
    """What follows each `|` of its line."""
    position: int = 0
    count: int = 1
    """It takes the value at `position` of the `count` that its query gives."""
    label: str = ""
    """The text in that value's row, by which it is found again when the rows change."""
    first: str = ""
    """The first claim of the line, under which the others are reported."""
    role: str = ""
    skill: str = ""
    held: bool = False
    """It once gave the author's value, so a difference lies with the document and not the tie."""
    value: str = ""
    """The value that a ruling was about. It says nothing about any other."""
    saved: bool = False

    @property
    def why(self) -> str:
        return self.notes[-1] if self.notes else ""

    @property
    def sql(self) -> str:
        """Its query, if it is one."""
        found = re.match(r"(?is)\s*(?:sql\s+|(?=(?:select|with)\s))(.+)", self.body)
        return found[1] if found else ""

    def __str__(self) -> str:
        return " | ".join([f"{self.verb} {self.body}".strip(), *self.notes])


class NotationError(FormulaError):
    """A line is not in the notation."""


@dataclass(slots=True)
class Ties:
    """All the ties of one result."""

    of: dict[str, list[Tie]] = field(default_factory=dict)
    """By claim. Those named `M1` and so on say what the task asks for and the result lacks."""
    rulings: dict[str, Tie] = field(default_factory=dict)
    views: dict[str, str] = field(default_factory=dict)
    names: dict[str, Tie] = field(default_factory=dict)

    def find(self, id: str, *verbs: str) -> Tie | None:
        """A claim's last tie with one of these verbs."""
        return next((tie for tie in reversed(self.of.get(id, [])) if tie.verb in verbs), None)

    def rewordings(self, id: str) -> list[Tie]:
        """A sentence may be wrong in several places."""
        return [tie for tie in self.of.get(id, []) if tie.verb == "bad"]

    @property
    def missing(self) -> list[str]:
        return [id for id in self.of if id.startswith("M")]

    def read(self, line: str, role: str) -> None:
        """Add what one line says, or raise NotationError."""
        line = line.strip().removeprefix("- ")
        skill = _SKILL.search(line)
        line = line[: skill.start()] if skill else line
        common = {"role": role, "skill": skill[1] if skill else ""}
        if naming := _NAMING.fullmatch(line):
            body, *notes = _parts(naming[3])
            body = body.removeprefix("{").removesuffix("}")
            tie = Tie(verb="=", body=body, notes=notes, **common)
            if naming[1].lower() == "view":
                self.views[naming[2]] = tie.sql or body
            else:
                self.names[naming[2]] = tie
        elif re.match(r"missing\s*[|:]", line):
            what = line[len("missing") :].strip(" |:")
            self.of[f"M{len(self.missing) + 1}"] = [Tie(verb="missing", notes=[what], **common)]
        elif found := _LINE.match(line):
            body, *notes = _parts(line[found.end() :])
            self._add(
                ids_in(found["ids"]),
                Tie(verb=found["verb"].lower(), body=body, notes=notes, **common),
            )
        elif line:
            raise NotationError("it is not in the notation")

    def _add(self, ids: list[str], tie: Tie) -> None:
        bodies = [tie.body] * len(ids)
        if tie.verb in VALUE_VERBS and not tie.sql and ";" in tie.body:
            bodies = [part.strip() for part in tie.body.rstrip("; ").split(";")]
            if len(bodies) != len(ids):
                raise NotationError(f"it has {len(bodies)} values for {len(ids)} blanks")
        for position, (id, body) in enumerate(zip(ids, bodies, strict=True)):
            own = tie.model_copy(update={"body": body, "first": ids[0]})
            if tie.verb in VALUE_VERBS and tie.sql:
                own.position, own.count = position, len(ids)
            if tie.verb in RULINGS:
                self.rulings[id] = own
            else:
                self.of.setdefault(id, []).append(own)

    def update(self, later: "Ties") -> None:
        """Take over later ties.

        Those about a claim replace all that were about it, unless they only say how to mend it.
        """
        for id, ties in later.of.items():
            is_remedy = all(
                tie.verb in ("formula", "add")
                or (tie.verb == "bad" and (id[0] == "F" or not tie.body))
                for tie in ties
            )
            if id.startswith("M") and not is_remedy:
                if all(self.of[known][0].why != ties[0].why for known in self.missing):
                    number = max((int(known[1:]) for known in self.missing), default=0) + 1
                    self.of[f"M{number}"] = ties
            else:
                verbs = {tie.verb for tie in ties}
                kept = [t for t in self.of.get(id, []) if is_remedy and t.verb not in verbs]
                self.of[id] = kept + ties
                if not is_remedy:
                    self.rulings.pop(id, None)
        self.rulings |= later.rulings
        self.views |= later.views
        self.names |= later.names

    def apart_from(self, other: "Ties") -> "Ties":
        """Rename the views and values that have other meanings in `other`, and return self."""
        taken = {*other.views, *other.names}
        for name in [name for name in (*self.views, *self.names) if name in taken]:
            fresh = next(
                new for n in range(2, len(taken) + 3) if (new := f"{name}_{n}") not in taken
            )
            self._rename(name, fresh)
        return self

    def _rename(self, old: str, new: str) -> None:
        # A view is named only where a table can be, since a column may share its name.
        view = old in self.views
        word = rf"(\b(?:from|join)\s+|(?=\b{old}\.))\b{old}\b" if view else rf"()\b{old}\b(?![(@])"
        pattern = re.compile(rf"'(?:[^']|'')*'|\"[^\"]*\"|{word}", re.IGNORECASE)

        def renamed(text: str) -> str:
            return pattern.sub(lambda m: m[0] if m[1] is None else m[1] + new, text)

        for tie in self.every():
            if view == bool(tie.sql):
                tie.body = renamed(tie.body)
        if view:
            self.views = {new if n == old else n: renamed(sql) for n, sql in self.views.items()}
        else:
            self.names[new] = self.names.pop(old)

    def every(self) -> Iterator[Tie]:
        yield from (tie for ties in self.of.values() for tie in ties)
        yield from self.names.values()


def ids_in(text: str) -> list[str]:
    """`3-5,S2` is F3, F4, F5 and S2."""
    ids: list[str] = []
    for letter, first, last in re.findall(_ID, text, re.IGNORECASE):
        numbers = range(int(first), int(last or first) + 1)
        if not 0 < len(numbers) <= MOST_IDS - len(ids):
            raise NotationError(f"{first}-{last} is no range of claims")
        ids += (f"{letter.upper() or 'F'}{number}" for number in numbers)
    return ids


def blanks_in(found: re.Match[str]) -> list[str]:
    """The ids that a match of BLANK stands for."""
    return ids_in(f"{found[1]}-{found[2] or found[1]}")


def passages_in(found: re.Match[str]) -> range:
    """The passages that a match of PASSAGES stands for. Of a long range, the first ones."""
    return range(int(found[1] or found[3]), int(found[2] or found[3]) + 1)[:MOST_PASSAGES]


def cited_passages(text: str) -> list[int]:
    """Every passage that a text cites, in order."""
    return [number for found in PASSAGES.finditer(text) for number in passages_in(found)]


def short(id: str) -> str:
    """An id as the notation writes it."""
    return id.removeprefix("F")


def _parts(text: str) -> list[str]:
    """A line's body, then its notes. Notes are prose, in which an apostrophe opens no string."""
    bar = next((found for found in _BAR.finditer(text) if found[1]), None)
    if bar is None:
        return [text.strip()]
    return [text[: bar.start()].strip(), *(n.strip() for n in text[bar.end() :].split("|"))]
