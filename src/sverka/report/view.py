"""All that the page draws, as plain data."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from sverka.evidence.corpus import Corpus
from sverka.records.document import Document
from sverka.records.finding import Finding
from sverka.records.result import Result
from sverka.report import wording as words
from sverka.report.agenda import Agenda, Item
from sverka.report.exhibits import Exhibits, Json
from sverka.report.marked import MarkedDocument

TiedOut = tuple[Sequence[Document], Corpus]
"""The files that were checked, and their sources."""


def view_of(result: Result, tied_out: TiedOut | None, *, offline: bool) -> Json:
    """For use `offline`, it holds the PDF pages and the rows that faults and ties cite.

    The pages of leads and copies would slow a check with no model, so only `sverka open` has them.
    """
    documents, sources = tied_out or ([], Corpus())
    agenda = Agenda(result)
    marked = [MarkedDocument(d, agenda.findings.values()) for d in documents if d.passages]
    labels = {id: label for document in marked for id, label in document.labels.items()}
    claims = _Claims(agenda, Exhibits(sources, labels), documents)
    listed = [finding for item in agenda.items for finding in item.findings]
    listed += [
        f for id, f in agenda.findings.items() if id in labels or f.passage is None or not marked
    ]
    # Faults come first, so that their pages are drawn before the report is full.
    by_id = {finding.id: finding for finding in listed}
    copies = {id for id, f in by_id.items() if f.basis == "copied" and f.holds}
    shown = {id: claims.claim(f) for id, f in by_id.items() if id not in copies}
    items = [claims.item(item) for item in agenda.items]
    exhibits = claims.exhibits
    if offline:
        exhibits.draw_pages()
        exhibits.sample_queries()
    shown |= {id: claims.claim(f) for id, f in by_id.items() if id in copies}
    for id, claim in shown.items():
        if leads := agenda.findings[id].leads:
            claim["leads"] = [exhibits.quote(lead) for lead in leads]
    signed = result.signed
    return {
        "headline": _headline(agenda) if marked else words.HEADLINES[result.status],
        "status": result.status,
        "lead": _lead(agenda) if marked else result.summary,
        "caution": agenda.caution,
        "warnings": agenda.warnings,
        "nextCommand": result.next_command,
        "tally": _tally(agenda, shown),
        "asideTitle": agenda.aside_title,
        "isTieOut": bool(marked),
        "isCode": result.protocol == "review",
        "documents": [document.view for document in marked],
        "files": [_file(document, result) for document in documents if document.sha256],
        "claims": shown,
        "lines": list(claims.lines),
        "items": items,
        "unchecked": [finding.id for finding in agenda.unchecked if finding.id in shown],
        "uncheckedCount": len(agenda.unchecked),
        "openPoints": agenda.open_points * bool(result.exit_code),
        "signed": signed and {"text": words.signed(signed), "files": signed.files},
        "quotes": exhibits.quotes,
        "tables": exhibits.tables,
        "queries": exhibits.queries,
        "pages": exhibits.pages,
    }


class _Claims:
    def __init__(self, agenda: Agenda, exhibits: Exhibits, documents: Sequence[Document]) -> None:
        self.agenda, self.exhibits = agenda, exhibits
        self.lines: dict[str, int] = {}
        """The number of each sentence and row, which its claims share."""
        self._items = {f.id: item for item in agenda.items for f in item.findings}
        pictures = [f for f in agenda.findings.values() if f.kind == "picture"]
        self._pictures = {
            finding.id: [file, number]
            for file, own in groupby(pictures, lambda finding: finding.file)
            for number, finding in enumerate(own)
        }
        self._is_alone = len(documents) == 1
        self._formulas = {
            (d.name, d.locate(table, cell)): cell.formula
            for d in documents
            for table in d.tables
            for row in table.rows
            for cell in row
            if cell.formula
        }

    def claim(self, finding: Finding) -> Json:
        id, item = finding.id, self._items.get(finding.id)
        changes, decision = self.agenda.changes.get(id, []), self.agenda.decisions.get(id)
        evidence = finding.evidence + [c for change in changes for c in change.evidence]
        shown = {
            "tone": self._tone(finding),
            "verdict": words.verdict(finding),
            "line": self.lines.setdefault(finding.text, len(self.lines)),
            "value": finding.value,
            "label": self.exhibits.labels.get(id) if finding.kind == "figure" else "",
            "isFigure": finding.kind == "figure",
            "place": words.place("" if self._is_alone else finding.file, finding.locator),
            "reason": finding.reason,
            "how": words.concluded_by(finding),
            "formula": self._formulas.get((finding.file, finding.locator)),
            "picture": self._pictures.get(id),
            "derived": finding.derived,
            "changes": [
                {
                    "before": change.before,
                    "after": change.after,
                    "problem": change.problem * (change.state != "applied"),
                    "file": change.file,
                    "follows": change.edit.passage if change.edit.kind == "insert" else None,
                }
                for change in changes
            ],
            "evidence": [self.exhibits.shown(citation) for citation in evidence],
            "uses": finding.uses if not finding.evidence else [],
            "item": item.id if item else "",
            "decision": decision and words.decided(decision),
            "can": self._actions(finding),
        }
        return {name: value for name, value in shown.items() if value or name == "line"}

    def item(self, item: Item) -> Json:
        shown: Json = {
            "id": item.id,
            "claim": item.finding and item.finding.id,
            "title": item.title or None,
            "state": item.state,
            "followers": [finding.id for finding in item.followers],
        }
        if question := item.question:
            options = [{"label": o.label, "figures": o.figures} for o in question.options]
            shown["question"] = {
                "text": question.question,
                "place": words.place("" if self._is_alone else question.file, question.locator),
                "options": options or [{"label": r, "figures": {}} for r in question.readings],
                "answer": question.answer,
                "evidence": [self.exhibits.shown(citation) for citation in question.evidence],
            }
        return shown

    def _tone(self, finding: Finding) -> str:
        """How it is marked in the document."""
        item, is_left = self._items.get(finding.id), finding.id in self.agenda.left
        if item and item.question and not item.question.answer:
            return "question"
        if finding.is_fault:
            is_made = item and item.state != "noted" and not is_left
            return "corrected" if is_made else "fault" if finding.verdict == "refuted" else "doubt"
        if not finding.holds:
            return "unchecked"
        return {"person": "person", "opinion": "opinion"}.get(finding.basis, "ticked")

    def _actions(self, finding: Finding) -> list[str]:
        is_typed = (
            finding.passage is not None and (finding.file, finding.locator) not in self._formulas
        )
        actions = ["set"] * is_typed
        if finding.id in self.agenda.decisions:
            return [*actions, "undo"]
        if self._tone(finding) == "question":
            return actions
        if finding.is_fault and (finding.fix or finding.derived):
            return ["accept", "reject", *actions]
        return ["dismiss"] * (not finding.holds) + actions


def _headline(agenda: Agenda) -> str:
    result = agenda.result
    if result.signed:
        return "Signed"
    if result.exit_code > 1:
        return words.HEADLINES[result.status]
    if waiting := sum(not item.decision for item in agenda.having("open", "made")):
        return f"{words.count(waiting, 'point')} to decide"
    if by_hand := len(agenda.having("open")):
        return f"{words.count(by_hand, 'correction')} to make by hand"
    if agenda.unchecked:
        return "Not fully checked"
    return words.HEADLINES[result.status] if agenda.warnings else "Nothing is left to decide"


def _lead(agenda: Agenda) -> str:
    """What to do, in a sentence or two."""
    left, made = agenda.having("open"), len(agenda.having("made"))
    by_hand = sum(bool(item.decision) for item in left)
    asked = sum(bool(item.question) and not item.decision for item in left)
    parts = [
        f"{words.count(number, noun)} {todo}"
        for number, noun, todo in (
            (made, "correction", "to accept or reject"),
            (len(left) - asked - by_hand, "finding", "to settle"),
            (asked, "question", "to answer"),
            (by_hand, "correction", "that the copy could not take"),
        )
        if number
    ]
    if parts:
        return f"{', '.join(parts)}. Your own file is never changed."
    if agenda.unchecked:
        return "No fault is open, but not every claim has been tied to a source."
    if not agenda.findings:
        return ""
    copy = " The corrections are in the copy, and not in your own file." * bool(agenda.changes)
    return f"Every claim holds, was corrected, is an opinion or was settled by a person.{copy}"


def _tally(agenda: Agenda, shown: dict[str, Json]) -> Counter[str]:
    """How many claims have each mark, with those of a long file that are not drawn."""
    return Counter(
        shown[id]["tone"] if id in shown else "ticked" if finding.holds else "unchecked"
        for id, finding in agenda.findings.items()
    )


def _file(document: Document, result: Result) -> Json:
    made = [change.state == "applied" for change in result.changes if change.file == document.name]
    counts = {"corrections": made.count(True), "byHand": made.count(False)}
    return {"name": document.name, "format": document.format} | counts
