import io
import json
import zlib
from pathlib import Path

import docx
import openpyxl
import pytest
from support.keys import GITHUB, OPENAI, PEM, PEM_LINES
from support.reading import edited, grid, read, texts

from sverka.documents.reader import read_document
from sverka.records.edit import NewFile
from sverka.records.errors import EditError

ROWS = [
    ["site", "Password", "seats"],
    ["a.example", "swordfish", "12"],
    ["b.example", "123456", "7"],
]


def saved(file):
    file.save(data := io.BytesIO())
    return data.getvalue()


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([int(v) if v.isdigit() else v for v in row])
    return book


def word(rows):
    document = docx.Document()
    for row, cells in zip(rows, document.add_table(len(rows), 3).rows, strict=True):
        for text, cell in zip(row, cells.cells, strict=True):
            cell.text = text
    return document


def lines(rows, start, between, end):
    return "".join(start + between.join(row) + end for row in rows)


TABLES = {
    "a.csv": lambda: lines(ROWS, '"', '";"', '"\r\n').encode("utf-16"),
    "a.txt": lambda: lines(ROWS, "", "\t", "\n"),
    "b.txt": lambda: "Logins\n\n" + lines(ROWS, "", "    ", "\n"),
    "a.log": lambda: lines(ROWS, " ", " | ", "\n").replace("\n", "\n------+-----+---\n", 1),
    "b.eml": lambda: "Subject: a\n\n" + lines(ROWS, "a_long_first_column,", ",", "\n"),
    "a.md": lambda: "Logins\n\n" + lines([ROWS[0], ["---"] * 3, *ROWS[1:]], "| ", " | ", " |\n"),
    "a.html": lambda: "<table>" + lines(ROWS, "<tr><td>", "<td>", "</tr>"),
    "a.json": lambda: json.dumps([dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]),
    "a.xlsx": lambda: saved(workbook([["Logins"], [], *ROWS])),
    "a.docx": lambda: saved(word(ROWS)),
}


@pytest.mark.parametrize("name", TABLES)
def test_a_password_column_in_any_format(name):
    for document in (read(name, TABLES[name]()), read_document(name)):
        assert "swordfish" not in repr(document)
        assert "123456" not in repr(document)
        assert [kind for _, kind in document.masked] == ["password"] * 2
        assert all(kept in " ".join(texts(document)) for kept in ("b.example", "12", "seats"))


@pytest.mark.parametrize(
    "text",
    [
        "Topic,Tickets,Share\nPassword,34120,12%\nVPN,20,7%\nMail,9,3%\n",
        "Month,Forgot password,Password resets\nMay,12040,3300\nJune,13100,3400\n",
        "Who,Topic,State\nAnn,Password,Closed\nBo,Printer,Open\n",
        "Token,Price\nETH,3100\nUSDC,1\n",
        "Plan,Password\nBasic,Yes\nFree,No\n",
    ],
)
def test_a_table_about_passwords_keeps_its_values(text):
    assert not read("a.csv", text).masked


def test_a_setting_beside_its_label():
    document = read("a.csv", "Setting,Value\nHost,db1\nPassword,swordfish\nPort,5432\n")
    assert [row[1] for row in grid(document.tables[0])] == ["Value", "db1", "[secret•]", "5432"]


def test_comments_formulas_headings_and_the_cache_hold_no_secret(monkeypatch):
    monkeypatch.setenv("SVERKA_CACHE", "kept")
    book = workbook([["Rate", f'=IF(1=1,5,"{OPENAI}")']])
    book.active["A1"].comment = openpyxl.comments.Comment(f"Use {GITHUB}", "A")
    book.properties.description = f"made with {OPENAI}"
    notes = f"# Key {GITHUB}\n\nText\n\n|a|b|\n|-|-|\n|1|2|\n\n~~{OPENAI}~~ gone\n"
    held = repr([read("a.xlsx", saved(book)), read("a.md", notes)])
    (entry,) = Path("kept/documents").iterdir()
    held += zlib.decompress(entry.read_bytes()).decode()
    assert OPENAI not in held
    assert GITHUB not in held
    assert (entry.stat().st_mode | entry.parent.stat().st_mode) & 0o077 == 0


@pytest.mark.parametrize("name", ["a.md", "a.py", "a.yaml", "a.html"])
def test_a_private_key_inside_another_file(name):
    assert not any(line in repr(read(name, f"Notes\n\n{PEM}")) for line in PEM_LINES)


def test_a_secret_in_an_attachment_is_counted():
    mail = "Subject: a\nContent-Disposition: attachment; filename=a.csv\n\n" + lines(
        ROWS, "", ",", "\n"
    )
    assert read("a.eml", mail).masked == [("[a.csv] L2", "password"), ("[a.csv] L3", "password")]


@pytest.mark.parametrize("name", ["a.md", "a.py", "a.html", "a.csv"])
def test_edits_land_beside_and_across_a_secret_which_stays(name):
    text = f"# Key {OPENAI} costs 40 a month\n"
    (shown,) = texts(read(name, text))
    assert edited(name, text, ("40 a", "45 a")).decode() == text.replace("40 a", "45 a")
    across = shown[shown.index("Key") :], shown[shown.index("Key") :].replace("40", "45")
    assert edited(name, text, across).decode() == text.replace("40 a", "45 a")


def test_a_word_file_keeps_its_secret():
    document = docx.Document()
    document.add_paragraph(f"Key {OPENAI} costs 40 a month.")
    data = edited("a.docx", saved(document), ("40 a", "45 a"))
    assert OPENAI in docx.Document(io.BytesIO(data)).element.xml
    assert texts(read("b.docx", data))[0].endswith("] costs 45 a month.")


def test_a_mask_is_never_written_into_a_file():
    (shown,) = texts(read("a.md", f"Key {OPENAI}"))
    with pytest.raises(EditError, match="in the place of a secret"):
        edited("a.md", f"Key {OPENAI}", NewFile(file="a.md", text=shown))
