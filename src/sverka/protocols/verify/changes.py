"""Edits in words: for the list of changes, and for comments in the document."""

from sverka.evidence.case import Rollout
from sverka.protocols.verify.plan import Step
from sverka.records.citation import Citation, Computation, Quote, Search
from sverka.records.edit import Edit
from sverka.records.result import Change

CITED_IN_COMMENT = 3


def describe(edit: Edit, step: Step, base: Rollout, state: str, problem: str) -> Change:
    """An edit as a line in the list of changes."""
    return Change.model_validate(
        {
            "finding": step.findings[0].id if step.findings else "",
            "file": edit.file,
            "locator": edit.locator,
            "before": _old_words(edit, base),
            "after": new_words(edit),
            "reason": _reason(step),
            "state": state,
            "problem": problem,
            "edit": edit,
            "evidence": step.proof.citations,
        }
    )


def explain(step: Step) -> str:
    """The reason for an edit and its evidence, for a comment beside it."""
    evidence = step.proof.citations or [c for f in step.findings for c in f.evidence]
    cited = dict.fromkeys(map(cite, evidence))
    return "\n".join([_reason(step), *list(cited)[:CITED_IN_COMMENT]])


def new_words(edit: Edit) -> str:
    """What an edit puts in."""
    if edit.kind == "replace":
        return edit.new
    if edit.kind != "cell":
        return edit.text
    if isinstance(edit.value, float):
        return edit.formula or f"{edit.value:.15g}"
    return edit.formula or ("" if edit.value is None else str(edit.value))


def _reason(step: Step) -> str:
    return step.findings[0].reason if step.findings else "Rebuilt from the sources."


def _old_words(edit: Edit, base: Rollout) -> str:
    if edit.kind == "replace":
        return edit.old
    cells = (
        cell
        for document in base.documents
        if edit.kind == "cell" and document.name == edit.file
        for table in document.tables
        for row in table.rows
        if row and edit.locator.endswith(str(row[0].row))
        for cell in row
        if document.locate(table, cell) == edit.locator
    )
    return next((cell.formula or cell.text for cell in cells), "")


def cite(citation: Citation) -> str:
    """A citation in one line."""
    if isinstance(citation, Quote):
        return f"{citation.file}, {citation.locator}: “{citation.quote[:200]}”"
    if isinstance(citation, Computation):
        inputs = "; ".join(
            f"{o.name} = {o.value:.15g} ({o.source.file}, {o.source.locator})"
            for o in citation.inputs[:6]
        )
        result = citation.result
        shown = f"{result:.10g}" if isinstance(result, float) else result
        return f"{citation.expression[:200]} = {shown}" + (f", where {inputs}" if inputs else "")
    if isinstance(citation, Search):
        return f"{citation.hits} passages of the sources hold “{citation.query}”"
    return f"{citation.tool}: {citation.result[:200]}"
