"""`sverka open`: each action in a real browser, and who is turned away."""

import base64
import io
import subprocess
import sys
import threading
from pathlib import Path

import httpx2
import pytest
from PIL import Image
from playwright.sync_api import expect
from support.browser import browser, visit  # noqa: F401
from support.deciding import comments, memo, plain_text
from support.tying import checked

import sverka
from sverka.api.decide import Signoff
from sverka.api.verify import lay_out_demo
from sverka.signoff.server import Site

expect.set_options(timeout=20_000)
ACCEPT = {"choices": [{"finding": "F2", "action": "accept"}]}


@pytest.fixture
def serve():
    running = []

    def serve(result):
        site = Site(Path(result.run), Signoff(result.run))
        running.append((site, threading.Thread(target=site.serve)))
        running[-1][1].start()
        return site.address

    yield serve
    for site, thread in running:
        site.server.should_exit = True
        thread.join()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def choose(page, words):
    page.locator("#documents .exact", has_text=words).first.click()


def download(page, name):
    with page.expect_download() as coming:
        page.get_by_role("link", name=name).click()
    return coming.value.path()


def test_a_memo_is_taken_through_to_a_signed_file(serve, visit):  # noqa: F811
    _, result = memo()
    page = visit(serve(result))
    press(page, "Go through them")
    press(page, "Accept")
    expect(page.locator("#detail h2")).to_have_text("Which fee applies?")
    page.get_by_role("button", name="Choose this").last.click()
    expect(page.locator("#documents ins")).to_have_text(["20%", "$120", "$120", "$45", "$90"])
    press(page, "Dismiss")
    page.get_by_label("Why may it stand?").fill("It is in the budget.")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Not fully checked")
    choose(page, "94")
    press(page, "Tie to this")
    expect(page.locator("#detail")).to_contain_text("Settled by a person")
    page.locator("#documents .end.unchecked").click()
    press(page, "I checked it")
    page.get_by_label("How did you check it?").fill("Against the payroll.")
    page.keyboard.press("Enter")
    expect(page.locator("#detail")).to_contain_text("Against the payroll.")
    press(page, "Sign off")
    page.get_by_label("Your name").fill("The controller")
    press(page, "Sign")
    expect(page.locator("dialog")).to_contain_text("Signed by The controller")
    final = plain_text(download(page, "Clean copy").read_bytes())
    assert "rose 20% to $120" in final
    assert "Two fees come to $90" in final
    assert comments(str(download(page, "With tracked changes")))
    assert (
        download(page, "tieout.xlsx").read_bytes() == Path(result.run, "tieout.xlsx").read_bytes()
    )
    report = sverka.audit(result.run)
    assert (report.holds, report.signed.by, report.signed.left_open) == (True, "The controller", 0)
    press(page, "Close")
    press(page, "Withdraw the signature")
    expect(page.locator("h1")).to_have_text("Nothing is left to decide")


def test_a_rejection_and_a_typed_value_update_the_page_and_can_be_undone(serve, visit):  # noqa: F811
    page = visit(serve(memo()[1]))
    made = page.locator("#documents ins")
    choose(page, "$130")
    press(page, "Reject")
    press(page, "Keep the original")
    expect(made).to_have_count(0)
    page.locator("#toast").get_by_text("Undo").click()
    expect(made).to_have_count(3)
    choose(page, "$130")
    press(page, "Type a value")
    page.get_by_label("Your value").fill("much")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("not one figure")
    page.get_by_label("Your value").fill("125")
    page.keyboard.press("Enter")
    expect(made).to_have_text(["25%", "$125", "$125"])
    page.reload()
    choose(page, "$125")
    press(page, "Undo")
    expect(made).to_have_text(["20%", "$120", "$120"])
    press(page, "Sign off")
    expect(page.get_by_label("Sign with 4 points still open")).to_have_attribute("required", "true")


def test_pages_and_rows_come_on_demand_and_all_corrections_are_accepted_at_once(serve, visit):  # noqa: F811
    demo = lay_out_demo(Path("demo"))
    result = sverka.check(
        demo / "memo.docx", sources=demo / "sources", task=demo / "task.md", ties=demo / "ties.json"
    )
    page = visit(serve(result))
    page.locator(".command button").click()
    page.keyboard.type("The controller")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Accept all").click()
    expect(page.locator(".card").first).to_contain_text("Accepted by The controller")
    expect(page.get_by_text("Corrected in the copy")).to_have_count(0)
    choose(page, "1,187")
    expect(page.locator("#detail .box")).to_be_in_viewport()
    choose(page, "1,156")
    expect(page.locator("#detail")).to_contain_text("1,156 rows used, 44 left out")


def test_a_pasted_picture_is_shown_so_that_a_person_can_vouch_for_it(serve, visit):  # noqa: F811
    png = io.BytesIO()
    Image.new("RGB", (400, 300), "navy").save(png, "PNG")
    note = f"![Sales](data:image/png;base64,{base64.b64encode(png.getvalue()).decode()})"
    page = visit(serve(checked(f"Sales rose.\n\n{note}", "Sales rose.")))
    page.locator("#findings").get_by_text("A picture").click()
    expect(page.locator("#detail img")).to_have_js_property("naturalWidth", 400)


def test_only_our_own_page_at_the_whole_address_is_answered(serve):
    _, result = memo()
    address = serve(result)
    root = address.rsplit("/", 2)[0]
    with httpx2.Client(trust_env=False) as client:
        refused = [
            client.get(f"{root}/"),
            client.get(f"{root}/{'a' * 32}/"),
            client.get(address, headers={"Host": "rebound.example"}),
            client.post(f"{address}decide", json=ACCEPT, headers={"Origin": "https://a.example"}),
            client.post(f"{address}decide", data={"choices": "x"}),
        ]
        assert {reply.status_code for reply in refused} == {403}
        assert not Path(result.run, "decisions.json").exists()
        for query in ("file?name=../run.json", "file?name=run.json&form=record", "snip?file=a"):
            assert client.get(address + query).status_code == 400
        assert client.post(f"{address}decide", json={"choices": 1}).status_code == 400
        assert "frame-ancestors 'none'" in client.get(address).headers["content-security-policy"]


def test_a_decision_from_the_command_line_is_not_lost_to_an_open_page(serve):
    _, result = memo()
    address = serve(result)
    sverka.decide(result.run, "F4", "dismiss", reason="It is in the budget.")
    reply = httpx2.post(f"{address}decide", json=ACCEPT, trust_env=False).json()
    assert [item["state"] for item in reply["items"]] == ["settled", "open", "settled"]


def test_the_command_prints_its_address_first_and_shows_a_run_with_no_ties():
    _, result = memo()
    Path(result.run, "ties.json").unlink()
    command = [sys.executable, "-m", "sverka", "open", result.run, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            page = httpx2.get(address, trust_env=False, timeout=30)
            assert page.content == Path(result.run, "report.html").read_bytes()
        finally:
            server.terminate()
