from datetime import date

import pytest
from support.reading import read, written
from support.workbooks import book

from sverka.documents import limits
from sverka.documents.reader import read_document
from sverka.documents.text import delimited
from sverka.documents.workbook import long_sheets, parts
from sverka.evidence.corpus import Corpus
from sverka.evidence.tables import QueryError, Tables
from sverka.records.errors import UnreadableError

ROWS = 400


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(limits, "LONG_TABLE_ROWS", 50)
    monkeypatch.setattr(limits, "LONG_TABLE_CELLS", 100)
    monkeypatch.setattr(long_sheets, "LONG_TABLE_CELLS", 100)
    monkeypatch.setattr(long_sheets, "PIECE_BYTES", 3000)
    monkeypatch.setattr(parts, "PIECE_BYTES", 100)
    monkeypatch.setattr(delimited, "HEAD_CHARACTERS", 100)
    monkeypatch.setattr(delimited, "PART_CHARACTERS", 300)


def ledger(ending=""):
    rows = "".join(f'{n};01/02/2025;"two\nlines";{n},5\n' for n in range(1, ROWS + 1))
    return f"Ledger\n\nid;day;memo;amount\n{rows}{ending}"


def rows_of(document, sql="select * from t"):
    return Tables(Corpus([document])).run(sql).values


@pytest.mark.parametrize(
    "ending",
    [
        '="0401";25/02/2025;5" pipe;1.000,5\n',
        "\nid;day;memo;amount\n401;;;\nExported by the billing system\n",
        "Total;;;80400\n",
    ],
)
def test_a_long_file_gives_the_rows_of_a_short_one(ending, monkeypatch):
    long = read("t.csv", ledger(ending))
    assert long.tables[0].more_rows
    assert len(long.passages) < ROWS / 2
    assert "queries only" in long.gaps[0].reason
    monkeypatch.setattr(limits, "LONG_TABLE_ROWS", 10**6)
    assert rows_of(long) == rows_of(read_document("t.csv"))
    assert len(rows_of(long)) >= ROWS


def test_a_late_row_settles_how_the_first_dates_are_read():
    document = read("t.csv", ledger("401;02/25/2025;x;1\n"))
    assert rows_of(document, "select min(day) from t") == [["2025-01-02"]]


def test_a_long_sheet_is_queried_whole():
    rows = [[f"E{n}", date(2025, 1, 1 + n % 28), n / 8, n % 2 == 0] for n in range(ROWS)]
    document = read("t.xlsx", book([["id", "day", "amount", "paid"], *rows]))
    assert len(document.tables[0].rows) + document.tables[0].more_rows == ROWS + 1
    assert document.tables[0].more_rows
    assert rows_of(document) == [[a, str(b), c, str(d).upper()] for a, b, c, d in rows]


def test_a_late_formula_with_no_result_is_not_taken_for_a_blank():
    rows = [["id", "amount"], *([f"E{n}", n] for n in range(ROWS)), ["last", "=B2*2"]]
    with pytest.raises(QueryError, match="no stored results"):
        rows_of(read("t.xlsx", book(rows)))


def test_late_secrets_are_masked():
    rows = "".join(f"user{n},Tr0ub4dor&{n},none\n" for n in range(ROWS))
    text = f"name,password,memo\n{rows}last,,see https://ann:S3cr3tPw99@db.example/x\n"
    shown = str(rows_of(read("t.csv", text)))
    assert "user399" in shown
    assert "Tr0ub4dor" not in shown
    assert "S3cr3tPw99" not in shown


def test_a_file_that_changed_is_not_queried():
    document = read("t.csv", ledger())
    written("t.csv", ledger("401;;;1\n"))
    tables = Tables(Corpus([document]))
    for _ in range(2):
        with pytest.raises(QueryError, match="has changed"):
            tables.run("select count(*) from t")


def test_work_under_check_is_read_whole_and_within_the_limit(monkeypatch):
    path = written("t.csv", "a,b\n" + "1,2\n" * ROWS)
    assert len(read_document(path, rollout="r1").passages) == ROWS + 1
    monkeypatch.setattr(delimited, "MAX_CELLS", 2 * ROWS)
    with pytest.raises(UnreadableError, match="800 cells"):
        read_document(path, rollout="r1")
