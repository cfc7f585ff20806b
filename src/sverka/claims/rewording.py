"""Turn the words that a role offers into an edit, in which no figure is merely typed."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from sverka.claims.prove import Prover
from sverka.claims.split import FIGURES, Line
from sverka.claims.ties import Tie
from sverka.claims.working import Worked
from sverka.evidence.formulas import FormulaError, rounded
from sverka.evidence.numbers import language_in, numbers_at
from sverka.language.numbers import find_numbers, restyle
from sverka.records.edit import Insert
from sverka.records.locator import Locator

DELETE = "-"
_BLANK = re.compile(r"\[(\d{1,9})[=^]?(?:: [^\]]*)?\]")
_MARKED = re.compile(r"\{S\d+: ([^{}]*)\}")
_FORMULA = re.compile(r"\{([^{}]+?)(?::\s*(\d))?\}")
_PIECE = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d]+|.", re.DOTALL)
_WORD = re.compile(r"\S+|\s+")
_BRACKETS = str.maketrans("〔〕", "[]")


@dataclass(frozen=True, slots=True)
class Rewording:
    """Wrong words at their offset in the passage, and the right ones if any are offered."""

    start: int
    old: str
    new: str | None
    worked: Worked


def rewording(prover: Prover, id: str, tie: Tie, figure: Callable[[str], str]) -> Rewording:
    """What a `bad` tie changes, or FormulaError. `figure` gives the digits for a blank."""
    claim, line = prover.claims[id], prover.claims.line_of[id]
    if len(tie.notes) < 3:
        raise FormulaError("write `bad @ID | wrong words | right words | why`")
    text = line.place.passage.text
    wrong = _with_figures(prover, tie.notes[0], lambda blank: _digits(prover, blank))
    pattern = re.compile(r"\s+".join(map(re.escape, wrong.split())))
    own = (claim.start or 0, (claim.start or 0) + len(claim.value))
    found = list(pattern.finditer(text, *own)) or list(pattern.finditer(text, line.start, line.end))
    if len(found) != 1 or not wrong:
        raise FormulaError("the wrong words must stand exactly once in that sentence: copy them")
    worked = prover.worker.passages(tie.body)
    if not tie.notes[1]:
        return Rewording(found[0].start(), found[0][0], None, worked)
    right = "" if tie.notes[1] == DELETE else written(prover, line, tie.notes[1], worked, figure)
    if reference := prover.claims.references.get(id):
        _require_page(right, worked, reference.pages)
    return Rewording(found[0].start(), found[0][0], right, worked)


def addition(prover: Prover, tie: Tie, figure: Callable[[str], str]) -> tuple[Insert, Worked]:
    """The paragraph that an `add` tie puts in, or FormulaError."""
    if not (tie.notes and prover.claims.lines):
        raise FormulaError("write `add AFTER @ID | the new paragraph`")
    after = re.match(r"S\d+", tie.body)
    line = prover.claims.line_of.get(after[0] if after else "", prover.claims.lines[-1])
    worked = prover.worker.passages(tie.body)
    text = written(prover, Line(line.place, 0, 0), "|".join(tie.notes), worked, figure)
    if not worked.evidence and not worked.uses:
        raise FormulaError("the new paragraph cites nothing: give its passages, as @ID")
    place = line.place
    where = {"locator": place.passage.locator, "passage": place.index} if after else {}
    return Insert(file=place.document.name, text=text, **where), worked


def written(
    prover: Prover, line: Line, words: str, worked: Worked, figure: Callable[[str], str]
) -> str:
    """A role's words with their figures filled in. The evidence for those is added to `worked`.

    A figure is a blank, or `{FORMULA:DECIMALS}`, or stands in the line or in a cited passage.
    """
    language, words = language_in(line.place.document), _MARKED.sub(r"\1", words)
    known = [number for given in worked.inputs for number in numbers_at(given.place)]
    for own in line.figures:
        derived = find_numbers(prover[own.id].derived, language)
        known += [prover.claims.numbers[own.id], *derived]
    values = {abs(value) for n in known for value in (n.value, n.value / n.scale)}
    for typed in find_numbers(_BLANK.sub("_", _FORMULA.sub("_", words)), language):
        if (
            typed.kind in FIGURES
            and not {abs(typed.value), abs(typed.value / typed.scale)} & values
        ):
            raise FormulaError(
                "a figure in the new words is typed: cite a passage that holds it, or write "
                "{FORMULA:DECIMALS}"
            )

    def computed(found: re.Match[str]) -> str:
        inner = prover.worker.work(Tie(verb="=", body=found[1]), "any")
        worked.absorb(inner)
        if isinstance(stored := inner.value.stored, str):
            return stored
        decimals = int(found[2]) if found[2] else 0 if stored.is_integer() else 2
        return restyle(
            find_numbers("0", language)[0], rounded(stored, decimals), language, decimals=decimals
        )

    return _with_figures(prover, _FORMULA.sub(computed, words), figure)


def least(start: int, old: str, new: str, *, whole_words: bool = False) -> tuple[int, str, str]:
    """The same replacement without the words and numbers that stay as they are at its ends."""
    piece = _WORD if whole_words else _PIECE
    before, after = piece.findall(old), piece.findall(new)
    while len(before) > 1 and len(after) > whole_words and before[-1] == after[-1]:
        del before[-1], after[-1]
    while len(before) > 1 and len(after) > whole_words and before[0] == after[0]:
        start += len(before.pop(0))
        del after[0]
    return start, "".join(before), "".join(after)


def _with_figures(prover: Prover, words: str, figure: Callable[[str], str]) -> str:
    def filled(found: re.Match[str]) -> str:
        if f"F{found[1]}" not in prover.claims.numbers:
            raise FormulaError(f"there is no blank [{found[1]}]")
        return figure(f"F{found[1]}")

    return _BLANK.sub(filled, _MARKED.sub(r"\1", words)).translate(_BRACKETS).strip()


def _digits(prover: Prover, id: str) -> str:
    number = prover.claims.numbers[id]
    return number.part(number.digits)


def _require_page(right: str, worked: Worked, wrong: tuple[int, ...]) -> None:
    """A new page number must be that of a passage given."""
    places = [given.place for given in worked.inputs]
    pages = {p.document.page_labels.get(p.passage.locator, "") for p in places}
    pages |= {str(Locator(place.passage.locator).page) for place in places}
    if wrong and right and not pages.intersection(re.findall(r"\d+", right)):
        raise FormulaError("the right words must name the page of a passage given")
