"""However a source is saved, the verdicts are the same."""

import csv
import io
import json
import re
import shutil
from email.message import EmailMessage
from itertools import chain

import docx
import openpyxl
import pytest
from support.pdfs import pdf, photographed, put, statement
from support.tying import figures, role
from support.verifying import delivered, write_case

import sverka
from sverka.roles.scripted import Scripted

TITLE = "Harbour income, in thousands of euros"
HEADER = ["Item", "2024", "2025"]
AMOUNTS = [
    ("Mooring fees", 1204.5, 1390.2),
    ("Pilotage", 2310.7, 2876.4),
    ("Storage", 640.3, 712.9),
]
NOTE = "Mooring fees were €{} thousand in 2025.\n\nPilotage was €{} million in 2025.\n"
RIGHT, WRONG = NOTE.format("1,390.2", "2.9"), NOTE.format("1,204.5", "2.3")


def rows(group=",", point="."):
    marks = str.maketrans({",": group, ".": point})
    return [HEADER, *([n, *(f"{v:,}".translate(marks) for v in vs)] for n, *vs in AMOUNTS)]


def delimited(delimiter=",", group="", point=".", above=(), newline="\n", **options):
    output = io.StringIO()
    writer = csv.writer(output, delimiter=delimiter, lineterminator=newline, **options)
    writer.writerows([*above, [TITLE], *rows(group, point)])
    return output.getvalue()


def markdown():
    header, *body = (f"| {' | '.join(row)} |" for row in rows())
    return "\n".join([f"# {TITLE}", "", header, "|---|---|---|", *body])


def page():
    body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows())
    return f"<h1>{TITLE}</h1><table>{body}</table>"


def printed(**options):
    return pdf([put(72, 120, TITLE, bold=True), *chain(*statement(rows()))], **options)


def workbook():
    book, output = openpyxl.Workbook(), io.BytesIO()
    for row in ([TITLE], HEADER, *AMOUNTS):
        book.active.append(row)
    book.save(output)
    return output.getvalue()


def word():
    document, output = docx.Document(), io.BytesIO()
    document.add_heading(TITLE)
    table = document.add_table(4, 3)
    for cell, text in zip(chain(*(row.cells for row in table.rows)), chain(*rows()), strict=True):
        cell.text = text
    document.save(output)
    return output.getvalue()


def mail():
    message = EmailMessage()
    message["Subject"] = "As promised"
    message.set_content("See the file.")
    message.add_attachment(delimited(), subtype="csv", filename="income.csv")
    return bytes(message)


def fields():
    return json.dumps({TITLE: [dict(zip(HEADER, row, strict=True)) for row in AMOUNTS]})


def beside(words, encoding):
    return delimited(above=[[words]]).encode(encoding)


FORMS = {
    "semicolons.csv": lambda: delimited(";"),
    "decimal commas.csv": lambda: delimited(";", "", ","),
    "points and commas.csv": lambda: delimited(";", ".", ","),
    "spaces and commas.csv": lambda: delimited(";", "\xa0", ","),
    "quoted.csv": lambda: delimited(group=",", quoting=csv.QUOTE_ALL),
    "tabs.txt": lambda: delimited("\t", newline="\r\n").encode("utf-16"),
    "marked.csv": lambda: delimited(newline="\r\n").encode("utf-8-sig"),
    "empty rows.csv": lambda: delimited(newline="\n,,\n\n"),
    "titles.csv": lambda: delimited(above=[["Port of Example"], [], ["Exported 31.01.2026"]]),
    "доходы порта.csv": lambda: beside("Выгрузка из бухгалтерии", "cp1251"),
    "港口收入.csv": lambda: beside("财务系统导出的数据", "gbk"),
    "table.md": markdown,
    "page.html": page,
    "fields.json": fields,
    "book.xlsx": workbook,
    "report.docx": word,
    "mail.eml": mail,
    "upright.pdf": printed,
    "turned.pdf": lambda: printed(turn=90, rotate=90),
}


def challenger(request):
    """It finds each amount by its digits, and cites it as this source prints it."""

    def cited(digits):
        pattern = r"\D?".join(digits)
        at, printed = re.search(rf"^(@\d+) .*?({pattern})", request.prompt, re.M).groups()
        return f'"{printed}"{at}'

    return role(f"1 = {cited('13902')}", f"2 = {cited('28764')} / 1000", "S1,S2 ok")(request)


def checked(root, name, content, note):
    case = write_case(root, "Write a note on income in 2025.", {name: content}, {"r": note})
    judge = role("1,2 confirm | The source has another amount.")
    return sverka.verify(case, model=Scripted({"challenger": challenger, "judge": judge}))


@pytest.mark.parametrize("name", FORMS)
def test_saving_a_source_another_way_changes_no_verdict(name, tmp_path):
    assert checked(tmp_path / "right", name, FORMS[name](), RIGHT).status == "passed"
    result = checked(tmp_path / "wrong", name, FORMS[name](), WRONG)
    assert list(figures(result).values()) == ["refuted", "refuted"]
    assert (result.status, delivered(result)) == ("corrected", RIGHT)


@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")
def test_a_scan_finds_the_same_faults_but_corrects_none(tmp_path):
    result = checked(tmp_path, "income.pdf", photographed(printed()), WRONG)
    assert list(figures(result).values()) == ["suspect", "suspect"]
    assert (result.status, {c.state for c in result.changes}) == ("needs_human", {"listed"})
