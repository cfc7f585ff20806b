"""Markdown and plain text."""

from sverka.documents.text.blocks import Blocks
from sverka.documents.text.decoding import decode
from sverka.records.document import Document


def read(document: Document, data: bytes) -> None:
    Blocks(document, decode(data).text).read()
