"""A log as a document. As a result it is the final message, and as a source what tools returned."""

import re
from collections.abc import Iterator
from dataclasses import replace

from sverka.documents.logs.formats import parse_log
from sverka.documents.logs.shell import commands_in
from sverka.documents.masking import mask_record
from sverka.documents.text.blocks import Blocks
from sverka.documents.text.decoding import decode
from sverka.documents.text.wrapping import pieces
from sverka.language.secrets import has_mask
from sverka.records.document import Document, Gap, Passage
from sverka.records.log import Log, Step

PROSE = (".md", ".markdown", ".rst", ".txt")
_AGENT = re.compile(r'"(?:assistant|agent|item\.completed|function_call|response_item)"')


def read_log(document: Document, data: bytes) -> bool:
    """Fill the document if `data` is a log, and say whether it is."""
    if not re.match(rb"[\xef\xbb\xbf\xff\xfe\0\s]*[{\[]", data):
        return False
    text = decode(data).text
    log = parse_log(text) if _AGENT.search(text) else None
    # A chat with no tool call is data, unless it is a result that answers one request.
    if log is None or not (log.steps or (document.rollout and len(log.asked) < 2)):
        return False
    document.format, document.log = "log", mask_record(log)
    texts = [(s.locator, f"{s.command} {s.arguments} {s.output}") for s in log.steps]
    texts += [("messages", " ".join([*log.asked, log.final]))]
    document.masked = [(locator, "secret") for locator, text in texts if has_mask(text)]
    if document.rollout:
        Blocks(document, log.final).read()
        for passage in document.passages:
            passage.locator = f"final message, {passage.locator}"
    else:
        document.passages = list(_evidence(log))
    if log.damage:
        document.gaps.append(Gap("", f"{log.damage}. Copy the whole log again."))
    return True


def as_source(document: Document) -> Document:
    """The same log as it reads among the sources."""
    assert document.log
    return replace(document, rollout="", passages=list(_evidence(document.log)), tables=[])


def _evidence(log: Log) -> Iterator[Passage]:
    """What was asked, done and returned. The agent's own sentences are left out of all that."""
    for number, text in enumerate(log.asked, 1):
        for _, piece in pieces(text):
            yield Passage(f"request {number}", piece, section="What the user asked")
    own: set[str] = set()
    for step in log.steps:
        commands = commands_in(step.command)
        echoed = [c.printed for c in commands if c.printed and not c.targets and c.then != "|"]
        notes = [c.new for c in step.changes if c.new and c.path.endswith(PROSE)]
        lines = (line.strip() for text in (*echoed, *notes) for line in text.splitlines())
        own.update(line for line in lines if " " in line)
        if len(echoed) < len(commands) or not commands:
            yield from _passages(step, own, {text.strip() for text in echoed})


def _passages(step: Step, own: set[str], echoed: set[str]) -> Iterator[Passage]:
    def without_own(text: str) -> str:
        lines = ((line, re.sub(r"^\s*\d+[\t→]", "", line).strip()) for line in text.split("\n"))
        return "\n".join(x for x, bare in lines if bare not in own and bare not in echoed).strip()

    typed = without_own(step.command) or ("" if step.changes else step.arguments)
    for words in echoed:
        typed = typed.replace(words, "…") if " " in words else typed
    typed = typed or " ".join(dict.fromkeys(change.path for change in step.changes))
    written = "" if step.command else "\n".join(change.new or "" for change in step.changes)
    parts = [(f"{step.tool} ({step.outcome}): ", f"{typed}\n{without_own(written)}".strip())]
    for label, text in [*parts, ("output: ", without_own(step.output or ""))]:
        for _, piece in pieces(text) if text else ():
            yield Passage(step.locator, label + piece, "code", step.locator)
