import io
from email.message import EmailMessage

import openpyxl
import pytest
from support.pdfs import pdf, put
from support.reading import grid, read, texts

from sverka.records.errors import UnreadableError


def message(body="See the files.", **options):
    mail = EmailMessage()
    mail["Subject"], mail["From"] = "Итоги квартала", "finance@example.com"
    mail["Date"] = "Fri, 06 Feb 2026 09:30:00 +0100"
    mail.set_content(body, **options)
    return mail


def attach(mail, name, data):
    mail.add_attachment(data, maintype="application", subtype="octet-stream", filename=name)


@pytest.mark.parametrize("charset", ["utf-8", "windows-1251", "koi8-r"])
def test_headers_body_and_quoted_message(charset):
    mail = message("Выручка 412.\n\n> Было 400.\n", charset=charset, cte="base64")
    document = read("a.eml", bytes(mail))
    assert document.properties == {
        "subject": "Итоги квартала",
        "from": "finance@example.com",
        "date": "Fri, 06 Feb 2026 09:30:00 +0100",
    }
    assert [(p.text, p.section) for p in document.passages[3:]] == [
        ("Выручка 412.", ""),
        ("Было 400.", "quoted message"),
    ]


def test_of_two_alternatives_only_one_is_read():
    mail = message("Sales were 5.")
    mail.add_alternative("<p>Sales were <b>5</b>.</p>", subtype="html")
    assert texts(read("a.eml", bytes(mail)), "text") == ["Sales were 5."]


def test_attachments_are_read_under_their_names():
    book, output = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Rent", 120])
    book.save(output)
    mail = message()
    attach(mail, "смета.csv", b"item;sum\nrent;120\n")
    attach(mail, "report.pdf", pdf([put(72, 90, "Revenue was 412.")]))
    attach(mail, "budget.xlsx", output.getvalue())
    mail.add_attachment(message("Forwarded: 7"), filename="earlier.eml")
    document = read("a.eml", bytes(mail))
    located = {p.text: p.locator for p in document.passages}
    assert located["Revenue was 412."] == "[report.pdf] p1"
    assert located["Forwarded: 7"] == "[earlier.eml] L1"
    table, sheet = document.tables
    assert grid(table) == [["item", "sum"], ["rent", "120"]]
    assert document.locate(table, table.rows[1][1]) == "[смета.csv] L2"
    assert document.locate(sheet, sheet.rows[0][1]) == "[budget.xlsx] Sheet!B1"


def test_attachments_that_are_not_read_are_listed():
    mail = message()
    attach(mail, "old.pages", b"x")
    attach(mail, ".env", b"KEY=hunter2")
    document = read("a.eml", bytes(mail))
    assert [(g.locator, g.minor) for g in document.gaps] == [
        ("[old.pages]", False),
        ("[.env]", True),
    ]
    assert "hunter2" not in str(document)


def test_messages_inside_one_another_stop_at_the_limit():
    mail = message("The innermost")
    for _ in range(7):
        mail, inner = message(), mail
        mail.add_attachment(inner)
    [gap] = read("a.eml", bytes(mail)).gaps
    assert "more than 5 messages inside one another" in gap.reason


def test_encrypted_mail_is_refused():
    with pytest.raises(UnreadableError, match="Save a decrypted copy"):
        read("a.eml", "Subject: x\nContent-Type: application/pkcs7-mime\n\nabc")


@pytest.mark.parametrize("charset", ["gb2312", "unknown-8bit", "us-ascii"])
def test_a_body_whose_charset_is_misnamed(charset):
    body = "朱镕基路门店第三季度收入为412万元。"
    head = f"Subject: x\nContent-Type: text/plain; charset={charset}\n\n"
    assert texts(read("a.eml", head.encode() + body.encode("gbk")), "text") == [body]


def test_a_space_after_a_header_does_not_leave_base64_undecoded():
    mail = bytes(message("Выручка 412.", cte="base64")).replace(b"base64", b"base64 ")
    assert texts(read("a.eml", mail), "text") == ["Выручка 412."]
