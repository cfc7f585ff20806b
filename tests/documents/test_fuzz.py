"""Whatever the bytes, a reader gives a sound document or a one-line refusal."""

import io
from pathlib import Path

import docx
import openpyxl
import pptx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.pdfs import pdf, put, statement

from sverka.documents.listing import File
from sverka.documents.reader import parse
from sverka.records.errors import UnreadableError

PIECES = {
    "a.md": ["# ", "| ", "---", "**", "~~", "```", "<!--", "-->", "> ", "- ", "\\", "&amp;", "[1]"],
    "a.txt": ["  ", "\t", "1. ", "===", ";", "\r"],
    "a.csv": [",", ";", '"', "\t", "sep=;", "#", ":", "=", "\r"],
    "a.json": ["{", "}", "[", "]", '"a":', ",", '"', "\\ud800", "null", "//"],
    "a.html": ["<table>", "<tr>", "<td>", "<td rowspan=3>", "</table>", "<p>", "<s>", "<sup>", "$"],
    "a.patch": ["--- a/x\n", "+++ b/x\n", "@@ -1 +1 @@\n", "+", "-", "diff --git a/x b/x\n"],
}


def assert_sound(name, data, *, may_be_damaged=False):
    try:
        document = parse(File(Path(name), name), data)
    except UnreadableError as error:
        assert "\n" not in str(error)
        assert may_be_damaged or "seems damaged" not in str(error)
        return
    "".join(passage.text for passage in document.passages).encode()
    for table in document.tables:
        for cell in (cell for row in table.rows[name == "a.json" :] for cell in row):
            assert document.passages[cell.passage].text.startswith(cell.text, cell.start)


@pytest.mark.parametrize("name", PIECES)
@given(data=st.data())
def test_text_made_of_a_format_s_own_marks(name, data):
    pieces = st.sampled_from([*PIECES[name], "\n", "\n", " ", "word", "12", "é"])
    assert_sound(name, "".join(data.draw(st.lists(pieces, max_size=40))).encode())


words = st.sampled_from(
    ["$", "12", "(3)", "2025", "Total", "and", "%", "-", "A long label:", "(a)"]
)


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 12), words), max_size=40))
def test_words_anywhere_on_a_pdf_page(placed):
    assert_sound("a.pdf", pdf([put(40 + 45 * x, 60 + 7 * y, word) for x, y, word in placed]))


@pytest.fixture(scope="module")
def files():
    saved = {"a.pdf": pdf(statement([["Sales", "1", "2"]])[0])}
    made = {"a.docx": docx.Document(), "a.pptx": pptx.Presentation(), "a.xlsx": openpyxl.Workbook()}
    for name, file in made.items():
        output = io.BytesIO()
        file.save(output)
        saved[name] = output.getvalue()
    return saved


@pytest.mark.parametrize("name", ["a.pdf", "a.docx", "a.pptx", "a.xlsx"])
@settings(max_examples=20)
@given(st.floats(0, 1), st.integers(0, 400), st.binary(max_size=20))
def test_a_stretch_of_a_file_replaced(files, name, where, length, junk):
    data = files[name]
    at = int(where * len(data))
    assert_sound(name, data[:at] + junk + data[at + length :], may_be_damaged=True)
