"""Mail: headers, body and attachments."""

import email.policy
from email.message import EmailMessage
from email.parser import BytesParser

from sverka.documents.tables import add_properties
from sverka.documents.text.blocks import Blocks
from sverka.records.document import Document

HEADERS = ("Subject", "From", "To", "Cc", "Date")


def read(document: Document, data: bytes) -> None:
    message = BytesParser(EmailMessage, policy=email.policy.default).parsebytes(data)
    add_properties(document, {name.lower(): str(message.get(name, "")) for name in HEADERS})
    if body := message.get_body(("plain", "html")):
        Blocks(document, body.get_content()).read()
