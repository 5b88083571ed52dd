"""A browser to read a report in."""

import pytest

from tellapart.sandbox.runtimes import find_browser, launch_options


# Not for the whole session: while Playwright is open, no other test can start an event loop.
@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not (program := find_browser()):
        pytest.skip("There is no Chrome, Edge or Chromium. Install one or set TELLAPART_BROWSER.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**launch_options(program))


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a report from a file. Any error, or request for anything else, fails the test."""
    context, faults = browser.new_context(viewport={"width": 375, "height": 700}), []
    file = tmp_path / "report.html"

    def open_page(html, anchor=""):
        file.write_text(html, encoding="utf-8")
        page = context.new_page()
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda r: r.url.startswith((file.as_uri(), "data:")) or faults.append(r))
        page.goto(file.as_uri() + anchor)
        return page

    yield open_page
    context.close()
    assert faults == []
