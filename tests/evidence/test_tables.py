import json
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime
from pathlib import Path

import pytest
from support.verifying import corpus_of
from support.workbooks import book

from sverka.evidence import tables as module
from sverka.evidence.tables import QueryError, Tables

CLAIMS = """id,Region,status,Days late,amount
1,Север,paid,10,100
2,Юг,paid,45,250
2,Юг,paid,45,250
3,Север,void,50,75
4,Юг,open,,400
"""
PAID = {"paid": "select distinct * from claims where status = 'paid'"}


def tables_of(files):
    return Tables(corpus_of(Path("sources"), files))


def rows_of(text, sql="select * from t", name="t.csv"):
    return tables_of({name: text}).run(sql).values


@pytest.fixture
def tables():
    return tables_of({"claims.csv": CLAIMS, "other.csv": "id,note\n1,a\n9,b\n"})


@pytest.mark.parametrize(
    ("sql", "value"),
    [
        ("select 7 / 2", 3.5),
        ("select '1/2'", "1/2"),
        ("select count(days_late) / count(*) from claims;", 0.8),
        ('select max("Days late") from CLAIMS', 50),
        ("select count(*) from claims where region like 'сев%'", 2),
        ("select '5%' like '5!%' escape '!'", 1),
        ("select upper(region) from claims where id = '1'", "СЕВЕР"),
        ("select median(amount) from claims", 250),
        ("select percentile(days_late, 0.5) from claims", 45),
        ("select percentile(amount, 90) from claims", 340),
        ("select round(stdev(id), 3) from claims", 1.14),
        ("select round(2.675, 2)", 2.68),
        ("select round(-2.5)", -3),
        ("select round(1250, -2)", 1300),
        ("select floor(0.29 * 100) + ceil(1.2) + power(2, 3) + sqrt(4)", 41),
        ("select julianday('2025-03-01') - julianday('2025-02-01')", 28),
        ("select strftime('%m', '2025-03-01', '+1 month')", "04"),
    ],
)
def test_arithmetic_and_functions(tables, sql, value):
    assert tables.run(sql).values == [[pytest.approx(value)]]


@pytest.mark.parametrize(
    ("sql", "says"),
    [
        ("delete from claims", "Only one SELECT"),
        ("with a as (select 1) delete from claims", "authorized"),
        ("select 1; select 2", "one statement"),
        ("pragma table_info(claims)", "Only one SELECT"),
        ("select count(*) from sqlite_master", "Only read"),
        ("select random()", "fixed result"),
        ("select current_date", "fixed result"),
        ("select date('n' || 'ow')", "give the date itself"),
        ("select strftime('%Y')", "give the date itself"),
        ("select * from claim", "There are: claims"),
        ("select late from claims", "claims(id, region, status, days_late, amount)"),
        ('select count(*) from claims where status = "paid"', "single quotes"),
        (
            "with recursive n(i) as (select 1 union all select i + 1 from n) select i from n",
            "large",
        ),
        (
            "with recursive n(s) as (select 'a' union all select s || s from n) select 1 from n",
            "big",
        ),
    ],
)
def test_a_refusal_says_how_to_mend_the_query(tables, sql, says):
    with pytest.raises(QueryError) as refusal:
        tables.run(sql)
    assert says in str(refusal.value)
    assert tables.run("select count(*) from claims").values == [[5]]


def test_an_endless_query_is_stopped(tables, monkeypatch):
    monkeypatch.setattr(module, "SECONDS", 0.05)
    endless = "with recursive n(i) as (select 1 union all select i from n) select max(i) from n"
    for sql, views in [(endless, {}), ("select * from v", {"v": endless})]:
        with pytest.raises(QueryError, match="too long"):
            tables.run(sql, views)


def test_a_result_names_what_it_rests_on(tables):
    views = {
        "late": "select *, 1 as late from paid where days_late > 30",
        "idle": "select 1",
        **PAID,
    }
    rows = tables.run("select sum(amount) from late", views)
    assert (rows.values, rows.used, list(rows.views)) == ([[250]], 1, ["paid", "late"])
    assert [(quote.file, quote.locator) for quote in rows.tables] == [("claims.csv", "L1")]
    joined = tables.run("select count(*) from claims join other using (id)")
    assert {quote.file for quote in joined.tables} == {"claims.csv", "other.csv"}
    assert tables.run("select 5 as claims").tables == []
    assert tables.run("with claims as (select 5 n) select count(*) from claims").tables == []


@pytest.mark.parametrize(
    ("sql", "used"),
    [
        ("select count(*) from claims where status = 'lost'", 0),
        ("select region, sum(amount) from claims where amount > 80 group by 1 limit 1", 4),
        ("select max(n) from (select count(*) n from claims where id > 1 group by region)", 4),
        ("with p as (select * from claims where id = 1) select sum(amount) from p", 1),
        ("select 42", 0),
    ],
)
def test_used_counts_the_rows_that_pass_the_filter(tables, sql, used):
    assert tables.run(sql).used == used


def test_a_view_that_changes_is_built_again(tables):
    views = {**PAID, "sums": "select sum(amount) from paid"}
    assert tables.run("select * from sums", views).values == [[350]]
    assert tables.run("select * from sums", views | {"paid": "select 1 amount"}).values == [[1]]
    with pytest.raises(QueryError, match="no such table"):
        tables.run("select * from paid")


@pytest.mark.parametrize(
    ("views", "says"),
    [
        ({"v": "select * from w", "w": "select * from v"}, "rests on itself"),
        ({"v": "select * from claims", "claims": "select 1"}, "table's name"),
        ({"v": "select nothing_here from claims"}, "In the view v: no such column"),
    ],
)
def test_a_faulty_view_is_named(tables, views, says):
    with pytest.raises(QueryError, match=says):
        tables.run("select * from v", views)


def test_a_sample_shows_what_each_step_left_out(tables):
    view, query = tables.sample("select sum(amount) from paid p where p.days_late > 30", PAID)
    assert (view.view, view.used_count, view.left_out_count, view.merged_count) == ("paid", 3, 2, 1)
    assert [row[2] for row in view.left_out] == ["void", "open"]
    assert (query.table, query.used[0][0], query.left_out[0][0]) == ("paid", 2, 1)


def test_threads_with_different_views_do_not_mix(tables):
    def run(number):
        return tables.run("select * from v", {"v": f"select {number}"}).values[0][0]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(run, range(60))) == list(range(60))


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,204.50", "(300)", "12-"], [1204.5, -300, -12]),
        (["1.204", "7,5", "1 000,25"], [1204, 7.5, 1000.25]),
        (["1,204", "0,125"], [1.204, 0.125]),
        (["$1.2 million", "$5", "n/a"], [1_200_000, 5, None]),
        (["12%", "7.5%"], [12, 7.5]),
        (["１２．５", "#DIV/0!", "3"], [12.5, None, 3]),
        (["paid\xa0in  full", "open"], ["paid in full", "open"]),
        (["007", "120"], ["007", "120"]),
        (["12345678901234567890", "1"], ["12345678901234567890", "1"]),
        (["A-1", "A-2"], ["A-1", "A-2"]),
        (["01/02/2025", "25/02/2025"], ["2025-02-01", "2025-02-25"]),
        (["01/02/2025", "2/25/2025 1:05 PM"], ["2025-01-02", "2025-02-25 13:05"]),
        (["01/02/2025", "01/03/2025"], ["01/02/2025", "01/03/2025"]),
        (["4 March 2025", "2025-03-05T07:00:00"], ["2025-03-04", "2025-03-05 07:00:00"]),
    ],
)
def test_a_column_gets_one_type(cells, values):
    text = "name\tvalue\n" + "".join(f"x\t{cell}\n" for cell in cells)
    assert [row[1] for row in rows_of(text)] == values


def test_mixed_units_get_a_column():
    assert rows_of("name,cost\na,$5\nb,€4\n", "select cost, cost_unit from t") == [
        [5, "USD"],
        [4, "EUR"],
    ]


@pytest.mark.parametrize(
    ("ending", "total"),
    [
        ("Total,,1234\n", 1234),
        ("Total,,999\n", 1234),
        (",,1234\n", 1234),
        ("All three,x,1234\n", 1234),
        ("Subtotal,,1234\nd,x,6\ne,x,10\nSubtotal,,16\nGrand total,,1250\n", 1250),
        ("Total 2024,,1234\nd,x,6\n", 1240),
        ("Total Gas,x,6\n", 1240),
        ("Total Energy,x,6\nd,x,10\n", 1250),
        ("\nExported by the billing system\n", 1234),
        ("name,kind,cost\nd,x,6\n", 1240),
    ],
)
def test_totals_and_notes_are_no_rows(ending, total):
    text = "name,kind,cost\na,x,1000\nb,x,200\nc,x,34\n" + ending
    assert rows_of(text, "select sum(cost), count(*) = count(cost) from t") == [[total, 1]]


def test_a_small_sum_by_chance_is_a_row():
    assert rows_of("name,n\na,10\nb,20\nc,30\n", "select sum(n) from t") == [[60]]


def test_each_table_of_a_sheet_has_a_name():
    rows = [
        ["Rates for 2025"],
        ["Prepared by", "Finance"],
        [],
        ["Group", "Rate %", "From", None, "Depot", "Vans"],
        ["A", 1.204, date(2025, 1, 2), None, "Leeds", 4],
        ["B", 2.0, datetime(2025, 1, 3, 7, 30)],
        [],
        ["Plan"],
        ["Region", "2025"],
        ["North", 5],
    ]
    tables = tables_of({"Rates (final).xlsx": book(rows)})
    rates = tables.run("select * from rates_final")
    assert rates.columns == ["group_", "rate_pct", "from_"]
    assert rates.values == [["A", 1.204, "2025-01-02"], ["B", 2, "2025-01-03 07:30:00"]]
    assert tables.run("select * from rates_final_2").values == [["Leeds", 4]]
    assert tables.run('select "2025" from rates_final_3').values == [[5]]


def test_tables_of_other_formats_and_of_like_names():
    tables = tables_of(
        {
            "a/data.json": json.dumps([{"n": 1.204, "k": "x"}, {"n": 2, "k": "y"}]),
            "b/data.md": "| k | n |\n|---|---|\n| x | 5 |\n",
            "page.html": "<table><tr><th>k<th>n<tr><td>x<td>7</table>",
        }
    )
    sql = "select a.n + b.n + p.n from a_data a join b_data b using (k) join page p using (k)"
    assert tables.run(sql).values == [[pytest.approx(13.204)]]


STRAY = "region,amount,units\nNorth,about 1204.5,3\nSouth,310.25,14\nSouth,15000,5\nWest,42,1\n"


@pytest.mark.parametrize(
    "sql",
    [
        "select sum(amount) from t",
        "select max(amount) from t",
        "select sum(t.amount * units) from t where region = 'North'",
        "select count(*) from t where amount > 2000",
        "select sum(amount) from t where amount < 2000",
        "select region from t order by amount desc limit 1",
        "select amount / (select sum(amount) from t) from t where region = 'West'",
        "select avg(amount) from every",
        "select sum(paid) from renamed",
    ],
)
def test_text_among_numbers_is_never_taken_for_a_number(sql):
    views = {"every": "select distinct * from t", "renamed": "select amount as paid from t"}
    with pytest.raises(QueryError, match=r"t\.amount .* 'about 1204\.5'"):
        tables_of({"t.csv": STRAY}).run(sql, views)


@pytest.mark.parametrize(
    ("sql", "value"),
    [
        ("select sum(units) from t", 23),
        ("select * from t", "North"),
        ("select sum(amount) from t where region = 'South'", 15310.25),
        ("select sum(iif(typeof(amount) = 'text', 1204.5, amount)) from t", 16556.75),
        ("select sum(amount) from clean", 15352.25),
    ],
)
def test_a_query_may_avoid_or_settle_text_among_numbers(sql, value):
    views = {"clean": "select * from t where typeof(amount) != 'text'"}
    assert tables_of({"t.csv": STRAY}).run(sql, views).values[0][0] == value


def test_a_column_of_text_is_not_added_up():
    text = 'item,cost\nrent,"1,200"\nfuel,about 300\nwages,900 or so\n'
    with pytest.raises(QueryError, match="cost holds text"):
        rows_of(text, "select sum(cost) from t")


def test_a_null_is_noted_as_the_file_has_it():
    tables = tables_of({"t.csv": "item,cost\na,1\nb,#DIV/0!\nc,5\n"})
    assert tables.loaded("t").notes["cost"] == "'#DIV/0!' read as null"


@pytest.mark.parametrize("asked", ["Z\u00fcrich", "Zu\u0308rich"])
def test_both_spellings_of_an_accent_match(asked):
    text = "city,amount\nZ\u00fcrich,10\nZu\u0308rich,5\nBern,1\n"
    assert rows_of(text, f"select sum(amount) from t where city = '{asked}'") == [[15]]


UNPAID = "invoice,paid,amount\nA,2025-03-01,10\nB,pending,20\nC,2025-07-02,30\nD,2025-08-09,40\n"


@pytest.mark.parametrize(
    "sql",
    [
        "select sum(amount) from t where paid > '2025-06-30'",
        "select max(paid) from t",
        "select invoice from t order by paid desc limit 1",
        "select count(paid) from t",
    ],
)
def test_text_among_dates_is_never_taken_for_a_date(sql):
    with pytest.raises(QueryError, match=r"dates in t\.paid .* 'pending'"):
        rows_of(UNPAID, sql)


@pytest.mark.parametrize(
    ("sql", "value"),
    [
        ("select sum(amount) from t where date(paid) > '2025-06-30'", 70),
        ("select sum(amount) from t where paid = 'pending'", 20),
        ("select sum(amount) from t where paid like '2025-07%'", 30),
        ("select paid from t where invoice = 'A'", "2025-03-01"),
    ],
)
def test_a_query_may_avoid_or_seek_text_among_dates(sql, value):
    assert rows_of(UNPAID, sql) == [[value]]
