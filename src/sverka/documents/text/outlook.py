"""Outlook's .msg, read as the ordinary mail that it stands for. The format is [MS-OXMSG]."""

import codecs
import io
import mimetypes
import re
import struct
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from email.parser import HeaderParser
from email.policy import default

from compressed_rtf import decompress
from olefile import OleFileIO

from sverka.documents.limits import MAX_ATTACHMENT_DEPTH, require
from sverka.documents.text.decoding import decode
from sverka.documents.text.mail import add_message
from sverka.documents.text.rtf import html_in
from sverka.records.document import Document
from sverka.records.errors import UnreadableError

# The ids of properties.
CLASS, SUBJECT, SENT, HEADERS = 0x001A, 0x0037, 0x0039, 0x007D
SENDER, SENDER_MAIL, TO, CC = 0x0C1A, 0x5D01, 0x0E04, 0x0E03
BODY, RTF, HTML, CODE_PAGE, HTML_CODE_PAGE = 0x1000, 0x1009, 0x1013, 0x3FFD, 0x3FDE
DATA, LONG_NAME, SHORT_NAME, SHOWN_NAME, CONTENT_ID = 0x3701, 0x3707, 0x3704, 0x3001, 0x3712
MEDIA_TYPE = 0x370E
_CODE_PAGES = {
    20127: "ascii",
    20866: "koi8-r",
    50220: "iso2022-jp",
    51932: "euc-jp",
    54936: "gb18030",
}


class Item:
    """A message or an attachment: one folder of the compound file, which holds its properties."""

    def __init__(self, file: "OleFileIO[str]", folder: str, header_bytes: int) -> None:
        self.file, self.folder = file, folder
        table = self._stream("__properties_version1.0")[header_bytes:]
        rows = struct.iter_unpack("<HH4xQ", table[: len(table) // 16 * 16])
        self.numbers: dict[int, int] = {id: value for _, id, value in rows}

    def data(self, id: int) -> bytes:
        return self._stream(f"__substg1.0_{id:04X}0102")

    def text(self, id: int) -> str:
        wide = self._stream(f"__substg1.0_{id:04X}001F").decode("utf-16-le", "replace")
        narrow = self._stream(f"__substg1.0_{id:04X}001E").rstrip(b"\0")
        return wide.rstrip("\0") or self.decoded(narrow, CODE_PAGE)

    def decoded(self, data: bytes, page_id: int) -> str:
        page = self.numbers.get(page_id, 0) & 0xFFFF
        name = f"iso8859-{page - 28590}" if 28590 < page < 28606 else f"cp{page}"
        with suppress(LookupError, UnicodeError):
            return codecs.decode(data, _CODE_PAGES.get(page, name))
        return decode(data).text if data else ""

    def _stream(self, name: str) -> bytes:
        path = self.folder + name
        return bytes(self.file.openstream(path).read()) if self.file.exists(path) else b""


def read(document: Document, data: bytes) -> None:
    with OleFileIO(io.BytesIO(data)) as file:
        if not file.exists("__properties_version1.0"):
            raise UnreadableError("it is no Outlook message. Save it from the mail program again.")
        add_message(document, _mail(Item(file, "", 32), 0))


def _mail(item: Item, depth: int) -> EmailMessage:
    require(depth, MAX_ATTACHMENT_DEPTH, "messages inside one another")
    mail = EmailMessage()
    for name, value in _headers(item).items():
        if value:
            mail[name] = " ".join(value.split())
    _set_body(mail, item)
    paths = ("/".join(path) for path in item.file.listdir(streams=False, storages=True))
    attached = re.compile(re.escape(item.folder) + "__attach_version1.0_#[0-9A-Fa-f]{8}")
    for folder in filter(attached.fullmatch, paths):
        _attach(mail, item, Item(item.file, f"{folder}/", 8), depth)
    return mail


def _headers(item: Item) -> dict[str, str]:
    """Mail that came over the internet keeps its headers. Drafts and inner mail have none."""
    sender = " ".join([item.text(SENDER), *(f"<{a}>" for a in [item.text(SENDER_MAIL)] if a)])
    own = {"From": sender.strip(), "To": item.text(TO), "Cc": item.text(CC), "Date": ""}
    if ticks := item.numbers.get(SENT):
        sent = datetime(1601, 1, 1, tzinfo=UTC) + timedelta(microseconds=ticks // 10)
        own["Date"] = sent.strftime("%d %b %Y %H:%M:%S +0000")
    kept = HeaderParser(policy=default).parsestr(item.text(HEADERS))
    found = {name: str(kept[name] or value.replace(";", ",")) for name, value in own.items()}
    return {"Subject": item.text(SUBJECT), **found}


def _set_body(mail: EmailMessage, item: Item) -> None:
    """The richest body, since plain text loses tables and shows struck words as live."""
    plain, html = item.text(BODY), item.text(HTML) or item.decoded(item.data(HTML), HTML_CODE_PAGE)
    rtf = decompress(item.data(RTF)) if item.data(RTF) and not html else b""
    wrapped = html_in(rtf)
    # Fonts may bring code pages of their own. Then the plain body has the right letters.
    is_whole = "\ufffd" not in wrapped and _letters(wrapped) <= _letters(plain)
    if html or (wrapped and (is_whole or not plain)):
        mail.set_content(html or wrapped, subtype="html")
    elif rtf and not wrapped and (not plain.strip() or re.search(rb"\\strike(?!0)", rtf)):
        mail.add_attachment(rtf, maintype="application", subtype="rtf", filename="body.rtf")
    else:
        mail.set_content(plain)


def _letters(text: str) -> set[str]:
    return {letter for letter in set(text) if letter.isalpha() and not letter.isascii()}


def _attach(mail: EmailMessage, message: Item, item: Item, depth: int) -> None:
    name = " ".join(
        (item.text(LONG_NAME) or item.text(SHORT_NAME) or item.text(SHOWN_NAME)).split()
    )
    inner = f"{item.folder}__substg1.0_{DATA:04X}000D/"
    if item.file.exists(f"{inner}__properties_version1.0"):
        forwarded = _mail(Item(item.file, inner, 24), depth + 1)
        mail.add_attachment(forwarded, filename=f"{name or 'message'}.eml")
    elif "SMIME" in message.text(CLASS).upper():
        # A signed message is kept whole, as mail, in its one attachment.
        if "MultipartSigned" not in message.text(CLASS):
            raise UnreadableError("the message is encrypted or sealed. Save an opened copy.")
        mail.add_attachment(item.data(DATA), "application", "octet-stream", filename="signed.eml")
    else:
        is_picture = (mimetypes.guess_type(name)[0] or item.text(MEDIA_TYPE)).startswith("image/")
        is_inline = is_picture and item.text(CONTENT_ID)
        kind = ("image", "png") if is_inline else ("application", "octet-stream")
        disposition = "inline" if is_inline else "attachment"
        mail.add_attachment(item.data(DATA), *kind, disposition=disposition, filename=name or None)
