"""Write a case's files from short descriptions, with the libraries that agents use."""

import re
from pathlib import Path

import docx
import openpyxl
import pptx
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from pptx.util import Inches


def write_file(path: Path, content) -> None:
    """Word and slides come from Markdown, and a workbook from its sheets' rows."""
    path.parent.mkdir(parents=True, exist_ok=True)
    writer = {".docx": _word, ".pptx": _slides, ".xlsx": _workbook}.get(path.suffix)
    if writer:
        writer(content).save(path)
    else:
        path.write_text(content.strip() + "\n", encoding="utf-8")


def _rows(block):
    lines = [line for line in block.splitlines() if "---" not in line]
    return [[cell.strip() for cell in line.strip("| ").split("|")] for line in lines]


def _fill(table, rows):
    for r, row in enumerate(rows):
        for c, text in enumerate(row):
            table.cell(r, c).text = text


def _word(text):
    """`{old>new}` is a tracked change."""
    document = docx.Document()
    for block in text.strip().split("\n\n"):
        if block.startswith("|"):
            rows = _rows(block)
            _fill(document.add_table(len(rows), len(rows[0])), rows)
        elif block.startswith("#"):
            document.add_heading(block.lstrip("# "))
        else:
            paragraph = document.add_paragraph()
            for n, part in enumerate(re.split(r"\{(.*?)>(.*?)\}", block)):
                run = paragraph.add_run(part)._r
                if n % 3:
                    _track(run, "del" if n % 3 == 1 else "ins", n)
    return document


def _track(run, kind, number):
    change = OxmlElement(f"w:{kind}", {qn("w:id"): str(number), qn("w:author"): "Legal"})
    run.addprevious(change)
    change.append(run)
    if kind == "del":
        run.find(qn("w:t")).tag = qn("w:delText")


def _slides(text):
    deck = pptx.Presentation()
    for block in text.strip().split("\n\n"):
        if block.startswith("#"):
            slide = deck.slides.add_slide(deck.slide_layouts[1])
            slide.shapes.title.text = block.lstrip("# ")
        elif block.startswith("|"):
            rows, box = _rows(block), map(Inches, (1, 3, 8, 3))
            _fill(slide.shapes.add_table(len(rows), len(rows[0]), *box).table, rows)
        else:
            slide.placeholders[1].text = block
    return deck


def _workbook(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book
