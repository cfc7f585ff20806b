"""Mail: headers, body and attachments. An attachment's locators start with its name."""

import email.policy
import mimetypes
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from email.message import EmailMessage
from email.parser import BytesParser
from functools import partial

from sverka.documents.exclusions import is_litter, is_secret
from sverka.documents.limits import MAX_ATTACHMENT_DEPTH, require
from sverka.documents.listing import File
from sverka.documents.paths import Archive
from sverka.documents.reader import parse
from sverka.documents.symbols import name_unknown_glyphs
from sverka.documents.tables import add_properties
from sverka.documents.text.blocks import Blocks
from sverka.documents.text.decoding import decode
from sverka.language.secrets import covered, find_secrets, numbered
from sverka.records.document import Document, Gap
from sverka.records.errors import UnreadableError

HEADERS = ("Subject", "From", "To", "Cc", "Date")
QUOTED = "quoted message"
_SIGNATURES = ("pkcs7-signature", "x-pkcs7-signature", "pgp-signature")
_SEALED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
# What mail programs write when they do not know, or mean a larger set.
_NO_CHARSET = (None, "us-ascii", "unknown-8bit", "gb2312")
_AS_WRITTEN = email.policy.default.clone(refold_source="none")
_depth = ContextVar("depth", default=0)


def read(document: Document, data: bytes) -> None:
    require(_depth.get(), MAX_ATTACHMENT_DEPTH, "messages inside one another")
    parser = BytesParser(EmailMessage, policy=email.policy.default)
    message = parser.parsebytes(data.removeprefix(b"\xef\xbb\xbf").lstrip())
    if not message.keys():
        raise UnreadableError("it has no mail headers. Save it from the mail program as .eml.")
    add_message(document, message)


def add_message(document: Document, message: EmailMessage) -> None:
    if message.get_content_type() in _SEALED:
        raise UnreadableError("the message is encrypted. Save a decrypted copy.")
    headers = {name.lower(): ", ".join(message.get_all(name, [])) for name in HEADERS}
    add_properties(document, headers)
    for number, part in enumerate(_parts(message), 1):
        if part.get_content_type() in ("text/plain", "text/html") and not _is_attached(part):
            first = len(document.passages)
            _add_body(document, part)
            name_unknown_glyphs(document, first)
        elif part.get_content_subtype() not in _SIGNATURES:
            _add_attachment(document, part, number)


def _parts(part: EmailMessage) -> Iterator[EmailMessage]:
    """The parts that a mail program shows. Of alternatives that is the last, the richest."""
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        if encoding := part["Content-Transfer-Encoding"]:
            # With a space after its name, base64 would be left undecoded.
            part.replace_header("Content-Transfer-Encoding", encoding.cte)
        yield part
        return
    children = [child for child in part.iter_parts() if isinstance(child, EmailMessage)]
    if part.get_content_subtype() == "alternative":
        children = [c for c in children if c.get_content_type() != "text/calendar"][-1:]
    for child in children:
        yield from _parts(child)


def _is_attached(part: EmailMessage) -> bool:
    return part.is_attachment() or bool(part.get_filename())


def _payload(part: EmailMessage) -> bytes:
    if part.get_content_type() == "message/rfc822":
        return bytes(part.get_content().as_bytes(policy=_AS_WRITTEN))
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _add_body(document: Document, part: EmailMessage) -> None:
    named = part.get_content_charset() not in _NO_CHARSET
    text = part.get_content() if named else decode(_payload(part)).text
    if part.get_content_subtype() == "html":
        from sverka.documents.text.webpage import add_page

        add_page(document, text)
        return
    # A pasted table of passwords is plain to see only before its lines are joined.
    secrets = find_secrets(text, is_code=False)
    document.masked += [(f"L{line}", secret.kind) for line, secret in numbered(text, secrets)]
    text = covered(text, secrets)
    first = len(document.passages)
    blocks = Blocks(document, text)
    blocks.read()
    for passage in document.passages[first:]:
        if blocks.lines[int(passage.locator.rpartition("L")[2]) - 1].startswith(">"):
            passage.section = QUOTED


def _add_attachment(document: Document, part: EmailMessage, number: int) -> None:
    suffix = mimetypes.guess_extension(part.get_content_type()) or ".bin"
    name = " ".join((part.get_filename() or f"attachment {number}{suffix}").split())
    if part.get_content_maintype() == "image" and not part.is_attachment():
        document.gaps.append(Gap(f"[{name}]", "a picture was not read.", minor=True))
    else:
        _add_file(document, name, partial(_payload, part))


def _add_file(document: Document, name: str, load: Callable[[], bytes]) -> None:
    """Add an attached file, or each file of an attached zip."""
    if is_secret(name.rpartition("/")[2]):
        document.gaps.append(Gap(f"[{name}]", "it may hold secrets, so was skipped.", minor=True))
        return
    token = _depth.set(_depth.get() + 1)
    try:
        if name.lower().endswith(".zip") and ".zip/" not in name.lower():
            archive = Archive(load())
            for inner in archive.entries:
                if not any(map(is_litter, inner.split("/"))):
                    _add_file(document, f"{name}/{inner}", partial(archive.read, inner))
        else:
            _merge(document, parse(File(document.path, name), load()))
    except UnreadableError as error:
        document.gaps.append(Gap(f"[{name}]", str(error)))
    finally:
        _depth.reset(token)


def _merge(document: Document, attached: Document) -> None:
    name, prefix = attached.name, f"[{attached.name}] "
    for table in attached.tables:
        table.name = prefix + table.name
        for cell in (cell for row in table.rows for cell in row):
            cell.passage += len(document.passages)
    for passage in attached.passages:
        passage.locator = prefix + passage.locator
        passage.section = passage.section or name
    document.masked += [(prefix + locator, kind) for locator, kind in attached.masked]
    document.passages += attached.passages
    document.tables += attached.tables
    document.gaps += [Gap(prefix + gap.locator, gap.reason, gap.minor) for gap in attached.gaps]
