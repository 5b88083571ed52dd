"""A player has one mark everywhere, and hiding it changes no verdict."""

import re
from dataclasses import replace

import pytest
from report_pages import open_tab, page_of

from tellapart.analysis.hiding import with_only
from tellapart.analysis.summary import summarise
from tellapart.report import tables
from tellapart.report.html.page import render_html
from tellapart.report.view import views_of

MARKS = """() => [...document.querySelectorAll(".player")].map((each) => {
  const badge = each.querySelector(".badge");
  const name = each.querySelector("bdi").textContent;
  return [name, badge.textContent, getComputedStyle(badge).backgroundColor].join(" ");
})"""


def test_a_player_keeps_its_mark_in_every_suite(riddles, visit):
    first = riddles.play("a", 0).play("b", 0.5).play("c", 1).summary()
    trials = [replace(t, score=1 - t.score) for t in riddles.trials if t.id.player != "a"]
    setup = replace(first.result_set.setup, suite="others")
    second = summarise(replace(first.result_set, setup=setup, trials=trials))
    page = open_tab(visit(render_html([first, second], None, shareable=False)), "cases", 1)
    page.locator(".grid td a").first.click()
    marks = set(page.evaluate(MARKS))
    assert len(marks) == len({mark.partition("rgb")[2] for mark in marks}) == 3


@pytest.mark.parametrize("shareable", [False, True])
def test_a_hidden_player_leaves_every_table_and_chart_and_no_verdict_changes(
    riddles, visit, shareable
):
    riddles.play("top", 1, cost=1).play("dropped", 0.6, cost=0.1).play("last", 0, cost=0.01)
    page = open_tab(visit(page_of(riddles, shareable)), "result")
    kept = ["article .answer", ".leaderboard [data-p='1']"]
    before = [page.inner_text(each) for each in kept]
    assert not page.is_visible(".hiding")
    page.uncheck("[value=dropped]")
    assert [page.inner_text(each) for each in kept] == before and page.is_visible(".hiding")
    assert "dropped" not in page.inner_text(".leaderboard") + page.inner_text(".matrix")
    for tab in ("cost", "details", *(() if shareable else ("cases",))):
        shown = open_tab(page, tab).inner_text(".view:visible")
        assert "top" in shown and "dropped" not in shown
    page.get_by_role("button", name="Show all").click()
    assert "dropped" in page.inner_text(".view:visible") and not page.is_visible(".hiding")


def test_hiding_survives_a_reload_and_redraws_the_frontier(riddles, visit):
    def corners():
        return len(page.locator(".frontier").first.get_attribute("points").split())

    riddles.play("top", 1, cost=1).play("middle", 0.6, cost=0.1).play("last", 0, cost=0.01)
    page = open_tab(visit(page_of(riddles.play("dear", 0.2, cost=2))), "cost")
    assert corners() == 3
    page.uncheck("[value=middle]")
    open_tab(page, "cost").reload()
    assert corners() == 2 and not page.is_checked("[value=middle]")


@pytest.mark.parametrize("with_a_model", [False, True])
def test_the_page_and_the_terminal_rank_controls_alike(riddles, with_a_model):
    riddles.play("control:all", 1, harness="control").play("control:none", 0, harness="control")
    summary = (riddles.play("model") if with_a_model else riddles).summary()
    ranks = re.findall('<span class="rank">(.)', page_of(riddles).replace("–", "-"))
    assert ranks == [line[0] for line in tables.leaderboard(summary).rows]
    assert ranks == (["1", "-", "-"] if with_a_model else ["1", "2"])


def test_marks_and_addresses_are_the_same_whatever_else_is_shown(riddles):
    whole = riddles.play("a").play("b").play("local:/z").summary().result_set
    whole = replace(whole, setup=replace(whole.setup, seed="fingerprint"))
    first, own, past = (
        summarise(replace(whole.without_players(set(whole.players) - {name}), **changes))
        for name, changes in [
            ("b", {"source": "a"}),
            ("local:/z", {}),
            ("a", {"is_past": True, "source": "old"}),
        ]
    )
    for shareable in (False, True):
        reports = ([first, own], [first, own, past], with_only([first, own], ["local:/z"]))
        views = [views_of(each, shareable=shareable)[min(len(each) - 1, 1)] for each in reports]
        assert [[badge.letter for badge in view.badges.values()] for view in views] == [["B"]] * 3
        assert {view.address for view in views} == {views_of([own], shareable=shareable)[0].address}
