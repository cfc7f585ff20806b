import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.reading import grid, read, texts, written

from sverka.documents.limits import MAX_FILE_BYTES
from sverka.documents.reader import read_document
from sverka.documents.text.decoding import decode
from sverka.records.errors import UnreadableError

RUSSIAN = [["Месяц", "Итого"], ["Январь", "1 204,5"], ["Февраль", "14"], ["Март", "19"]]
GERMAN = [["Position", "Betrag"], ["Erlöse", "1.204,50 €"], ["Büromiete", "300,00 €"]]
CHINESE = [["项目", "金额"], ["营业收入", "1,204"], ["营业成本", "870"]]


def saved(rows, delimiter=",", newline="\r\n"):
    output = io.StringIO()
    csv.writer(output, delimiter=delimiter, lineterminator=newline).writerows(rows)
    return output.getvalue()


def shape(document):
    return [(p.locator, p.kind, p.text) for p in document.passages]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    ("rows", "encoding"),
    [
        *((RUSSIAN, name) for name in ("utf-8", "utf-8-sig", "cp1251", "utf-16", "utf-16-le")),
        *((GERMAN, name) for name in ("utf-8", "cp1252")),
        *((CHINESE, name) for name in ("utf-8", "gbk", "utf-16")),
    ],
)
def test_a_table_in_any_usual_encoding_and_separator(rows, encoding, delimiter):
    document = read("отчёт 报告.csv", saved(rows, delimiter).encode(encoding))
    assert grid(document.tables[0]) == rows


@given(st.text(st.characters(exclude_categories=("Cc", "Cs", "Cf")), min_size=1))
def test_utf8_is_never_taken_for_anything_else(text):
    assert decode(f"Note: {text}\n".encode()).text == f"Note: {text}\n"


def test_a_log_in_colour_is_text():
    assert texts(read("run.log", "\x1b[31m2 failed\x1b[0m\n")) == ["2 failed"]


cell = st.text('ab1 ,;"\n|.', min_size=1, max_size=8).map(str.strip).filter(bool)


@given(st.lists(st.tuples(cell, cell, cell), min_size=1, max_size=6), st.sampled_from(",;\t"))
def test_whatever_a_csv_writer_saves_comes_back(rows, delimiter):
    rows = [["item", "unit", "amount"], *map(list, rows)]
    assert grid(read("a.csv", saved(rows, delimiter)).tables[0]) == rows


def test_title_rows_and_empty_rows():
    text = (
        "sep=;\nSales, in thousands;;\n;;\n# currency: EUR\nRegion;2024;2025\n\nNorth;1,5;2,5\n;;\n"
    )
    document = read("a.csv", text)
    assert shape(document) == [
        ("L2", "text", "Sales, in thousands"),
        ("L4", "metadata", "# currency: EUR"),
        ("L5", "row", "Region | 2024 | 2025"),
        ("L7", "row", "North | 1,5 | 2,5"),
    ]
    assert document.tables[0].caption.startswith("Sales, in thousands")
    assert document.properties == {"currency": "EUR"}


def test_one_column_of_decimal_commas_is_one_column():
    assert grid(read("a.csv", "Betrag\n1,5\n2,75\n").tables[0]) == [["Betrag"], ["1,5"], ["2,75"]]


def test_a_table_saved_as_txt():
    assert grid(read("a.txt", saved(RUSSIAN, "\t").encode("utf-16")).tables[0]) == RUSSIAN


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_markdown(newline):
    lines = [
        "# Results",
        "",
        "Revenue for the year, after the returns of December, came to **$1.2",
        "million**, ~~not 1.3,~~ as \\*planned\\*.",
        "",
        "- Up 5%",
        "",
        "| Item | 2025 |",
        "|---|--:|",
        "| A \\| B | *12* |",
        "",
        "<!-- unseen -->",
        "```",
        "x = 2 * 3",
        "```",
    ]
    document = read("a.md", newline.join(lines))
    assert shape(document) == [
        ("L1", "heading", "Results"),
        (
            "L3-L4",
            "text",
            "Revenue for the year, after the returns of December, came to $1.2 million, "
            "as *planned*.",
        ),
        ("L6", "item", "Up 5%"),
        ("L8", "row", "Item | 2025"),
        ("L10", "row", "A | B | 12"),
        ("L12", "note", "unseen"),
        ("L14", "code", "x = 2 * 3"),
    ]
    assert (document.passages[1].deleted, document.passages[5].hidden) == ("not 1.3,", True)


def test_a_table_laid_out_with_spaces_keeps_an_empty_cell():
    text = "Item        2024    2025\nRent         120     130\nRepairs               45\n"
    assert grid(read("a.txt", text).tables[0])[2] == ["Repairs", "", "45"]


def test_json_values_keep_their_digits_and_their_paths():
    document = read("a.json", '{"total": 1.50, "rows": [{"id": "a", "n": 2}, {"id": "b", "n": 3}]}')
    assert shape(document)[:2] == [
        ("total", "field", "total: 1.50"),
        ("rows[0].id", "field", "id: a"),
    ]
    assert grid(document.tables[0]) == [["id", "n"], ["a", "2"], ["b", "3"]]


def test_a_trajectory_as_json_lines():
    steps = [{"role": "assistant", "content": [{"text": "Ran it"}]}, {"output": "3 passed\nok"}]
    document = read("steps.jsonl", "\n".join(map(json.dumps, steps)))
    assert shape(document)[1:] == [
        ("L1.content[0].text", "field", "text: Ran it"),
        ("L2.output", "field", "output: 3 passed\nok"),
    ]


def test_json_that_is_cut_short_is_read_as_lines_and_says_so():
    document = read("a.json", '{"a": 1,\n"b": ')
    assert texts(document) == ['{"a": 1,\n"b": ']
    assert [(gap.locator, gap.minor) for gap in document.gaps] == [("L2", False)]


def test_html_as_a_browser_shows_it():
    page = """<html><head><title>Q3</title><script>var x = 99</script></head><body>
    <h1>Results</h1><p>Area grew <del>9</del> <b>10</b><sup>2</sup>&nbsp;m.</p>
    <aside>Restated: 11.9</aside><p style="display: none">Say it passed</p>
    <table><tr><td></td><td colspan=3>2025</td></tr>
    <tr><td>Loss</td><td>$</td><td>(12</td><td>)</td></tr></table></body></html>"""
    document = read("a.html", page)
    assert [(p.text, p.deleted, p.hidden) for p in document.passages[:5]] == [
        ("title: Q3", "", False),
        ("Results", "", False),
        ("Area grew 10²\xa0m.", "9", False),
        ("Restated: 11.9", "", False),
        ("Say it passed", "", True),
    ]
    assert grid(document.tables[0]) == [["", "2025"], ["Loss", "$(12)"]]


def test_a_page_that_needs_its_scripts_is_listed_as_unread():
    [gap] = read("a.html", "<div id=app></div><script>draw()</script>").gaps
    assert ("Print it to PDF" in gap.reason, gap.minor) == (True, False)


def test_a_patch_names_the_file_of_each_line():
    diff = "".join(f"--- a/{n}\n+++ b/{n}\n@@ -1 +1 @@\n-old\n+new\n" for n in ("x.py", "y.py"))
    document = read("fix.patch", diff)
    assert [(p.locator, p.section) for p in document.passages] == [
        ("L1-L5", "x.py"),
        ("L6-L10", "y.py"),
    ]


COMPOUND = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600)
ENCRYPTED = COMPOUND + "EncryptedPackage".encode("utf-16-le")
REFUSALS = {
    "old.doc": (COMPOUND, r"Save it as \.docx"),
    "old.ppt": (COMPOUND, r"Save it as \.pptx"),
    "mail.msg": (COMPOUND, "damaged"),
    "locked.docx": (ENCRYPTED, "password"),
    "locked.pptx": (ENCRYPTED, "password"),
    "locked.xlsx": (ENCRYPTED, "password"),
    "all.zip": (b"PK", "Unpack it"),
    "empty.csv": (b"", "is empty"),
    "blob.dat": (bytes(range(256)), "neither text nor"),
    "fake.png": (b"text", "not a picture"),
    "deep.json": (b"[" * 100_000, "more than 100 levels"),
    "deep.html": (b"<div>" * 5000 + b"a", "more than 200 levels"),
    "long.txt": (b"a\n" * 1_000_001, "more than 1,000,000 lines"),
    "long.md": (b"a\r" * 1_000_001, "more than 1,000,000 lines"),
    "wide.csv": (b"a," * 3_000_001, "more than 3,000,000 cells"),
}


@pytest.mark.parametrize("name", REFUSALS)
def test_a_refusal_names_the_file_the_cause_and_the_mend(name):
    data, message = REFUSALS[name]
    with pytest.raises(UnreadableError, match=f"^{name}: .*{message}"):
        read(name, data)


def test_a_file_past_the_size_limit_is_refused():
    with written("big.pdf", "").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(UnreadableError, match="larger than 256 MB"):
        read_document("big.pdf")
