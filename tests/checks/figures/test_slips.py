"""Each check where it fires, and where it must not."""

import random

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from support.verifying import delivered, write_case

import sverka
from sverka.checks.figures.catalogue import CHECKS
from sverka.documents.reader import read_document
from sverka.evidence.citations import resolve
from sverka.protocols.verify.inputs import load_case

SALES = """# Sales

In thousands of euros

| Region | 2024 | 2025 | Budget 2025 |
|---|---|---|---|
| North | 4,385 | 4,871 | 4,600 |
| South | 3,104 | 2,987 | 3,250 |
| West | 2,240 | 2,719 | 2,500 |
| Total | 9,729 | 10,577 | 10,350 |
"""
MONTHS = "Month,Income (USD)\n" + "".join(
    f"{2024 + month // 12}-{month % 12 + 1:02},{1000 + 37 * month}\n" for month in range(24)
)


def findings(tmp_path, text, sources=None, task="Report on sales."):
    case = load_case(
        write_case(tmp_path, task, {"sales.md": SALES} if sources is None else sources, {"r": text})
    )
    return case, [finding for check in CHECKS for finding in check.run(case)]


def faults(tmp_path, *arguments):
    found = findings(tmp_path, *arguments)[1]
    return [(f.check, f.verdict, [edit.new for edit in f.fix]) for f in found if f.is_fault]


@pytest.mark.parametrize(
    ("text", "check", "fix"),
    [
        ("North sold €4,871 in 2025.", "scale", "€4,871,000"),
        ("North sold €4.87 billion in 2025.", "scale", "€4.87 million"),
        ("North sold $4.87 million in 2025.", "currency", "€4.87 million"),
        ("North sold USD 4.87 million in 2025.", "currency", "EUR 4.87 million"),
        ("Sales in North were €4,385 thousand in 2025.", "period", "€4,871 thousand"),
        ("Sales in North were €2,719 thousand in 2025.", "row", "€4,871 thousand"),
        ("The 2025 budget for North was €4,871 thousand.", "column", "€4,600 thousand"),
        ("Sales in North were €4,781 thousand in 2025.", "transposed-digits", "€4,871 thousand"),
        ("Sales in North were €5,020 thousand in 2025.", "mismatch", "€4,871 thousand"),
        ("Sales in South rose 3.8% in 2025 against 2024.", "sign", "fell"),
        ("North and West: 4,871 + 2,719 = 7,690.", "arithmetic", "7,590"),
        (
            "Sales in West were €2,719 thousand in 2025, up 27.9% on 2024.",
            "miscalculation",
            "21.4%",
        ),
    ],
)
def test_a_slip_is_named_and_mended(tmp_path, text, check, fix):
    assert faults(tmp_path, text) == [(check, "refuted", [fix])]


@pytest.mark.parametrize(
    "text",
    [
        "North sold about €4.9 million in 2025, or 46% of the total.",
        "Total sales were over €10 million in 2025.",
        "Der Umsatz im Norden lag 2025 bei 4,87 Mio. €.",
        "South and North sold €2,987 thousand and €4,871 thousand respectively in 2025.",
        "Sales in North rose from €4,385 thousand to €4,871 thousand in 2025.",
        "Excluding North and South, sales were €2,719 thousand in 2025.",
        "Sales in 2025 were €227 thousand above budget, and South fell 3.8% on 2024.",
        "Average sales in North in 2024 and 2025 were €4,628 thousand.",
        "Growth in West: (2,719 - 2,240) / 2,240 × 100 = 21.4%.",
        "We recommend a target of €5.5 million for North.",
        "Here is a summary in 70 words, with 3 findings.",
    ],
)
def test_a_right_figure_is_no_fault(tmp_path, text):
    assert faults(tmp_path, text) == []


def test_a_figure_that_is_nowhere_is_unsupported_and_not_edited(tmp_path):
    assert faults(tmp_path, "Our market share is 63.4%.") == [("figure", "unsupported", [])]


def test_with_no_sources_only_the_arithmetic_is_judged(tmp_path):
    text = "We earned $512.\n\n|Item|Cost|\n|---|---|\n|A|410|\n|B|230|\n|Total|590|\n"
    assert faults(tmp_path, text, {}) == [("total", "refuted", [])]


def test_a_table_of_the_largest_parts_need_not_add_up(tmp_path):
    text = "|Region|2025 (€ thousand)|\n|---|---|\n|North|4,871|\n|South|2,987|\n|Total|10,577|\n"
    assert faults(tmp_path, text) == []


def test_a_currency_in_a_header_is_mended_there(tmp_path):
    text = "| Region | Sales 2025, $ thousand |\n|---|---|\n| North | 4,871 |\n| West | 2,719 |\n"
    result = sverka.verify(
        write_case(tmp_path / "c", "Report.", {"s.md": SALES}, {"r": text}), out=tmp_path / "o"
    )
    assert (result.status, delivered(result)) == ("corrected", text.replace("$", "€"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Income in FY2025 was $19,770.", [("financial-year", "refuted", ["$17,106"])]),
        ("Income in FY2025 was $17,106.", []),
        ("Income in calendar 2025 was $19,770.", []),
    ],
)
def test_a_financial_year_is_not_the_calendar_year(tmp_path, text, expected):
    sources = {"income.csv": MONTHS, "rules.md": "Our financial year ends on 30 June."}
    assert faults(tmp_path, text, sources) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Per the draft, the fee is $4,100.", [("version", "refuted", ["$4,350"])]),
        ("The fee is $4,350. The draft had a fee of $4,100.", []),
        ("The previous fee was $4,100.", []),
        ("The fee was $4,100.\n\nIt is now $4,350.", [("version", "suspect", [])]),
    ],
)
def test_a_draft_may_be_cited_as_a_draft_but_not_relied_on(tmp_path, text, expected):
    sources = {"terms_draft.md": "The fee is $4,100.", "terms_final.md": "The fee is $4,350."}
    assert faults(tmp_path, text, sources) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The hire price is £6,800.", [("conflict", "suspect", [])]),
        ("The hire price is £6,800 in the brochure and £7,250 in the letter.", []),
    ],
)
def test_two_sources_that_disagree_go_to_a_person(tmp_path, text, expected):
    sources = {"brochure.md": "The hire price is £6,800.", "letter.md": "Hire price: £7,250."}
    assert faults(tmp_path, text, sources) == expected


def test_a_total_that_is_wrong_in_the_source_is_not_passed_on(tmp_path):
    sources = {"sales.md": SALES.replace("10,577", "10,757")}
    assert faults(tmp_path, "Total sales were €10,757 thousand in 2025.", sources) == [
        ("conflict", "suspect", [])
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "# Sales in 2025\n\nWe took in €9,729 thousand.",
            [("period", "refuted", ["€10,577 thousand"])],
        ),
        ("We took in €9,729 thousand.", [("period", "refuted", ["€10,577 thousand"])]),
        ("# Sales in 2025\n\nWe started from €9,729 thousand.", []),
        ("# Sales in 2025\n\nA year earlier we took in €9,729 thousand.", []),
    ],
)
def test_a_period_that_only_the_title_or_the_task_names_counts(tmp_path, text, expected):
    assert faults(tmp_path, text, None, "Report on sales in 2025.") == expected


def test_a_figure_is_not_edited_under_a_verdict_that_would_then_be_false(tmp_path):
    sources = {
        "quote_v1.md": "The cost is $6,535.",
        "quote_v2.md": "The cost is $6,950.",
        "grant.md": "Grant: $6,800",
    }
    text = "The cost of $6,535 is within the grant of $6,800."
    assert faults(tmp_path, text, sources) == [("version", "refuted", [])]


def test_a_column_that_differs_throughout_is_not_overwritten_with_the_source(tmp_path):
    text = (
        "|Region|Sales 2025 (€ thousand)|\n|---|---|\n|North|5,213|\n|South|3,408|\n|West|2,846|\n"
    )
    assert faults(tmp_path, text) == [("mismatch", "suspect", [])] * 3


def test_value_and_currency_are_mended_together_at_the_end_of_a_sentence(tmp_path):
    sources = {"смета_v1.md": "Аренда: 7 813 тенге", "смета_v2.md": "Аренда: 8 240 тенге"}
    assert faults(tmp_path, "Аренда — 7 813 руб.", sources) == [
        ("version", "refuted", ["8 240 тенге."])
    ]


def test_a_rate_in_a_header_is_traced_too(tmp_path):
    sources = {
        "terms_v1.md": "The fuel surcharge is 12%.",
        "terms_v2.md": "The fuel surcharge is 13.5%.",
    }
    text = "|Lane|Fuel surcharge (12%)|\n|---|---|\n|North|0|\n"
    assert faults(tmp_path, text, sources) == [("version", "refuted", ["13.5%"])]


def test_neighbouring_rows_that_nothing_names_are_not_a_sum(tmp_path):
    log = "Day,Crates\nMon,81\nTue,97\nWed,102\nThu,113\nFri,108\nSat,111\n"
    assert faults(tmp_path, "Heavy days filled 434 crates.", {"log.csv": log}) == [
        ("figure", "unsupported", [])
    ]


def test_a_year_can_be_named_for_its_start(tmp_path):
    rule = "The school year starts on 1 September and is named for the year in which it begins."
    text = "Income in school year 2024 was $14,442."
    sources = {"income.csv": MONTHS, "rules.md": rule}
    assert faults(tmp_path, text, sources) == [("financial-year", "refuted", ["$17,994"])]


def test_a_week_that_starts_the_day_before_a_quarter_is_part_of_it(tmp_path):
    weeks = ["06-30", "07-07", "07-14", "07-21", "07-28"]
    table = "Week starting,Visits\n" + "".join(
        f"2025-{day},{811 + n}\n" for n, day in enumerate(weeks)
    )
    assert faults(tmp_path, "There were 4,065 visits in Q3 2025.", {"visits.csv": table}) == []


def test_a_direction_that_agrees_with_its_own_wrong_figure_is_not_turned(tmp_path):
    sources = {"tax.csv": "Item,2024,2025\nTax rate,20.2%,22.9%\n"}
    text = "The tax rate went from 20.2% in 2024 to 17.5% in 2025, a decrease of 2.7 points."
    assert "sign" not in [
        check for check, _, _ in faults(tmp_path, text.replace("points", "pp"), sources)
    ]


def test_no_longer_withdraws_a_figure_only_where_it_says_so(tmp_path):
    recipe = "Rest them for 10 minutes. Grill until no longer pink, about 14 minutes per side."
    assert faults(tmp_path, "Grill them for 14 minutes per side.", {"recipe.txt": recipe}) == []


def test_a_draft_with_no_final_version_qualifies_its_figures(tmp_path):
    _, (found,) = findings(tmp_path, "The fee is $4,100.", {"terms_draft.md": "The fee is $4,100."})
    assert found.verdict == "qualified"


def test_a_figure_that_a_tracked_change_deleted_is_replaced_and_what_follows_recomputed(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("The monthly fee is ")
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" w:author="A"'
    for mark, text, fee in (("del", "delText", "$5,300"), ("ins", "t", "$4,950")):
        run = f'<w:{mark} {space} w:id="1"><w:r><w:{text}>{fee}</w:{text}></w:r></w:{mark}>'
        paragraph._p.append(parse_xml(run))
    document.save(tmp_path / "terms.docx")
    sources = {"terms.docx": (tmp_path / "terms.docx").read_bytes()}
    case, found = findings(tmp_path / "c", "The fee is $5,300 a month, or $63,600 a year.", sources)
    assert [[edit.new for edit in finding.fix] for finding in found] == [["$4,950"], ["$59,400"]]
    assert not any(resolve(c, case.everything) for finding in found for c in finding.evidence)


def test_commentary_follows_a_corrected_input_through_the_formulas(tmp_path):
    book = openpyxl.Workbook()
    rows = [["Region", "Sales 2025 (€ thousand)"], ["North", 4781], ["South", 2987], ["West", 2719]]
    for row in [*rows, ["Total", "=SUM(B2:B4)"], [], ["Sales come to €10,487 thousand in all."]]:
        book.active.append(row)
    book.save(tmp_path / "sales.xlsx")
    rollouts = {"r": {"sales.xlsx": (tmp_path / "sales.xlsx").read_bytes()}}
    result = sverka.verify(
        write_case(tmp_path / "c", "Add up.", {"s.md": SALES}, rollouts), out=tmp_path / "o"
    )
    texts = [p.text for p in read_document(f"{result.deliverables}/sales.xlsx").passages]
    assert {"North | 4871", "Total | 10577", "Sales come to €10,577 thousand in all."} <= set(texts)


def test_order_numbers_like_years_and_names_like_totals_are_still_data(tmp_path):
    names = ["Wholesale Foods", "Total Logistics", "Общество Заря"]
    rows = [f"O-{2020 + n},2025-0{n % 9 + 1}-11,{names[n % 3]},{1000 + 7 * n}" for n in range(12)]
    sources = {"orders.csv": "\n".join(["Order,Date,Supplier,Amount", *rows])}
    text = "The amount in 2025 was 12,462. For Total Logistics, the amount was 4,154."
    case, found = findings(tmp_path, text, sources)
    assert [finding.verdict for finding in found] == ["supported"] * 2
    assert not any(resolve(c, case.everything) for finding in found for c in finding.evidence)


def test_every_kind_of_evidence_resolves(tmp_path):
    sources = {
        "sales.md": SALES,
        "claims.csv": "Claim,Currency,Amount\nC1,USD,1840.5\nC2,EUR,612.4\nC3,GBP,955.2\n",
        "rates.csv": "Currency,EUR per unit\nUSD,0.92\nGBP,1.17\n",
    }
    text = "North sold €4.87 million in 2025, up 11.1% on 2024.\n\nClaims total €3,423.24."
    case, found = findings(tmp_path, text, sources)
    assert [finding.verdict for finding in found] == ["supported"] * 3
    assert [resolve(c, case.everything) for finding in found for c in finding.evidence] == [
        None
    ] * 3


def test_made_up_figures_are_rarely_traced_and_copied_ones_always(tmp_path):
    rng = random.Random(4)
    names = [
        f"{a} {b}"
        for a in ("Fuel", "Rent", "Wages", "Tools", "Post")
        for b in ("north", "south", "east", "west")
    ]
    values = {name: [rng.randrange(1000, 9999) for _ in range(3)] for name in names}
    table = "Cost,2023,2024,2025\n" + "".join(
        f"{n},{a},{b},{c}\n" for n, (a, b, c) in values.items()
    )
    copied = [f"{name} cost {values[name][2]:,} in 2025." for name in names]
    made_up = [f"{name} changed by {rng.uniform(10, 90):.1f}% in 2025." for name in names * 3]
    _, found = findings(tmp_path, "\n\n".join(copied + made_up), {"costs.csv": table})
    supported = [f.value for f in found if f.verdict == "supported"]
    assert sum("%" not in value for value in supported) == len(copied)
    assert sum("%" in value for value in supported) <= len(made_up) // 10


def test_every_figure_of_a_long_column_that_nothing_gives_is_still_reported(tmp_path):
    text = "|Site|Fee|\n|---|---|\n" + "".join(
        f"|Site {n}|{211 + 37 * n * n}|\n" for n in range(40)
    )
    found = faults(tmp_path, text, {"note.md": "No figures here."})
    assert [verdict for _, verdict, _ in found] == ["unsupported"] * 40
