"""A checked Word memo with one thing of each kind to decide."""

import io

import docx
from support.tying import Folder

from sverka.documents.word.edit import create

MEMO = """# Results

Sales rose 30% to $130. We repeat that sales were $130.

Next year will bring $150 and a margin of 12%.

The fee is $40. Two fees come to $80.

We employ 94 people.
"""
SOURCES = {
    "sales.md": "Sales were $120 in 2025 and $100 in 2024.",
    "fee.md": "The contract sets the fee at $40.\n\nThe mail sets the fee at $45.",
    "staff.csv": "Year,People employed\n2024,88\n2025,94\n",
}
TIES = [
    "2,3 = 120@<Sales>; 120@<Sales>",
    "1 = ([2] / 100@<Sales> - 1) * 100",
    "4,5 none | The sources hold no forecast.",
    "6 either as signed: 40@<The contract>; as mailed: 45@<The mail> | Which fee applies?",
    "7 given",
    "8 = [6] * [7]",
    "S1,S4 opinion",
    "S2,S3,S5,S6 ok",
]
RULINGS = [
    "2,3 confirm | The source has another amount.",
    "4,5 confirm | The sources hold no forecast.",
    "7 given | It is the author's own count.",
]


def memo(text=MEMO, ties=TIES, rulings=RULINGS):
    """The folder, and the result of its check."""
    folder = Folder({"memo.docx": create(text)}, SOURCES)
    return folder, folder.check(ties, rulings)


def plain_text(data):
    """What a reader that knows no tracked changes finds in a Word file."""
    return " ".join(paragraph.text for paragraph in docx.Document(io.BytesIO(data)).paragraphs)


def comments(path):
    return [comment.text for comment in docx.Document(path).comments]
