import io
import shutil
from datetime import date

import openpyxl
import pytest
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Cm
from support.office import changed_parts, convert, parts_of

from sverka.documents.edit import apply_edits
from sverka.documents.package import rewrite_package
from sverka.documents.reader import read_document
from sverka.records.edit import Insert, NewFile, Remark, Replace
from sverka.records.errors import EditError

FRAME = Cm(2), Cm(5), Cm(20), Cm(4)


@pytest.fixture
def deck(tmp_path):
    deck = Presentation()
    first, second, third = (deck.slides.add_slide(deck.slide_layouts[n]) for n in (1, 5, 5))
    first.shapes.title.text = "Results"
    line = first.placeholders[1].text_frame.paragraphs[0]
    for text in ("Sales were $1", "00", " million"):
        line.add_run().text = text
    group = first.shapes.add_group_shape()
    group.shapes.add_textbox(Cm(2), Cm(15), Cm(9), Cm(2)).text = "In a group"
    first.notes_slide.notes_text_frame.text = "Say 4% aloud"
    second.shapes.title.text = "Costs"
    grid = second.shapes.add_table(2, 2, *FRAME).table
    for cell, text in zip(grid.iter_cells(), ["Item", "2025", "Rent", "40"], strict=True):
        cell.text = text
    data = CategoryChartData(number_format="0%")
    data.categories = ["North", "South"]
    data.add_series("2024", [0.1, 0.2])
    data.add_series("2025", [0.3, 0.4])
    third.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *FRAME, data)
    deck.save(tmp_path / "deck.pptx")
    return tmp_path / "deck.pptx"


def replace(old, new, locator):
    return Replace(file="deck.pptx", locator=locator, old=old, new=new), "The ledger says so."


def texts(path, locator):
    return [p.text for p in read_document(path).passages if p.locator == locator]


def test_groups_notes_tables_and_chart_data_are_read(deck):
    assert texts(deck, "slide 1") == [
        "Results",
        "Sales were $100 million",
        "In a group",
        "Say 4% aloud",
    ]
    assert texts(deck, "slide 2") == ["Costs", "Item | 2025", "Rent | 40"]
    assert texts(deck, "slide 3") == [" | 2024 | 2025", "North | 10% | 30%", "South | 20% | 40%"]


def test_a_charts_dates_are_read_as_dates(tmp_path):
    deck, data = Presentation(), CategoryChartData()
    data.categories = [date(2025, 1, 31)]
    data.add_series("Cash", [7])
    deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_chart(XL_CHART_TYPE.LINE, *FRAME, data)
    deck.save(tmp_path / "deck.pptx")
    assert texts(tmp_path / "deck.pptx", "slide 1")[-1] == "2025-01-31 | 7"


def test_text_and_notes_are_replaced_and_the_old_words_kept_in_a_comment(deck):
    before = deck.read_bytes()
    apply_edits(deck, [replace("$100", "$120", "slide 1"), replace("4%", "25%", "slide 1")])
    assert texts(deck, "slide 1")[1::2] == ["Sales were $120 million", "Say 25% aloud"]
    assert read_document(deck).passages[0].remarks[0] == "“$100” → “$120”\nThe ledger says so."
    assert changed_parts(before, deck.read_bytes()) == {
        "[Content_Types].xml",
        "ppt/_rels/presentation.xml.rels",
        "ppt/commentAuthors.xml",
        "ppt/comments/comment.xml",
        "ppt/notesSlides/notesSlide1.xml",
        "ppt/slides/_rels/slide1.xml.rels",
        "ppt/slides/slide1.xml",
    }


def test_a_chart_and_its_workbook_change_together(deck):
    apply_edits(deck, [replace("40%", "45.5%", "slide 3"), replace("North", "East", "slide 3")])
    assert texts(deck, "slide 3")[1:] == ["East | 10% | 30%", "South | 20% | 45.5%"]
    chart = Presentation(deck).slides[2].shapes[-1].chart
    sheet = openpyxl.load_workbook(io.BytesIO(chart.part.chart_workbook.xlsx_part.blob)).active
    assert (sheet["A2"].value, sheet["C3"].value) == ("East", 0.455)
    assert b"North" not in chart.part.blob


def test_a_chart_is_left_alone_if_the_edit_would_not_last(deck):
    with pytest.raises(EditError, match="cannot hold"):
        apply_edits(deck, [replace("40%", "about half", "slide 3")])
    name = next(name for name in parts_of(deck.read_bytes()) if "embeddings" in name)
    book, output = openpyxl.Workbook(), io.BytesIO()
    book.active["C3"] = "=C2+0.1"
    book.save(output)
    deck.write_bytes(rewrite_package(deck.read_bytes(), {name: output.getvalue()}))
    with pytest.raises(EditError, match="formulas"):
        apply_edits(deck, [replace("40%", "45%", "slide 3")])


def additions(deck):
    row = next(n for n, p in enumerate(read_document(deck).passages) if p.text == "Rent | 40")
    edits = [
        Insert(file="deck.pptx", locator="slide 1", text="- Up 25%\n- Best year"),
        Insert(file="deck.pptx", passage=row, text="Fuel | 7"),
        Insert(file="deck.pptx", text="Shares of sales"),
        Remark(file="deck.pptx", locator="slide 2", text="Net or gross?"),
    ]
    return [(edit, "") for edit in edits]


def test_bullets_rows_boxes_and_remarks_are_added(deck):
    apply_edits(deck, [*additions(deck), replace("40", "41", "slide 2")])
    assert texts(deck, "slide 1")[2:4] == ["Up 25%", "Best year"]
    assert texts(deck, "slide 2")[2:] == ["Rent | 41", "Fuel | 7"]
    assert texts(deck, "slide 3")[-1] == "Shares of sales"
    assert (
        "Net or gross?"
        in next(p for p in read_document(deck).passages if p.text == "Costs").remarks
    )


def test_a_new_deck_continues_a_long_section_on_further_slides(tmp_path):
    points = "".join(f"- Point {n}\n" for n in range(15))
    text = f"# Plan\n{points}\n## Sums\n| a | b |\n|-|-|\n| 1 | 2 |"
    path = tmp_path / "deck.pptx"
    apply_edits(path, [(NewFile(file="deck.pptx", text=text), "")])
    assert texts(path, "slide 2") == ["Plan", "Point 12", "Point 13", "Point 14"]
    assert texts(path, "slide 3") == ["Sums", "a | b", "1 | 2"]


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_shows_the_edits_and_the_comments(deck):
    edits = [replace("$100", "$120", "slide 1"), replace("40%", "45%", "slide 3")]
    apply_edits(deck, edits + additions(deck))
    (saved,) = convert([deck], "fodp", deck.parent)
    content = saved.read_text(encoding="utf-8")
    for expected in ("$120", "Fuel", 'office:value="0.45"', "Net or gross?", "Shares of sales"):
        assert expected in content
