"""Measures the HTML report of a workspace: writing it, and opening it in a browser."""

import time

from playwright.sync_api import sync_playwright

from tellapart.sandbox.runtimes import find_browser, launch_options

FIRST_PAINT = """new Promise((done) => new PerformanceObserver((list) => {
  for (const each of list.getEntriesByName("first-contentful-paint")) done(each.startTime / 1000);
}).observe({ type: "paint", buffered: true }))"""


def page_costs(release):
    file = release.folder / "report.html"
    release.measure("show", "decisions", "case-1")  # Any migration is paid here.
    writing = release.measure("report", "--html", str(file))
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(**launch_options(find_browser())).new_page()
        start = time.perf_counter()
        page.goto(file.as_uri(), timeout=0)
        loaded = time.perf_counter() - start
        painted = page.evaluate(FIRST_PAINT)
    return {
        "Writing, CPU seconds": writing.seconds,
        "Writing, peak MB": writing.megabytes,
        "The file, MB": file.stat().st_size / 1e6,
        "Opening, seconds to the first screen": painted,
        "Opening, seconds until all has loaded": loaded,
    }
