"""Steps that the tests of the HTML report share."""

from tellapart.report.html.page import render_html


def page_of(riddles, shareable=False):
    return render_html([riddles.summary()], riddles.journal, shareable=shareable)


def open_tab(page, tab, number=0):
    page.click(f"[data-to='{number}']")
    page.click(f"[data-set='{number}'] [data-tab={tab}]")
    return page


def address_of(page):
    return page.evaluate("location.hash")


def listed_cases(page):
    return page.locator(".current .grid tbody th > bdi").all_inner_texts()


def open_trials(page):
    """Each as its case, its player and its reason."""
    case = page.inner_text(".current .trial-title > bdi")
    return [
        (case, each.locator(".player bdi").inner_text(), each.locator(".reason").inner_text())
        for each in page.locator(".current .why").all()
    ]
