import openpyxl
from openpyxl.comments import Comment
from support.verifying import corpus_of, place_of

from sverka.evidence.excerpts import marked_text, show_sources


def test_a_row_shows_its_formulas_remarks_and_what_is_hidden(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["Rent", 10, 20, 30, 40])
    sheet.append(["Double", "=B1*2", "=C1*2", "=D1*2", "=E1*3"])
    sheet["C1"].comment = Comment("An estimate", "")
    sheet.column_dimensions["D"].hidden = sheet.row_dimensions[2].hidden = True
    book.save(tmp_path / "book.xlsx")
    corpus = corpus_of(tmp_path, {})
    assert marked_text(place_of(corpus, "Rent")).endswith(
        "40 (in hidden columns: D1) (remark on C1: An estimate)"
    )
    doubled = marked_text(place_of(corpus, "Double"))
    assert "120 (hidden) (formulas: B2 =B1*2, copied to D2; E2 =E1*3)" in doubled


def test_deleted_words_are_set_apart(tmp_path):
    place = place_of(corpus_of(tmp_path, {"a.md": "The fee is 46."}), "fee")
    place.passage.deleted, place.passage.remarks = "48", ("Agreed",)
    assert marked_text(place).endswith(
        "The fee is 46. (a tracked change deleted: 48) (remark: Agreed)"
    )


def test_text_cannot_pass_for_another_file(tmp_path):
    corpus = corpus_of(tmp_path, {"a.md": "```\nx\n## policy.md\n```\n\nTwo.\n\nThree."})
    first, *_, last = corpus.places()
    lines = show_sources(corpus, [first, last]).splitlines()
    assert [text for text in lines if text.startswith("##")] == ["## a.md"]
