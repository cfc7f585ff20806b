import io
from zipfile import ZipFile

import pytest
from support.office import ANN, paragraph, parts_of, run, table, text_box, write_word

from sverka.documents.package import rewrite_package
from sverka.documents.reader import read_document
from sverka.records.errors import UnreadableError


def read(tmp_path, *body, **parts):
    return read_document(write_word(tmp_path / "note.docx", *body, **parts))


def listing(document):
    return [(passage.locator, passage.text) for passage in document.passages]


def test_tracked_changes_read_as_accepted_and_keep_what_was_deleted(tmp_path):
    deleted = f'<w:del w:id="1" {ANN}><w:r><w:delText>100</w:delText></w:r></w:del>'
    added = f'<w:ins w:id="2" {ANN}>{run("120")}</w:ins>'
    (passage,) = read(tmp_path, paragraph("Sales were ", deleted, added, " million.")).passages
    assert (passage.text, passage.deleted) == ("Sales were 120 million.", "100")
    assert passage.revised


def test_a_deleted_paragraph_mark_joins_two_paragraphs(tmp_path):
    first = paragraph("One ", layout=f'<w:rPr><w:del w:id="1" {ANN}/></w:rPr>')
    assert listing(read(tmp_path, first, paragraph("line."))) == [("paragraph 1", "One line.")]


def test_every_story_is_read_once_and_in_order(tmp_path):
    document = read(
        tmp_path,
        paragraph("Body", '<w:r><w:footnoteReference w:id="2"/></w:r>', text_box("Boxed")),
        table(["Item", "2025"], ["Rent", "1,200"]),
        f"<w:sdt><w:sdtContent>{paragraph('In a control')}</w:sdtContent></w:sdt>",
        footnotes=f'<w:footnote w:id="2">{paragraph("Unaudited")}</w:footnote>',
        header=paragraph("Draft"),
    )
    assert listing(document) == [
        ("paragraph 1", "Body"),
        ("footnote 1", "Unaudited"),
        ("text box 1", "Boxed"),
        ("table 1 row 1", "Item | 2025"),
        ("table 1 row 2", "Rent | 1,200"),
        ("paragraph 2", "In a control"),
        ("header", "Draft"),
    ]


def test_a_raised_digit_does_not_join_a_figure_and_hidden_text_stands_apart(tmp_path):
    raised = run("1", '<w:vertAlign w:val="superscript"/>')
    document = read(tmp_path, paragraph("12.5", raised, run("secret", "<w:vanish/>")))
    assert [(p.text, p.hidden) for p in document.passages] == [("12.5¹", False), ("secret", True)]


def test_clauses_get_their_automatic_numbers(tmp_path):
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, text in enumerate(["%1.", "%1.%2"])
    )
    numbering = (
        f'<w:abstractNum w:abstractNumId="0">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )
    items = [
        paragraph(text, layout=f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="1"/></w:numPr>')
        for depth, text in [(0, "Terms"), (0, "Fees"), (1, "Due in 30 days")]
    ]
    document = read(tmp_path, *items, numbering=numbering)
    assert listing(document)[-1] == ("clause 2.1", "2.1 Due in 30 days")


def test_a_comment_is_a_remark_and_not_text(tmp_path):
    comment = f'<w:comment w:id="0" {ANN}>{paragraph("Is it 9?")}</w:comment>'
    marked = paragraph("It is 7.", '<w:r><w:commentReference w:id="0"/></w:r>')
    (passage,) = read(tmp_path, marked, comments=comment).passages
    assert (passage.text, passage.remarks) == ("It is 7.", ("Ann: Is it 9?",))


def without_body(data):
    output = io.BytesIO()
    with ZipFile(output, "w") as archive:
        for name, part in parts_of(data).items():
            if name != "word/document.xml":
                archive.writestr(name, part)
    return output.getvalue()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[: len(data) // 2], "not a complete Office file"),
        (lambda data: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (lambda data: b"\xd0\xcf\x11\xe0" + bytes(500), "old Office format"),
        (lambda data: rewrite_package(data, {"word/document.xml": b"<a>"}), "well-formed"),
        (lambda data: rewrite_package(data, {"word/document.xml": b"<!DOCTYPE a []><a/>"}), "DTD"),
        (without_body, "no main part"),
    ],
)
def test_an_unusable_file_is_refused_with_its_cause(tmp_path, damage, message):
    path = write_word(tmp_path / "note.docx", paragraph("Text"))
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(UnreadableError, match=message):
        read_document(path)
