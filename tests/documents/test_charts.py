import io

import openpyxl
from support.charts import charted, word_with
from support.office import parts_of
from support.reading import edited, texts

from sverka.documents.reader import read_document


def test_a_chart_in_word_changes_with_its_workbook_and_a_comment_keeps_the_old_value(tmp_path):
    before = word_with(charted()[1], tmp_path / "chart.docx").read_bytes()
    after = edited("a.docx", before, ("4400", "4500"))
    document = read_document("a.docx")
    assert texts(document, "row")[1:] == ["North | 1100 | 3300", "South | 2200 | 4500"]
    book = openpyxl.load_workbook(io.BytesIO(parts_of(after)["word/embeddings/b.xlsx"]))
    assert book.active["C3"].value == 4500
    assert "“4400” → “4500”" in "".join(r for p in document.passages for r in p.remarks)
