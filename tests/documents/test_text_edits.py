import csv
import io
import json
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.pdfs import pdf, put
from support.reading import edited, read, texts, written

from sverka.documents.edit import apply_edits
from sverka.records.edit import Insert, NewFile, Remark, Replace
from sverka.records.errors import EditError

PATCH = "--- a/x.py\n+++ b/x.py\n@@ -1,2 +1,2 @@\n keep = 7\n-rate = 1\n+rate = 2\n"


@pytest.mark.parametrize(
    ("name", "before", "old", "new", "after"),
    [
        ("a.md", "It was **$100** million.\n", "$100 million", "€120 million", None),
        ("a.md", "It was $**100**m.\n", "$100m", "$120m", "It was $**120**m.\n"),
        ("a.md", "| A | 5 |\n|---|---|\n| B |  *7*  |\n", "7", "8", None),
        ("a.md", "[Sales of 5](http://x.test/a) rose", "of 5", "of 6", None),
        ("a.md", "Up 5%.", "5%", "<b>*6*", r"Up \<b>\*6\*."),
        ("a.txt", "Total:\t5\r\nNext line\r\n", "5", "6", None),
        ("a.csv", "a;b\r\nx;1,5\r\n", "1,5", "-2,5", None),
        ("a.csv", "a,b\nx,900\n", "900", "1,200", 'a,b\nx,"1,200"\n'),
        ("a.json", '{ "n" : 1.50, "s": "x" }', "1.50", "2.25", None),
        ("a.json", '{"s": "was 5"}', "5", '"6"', r'{"s": "was \"6\""}'),
        ("a.jsonl", '{"n": 5}\n{"n": 7}\n', "7", "8", None),
        ("a.html", '<p title="5">Up <b>5</b>%</p>', "5%", "6%", '<p title="5">Up <b>6</b>%</p>'),
        ("a.html", "<p>Up 5</p>", "5", "<script>", "<p>Up &lt;script&gt;</p>"),
        ("a.patch", PATCH, "rate = 2", "rate = 3", None),
        ("a.py", "a = 1\r\nb = 2\r\n", "2", "3", None),
    ],
)
def test_only_the_words_change(name, before, old, new, after):
    if after is None:
        after = before.replace(old, new) if old in before else before.replace("$100", "€120")
    assert edited(name, before, (old, new)).decode() == after


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("name", ["a.md", "a.csv"])
def test_the_encoding_is_kept(name, encoding):
    text = "Статья;Сумма\r\nВыручка за квартал;412\r\n"
    after = edited(name, text.encode(encoding), ("412", "421"))
    assert after == text.replace("412", "421").encode(encoding)


words = st.text("ab1 *_<>&[]\\|`~#-=+@\"',;é€", min_size=1, max_size=10).filter(
    lambda text: text == " ".join(text.split())
)


@given(words, st.sampled_from(["a.md", "a.txt", "a.html", "a.json"]))
def test_new_words_read_back_as_given_or_are_refused(new, name):
    frame = {"a.html": "<p>{}</p>", "a.json": '"{}"'}.get(name, "{}\n")
    before = frame.format("Sales rose to 500 in May.")
    try:
        after = edited(name, before, ("500", new))
    except EditError:
        assert (name != "a.json" and not new.isalnum(), Path(name).read_text("utf-8")) == (
            True,
            before,
        )
    else:
        assert texts(read(name, after)) == [f"Sales rose to {new} in May."]


attacks = st.sampled_from(
    ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t=1", "x\n=1", "x;=1", "-A1"]
)


@given(st.one_of(attacks, words), st.sampled_from(",;\t"), st.integers(0, 2))
def test_text_never_becomes_a_formula_in_csv(new, delimiter, way):
    edit = [
        ("old", new),
        Insert(file="a.csv", text=f"{new}{delimiter}{new}"),
        NewFile(file="a.csv", text=f"a{delimiter}b\n{new}{delimiter}{new}"),
    ][way]
    after = edited("a.csv", f"name{delimiter}n\nold{delimiter}1\n", edit).decode("utf-8-sig")
    for row in csv.reader(io.StringIO(after, newline=""), delimiter=delimiter):
        for cell in map(str.strip, row):
            assert not cell.startswith(("=", "@"))
            assert not cell.startswith(("+", "-")) or not set(cell[1:]) & set("+=(|@A")


@pytest.mark.parametrize(
    ("name", "before"),
    [
        ("a.md", "# Note\n\nSales were 5.\n\nCosts were 3.\n"),
        ("a.txt", "Note\n\nSales were 5.\n\nCosts were 3.\n"),
        ("a.html", "<h1>Note</h1>\n\n<p>Sales were 5.</p>\n<p>Costs were 3.</p>"),
    ],
)
def test_an_open_question_is_marked_and_is_no_claim(name, before):
    remark = Remark(file=name, locator="L3", text="Is it 5 or <b>6</b>?")
    document = read(name, edited(name, before, remark))
    assert texts(document) == ["Note", "Sales were 5.", "Costs were 3."]
    assert document.passages[1].remarks[0].startswith("Is it 5 or ")


def test_a_remark_on_a_row_goes_under_the_table_and_a_new_row_into_it():
    before = "| A | B |\n|---|---|\n| x | 1 |\n| y | 2 |\n"
    edits = (
        Remark(file="a.md", locator="L3", text="Why?"),
        Insert(file="a.md", locator="L3", text="| z | 3 |"),
    )
    assert edited("a.md", before, *edits).decode() == (
        "| A | B |\n|---|---|\n| x | 1 |\n| z | 3 |\n| y | 2 |\n\n> [sverka] Why?\n"
    )


@pytest.mark.parametrize(
    ("name", "before", "edits", "message"),
    [
        ("a.md", "5 and 5", [("5", "6")], "more than once"),
        ("a.md", "5 and 7", [("5", "6"), ("9", "1")], "nowhere"),
        ("a.md", "15 in all", [("15", "16"), ("5 in", "7 in")], "same words"),
        ("a.json", '{"n": 5}', [("5", "5 million")], "not a JSON number"),
        ("a.json", '{"n": 5}', [Remark(file="a.json", text="?")], "no place"),
        ("a.csv", "a,b\nx,1\n", [Remark(file="a.csv", text="?")], "no place"),
        ("a.patch", PATCH, [("keep = 7", "keep = 8")], "only the content of added lines"),
        ("a.py", "a = 1\n", [("1", "(")], "no longer parse"),
        ("a.pdf", pdf([put(72, 90, "It was 5")]), [("5", "6")], "cannot be edited"),
        ("a.txt", "Выручка за квартал 5".encode("cp1251"), [("5", "五")], "Save it as UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refused_edit_leaves_the_file_alone(name, before, edits, message):
    original = written(name, before).read_bytes()
    with pytest.raises(EditError, match=message):
        edited(name, before, *edits)
    assert [path.read_bytes() for path in Path().iterdir()] == [original]


def test_an_edit_does_not_write_through_a_link():
    source = written("source.md", "It was 5.")
    Path("note.md").symlink_to(source)
    apply_edits(Path("note.md"), [(Replace(file="", locator="L1", old="5", new="6"), "")])
    assert (source.read_text(), Path("note.md").read_text()) == ("It was 5.", "It was 6.")


def test_a_new_file():
    apply_edits(Path("out/a.json"), [(NewFile(file="", text='{"n": 5}'), "")])
    assert json.loads(Path("out/a.json").read_text()) == {"n": 5}


def test_with_no_edits_a_workbook_gets_its_results():
    book = openpyxl.Workbook()
    book.active.append([2, 3, "=A1*B1"])
    book.save("a.xlsx")
    apply_edits(Path("a.xlsx"), [])
    assert openpyxl.load_workbook("a.xlsx", data_only=True).active["C1"].value == 6
