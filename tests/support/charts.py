"""A chart in a deck, and the same chart in a Word file."""

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Cm
from support.office import NAMESPACES, SCHEMAS

FRAME = Cm(2), Cm(5), Cm(20), Cm(8)


def sales(number_format="General"):
    data = CategoryChartData(number_format=number_format)
    data.categories = ["North", "South"]
    data.add_series("2024", [1100, 2200])
    data.add_series("2025", [3300, 4400])
    return data


def charted(data=None, kind=XL_CHART_TYPE.COLUMN_CLUSTERED):
    """A deck of one slide, and the chart on it."""
    deck = Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[6])
    return deck, slide.shapes.add_chart(kind, *FRAME, data or sales()).chart


def word_with(chart, path):
    file = docx.Document()
    file.add_paragraph("Sales by region")
    package, book = file.part.package, chart.part.chart_workbook.xlsx_part
    part = Part(PackURI("/word/charts/c.xml"), chart.part.content_type, chart.part.blob, package)
    data = Part(PackURI("/word/embeddings/b.xlsx"), book.content_type, book.blob, package)
    part.relate_to(data, RELATIONSHIP_TYPE.PACKAGE)
    link, base = file.part.relate_to(part, RELATIONSHIP_TYPE.CHART), f"{SCHEMAS}/drawingml/2006"
    drawing = (
        f'<w:drawing {NAMESPACES}><inline xmlns="{base}/wordprocessingDrawing">'
        '<extent cx="5000000" cy="3000000"/><docPr id="1" name="Chart"/>'
        f'<graphic xmlns="{base}/main"><graphicData uri="{base}/chart">'
        f'<chart xmlns="{base}/chart" r:id="{link}"/></graphicData></graphic></inline></w:drawing>'
    )
    file.add_paragraph().add_run()._r.append(parse_xml(drawing))
    file.save(path)
    return path
