"""The report's Markdown twin, for pull requests, tickets and agents."""

import re
from collections.abc import Iterable, Iterator, Sequence

from markdown_it import MarkdownIt

from sverka.records.citation import Citation, Computation, Query, Quote, Search
from sverka.records.finding import Finding
from sverka.records.result import OpenQuestion, Result
from sverka.report import wording as words
from sverka.report.grid import Cell, Grid
from sverka.report.highlight import marked
from sverka.report.links import Link
from sverka.report.outline import Correction, Outline

# Beyond CommonMark: GitHub's tables, bare links, mentions and the dollar that closes a formula.
_MARKUP = re.compile(
    r"[\\`*\[\]<|~]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|:(?=//)|(?<=www)\.|(?<=\S)\$|#$"
    r"|^[#>+=-]"
)
_ITEM_NUMBER = re.compile(r"^(\d+)([.)](?: |$))")


def text(content: str, limit: int | None = None) -> str:
    """One line that no renderer takes for markup."""
    escaped = _MARKUP.sub(r"\\\g<0>", words.one_line(content, limit))
    return _ITEM_NUMBER.sub(r"\1\\\2", escaped)


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Cells must be escaped already. Without rows there is no table."""
    lines = [f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)]
    return "\n".join(lines) if len(lines) > 2 else ""


def twin(outline: Outline, grid: Grid, links: list[Link]) -> str:
    result = outline.result
    files = ", ".join(f"[{text(link.name)}]({link.address})" for link in links)
    left = [
        *map(_finding, outline.remaining),
        *map(_question, outline.questions),
        *(_item(f"{_place(u.file, u.locator)} Not read", [text(u.reason)]) for u in outline.unread),
    ]
    blocks = [
        f"# {outline.headline}: {text(result.case)}",
        text(result.summary),
        outline.caution,
        files and f"Result: {files}",
        _section(outline.text_title, _prose(result.text)),
        _section("Changed", "\n".join(map(_correction, outline.made))),
        _section("Needs a person", "\n".join(left)),
        _section("Not changed", "\n".join(map(_correction, outline.unmade))),
        _section(outline.aside_title, "\n".join(map(_finding, outline.aside))),
        _section("Answered by a person", "\n".join(map(_question, outline.answered))),
        _section(outline.findings_title, *_claims(outline, grid)),
        _section("Coverage", *_coverage(outline)),
        _section("Roles and cost", _roles(result), words.spending(result.usage)),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _prose(markdown: str) -> str:
    """A protocol's Markdown, under our headings. HTML, links and images in it stay text."""
    markdown = re.sub(r"(?m)^#(?=#{0,3} )", "###", words.harmless(markdown).strip())
    blocks = MarkdownIt().enable("table").parse(markdown)
    kinds = {token.type for block in blocks for token in (block, *(block.children or []))}
    if kinds.isdisjoint({"html_block", "html_inline", "link_open", "image"}):
        return markdown
    return re.sub(r"(\\.)|[<\[]", lambda found: found[1] or f"\\{found[0]}", markdown)


def _section(title: str, *blocks: str) -> str:
    return "\n\n".join([f"## {title}", *filter(None, blocks)]) if any(blocks) else ""


def _item(head: str, details: Iterable[str]) -> str:
    return "\n".join(
        [f"- {' '.join(head.split())}", *(f"  - {detail}" for detail in details if detail)]
    )


def _place(file: str, locator: str, rollout: str = "") -> str:
    where = text(words.place(file, locator, rollout))
    return where and f"**{where}**"


def _correction(correction: Correction) -> str:
    change, finding = correction.change, correction.finding
    before, after = text(change.before, 400), text(change.after, 400)
    edit = f"{before} → {after or '(removed)'}" if before else f"Added: {after}"
    details = [text(change.reason), text(change.problem), *_evidence(correction.evidence)]
    by = text(words.concluded_by(finding)) if finding else ""
    return _item(f"{_place(change.file, change.locator)} {edit}", [*details, by])


def _finding(finding: Finding) -> str:
    verdict = text(", ".join(filter(None, (finding.verdict, finding.severity))))
    head = f"{_place(finding.file, finding.locator)} {text(finding.text, 600)} ({verdict})"
    by = text(words.concluded_by(finding))
    return _item(head, [text(finding.reason), *_evidence(finding.evidence), by])


def _question(question: OpenQuestion) -> str:
    head = (
        f"{text(question.id)} {_place(question.file, question.locator)} {text(question.question)}"
    )
    readings = (f"Reading {n}: {text(line)}" for n, line in enumerate(question.readings, 1))
    answer = question.answer and f"Answer: {text(question.answer)}"
    return _item(head, [*readings, *_evidence(question.evidence), answer])


def _evidence(evidence: Iterable[Citation]) -> Iterator[str]:
    for citation in evidence:
        if isinstance(citation, Quote):
            yield _quote(citation)
        elif isinstance(citation, Computation):
            steps = "; ".join(citation.expression.splitlines())
            yield text(f"Computed: {steps} = {words.figure(citation.result)}")
            for operand in citation.inputs:
                value = words.figure(operand.value)
                yield f"{text(operand.name)} = {value}, from {_quote(operand.source)}"
            yield from (f"Rows of {text(quote.file)}" for quote in citation.tables)
        elif isinstance(citation, Query):
            yield text(f"Queried: {citation.sql} = {words.figure(citation.result)}", 600)
        elif isinstance(citation, Search):
            yield text(words.searched(citation))
        else:
            yield text(f"Ran {citation.tool}({citation.arguments}): {citation.result}", 600)


def _quote(quote: Quote) -> str:
    where = words.place(quote.file, quote.locator, quote.rollout)
    where += f", under {quote.header}" if quote.header else ""
    return text(f"{where}: “{''.join(marked(quote.quote, quote.value))}”")


def _claims(outline: Outline, grid: Grid) -> list[str]:
    ranking = [[text(s.rollout), text(s.reason)] for s in outline.result.ranking]
    compared = ([text(row.label, 200), *map(_cell, row.cells)] for row in grid.claims)
    groups = [
        *(group for row in grid.claims for group in row.groups if group[0].is_fault),
        *(row.groups[0] for row in grid.others),
    ]
    return [
        table(["Rollout", "Standing"], ranking if outline.is_pool else []),
        table(["Claim", *map(text, grid.rollouts)], compared),
        table(["Verdict", "Where", "Claim", "Why", "Evidence", "By"], map(_listed, groups)),
    ]


def _cell(cell: Cell) -> str:
    said = "–" if cell.value is None else text(cell.value, 80)
    judged = f"{said} ({cell.verdict})" if cell.verdict else said
    return f"{judged} → {text(cell.corrected, 80)}" if cell.corrected else judged


def _listed(group: list[Finding]) -> list[str]:
    first = group[0]
    where = "; ".join(words.place(f.file, f.locator, f.rollout) for f in group)
    by = ", ".join(filter(None, (first.by, first.role, first.skill)))
    cells = where, first.text, first.reason, "; ".join(words.places(first.evidence)), by
    return [first.verdict, *(text(cell, 400) for cell in cells)]


def _coverage(outline: Outline) -> list[str]:
    result = outline.result
    files = (
        [text(words.place(file.file, "", file.rollout)), text(words.covered(file))]
        for file in result.coverage.files
    )
    unread = (
        [text(words.place(part.file, part.locator, part.rollout)), text(part.reason)]
        for part in result.coverage.unread
    )
    return [
        text(outline.coverage),
        table(["File", "Checked"], files),
        table(["Not read", "Why"], unread),
        "\n".join(f"- {text(note)}" for note in result.notes),
    ]


def _roles(result: Result) -> str:
    rows = (
        [
            text(words.role_name(role)),
            text(role.model),
            text(f"{role.status}: {role.error}", 200) if role.error else role.status,
            words.duration(role.started),
            words.duration(role.seconds),
            words.tokens(role.usage.input_tokens),
            words.tokens(role.usage.output_tokens),
            words.money(role.usage.cost),
        ]
        for role in result.roles
    )
    header = ["Role", "Model", "Status", "Start", "Took", "Tokens in", "Tokens out", "Cost"]
    return table(header, rows)
