"""A browser to read a report in. `make firefox` sets FIREFOX."""

import os

import pytest

from tellapart.sandbox.runtimes import find_browser, launch_options

DESKTOP, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 800}


# Not for the whole session: while Playwright is open, no other test can start an event loop.
@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    firefox, program = os.environ.get("FIREFOX"), find_browser()
    if not (firefox or program):
        pytest.skip("There is no Chrome, Edge or Chromium. Install one or set TELLAPART_BROWSER.")
    with sync_playwright() as playwright:
        if firefox:
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=firefox)
        else:
            yield playwright.chromium.launch(**launch_options(program))


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a report from a file. Any error, or request for anything else, fails the test."""
    context, faults = browser.new_context(), []
    context.set_default_timeout(15_000)
    file = tmp_path / "report.html"

    def open_page(html, address="", *, phone=False):
        file.write_text(html, encoding="utf-8")
        page = context.new_page()
        page.set_viewport_size(PHONE if phone else DESKTOP)
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda r: r.url.startswith((file.as_uri(), "data:")) or faults.append(r))
        page.goto(file.as_uri() + address)
        return page

    yield open_page
    context.close()
    assert faults == []
