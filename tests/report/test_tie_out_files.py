"""The workbook, the pictures of pages, and the warning about wrong sources."""

import random
from pathlib import Path

import openpyxl
import pypdfium2
import pytest
from support.deciding import memo
from support.tying import checked

import sverka
from sverka.api.verify import DEMO
from sverka.claims.unrelated import UNRELATED
from sverka.documents.reader import read_document
from sverka.evidence.corpus import Corpus, Place
from sverka.report.snips import Snips

ACCOUNTS = DEMO / "sources" / "accounts.pdf"


def claims_sheet(result):
    return openpyxl.load_workbook(Path(result.run, "tieout.xlsx"))["Claims"]


def test_the_workbook_has_a_row_for_each_claim_with_its_derivation_and_decision():
    _, result = memo()
    result = sverka.decide(result.run, "F4", "dismiss", reason="In the budget.", by="The owner")
    header, *rows = claims_sheet(result).values
    rows = {row[0]: dict(zip(header, row, strict=True)) for row in rows}
    assert list(rows) == [finding.id for finding in result.findings]
    assert rows["F1"]["Derivation"] == "(120 [F2] / 100 - 1) * 100 = 20"
    assert (rows["F1"]["Verdict"], rows["F1"]["Correction"]) == ("refuted", "30% → 20%")
    assert rows["F2"]["Source"] == "sales.md L1"
    assert all("The owner" in rows[id]["Decision"] for id in ("F4", "F5"))


@pytest.mark.parametrize("words", ['=HYPERLINK("a","b")', "https://a.example/b", "<r>a</r>"])
def test_a_documents_words_stay_text_in_the_workbook(words):
    cell = claims_sheet(checked({"note.txt": words}, "Other words."))["D2"]
    assert (cell.value.strip(), cell.data_type, cell.hyperlink) == (words, "s", None)


def wholesale_row(path=ACCOUNTS):
    document = read_document(path)
    index = next(n for n, passage in enumerate(document.passages) if "1,187" in passage.text)
    start = document.passages[index].text.index("1,187")
    return Place(document, index), start, start + 5


@pytest.mark.parametrize("turn", [0, 90])
def test_a_box_lies_on_the_cited_figure_however_the_page_is_turned(turn):
    pdf = pypdfium2.PdfDocument(ACCOUNTS)
    page = pdf[int(wholesale_row()[0].passage.locator[1:]) - 1]
    width, height = page.get_size()
    page.set_rotation(turn)
    pdf.save("turned.pdf")
    place, start, end = wholesale_row("turned.pdf")
    [(x, y, across, down)] = Snips(Corpus()).snip(place, start, end)[1]
    if turn:
        x, y, across, down = y, 100 - x - across, down, across
    area = x * width, (100 - y - down) * height, (x + across) * width, (100 - y) * height
    assert page.get_textpage().get_text_bounded(*(edge / 100 for edge in area)).strip() == "1,187"
    place.passage.text = "Wholly other words, 18 of them"
    assert not Snips(Corpus()).snip(place, 20, 22)[1]


def test_a_page_that_holds_a_secret_is_never_drawn():
    place, start, end = wholesale_row()
    assert Snips(Corpus()).snip(place, start, end)[0].startswith("data:image/webp")
    place.document.masked = [(place.passage.locator, "password")]
    assert Snips(Corpus()).snip(place, start, end) == ("", [])


def test_sources_that_hold_none_of_the_figures_are_called_out_unless_they_are_rows_to_add_up():
    chance = random.Random(1)
    own, other = (
        "\n\n".join(f"Depot revenue was {chance.randrange(10_000, 99_999):,}." for _ in range(15))
        for _ in range(2)
    )
    rows = {"s.csv": "depot,revenue\nNorth,12\nSouth,14\n"}
    assert checked(own, other, allow_unchecked=True).doubts[0].startswith(UNRELATED)
    assert not checked(own, own).doubts
    assert not checked(own, rows).doubts
    assert checked(own, {"s.csv": "patient,ward\nA,12\nB,14\n"}).doubts
