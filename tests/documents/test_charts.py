import io
import shutil
from pathlib import Path

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from pptx import Presentation
from pptx.chart.data import BubbleChartData, CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from support.charts import charted, word_with
from support.office import convert, parts_of
from support.reading import edited, read, texts
from support.workbooks import book

from sverka.documents.charts import CX
from sverka.documents.package import rewrite_package
from sverka.documents.reader import read_document


def test_a_chart_in_word_changes_with_its_workbook_and_a_comment_keeps_the_old_value(tmp_path):
    before = word_with(charted()[1], tmp_path / "chart.docx").read_bytes()
    after = edited("a.docx", before, ("4400", "4500"))
    document = read_document("a.docx")
    assert texts(document, "row")[1:] == ["North | 1100 | 3300", "South | 2200 | 4500"]
    data = openpyxl.load_workbook(io.BytesIO(parts_of(after)["word/embeddings/b.xlsx"]))
    assert data.active["C3"].value == 4500
    assert "“4400” → “4500”" in "".join(r for p in document.passages for r in p.remarks)


def rows_of(deck):
    deck.save("a.pptx")
    return texts(read_document("a.pptx"), "text", "row")


def test_the_sizes_of_bubbles_are_read():
    data = BubbleChartData()
    data.add_series("Shops").add_data_point(1.5, 20, 300)
    deck, _ = charted(data, XL_CHART_TYPE.BUBBLE)
    assert rows_of(deck) == [" | Shops | Shops size", "1.5 | 20 | 300"]


def test_an_outer_category_covers_its_inner_ones():
    data = CategoryChartData()
    year = data.add_category("2025")
    year.add_sub_category("Q1"), year.add_sub_category("Q2")
    data.add_series("Sales", [10, 20])
    assert rows_of(charted(data)[0])[1:] == ["2025 Q1 | 10", "2025 Q2 | 20"]


def test_titles_and_a_label_that_was_typed_over_are_read_and_edited():
    deck, chart = charted()
    chart.value_axis.axis_title.text_frame.text = "In thousands"
    chart.series[0].points[1].data_label.text_frame.text = "2,900"
    chart.series[0].data_labels.show_value = False
    assert rows_of(deck) == [
        "In thousands",
        " | 2024 | 2024 label | 2025",
        "North | 1100 |  | 3300",
        "South | 2200 | 2,900 | 4400",
    ]
    edited("b.pptx", Path("a.pptx").read_bytes(), ("2,900", "2,200"), ("thousands", "millions"))
    assert texts(read_document("b.pptx"), "text", "row")[::3] == [
        "In millions",
        "South | 2200 | 2,200 | 4400",
    ]


@pytest.mark.parametrize(
    ("code", "old", "new", "stored"),
    [
        ('"$"#,##0', "$4,400", "$4,500", 4500),
        ('0.0,"k"', "4.4k", "4.5k", 4500),
        ('0"%"', "4400%", "45%", 45),
    ],
)
def test_values_are_read_and_edited_as_their_labels_show_them(code, old, new, stored):
    deck, chart = charted()
    labels = chart.series[1].data_labels
    labels.show_value, labels.number_format, labels.number_format_is_linked = True, code, False
    assert rows_of(deck)[-1] == f"South | 2200 | {old}"
    after = Presentation(io.BytesIO(edited("b.pptx", Path("a.pptx").read_bytes(), (old, new))))
    assert after.slides[0].shapes[0].chart.series[1].values == (3300, stored)


def test_a_waterfall_is_read():
    deck, chart = charted()
    deck.save("a.pptx")
    waterfall = (
        f'<chartSpace xmlns="{CX[1:-1]}"><chartData><data id="0">'
        '<strDim><lvl><pt idx="0">Start</pt><pt idx="1">Costs</pt></lvl></strDim>'
        '<numDim><lvl formatCode="General"><pt idx="0">100</pt><pt idx="1">-40</pt></lvl></numDim>'
        '</data></chartData><series><tx><txData><v>Cash</v></txData></tx><dataId val="0"/></series>'
        "</chartSpace>"
    )
    data = rewrite_package(
        Path("a.pptx").read_bytes(), {chart.part.partname[1:]: waterfall.encode()}
    )
    assert texts(read("b.pptx", data), "row") == [" | Cash", "Start | 100", "Costs | -40"]


def test_a_chart_over_a_sheet_shows_only_the_values_that_no_cell_holds():
    def draw(sheet):
        chart = BarChart()
        chart.add_data(Reference(sheet, 1, 1, 1, 1))
        sheet.add_chart(chart, "D2")

    own = book([[7]], then=draw)
    linked = charted()[1].part.blob.replace(b"Sheet1!", b"[1]Sheet1!")
    assert texts(read("a.xlsx", own), "note") == []
    document = read("b.xlsx", rewrite_package(own, {"xl/charts/chart1.xml": linked}))
    assert texts(document, "note")[-1] == "South | 2200 | 4400"


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_chart_that_libreoffice_saved_is_read_and_edited(tmp_path):
    (path,) = convert([word_with(charted()[1], tmp_path / "c.docx")], "docx", tmp_path / "out")
    edited("a.docx", path.read_bytes(), ("4400", "4500"), ("North", "East"))
    rows = texts(read_document("a.docx"), "row")
    assert rows[1:] == ["East | 1100 | 3300", "South | 2200 | 4500"]
