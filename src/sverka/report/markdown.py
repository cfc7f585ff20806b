"""The report in Markdown, for pull requests, tickets and agents."""

import re
from collections.abc import Iterable, Iterator, Sequence

from sverka.records.citation import Citation, Computation, Query, Quote, Search
from sverka.records.finding import Finding
from sverka.records.result import OpenQuestion, Result
from sverka.report import wording as words
from sverka.report.agenda import Agenda, Item
from sverka.report.highlight import marked
from sverka.report.links import Link

FOLLOWERS = 10
DISPUTES = 30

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


def as_markdown(agenda: Agenda, links: list[Link]) -> str:
    result = agenda.result
    files = ", ".join(f"[{text(link.name)}]({link.address})" for link in links)
    made, left, settled, noted = (
        [_entry(item, agenda) for item in agenda.having(state)]
        for state in ("made", "open", "settled", "noted")
    )
    left = [f"- {text(warning)}" for warning in agenda.warnings] + left
    if agenda.unchecked:
        left.append(f"- Not checked: {words.count(len(agenda.unchecked), 'claim')}.")
    blocks = [
        f"# {words.HEADLINES[result.status]}: {text(result.case)}",
        text(result.summary),
        agenda.caution,
        text(words.signed(result.signed)) if result.signed else "",
        files and f"Result: {files}",
        _section("Overview" if result.protocol == "review" else "Answer", _prose(result.text)),
        _section("Needs a person", "\n".join(left)),
        _section("Changed", "\n".join(made)),
        _section("Decided", "\n".join(settled)),
        _section(agenda.aside_title, "\n".join(noted)),
        _section("Rollouts", *_rollouts(agenda)),
        _section("Coverage", *_coverage(agenda)),
        _section("Roles and cost", _roles(result), words.spending(result.usage)),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _prose(markdown: str) -> str:
    """A protocol's Markdown, under our headings. HTML, links and images in it stay text."""
    if not markdown:
        return ""
    from markdown_it import MarkdownIt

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


def _place(file: str, locator: str) -> str:
    where = text(words.place(file, locator))
    return where and f"**{where}**"


def _entry(item: Item, agenda: Agenda) -> str:
    decided = text(words.decided(item.decision)) if item.decision else ""
    follows = [f"With it: {_head(finding, agenda)}" for finding in item.followers[:FOLLOWERS]]
    if rest := len(item.followers) - len(follows):
        follows.append(f"And {rest:,} more with it.")
    if item.question:
        return _question(item.question, [decided, *follows])
    finding = item.findings[0]
    changes = agenda.changes.get(finding.id, [])
    evidence = finding.evidence + [citation for change in changes for citation in change.evidence]
    verdict = text(", ".join(filter(None, (item.verdict, finding.severity))))
    details = [
        text(finding.reason),
        *(text(change.problem) for change in changes if change.state != "applied"),
        *_evidence(evidence),
        text(words.concluded_by(finding)),
    ]
    head = f"{text(finding.id)} {_head(finding, agenda)} ({verdict})"
    return _item(head, [*details, decided, *follows])


def _head(finding: Finding, agenda: Agenda) -> str:
    edits = "; ".join(map(words.edit, agenda.changes.get(finding.id, [])))
    what = edits or finding.value * (finding.kind == "figure")
    said = f"{what} in “{finding.text}”" if what and finding.locator else what or finding.text
    return f"{_place(finding.file, finding.locator)} {text(said, 600)}"


def _question(question: OpenQuestion, more: list[str]) -> str:
    head = (
        f"{text(question.id)} {_place(question.file, question.locator)} {text(question.question)}"
    )
    readings = (f"Reading {n}: {text(line)}" for n, line in enumerate(question.readings, 1))
    answer = question.answer and f"Answer: {text(question.answer)}"
    return _item(head, [*readings, *_evidence(question.evidence), answer, *more])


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
    return text(f"{where}: “{''.join(marked(quote.quote, quote.value, quote.start))}”")


def _rollouts(agenda: Agenda) -> list[str]:
    result = agenda.result
    ranking = ([text(s.rollout), text(s.reason)] for s in result.ranking if agenda.is_pool)
    said = (
        [
            text(dispute.label, 200),
            text(position.value or "Not stated", 120),
            text(", ".join(position.rollouts)),
        ]
        for dispute in result.disputes[:DISPUTES]
        for position in dispute.positions
    )
    return [table(["Rollout", "Standing"], ranking), table(["They differ on", "Value", "In"], said)]


def _coverage(agenda: Agenda) -> list[str]:
    result = agenda.result
    files = (
        [text(words.place(file.file, "", file.rollout * agenda.is_pool)), text(words.covered(file))]
        for file in result.coverage.files
    )
    unread = (
        [
            text(words.place(part.file, part.locator, part.rollout * agenda.is_pool)),
            text(part.reason),
        ]
        for part in result.coverage.unread
    )
    return [
        text(agenda.coverage),
        table(["File", "Checked"], files),
        table(["Not read, or read with doubt", "Why"], unread),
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
