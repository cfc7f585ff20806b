import json

import docx
import openpyxl
import pytest
from support.verifying import write

from sverka.documents.reader import read_document
from sverka.evidence.figures.reading import figures_of

ROWS = [["Item", "2024", "2025"], ["Rent", "1,204.5", "1,390.2"], ["Power", "310.0", "295.4"]]
CAPTION = "Costs, in thousands of euros"


def read(tmp_path, name, text):
    return figures_of(read_document(write(tmp_path, {name: text}) / name))


def save(path):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in [
            [CAPTION],
            [],
            ROWS[0],
            *([r[0], *(float(v.replace(",", "")) for v in r[1:])] for r in ROWS[1:]),
        ]:
            book.active.append(row)
        book.save(path)
    elif path.suffix == ".docx":
        document = docx.Document()
        document.add_paragraph(CAPTION)
        for row, cells in zip(ROWS, document.add_table(3, 3).rows, strict=True):
            for text, cell in zip(row, cells.cells, strict=True):
                cell.text = text
        document.save(path)
    else:
        lines = ["| " + " | ".join(row) + " |" for row in ROWS]
        cells = "".join("<tr>" + "".join(f"<td>{c}</td>" for c in row) + "</tr>" for row in ROWS)
        records = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
        text = {
            ".md": "\n".join([CAPTION, "", lines[0], "|---|---|---|", *lines[1:]]),
            ".csv": "\n".join([f'"{CAPTION}"', "", *(";".join(row) for row in ROWS)]),
            ".html": f"<table><caption>{CAPTION}</caption>{cells}</table>",
            ".json": json.dumps({CAPTION: records}),
        }
        path.write_text(text[path.suffix])


@pytest.mark.parametrize("suffix", [".md", ".csv", ".html", ".json", ".docx", ".xlsx"])
def test_a_cell_knows_its_label_period_currency_and_scale_in_any_format(tmp_path, suffix):
    save(path := tmp_path / f"costs{suffix}")
    found = [
        (f.label, str(f.period), f.currency, round(f.value))
        for f in figures_of(read_document(path))
    ]
    assert found == [
        ("Rent", "2024", "EUR", 1_204_500),
        ("Rent", "2025", "EUR", 1_390_200),
        ("Power", "2024", "EUR", 310_000),
        ("Power", "2025", "EUR", 295_400),
    ]


def test_a_scale_centred_under_the_headers_holds_for_every_column(tmp_path):
    text = "| | 2025 | 2024 |\n|---|---|---|\n| | | (in millions) |\n| Sales | 17 | 8 |\n"
    assert [f.value for f in read(tmp_path, "t.md", text)] == [17e6, 8e6]


def test_counts_percentages_and_amounts_per_share_escape_the_scale(tmp_path):
    text = (
        "тыс. руб.\n\n| Филиал | Выручка | Доля, % | Численность |\n|---|---|---|---|\n"
        "| Север | 1 204 | 41,5 | 38 |\n"
    )
    found = [(f.value, f.currency, f.unit) for f in read(tmp_path, "t.md", text)]
    assert found == [(1_204_000, "RUB", ""), (41.5, "", "%"), (38, "", "")]


def test_a_merged_header_covers_its_columns(tmp_path):
    book = openpyxl.Workbook()
    for row in [
        ["單位：萬元"],
        [None, "2025年第三季"],
        ["區域", "7月", "8月"],
        ["北區", 3184, 3297],
    ]:
        book.active.append(row)
    book.active.merge_cells("B2:C2")
    book.save(tmp_path / "t.xlsx")
    found = [(str(f.period), f.value) for f in figures_of(read_document(tmp_path / "t.xlsx"))]
    assert found == [("2025-07", 3184e4), ("2025-08", 3297e4)]


def test_a_value_that_nothing_settles_keeps_both_readings(tmp_path):
    first, _ = read(tmp_path, "t.csv", "Item;Sum\nA;1,204\nB;3,100\n")
    assert {first.value, first.other} == {1204, 1.204}


def test_another_cell_of_the_column_settles_it(tmp_path):
    first, _ = read(tmp_path, "t.csv", "Item;Sum\nA;1,204\nB;97,8\n")
    assert (first.value, first.other) == (1.204, None)


def test_each_figure_of_a_sentence_has_its_own_clause_and_period(tmp_path):
    new, old = read(
        tmp_path, "t.md", "Revenue in 2025 was 120 million, against 96 million in 2024."
    )
    assert (str(new.period), str(old.period)) == ("2025", "2024")
    assert "Revenue" in new.label and "Revenue" not in old.label


def test_a_row_with_several_dates_has_none_of_them_as_its_period(tmp_path):
    text = "No,Issued,Due,Amount\nA-1,2025-06-20,2025-07-20,410.5\nA-2,2025-06-21,2025-07-21,7.5\n"
    assert [f.period for f in read(tmp_path, "t.csv", text)] == [None, None]
