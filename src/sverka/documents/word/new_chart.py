"""A native chart in a Word file, with the workbook in which a person can edit it."""

from typing import Any

from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Cm

from sverka.documents.composition import Chart
from sverka.language.lexicon import lexicon

COLOURS = ("1F3A5F", "7FA6CF", "D9922E", "6B7280")
LONG_LABELS = 70
"""Characters in all. More do not fit side by side, so the bars lie down."""
MOST_LABELLED = 24


def add_chart(document: Any, chart: Chart, width: int, language: str) -> None:
    """Add it as a paragraph at the end."""
    lies = chart.kind == "bar" and sum(map(len, chart.labels)) > LONG_LABELS
    drawn, package = _drawn(chart, language, lies=lies).part, document.part.package
    name = package.next_partname("/word/charts/chart%d.xml")
    part = Part(name, CONTENT_TYPE.DML_CHART, drawn.blob, package)
    name = package.next_partname("/word/embeddings/chart%d.xlsx")
    book = Part(name, CONTENT_TYPE.SML_SHEET, drawn.chart_workbook.xlsx_part.blob, package)
    part.rels.add_relationship(RELATIONSHIP_TYPE.PACKAGE, book, next(iter(drawn.rels)))
    id = document.part.relate_to(part, RELATIONSHIP_TYPE.CHART)
    height = Cm(min(14, 2.5 + 0.5 * len(chart.labels) * len(chart.series)) if lies else 6.5)
    drawing = parse_xml(
        f"<w:drawing {nsdecls('w', 'wp', 'a', 'c', 'r')}><wp:inline>"
        f'<wp:extent cx="{width}" cy="{height}"/>'
        f'<wp:docPr id="{document.part.next_id + 1000}" name="Chart"/><a:graphic>'
        '<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/chart">'
        f'<c:chart r:id="{id}"/></a:graphicData></a:graphic></wp:inline></w:drawing>'
    )
    document.add_paragraph().add_run()._r.append(drawing)


def _drawn(chart: Chart, language: str, *, lies: bool) -> Any:
    """Word and PowerPoint store charts alike, and only the slide library can make one."""
    import pptx
    from pptx.chart.data import CategoryChartData
    from pptx.dml.color import RGBColor
    from pptx.enum import chart as kinds
    from pptx.util import Pt

    data: Any = CategoryChartData()  # type: ignore[no-untyped-call]
    data.categories = map(_as_text, chart.labels)
    for series in chart.series:
        # The viewer's own locale picks the marks, and 18,045 must not be taken for a fraction.
        whole = "#,##0" if lexicon(language).mark == "." else "0"
        shape = whole + f".{'0' * series.decimals}" * bool(series.decimals)
        data.add_series(_as_text(series.name), series.values, shape)
    deck: Any = pptx.Presentation()
    bars = kinds.XL_CHART_TYPE.BAR_CLUSTERED if lies else kinds.XL_CHART_TYPE.COLUMN_CLUSTERED
    kind = bars if chart.kind == "bar" else kinds.XL_CHART_TYPE.LINE
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    drawn = shapes.add_chart(kind, 0, 0, 1, 1, data).chart
    drawn.font.size, drawn.font.name = Pt(9), "Arial"
    drawn.chart_title.text_frame.text = chart.title
    font = drawn.chart_title.text_frame.paragraphs[0].runs[0].font
    font.size, font.bold = Pt(10), True
    font.color.rgb = RGBColor.from_string(COLOURS[0])  # type: ignore[no-untyped-call]
    drawn.has_legend = len(chart.series) > 1
    if drawn.has_legend:
        drawn.legend.position = kinds.XL_LEGEND_POSITION.BOTTOM
        drawn.legend.include_in_layout = False
    is_labelled = len(chart.labels) * len(chart.series) <= MOST_LABELLED
    values, categories, plot = drawn.value_axis, drawn.category_axis, drawn.plots[0]
    values.visible = values.has_major_gridlines = not is_labelled
    categories.reverse_order, categories.tick_label_position = (
        lies,
        kinds.XL_TICK_LABEL_POSITION.LOW,
    )
    categories.major_tick_mark, plot.vary_by_categories = kinds.XL_TICK_MARK.NONE, False
    if chart.kind == "bar":
        plot.gap_width = 60
        # Bars that do not start at zero overstate their differences.
        if all(value >= 0 for series in chart.series for value in series.values):
            values.minimum_scale = 0
    for series, colour in zip(plot.series, COLOURS, strict=False):
        series.data_labels.show_value = is_labelled
        if chart.kind == "bar":
            series.invert_if_negative = False
        fill = series.format.fill if chart.kind == "bar" else series.format.line.fill
        fill.solid()
        fill.fore_color.rgb = RGBColor.from_string(colour)  # type: ignore[no-untyped-call]
    frame = f"<c:spPr {nsdecls('c', 'a')}><a:noFill/><a:ln><a:noFill/></a:ln></c:spPr>"
    drawn._chartSpace.chart.addnext(parse_xml(frame))
    square = parse_xml(f'<c:roundedCorners {nsdecls("c")} val="0"/>')
    if drawn._chartSpace.find(square.tag) is None:
        drawn._chartSpace.insert(len(drawn._chartSpace.xpath("c:date1904")), square)
    return drawn


def _as_text(label: str) -> str:
    """The chart's workbook would take a label that starts with `=` for a formula."""
    return f" {label}" if label.startswith(("=", "{=")) else label
