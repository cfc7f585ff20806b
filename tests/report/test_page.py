"""`report.html`, as a file in a real browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.browser import browser, visit  # noqa: F401
from support.deciding import memo
from support.results import crowded, pool, tainted
from support.tying import checked
from support.workbooks import book

import sverka
from sverka.api.verify import lay_out_demo
from sverka.documents.reader import read_document
from sverka.report.batch import write_batch
from sverka.report.files import write_reports

MARKUP = '"><b id=x onclick=a()>b</b></style></title></script><script>document.title="ran"</script>'


@pytest.fixture
def show(visit, tmp_path):  # noqa: F811
    def show(result, **options):
        if not result.run:
            write_reports(result, tmp_path)
        return visit(Path(result.run or tmp_path, "report.html"), **options)

    return show


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = lay_out_demo(tmp_path_factory.mktemp("demo"))
    given = {name: folder / file for name, file in [("task", "task.md"), ("ties", "ties.json")]}
    with pytest.MonkeyPatch.context() as patch:
        for kind in ("CONFIG", "CACHE", "STATE"):
            patch.setenv(f"XDG_{kind}_HOME", str(folder / kind))
        return sverka.check(
            folder / "memo.docx", sources=folder / "sources", out=folder / "run", **given
        )


def choose(page, words):
    page.locator("#documents .exact", has_text=words).first.click()
    return page.locator("#detail")


def test_every_claim_has_one_mark_in_the_document(show, demo):
    page = show(demo)
    marks = page.locator("#documents [role=button]").evaluate_all(
        "m => m.map(e => e.dataset.claim)"
    )
    assert sorted(marks) == sorted(f.id for f in demo.findings if f.passage is not None)
    expect(page.locator("#documents h3").first).to_contain_text("Board memo")
    expect(page.locator("#overview")).to_contain_text("sverka open")
    assert page.get_by_role("button", name="Accept").count() == 0


def test_a_figure_shows_its_page_with_a_box(show, demo):
    detail = choose(show(demo), "1,187")
    expect(detail).to_contain_text("accounts.pdf")
    expect(detail).to_contain_text("Computed")
    expect(detail.locator(".frame .box")).to_be_in_viewport()


def test_a_query_shows_the_rows_that_it_used_and_left_out(show, demo):
    detail = choose(show(demo), "1,156")
    expect(detail).to_contain_text("1,156 rows used, 44 left out")
    expect(detail.locator("table").last).to_contain_text("cancelled", ignore_case=True)


def test_a_calculation_links_its_inputs_and_a_cell_has_its_headers(show):
    sheet = {"plan.xlsx": book([["Region", "Last year", "This year"], ["North", 100, 120]])}
    ties = ["2 = 120@<North>", "1 = ([2] / 100@<North> - 1) * 100", "S1 ok"]
    detail = choose(show(checked("Sales rose 20% to $120.", sheet, ties)), "20%")
    expect(detail.locator(".sum")).to_have_text("(120 ÷ 100 − 1) × 100 = 20")
    expect(detail.locator(".words")).to_contain_text("÷ North, Last year")
    expect(detail.locator("td.cited")).to_have_text("100")
    detail.get_by_role("button", name="120").click()
    expect(detail.locator("td.cited")).to_have_text("120")
    expect(detail.locator("table")).to_contain_text("This year")


def test_the_first_screen_lists_causes_and_the_keyboard_goes_through_them(show):
    page = show(memo()[1])
    expect(page.locator("h1")).to_have_text("3 points to decide")
    expect(page.locator(".card .what")).to_contain_text(
        ["$130 → $120", "Which fee applies?", "2 claims with no source"]
    )
    page.keyboard.press("n")
    expect(page.locator("#detail mark")).to_have_text("$120")
    page.keyboard.press("n")
    expect(page.locator("#detail .figures").last).to_contain_text("$90")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#detail h2")).to_have_text("The fee is $40.")


def test_markup_in_any_text_stays_text(show):
    result = tainted(pool(), MARKUP)
    result.text += "\n\n![a](a.png) [b](b.html) <b id=x>"
    result.deliverables = "javascript:a()"
    tied = checked({"a.txt": f"{MARKUP} is $5."}, {"s.csv": f"a,b\n{MARKUP[1:]},5"})
    for page in (show(result), show(tied)):
        page.locator(".card, .exact").first.click()
        assert page.locator("#x, img, .prose a, [href^=javascript]").count() == 0
        assert page.locator("script").count() == 2
        expect(page.locator("#detail")).to_contain_text("<b id=x onclick=a()>")


def test_nothing_runs_off_a_phones_screen(show, demo):
    page = show(demo, width=360)
    expect(page.locator("h1")).to_be_in_viewport()
    expect(choose(page, "1,187").locator(".box")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_printout_holds_the_document_and_the_evidence_of_each_fault(show, tmp_path):
    show(memo()[1]).pdf(path=tmp_path / "report.pdf")
    printed = " ".join(p.text for p in read_document(tmp_path / "report.pdf").passages)
    assert "in 2025 and $100 in 2024" in printed
    assert "We employ" in printed


def test_a_pool_shows_each_value_under_its_own_rollouts(show):
    page = show(pool())
    page.get_by_text("Where the attempts differ").click()
    rows = page.locator("#disputes tbody").first.locator("tr")
    expect(rows).to_have_text(["Revenue 2025", "r01, r03100 million", "r02120 million"])


def test_a_long_list_shows_its_start_and_the_rest_on_request(show):
    page = show(crowded(5000))
    expect(page.locator(".card")).to_have_count(40)
    page.locator("#overview").get_by_text("Show more").click()
    expect(page.locator(".card")).to_have_count(100)


def test_a_batch_leads_to_a_report_and_keeps_its_filter_after_back(visit, tmp_path):  # noqa: F811
    result = pool().model_copy(update={"run": str(tmp_path)})
    write_reports(result, tmp_path)
    passed = result.model_copy(update={"case": "other", "status": "passed"})
    page = visit(write_batch([result, passed], tmp_path / "all"))
    page.get_by_label("Search cases").fill("board")
    page.get_by_role("link", name="board-note").click()
    expect(page.locator("h1")).to_have_text("Needs a person")
    page.go_back()
    expect(page.get_by_label("Search cases")).to_have_value("board")
    expect(page.locator("tbody tr:visible")).to_have_count(1)
