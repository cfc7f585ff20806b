"""Numbers read with what their document, column and cell show."""

from datetime import date, datetime, time, timedelta

import openpyxl
import pytest

from sverka.documents.reader import read_document
from sverka.evidence.corpus import Place
from sverka.evidence.numbers import numbers_at
from sverka.language.numbers import restyle
from sverka.records.document import Document, Passage


def figures(document):
    found = []
    for index, passage in enumerate(document.passages):
        for number in numbers_at(Place(document, index)) if passage.kind != "metadata" else ():
            assert passage.text[number.start : number.end] == number.text
            if number.kind in ("amount", "date", "time"):
                found.append(number)
    return found


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.md", "Le groupe a vendu 56 576 unités et 1,250 tonne de la marque.", [56576, 1.25]),
        ("a.md", "It is up 4,5% to 1.250 and the cost is 2,75 or 3,10.", [4.5, 1250, 2.75, 3.1]),
        ("a.md", "Der Umsatz ist laut Abschnitt 3.1 und Tabelle 2.4 auf 1.250 gestiegen.", [1250]),
        ("a.md", "It was sent on 25/03/2025 and paid on 03/04/2025.", [20250325, 20250403]),
        ("a.md", "# 2 Results\n\nWe sold 40.", [40]),
        ("a.csv", "kg;eur\n1.250;1.250\n2.5;7,5\n", [1.25, 1250, 2.5, 7.5]),
        ("a.csv", "site,year,units\nA,2023,1950\nB,2024,870\nC,2024,2210\n", [1950, 870, 2210]),
        ("a.csv", "item,value\nFiscal year,2023\nStaff,870\nSites,12\n", [870, 12]),
        ("a.csv", "order id,units\n4711,5\n4712,6\n", [5, 6]),
        (
            "a.json",
            '{"titel": "Der Preis ist 4,5 oder 7,5 und 9,5", "a": 1.25e0, "b": 1.255}',
            None,
        ),
    ],
)
def test_a_document_settles_how_its_numbers_are_read(tmp_path, name, text, expected):
    (tmp_path / name).write_text(text, encoding="utf-8")
    found = figures(read_document(tmp_path / name))
    assert [n.value for n in found] == (expected or [4.5, 7.5, 9.5, 1.25, 1.255])
    assert all(n.other is None for n in found)


def test_a_table_that_shows_nothing_keeps_both_readings(tmp_path):
    (tmp_path / "a.csv").write_text("x;y\nA;1.250\n")
    (number,) = figures(read_document(tmp_path / "a.csv"))
    assert {number.value, number.other} == {1.25, 1250}


def test_a_page_number_is_no_figure(tmp_path):
    texts = [("p1", "We sold 40"), ("p1", "1"), ("p2", "Then 7 more 2"), ("p3", "We sold 3 in all")]
    passages = [Passage(*text) for text in texts] + [Passage("p3", "Report 3", "margin")]
    document = Document("a.pdf", tmp_path, "", "pdf", passages=passages)
    assert [n.value for n in figures(document)] == [40, 7, 3]


@pytest.mark.parametrize(
    ("stored", "number_format", "kind", "value", "precision"),
    [
        (0.12345, "0.0%", "amount", 12.345, 0.1),
        (-1234.56, "#,##0;(#,##0)", "amount", -1234.56, 1),
        (1.255, "General", "amount", 1.255, 0.001),
        (1234567, "#,##0,", "amount", 1234.567, 1),
        (1234567, '$0.0,,"M"', "amount", 1234567, 1e5),
        (12.5, '0.0"%"', "amount", 12.5, 0.1),
        (1234567, "0.00E+00", "amount", 1234567, 1e4),
        (0, '#,##0;(#,##0);"-"', "amount", 0, 0.01),
        (date(2025, 3, 4), "dd/mm/yyyy", "date", 20250304, 1),
        (datetime(2025, 3, 4), "mmm-yy", "date", 20250304, 1),
        (time(14, 30), "h:mm AM/PM", "time", 14.5, 1 / 60),
        (timedelta(hours=137.5), "[h]:mm", "amount", 137.5, 0.1),
    ],
)
def test_a_typed_cell_gives_its_stored_value(
    tmp_path, stored, number_format, kind, value, precision
):
    book = openpyxl.Workbook()
    book.active.append(["Name", "Wert"])
    book.active.append(["Der Umsatz und die Kosten", stored])
    book.active["B2"].number_format = number_format
    book.save(tmp_path / "a.xlsx")
    (number,) = figures(read_document(tmp_path / "a.xlsx"))
    assert (number.kind, number.other) == (kind, None)
    assert (number.value, number.precision) == pytest.approx((value, precision))
    assert restyle(number, number.value)
