"""The document that `write` builds: its figures, its formats, its ties and its next edition."""

import re
import zipfile
from pathlib import Path

import docx
import pytest
from docx.shared import Pt
from support.citing import cite

import sverka
from sverka.roles.scripted import Scripted

SALES = "depot,amount\nLeeds,1200.5\nHull,800\nLeeds,1000\nYork,150\n"
NOTES = "Revenue was $20,428 million, after $18,000 million.\n\nThe year ended on 30 June 2025.\n"
LINES = [
    "# Sales review",
    "let growth = (20,428@R / 18,000@R - 1) * 100",
    "Revenue rose {growth:1}% to ${20,428@R / 1000:1} billion. {if growth > 0}",
    "## Depots",
    "Leeds is the largest depot, with ${select sum(amount) from sales where depot = 'Leeds':2}. "
    "{if select depot = 'Leeds' from sales group by depot order by sum(amount) desc limit 1}",
    "| Depot | Sales | Orders |",
    "| {} | {:1} | {} | "
    "{rows select depot, sum(amount), count(*) from sales group by 1 order by 2 desc}",
    "| **Total** | **{select sum(amount) from sales:1}** | {select count(*) from sales} |",
    "chart bar 2 | Sales by depot",
    "- Open {given two} more depots. {opinion}",
]


def write(lines=LINES, task="Review the sales.", **options):
    if not Path("data").exists():
        Path("data").mkdir()
        Path("data/sales.csv").write_text(SALES)
        Path("data/notes.md").write_text(NOTES)

    def writer(request):
        ids = {"R": cite(request, "20,428"), "D": cite(request, "30 June")}
        return {"lines": [re.sub("@([RD])", lambda m: ids[m[1]], line) for line in lines]}

    script = {"researcher": {}, "writer": writer, "reviewer": {"passed": True, "issues": []}}
    return sverka.write(task, sources="data", model=Scripted(script), **options)


@pytest.mark.parametrize("format", ["md", "html", "docx"])
def test_every_claim_of_the_file_is_tied_and_an_edited_figure_is_caught(format):
    result = write(format=format)
    assert (result.status, result.remaining, result.usage.model_calls) == ("passed", [], 3)
    assert "Revenue rose 13.5% to $20.4 billion [1]." in result.text
    assert "| Leeds | 2,200.5 | 2 |\n| Hull | 800.0 | 1 |" in result.text
    assert sverka.audit(result.run).holds
    path = Path(result.deliverables)
    assert sverka.check(path, sources="data", ties=result.run).status == "passed"

    edited = Path(f"edited.{format}")
    if format == "docx":
        document = docx.Document(path)
        document.tables[0].cell(2, 1).paragraphs[0].runs[0].text = "900.0"
        document.save(edited)
    else:
        edited.write_text(path.read_text().replace("800.0", "900.0"))
    checked = sverka.check(edited, sources="data", ties=result.run)
    assert [(f.value, f.derived) for f in checked.findings if f.verdict == "refuted"] == [
        ("900.0", "800.0")
    ]
    assert checked.usage.model_calls == 0


def test_a_word_file_has_real_styles_and_a_chart_without_the_total():
    result = write(format="docx")
    document = docx.Document(result.deliverables)
    assert [p.style.name for p in document.paragraphs[:3]] == ["Title", "Normal", "Heading 1"]
    chart = zipfile.ZipFile(result.deliverables).read("word/charts/chart1.xml").decode()
    assert re.findall(r"<c:v>(.*?)</c:v>", chart)[1:] == [
        *("Leeds", "Hull", "York"),
        *("2200.5", "800.0", "150.0"),
    ]
    assert sverka.sign(result.run, by="A reader")


def test_a_chart_takes_cells_of_any_rounding_and_rows_whose_tie_has_its_own_cell():
    rows = ["| Now | ${20,428@R / 1000:1}bn | {@R} |", "| Before | ${18,000@R / 1000:0}bn |"]
    result = write(["| | Revenue |", *rows, "chart line 2 | Revenue, $bn"], format="docx")
    assert (result.status, result.details["revisions"]) == ("passed", 0)
    assert [f.value for f in result.findings if f.kind == "figure"][2:] == ["20", "18"]


def test_a_template_gives_its_styles_and_its_header_and_none_of_its_text():
    house = docx.Document()
    house.styles["Title"].font.size = Pt(40)
    house.sections[0].header.paragraphs[0].text = "Call 20 of our offices"
    house.add_paragraph("Last year's words.")
    house.styles["List Bullet"].delete()
    house.save("house.docx")
    result = write(template="house.docx")
    document = docx.Document(result.deliverables)
    assert result.status == "passed"
    assert document.styles["Title"].font.size == Pt(40)
    assert document.sections[0].header.paragraphs[0].text == "Call 20 of our offices"
    assert not any("Last year" in paragraph.text for paragraph in document.paragraphs)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"template": "gone.docx"}, "does not exist"),
        ({"template": "data/sales.csv"}, "no Word file"),
        ({"template": "data/sales.csv", "format": "html"}, "styles a Word file"),
        ({"format": "pdf"}, "no format"),
        ({"ties": "data"}, "Give --ties"),
    ],
)
def test_bad_options_are_refused_before_any_call(options, cause):
    with pytest.raises(sverka.UsageError, match=cause):
        write(**options)


@pytest.mark.parametrize(
    ("line", "written"),
    [
        ("It moved by ${18,000@R - 20,428@R:+0} million.", "by -$2,428 million"),
        ("It was about ${20,428@R:-2} million.", "about $20,400 million"),
        ("It was over ${over 20,428@R / 1000:0} billion.", "over $20 billion"),
        ('The year ended on {"30 June 2025"@D}.', "on June 30, 2025"),
        ("Выручка за этот год была {20,428@R / 1000:2} млрд долл.", "была 20,43 млрд долл. [1]"),
        ("The least is {select depot from sales order by amount limit 1}.", "least is York"),
        ("See <b>it</b> at [our site](x). {@R}", r"\<b>it\</b> at \[our site\](x)"),
    ],
)
def test_code_writes_the_figure(line, written):
    assert written in write([line]).text


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Revenue was $20.4 billion. {@R}", "is typed"),
        ("There are five depots. {@R}", "is typed"),
        ("Revenue was ${20428} million.", "rests on no source"),
        ("Revenue was ${20,482@R} million.", "does not hold"),
        ("Revenue was ${20,428@R} billion.", "scale"),
        ("Revenue was ${20,428@R},000 million.", "does not read as"),
        ("Revenue was ${given 99} billion. {@R}", "`given` is for"),
        ("Revenue fell. {if 20,428@R < 18,000@R}", "does not hold"),
        ("Revenue is audited.", "has no tie"),
        ("It says “sales were flat”. {@R}", "not in the passages"),
        ("Revenue is audited [1]. {@R}", "code numbers sources"),
    ],
)
def test_a_sentence_that_code_cannot_prove_is_left_out(line, why):
    result = write([line, "Revenue was ${18,000@R} million before."])
    assert result.text.startswith("Revenue was $18,000 million before [1].")
    assert [why in f.reason for f in result.findings if f.is_fault] == [True]


def test_the_next_edition_has_fresh_figures_and_lists_the_words_that_no_longer_hold():
    first = write(format="docx")
    Path("data/sales.csv").write_text(SALES + "Leeds,100\nBath,20\n")
    second = sverka.write(sources="data", ties=first.run)
    assert (second.status, second.usage.model_calls) == ("passed", 0)
    assert second.deliverables.endswith("answer.docx")
    assert (
        "| York | 150.0 | 1 |\n| Bath | 20.0 | 1 |\n| **Total** | **3,270.5** | 6 |" in second.text
    )

    Path("data/sales.csv").write_text(SALES + "Hull,5000\n")
    third = sverka.write(sources="data", ties=Path(second.run, "ties.json"))
    assert third.status == "needs_human"
    assert [(f.verdict, f.text[:20]) for f in third.remaining] == [
        ("refuted", "Leeds is the largest")
    ]


def test_the_next_edition_never_passes_over_new_words_in_a_source():
    first = write([*LINES, "The year is over. {@D}"])
    Path("data/notes.md").write_text(NOTES.replace("20,428", "17,100").replace("ended", "ends"))
    second = sverka.write(sources="data", ties=first.run)
    assert "-5.0% to $17.1 billion" in second.text
    assert "year is over" not in second.text
    assert {f.verdict for f in second.remaining} == {"refuted", "unchecked"}
    assert "notes.md have changed" in second.summary
