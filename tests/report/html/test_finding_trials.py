"""The grid's search, filters and order, and the keyboard, in a real browser."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect
from report_pages import listed_cases, open_tab, open_trials, page_of


def names(*numbers):
    return [f"CANARY-{number}" for number in numbers]


@pytest.fixture
def field(riddles):
    """a wins every case. b loses 1, 2 and half of 3, and fails 4. c loses 2, and lacks 0."""
    riddles.reply = "はい、Ｔｏｋｙｏ"
    riddles.play("a", 1)
    riddles.reply = "plain"
    riddles.play("b", 1).play("c", 1, missing=1)
    lost = {("b", 1), ("b", 2), ("b", 4), ("c", 2)}

    def changed(trial):
        who = trial.id.player, riddles.ids.index(trial.id.case)
        if who == ("b", 4):
            return replace(trial, status="failed", failure="cut off", score=0, reason="Too long.")
        is_lost = who in lost or (who, trial.id.repeat) == (("b", 3), 2)
        return replace(trial, score=0) if is_lost else trial

    riddles.trials = list(map(changed, riddles.trials))
    return riddles


@pytest.fixture
def page(field, visit):
    return open_tab(visit(page_of(field)), "cases")


def test_filters_combine_and_are_kept_in_the_address(page):
    for value, expected in [
        ("failed:cut off", names(4)),
        ("unmeasured", names(0)),
        ("lost", names(1, 2, 3, 4)),
    ]:
        page.select_option("[name=only]", value)
        assert listed_cases(page) == expected
    page.select_option("[name=tag]", "topic:CANARY sky")
    page.reload()
    assert listed_cases(page) == names(1, 3) and "2 of 12 cases" in page.inner_text(".count")
    page.evaluate("history.back()")
    expect(page.locator(".count")).to_contain_text("4 of 12 cases")
    page.get_by_role("link", name="Clear filters").click()
    assert len(listed_cases(page)) == 12


def test_search_reads_ids_cases_replies_and_reasons_in_any_width_or_case(page):
    for words, count in [
        ("y-1", 3),
        ("남자는", 12),
        ("tokyo はい", 12),
        ("TOO long", 1),
        ("(*", 0),
    ]:
        page.fill("[type=search]", words)
        assert len(listed_cases(page)) == count, words
    page.fill("[type=search]", "")
    page.keyboard.type("jk/ tokyo")
    assert page.input_value("[type=search]") == "jk/ tokyo"


def test_the_grid_sorts_by_difficulty_by_name_and_by_a_player(page):
    page.select_option("[name=sort]", "hardest")
    assert listed_cases(page)[:4] == names(2, 1, 4, 3)
    page.select_option("[name=sort]", "name")
    assert listed_cases(page) == names(*range(12))
    page.click("[title='Sort by c']")
    assert (listed_cases(page)[0], listed_cases(page)[-1]) == tuple(names(2, 0))
    page.click("[title='Sort by c']")
    assert listed_cases(page)[-2:] == names(2, 0)


def test_two_players_are_shown_side_by_side_where_they_differ(page):
    page.select_option("[name=a]", "a")
    page.select_option("[name=b]", "b")
    assert page.locator(".differences h3 a").all_inner_texts() == names(1, 2, 3, 4)
    assert "a did better on 4, and b on 0" in page.inner_text(".count [role=status]")
    left, right = page.locator(".differences li").first.locator(".message").all()
    assert (left.inner_text(), right.inner_text()) == ("はい、Ｔｏｋｙｏ", "plain")
    assert left.bounding_box()["x"] + left.bounding_box()["width"] < right.bounding_box()["x"]
    page.get_by_role("link", name="CANARY-3").click()
    page.reload()
    assert [player for _, player, _ in open_trials(page)] == ["a", "b"]
    assert page.locator(".repeats [aria-current]").all_text_contents()[1] == "Repeat 20%"


def test_an_unmeasured_trial_is_no_difference(page):
    page.select_option("[name=a]", "a")
    page.select_option("[name=b]", "c")
    assert page.locator(".differences h3 a").all_inner_texts() == names(2)
    assert "They differ on 1 of 11 cases compared here" in page.inner_text(".count")


def test_a_filter_that_no_longer_applies_is_named(page):
    page.evaluate("location.hash += '?tag=topic:lake&a=nobody'")
    expect(page.locator(".count .warnings")).to_contain_text("tag “topic:lake” or player “nobody”")


def test_the_keyboard_leads_to_a_trial_on_to_the_next_and_back(page):
    page.keyboard.press("/")
    page.keyboard.type("sea")
    while not page.locator(".grid a:focus").count():
        page.keyboard.press("Tab")
    for key in ("ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft", "Enter"):
        page.keyboard.press(key)
    assert open_trials(page) == [("CANARY-2", "b", "CANARY reason")]
    for key in ("j", "j", "k"):
        page.keyboard.press(key)
    assert open_trials(page) == [("CANARY-4", "b", "Too long.")]
    page.keyboard.press("Escape")
    assert page.get_attribute(":focus", "data-key") == "cell 4 1"
    assert page.input_value("[type=search]") == "sea"
    page.keyboard.press("Tab")
    assert not page.locator(".grid a:focus").count()


def test_a_long_grid_comes_in_pages_and_a_trial_returns_to_its_own(riddles, visit):
    riddles.ids = [f"case {number}" for number in range(130)]
    page = open_tab(visit(page_of(riddles.play("a"))), "cases")
    assert listed_cases(page) == riddles.ids[:100]
    page.click("[data-key='cell 99 0']")
    page.keyboard.press("j")
    page.keyboard.press("Escape")
    assert listed_cases(page) == riddles.ids[100:]


def test_the_grid_keeps_its_place_through_sorting_hiding_and_reload(riddles, visit):
    def place():
        return page.locator(".cells").evaluate("(box) => [box.scrollLeft > 200, box.scrollTop]")

    riddles.ids = [f"case {number}" for number in range(30)]
    for number in range(25):
        riddles.play(f"p{number:02}", 1)
    page = open_tab(visit(page_of(riddles)), "cases")
    page.click("[title='Sort by p24']")
    assert place() == [True, 0]
    page.locator(".cells").evaluate("(box) => { box.scrollTop = 300; }")
    page.uncheck("[value=p00]")
    page.reload()
    assert place() == [True, 300]
