import shutil
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from support.office import (
    ANN,
    W,
    changed_parts,
    convert,
    paragraph,
    parts_of,
    rejected,
    run,
    table,
    text_box,
    write_word,
)

from sverka.documents.edit import apply_edits
from sverka.documents.reader import read_document
from sverka.records.edit import Insert, NewFile, Remark, Replace, SetCell
from sverka.records.errors import EditError

REASON = "The ledger says so."


def replace(old, new, locator="", **more):
    return Replace(file="note.docx", locator=locator, old=old, new=new, **more)


def insert(text, locator=""):
    return Insert(file="note.docx", locator=locator, text=text)


def edited(path, *edits):
    """The passages after the edits, which must be tracked, with ids that do not repeat."""
    before = path.read_bytes()
    apply_edits(path, [(edit, REASON) for edit in edits])
    assert rejected(path.read_bytes()) == rejected(before)
    ids = [e.get(f"{W}id") for e in xml(path).iter() if e.get(f"{W}author")]
    assert len(ids) == len(set(ids))
    return read_document(path).passages


def xml(path, part="document"):
    return etree.fromstring(parts_of(path.read_bytes())[f"word/{part}.xml"])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "note.docx"


def test_a_figure_split_over_runs_is_replaced_in_its_own_look(path):
    split = paragraph("Sales were ", run("$1", "<w:b/>"), run("00", "<w:b/><w:i/>"), " million.")
    before = write_word(path, split, header=paragraph("Draft")).read_bytes()
    passage, _ = edited(path, replace("$100 million", "$120 million"))
    assert (passage.text, passage.deleted) == ("Sales were $120 million.", "$100")
    assert passage.remarks == (f"sverka: {REASON}",)
    assert xml(path).find(f".//{W}ins/{W}r/{W}rPr/{W}b") is not None
    assert changed_parts(before, path.read_bytes()) == {
        "[Content_Types].xml",
        "word/_rels/document.xml.rels",
        "word/comments.xml",
        "word/document.xml",
    }


@given(st.sets(st.integers(1, 26)), st.sets(st.integers(0, 6), min_size=1))
def test_any_words_can_be_replaced_however_the_runs_are_cut(tmp_path_factory, cuts, chosen):
    words = ["one", "two", "3.5", "ten", "six", "77%", "end"]
    text, ends = " ".join(words), [0, *sorted(cuts), 27]
    runs = [run(text[a:b]) for a, b in pairwise(ends)]
    path = write_word(tmp_path_factory.mktemp("runs") / "note.docx", paragraph(*runs))
    (passage,) = edited(path, *(replace(words[n], f"<{n}&>") for n in chosen))
    assert passage.text == " ".join(f"<{n}&>" if n in chosen else w for n, w in enumerate(words))


def test_words_inside_another_authors_insertion_leave_that_insertion_theirs(path):
    write_word(path, paragraph(f'<w:ins w:id="7" {ANN}>{run("up 4% on 2024")}</w:ins>'))
    assert edited(path, replace("4%", "25%"))[0].text == "up 25% on 2024"
    insertions = xml(path).findall(f".//{W}p/{W}ins")
    assert [e.get(f"{W}author") for e in insertions] == ["Ann", "sverka", "Ann"]
    assert insertions[0].find(f"{W}del").get(f"{W}author") == "sverka"


def test_a_second_pass_can_correct_the_first(path):
    write_word(path, paragraph("It is 5."))
    edited(path, replace("5", "6"))
    (passage,) = edited(path, replace("6", "7"))
    assert (passage.text, len(passage.remarks)) == ("It is 7.", 2)


def every_story(path):
    return write_word(
        path,
        paragraph("Body 11", '<w:r><w:footnoteReference w:id="2"/></w:r>', text_box("Box 33")),
        table(["Rent", "44"]),
        footnotes=f'<w:footnote w:id="2">{paragraph("Note 22")}</w:footnote>',
        header=paragraph("Head 55"),
    )


def test_notes_boxes_cells_and_headers_are_edited_and_explained_in_the_body(path):
    passages = edited(every_story(path), *(replace(f"{n}{n}", f"{n}0") for n in range(1, 6)))
    assert [p.text for p in passages] == ["Body 10", "Note 20", "Box 30", "Rent | 40", "Head 50"]
    assert sorted(passages[0].remarks) == [
        f"sverka: {where}{REASON}" for where in ("", "[footnote 1] ", "[header] ", "[text box 1] ")
    ]
    assert [box.findtext(f".//{W}ins//{W}t") for box in xml(path).iter(f"{W}txbxContent")] == [
        "30",
        "30",
    ]


def test_paragraphs_and_rows_are_inserted_in_order(path):
    heading = paragraph("Title", layout='<w:outlineLvl w:val="0"/>')
    write_word(path, heading, table(["Rent", "1"]), paragraph("Last."))
    passages = edited(
        path,
        insert("First.\n\nSecond.", "paragraph 1"),
        insert("Fuel | 2", "table 1 row 1"),
        insert("Under the table.", "table 1 row 1"),
        insert("End."),
        insert("Very end."),
    )
    assert [(p.text, p.kind) for p in passages] == [
        ("Title", "heading"),
        ("First.", "text"),
        ("Second.", "text"),
        ("Rent | 1", "row"),
        ("Fuel | 2", "row"),
        ("Under the table.", "text"),
        ("Last.", "text"),
        ("End.", "text"),
        ("Very end.", "text"),
    ]
    assert len(xml(path).findall(f".//{W}ins//{W}commentReference")) == 5
    # Word cannot reject a file's last paragraph mark.
    assert xml(path).findall(f"{W}body/{W}p")[-1].find(f"{W}pPr/{W}rPr/{W}ins") is None


def test_an_addition_is_visible_beside_hidden_text(path):
    write_word(path, paragraph("Seen.", run("A long hidden aside.", "<w:vanish/>")))
    assert not edited(path, insert("New."))[-1].hidden


def test_a_remark_is_a_comment_and_changes_no_text(path):
    write_word(path, paragraph("One."), paragraph("Two."))
    remark = Remark(file="note.docx", locator="paragraph 1", text="Gross <b>or</b> net?\x00")
    assert [(p.text, p.remarks, p.revised) for p in edited(path, remark)] == [
        ("One.", ("sverka: Gross <b>or</b> net?",), False),
        ("Two.", (), False),
    ]


BOUND = (
    '<w:sdt><w:sdtPr><w:dataBinding w:xpath="/a"/></w:sdtPr>'
    f"<w:sdtContent>{run('bound')}</w:sdtContent></w:sdt>"
)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (replace("absent", "x"), "nowhere"),
        (replace("5", "6"), "more than once"),
        (replace("a | b", "c"), "cross a cell"),
        (replace("bound", "x"), "stored data"),
        (replace("fine print", "x"), "same words"),
        (SetCell(file="note.docx", locator="A1", value=1), "no place"),
        (insert(" "), "no text"),
    ],
)
def test_a_refused_edit_leaves_the_file_as_it_was(path, edit, message):
    write_word(path, paragraph("5 and 5, fine print, ", BOUND), table(["a", "b"]))
    before = path.read_bytes()
    with pytest.raises(EditError, match=message):
        apply_edits(path, [(replace("fine", "good"), ""), (edit, "")])
    assert path.read_bytes() == before


def test_a_new_file_is_composed_from_markdown(path):
    text = "# Sales\n\nUp **25%** <i>now</i>.\n\n- a\n\n3. b\n\n| Year | Sum |\n|-|-|\n| 2025 | 9 |"
    apply_edits(path, [(NewFile(file="note.docx", text=text), "")])
    assert [(p.kind, p.text) for p in read_document(path).passages if p.kind != "metadata"] == [
        ("heading", "Sales"),
        ("text", "Up 25% <i>now</i>."),
        ("item", "a"),
        ("text", "3. b"),
        ("row", "Year | Sum"),
        ("row", "2025 | 9"),
    ]


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_sees_the_changes_as_tracked_and_the_reason_as_a_comment(path):
    edited(every_story(path), replace("11", "10"), replace("44", "40"), replace("22", "20"))
    (saved,) = convert([path], "fodt", path.parent)
    root = etree.parse(saved).getroot()
    assert len(list(root.iter("{*}deletion"))) == len(list(root.iter("{*}insertion"))) == 3
    assert sum(REASON in "".join(note.itertext()) for note in root.iter("{*}annotation")) == 3
