"""What a reader sees, measured in a real browser."""

import os
from dataclasses import replace
from itertools import combinations

import pytest
from report_pages import open_tab, page_of

from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.summary import summarise
from tellapart.report.html.page import render_html

BOXES = """(plot, selector) => [...plot.querySelectorAll(selector)]
  .map((each) => each.getBoundingClientRect().toJSON()).filter((box) => box.width)"""


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return min(across, min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])) > 1


@pytest.mark.parametrize("phone", [False, True])
def test_with_fifteen_players_every_mark_is_seen_and_named(riddles, visit, phone):
    names = [f"maker/{'モデル' if n % 4 else 'model'}-{n}" for n in range(15)]
    for n, name in enumerate(names):
        riddles.play(name, 1 if n < 9 else 0.5, cost=0.01 + n // 6, day=f"2026-01-0{1 + n // 13}")
    page, titles = visit(page_of(riddles), phone=phone), []
    for tab in ("cost", "details"):
        for plot in open_tab(page, tab).locator(".plot:visible").all():
            titles.append(plot.locator("h3").inner_text())
            marks, labels = (plot.evaluate(BOXES, each) for each in (".mark", ".name"))
            assert (len(marks), len(labels)) == (15, 0 if phone else 15), titles
            assert not [pair for pair in combinations([*marks, *labels], 2) if overlap(*pair)]
            width = page.viewport_size["width"]
            assert all(0 <= box["left"] < box["right"] <= width for box in [*marks, *labels])
            assert sorted(plot.locator(".player bdi").all_inner_texts()) == sorted(names)
    assert {"Score against cost", "Score against tokens"} < set(titles) and len(titles) == 5


def test_the_overview_of_six_players_and_five_suites_fits_one_screen(riddles, visit):
    for number in range(6):
        riddles.play(f"maker:model-{number}@high", number / 5, cost=number + 1)
    riddles.notes = [ResultWarning(kind, f"{kind} casts doubt. " * 20) for kind in "ABCDEFG"]
    own = riddles.summary().result_set
    sets = [replace(own, setup=replace(own.setup, suite=f"suite{n}")) for n in range(5)]
    page = visit(render_html(list(map(summarise, sets)), None, shareable=False))
    assert page.locator(".answers .picked").count() == 5 and page.is_visible(".overview .warnings")
    box = page.locator(".overview").bounding_box()
    assert box["y"] + box["height"] <= page.viewport_size["height"]


@pytest.mark.parametrize("phone", [False, True])
def test_the_navigation_stays_in_sight(riddles, visit, phone):
    page = open_tab(visit(page_of(riddles.play("a").play("b")), phone=phone), "details")
    page.evaluate("scrollTo(0, 900)")
    assert page.evaluate("scrollY") == 900
    for link in ("[data-to=overview]", "[data-tab=cases]"):
        assert 0 <= page.locator(link).bounding_box()["y"] < 150


@pytest.mark.parametrize("shareable", [False, True])
def test_a_table_that_scrolls_sideways_says_so(riddles, visit, shareable):
    def cue():
        table = page.get_by_role("region", name="Tokens and cost")
        table.scroll_into_view_if_needed()
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done, 50)))")
        before = table.evaluate("(each) => getComputedStyle(each, '::before').height")
        return table.evaluate("(each) => each.scrollWidth > each.clientWidth"), before

    if os.environ.get("FIREFOX") and shareable:
        pytest.skip("Without a script, Firefox shows only the shadow and the scroll bar.")
    page = open_tab(visit(page_of(riddles.play("a").play("b"), shareable), phone=True), "cost")
    scrolls, height = cue()
    assert scrolls and float(height.removesuffix("px")) > 10
    page.set_viewport_size({"width": 1280, "height": 720})
    assert cue() == (False, "0px")


@pytest.mark.skipif("FIREFOX" in os.environ, reason="Playwright cannot set Firefox's scheme.")
def test_the_page_follows_the_colour_scheme(riddles, visit):
    page = visit(page_of(riddles.play("a"), shareable=True))
    for scheme, sign in (("light", 1), ("dark", -1)):
        page.emulate_media(color_scheme=scheme)
        ink, paper = page.evaluate(
            """() => ["color", "backgroundColor"].map(
                name => +getComputedStyle(document.body)[name].match(/\\d+/)[0])"""
        )
        assert sign * (paper - ink) > 150
