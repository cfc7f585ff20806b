import io

import openpyxl
import pytest
from support.inspecting import clashes, inspect

FEES = {
    "en": ("Write a note on the annual fee.", "The annual fee is €{}."),
    "ru": ("Напишите записку: годовая плата.", "Годовая плата составляет {} евро."),
    "zh": ("请说明年度费用。", "年度费用为{}欧元。"),
    "de": ("Nennen Sie die jährliche Gebühr.", "Die jährliche Gebühr beträgt {} €."),
}


@pytest.fixture(params=FEES)
def fee(request):
    task, sentence = FEES[request.param]
    return task, sentence.format(480), sentence.format(520)


def test_two_sources_that_differ_leave_a_question_whatever_the_majority(fee):
    task, low, high = fee
    inspection = inspect(task, {"north.md": low, "south.md": high}, [low, f"# A\n\n{low}", high])
    (question,) = inspection.open
    assert ["480" in question.readings[0], "520" in question.readings[1]] == [True, True]
    assert {quote.file for quote in question.evidence} == {"north.md", "south.md"}
    assert (question.file, question.claim) == ("note.md", inspection.claims[0].id)


def test_a_dispute_that_the_source_settles_is_not_open(fee):
    task, low, high = fee
    inspection = inspect(task, high, [low, f"# A\n\n{low}", high])
    assert clashes(inspection)
    assert (inspection.ranking[0].rollout, inspection.open) == ("r3", [])


def test_a_dispute_with_nothing_to_check_it_against_is_open(fee):
    task, low, high = fee
    assert len(inspect(task, {}, [low, high]).open) == 1


def test_a_dispute_on_a_side_matter_is_not_open():
    text = "The annual fee is €480. The canteen has {} seats."
    inspection = inspect(FEES["en"][0], {}, [text.format(45), text.format(54)])
    assert clashes(inspection)
    assert inspection.open == []


def test_yes_against_no_is_open():
    inspection = inspect("Can we sublet?", "Use by others needs consent.", ["Yes.", "No.", "No!"])
    (question,) = inspection.open
    assert question.question.startswith("Can we sublet?")


def test_many_disputes_make_few_questions_that_name_the_rest():
    def fees(extra):
        return {"fees.csv": "site,fee\n" + "".join(f"Site {n},{n + extra}\n" for n in range(9))}

    questions = inspect("List the fees.", {}, [fees(100), fees(200)]).open
    assert len(questions) == 5
    assert "4 more" in questions[-1].question


def budget(last_row):
    book = openpyxl.Workbook()
    book.active.append(["Item", "Cost"])
    for number, name in enumerate(["Rent", "Power", "Wages", "Travel", "Tools", "Fees"]):
        book.active.append([name, 100 + 13 * number])
    book.active.append(["Total", f"=SUM(B2:B{last_row})"])
    book.active.append(["Reserve", "=B8*0.1"])
    book.save(saved := io.BytesIO())
    return {"budget.xlsx": saved.getvalue()}


def test_cells_that_follow_from_a_faulty_formula_are_settled_with_it():
    inspection = inspect("Total the costs.", {}, [budget(6), budget(7)])
    assert clashes(inspection)
    assert (inspection.ranking[0].rollout, inspection.open) == ("r2", [])


def test_two_readings_of_one_rule_are_open_though_code_can_work_out_only_one():
    sources = {
        "contract.md": "A bonus of 2% applies up to €500,000, and 3% once purchases exceed that.",
        "books.md": "Purchases in 2025 were €810,000.",
    }
    texts = [
        "Purchases were €810,000, and at 3% the volume bonus is €24,300.",
        "On purchases of €810,000 we should accrue €19,300 for the supplier's bonus.",
    ]
    (question,) = inspect("Write a memo on the bonus for 2025.", sources, texts).open
    assert sorted(reading[:7] for reading in question.readings) == ["€19,300", "€24,300"]


@pytest.mark.parametrize(
    ("gross", "net", "questions"), [("Revenue", "revenue", 1), ("Gross revenue", "net revenue", 0)]
)
def test_two_rows_of_a_source_clash_unless_each_rollout_says_which_it_means(gross, net, questions):
    sources = {"books.csv": "Item,2025\nGross revenue,14400000\nNet revenue,12000000\n"}
    texts = [f"{gross} reached 14.4 million in 2025.", f"In 2025 we had {net} of 12.0 million."]
    assert len(inspect("Write a note on revenue.", sources, texts).open) == questions


def test_a_share_and_a_growth_rate_of_one_row_do_not_clash():
    sources = {
        "costs.csv": "Item,2024,2025\nRent,18600,19800\nWages,31240,37185\nTotal,49840,56985\n"
    }
    texts = ["Rent was 19,800, or 34.7% of costs.", "Rent was 19,800, up 6.5% on 2024 costs."]
    assert inspect("Write a note on costs.", sources, texts).open == []


@pytest.mark.parametrize(
    ("task", "texts"),
    [
        ("Who approved it?", ["It was approved by Anna Weber.", "Tom Riley did."]),
        ("Work out the commission.", ["$3,462.50", "$4,155.00"]),
    ],
)
def test_answers_that_share_no_word_still_clash(task, texts):
    assert len(inspect(task, "Anna Weber and Tom Riley met.", texts).open) == 1


def test_the_same_two_figures_in_another_order_are_one_answer():
    texts = ["The rent is €950. The fee is €480.", "The fee is €480. The rent is €950."]
    assert inspect("What is the rent and the fee?", {}, texts).open == []


def test_a_rival_that_code_could_not_trace_is_not_ruled_out():
    sources = "The rate is $28 an hour. The technician worked 42 hours."
    texts = ["Pay for 42 hours at $28 is $1,176.", "With overtime, the week's pay comes to $1,288."]
    assert len(inspect("Write pay.md on the technician's pay.", sources, texts).open) == 1


@pytest.mark.parametrize(
    "rival",
    ["Rent: €4,200.\n\nPlease transfer €9,000.", "Bei 4.200 € Miete sind 9.000 € zu zahlen."],
)
def test_what_each_rollout_works_out_is_one_thing_under_any_name(rival):
    texts = ["Rent is €4,200 a month.\n\nYou will therefore be billed €10,100.", rival]
    assert len(inspect("Tell the tenant the cost.", "Rent is €4,200 a month.", texts).open) == 1


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Harbour added $44,900.", "Station gained $46,400."),
        ("Sales were up $81,700.", "That is $99,433 a month."),
        ("The average store sold $397,733.", "The best store sold $455,100."),
        ("The strongest store had sales of $455,100.", "The weakest had sales of $366,800."),
    ],
)
def test_different_true_details_raise_no_question(first, second):
    rows = "Harbour,410200,455100\nMill,380900,371300\nStation,320400,366800\n"
    sources = {"sales.csv": f"Store,2024,2025\n{rows}Total,1111500,1193200\n"}
    texts = [f"Sales in 2025 totalled $1,193,200. {detail}" for detail in (first, second)]
    assert inspect("Write a note on store sales in 2025.", sources, texts).open == []
