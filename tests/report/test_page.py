"""The page in a real browser."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from support.results import crowded, pool, quote, tainted

from sverka.documents.reader import read_document
from sverka.records.citation import Operand
from sverka.report.batch import write_batch
from sverka.report.files import write_reports

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a result's report. No page may log an error or ask for anything but a file of ours."""
    pages, trouble = [], []

    def show(result, width=1200, **options):
        write_reports(result, tmp_path)
        page = browser.new_page(viewport={"width": width, "height": 800}, offline=True, **options)
        pages.append(page)
        page.on("console", trouble.append)
        page.on("pageerror", trouble.append)
        page.on("request", lambda r: r.is_navigation_request() or trouble.append(r.url))
        page.goto((tmp_path / "report.html").as_uri())
        return page

    yield show
    for page in pages:
        page.close()
    assert not trouble


def test_the_outcome_comes_first_and_the_accounts_last(show):
    assert show(pool()).locator("h1, h2").all_inner_texts() == [
        "Needs a person",
        "Changed",
        "Needs a person",
        "Claims",
        "Rollouts, best first",
        "Coverage",
        "Timeline of the roles",
        "Cost",
    ]


def test_a_click_on_a_claim_shows_its_passage_cells_and_computation_without_scripts(show):
    revenue, growth = show(pool(), java_script_enabled=False).locator(".grid .row").all()
    assert [" ".join(cell.split()) for cell in revenue.locator(".cell").all_text_contents()] == [
        "r02 120 million supported",
        "r01 100 million refuted",
        "r03 100 million refuted",
    ]
    mark = revenue.locator("blockquote mark").first
    assert not mark.is_visible()
    revenue.locator("summary").click()
    assert mark.is_visible()
    assert mark.inner_text() == "120"
    assert growth.locator(".cell ins").inner_text() == "→ 25%"
    growth.locator("summary").click()
    assert growth.locator("pre").inner_text() == "new / old - 1 = 0.25"
    assert growth.locator(".cited mark").all_inner_texts() == ["120", "96"]
    assert growth.locator(".cited small").all_inner_texts() == ["2025", "2024"]


def test_a_long_computation_is_folded_and_shows_a_rows_inputs_together(show):
    result = pool()
    computation = result.findings[3].evidence[0]
    computation.inputs += [
        Operand(name=f"x{n}", value=n, source=quote(f"It is {n}.", str(n))) for n in range(3)
    ]
    folded = show(result).locator("#changed .long")
    assert not folded.locator("pre").is_visible()
    folded.get_by_text("from 5 inputs").click()
    assert folded.locator(".cells").count() == 1
    assert folded.locator(".operand mark").all_inner_texts() == ["120", "96", "0", "1", "2"]


def test_each_finding_says_who_concluded_it(show):
    page = show(pool())
    expect(page.locator("#changed")).to_contain_text("Concluded by code")
    expect(page.locator("#person")).to_contain_text(
        "a model (role: challenger, skill: superlatives)"
    )


def test_the_keyboard_reaches_and_opens_a_claim(show):
    page = show(pool())
    page.get_by_label("Search claims").focus()
    page.keyboard.type("growth")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#claims .row[open] .label")).to_have_text("Growth")


def test_markup_in_any_text_stays_text(show):
    markup = '"><b id=x onclick=a()>b</b></style></title><script>document.title="ran"</script>'
    result = tainted(pool(), markup)
    result.text += "\n\n![a](a.png) [b](b.html) <b id=x>"
    result.deliverables = "javascript:a()"
    page = show(result)
    assert page.locator("#x, img, .prose a, [href^=javascript]").count() == 0
    assert page.locator("script").count() == 1
    expect(page.locator("#person")).to_contain_text(f"{markup} It was a record year.")


def test_nothing_runs_off_a_phones_screen(show):
    page = show(tainted(pool(), "unbroken" * 12), width=360)
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator(".cell i").first.bounding_box()["width"] > 10


def test_a_printout_holds_the_evidence_of_every_fault(show, tmp_path):
    page = show(pool())
    page.pdf(path=tmp_path / "report.pdf")
    printed = " ".join(p.text for p in read_document(tmp_path / "report.pdf").passages)
    assert "Of 1120 orders" in printed
    assert page.locator("#claims details[open]").count() == 0


def test_any_one_of_5000_findings_can_be_found(show):
    page = show(crowded(5000))
    assert page.locator(".row").count() == 5000
    page.locator(".filter select").select_option("refuted")
    expect(page.locator("output")).to_have_text("100 of 5000")
    page.locator(".filter select").select_option("")
    page.locator(".filter input").fill("4998")
    row = page.locator(".row:not([hidden])")
    row.locator("summary").click()
    expect(row.locator(".cited mark")).to_be_visible()
    expect(row.locator(".cited mark")).to_have_text("4998")


def test_a_batch_leads_to_a_report(show, tmp_path):
    result = pool().model_copy(update={"run": str(tmp_path)})
    page = show(result)
    page.goto(write_batch([result], tmp_path / "all").as_uri())
    page.get_by_role("link", name="board-note").click()
    expect(page.locator("h1")).to_have_text("Needs a person")
