"""Pages in a real browser. No page may log an error, or ask for anything that is not ours."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser):
    """Opens a file, with no network, or the address of a server."""
    pages, trouble = [], []

    def visit(where, width=1300):
        is_served = isinstance(where, str)
        address = where if is_served else where.as_uri()
        page = browser.new_page(viewport={"width": width, "height": 800}, offline=not is_served)
        pages.append(page)
        page.set_default_timeout(20_000)
        # A refused decision is logged as a failed request, and the page says why.
        page.on("console", lambda line: "400" in line.text or trouble.append(line.text))
        page.on("pageerror", trouble.append)
        own = ("file:", "data:", address)
        page.on("request", lambda asked: asked.url.startswith(own) or trouble.append(asked.url))
        page.goto(address)
        return page

    yield visit
    for page in pages:
        page.close()
    assert not trouble
