"""Every view and trial has an address made from names, in a real browser."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect
from report_pages import address_of, listed_cases, open_tab, open_trials, page_of

from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.summary import summarise
from tellapart.report.html.page import render_html

AWKWARD = "a/b?c=d#e%20 &+ 事件"


def with_own_reasons(riddles):
    riddles.trials = [replace(t, reason=" ".join(map(str, t.id))) for t in riddles.trials]
    return riddles


@pytest.fixture
def field(riddles):
    riddles.ids[2] = AWKWARD
    return with_own_reasons(riddles.play("good", 1).play("org/bad@low", 0))


def saved_link(field, visit):
    page = open_tab(visit(page_of(field)), "cases")
    page.click("[data-key='cell 2 1']")
    page.get_by_role("link", name="Repeat 2").click()
    return address_of(page)


def test_a_trial_and_its_repeat_survive_reload_back_and_forward(field, visit):
    def shows(repeat):
        expect(page.locator(".current .reason")).to_have_text(f"org/bad@low {AWKWARD} {repeat}")

    page = open_tab(visit(page_of(field)), "cases")
    page.click("[data-key='cell 2 1']")
    shows(1)
    assert page.locator(".repeats a").all_text_contents() == ["Repeat 10%", "Repeat 20%"]
    page.get_by_role("link", name="Repeat 2").click()
    page.reload()
    shows(2)
    assert address_of(page).endswith("/org%2Fbad@low/2")
    page.evaluate("history.back()")
    shows(1)
    page.evaluate("history.back()")
    expect(page.locator(".grid a:focus")).to_have_attribute("data-key", "cell 2 1")
    for shown in (".leaderboard", ".overview"):
        page.evaluate("history.back()")
        expect(page.locator(shown)).to_be_visible()
    page.evaluate("history.go(4)")
    shows(2)


def test_a_saved_link_opens_the_same_trial_after_a_rewrite(field, visit):
    link = saved_link(field, visit)
    field.ids[:] = ["new", *reversed(field.ids)]
    field.trials.clear()
    field.play("a newcomer", 1).play("good", 0).play("org/bad@low", 0.9)
    summary = with_own_reasons(field).summary()
    other = summarise(replace(summary.result_set, source="other", trials=field.trials[::2]))
    page = visit(render_html([other, summary], field.journal, shareable=False), link)
    assert open_trials(page) == [(AWKWARD, "org/bad@low", f"org/bad@low {AWKWARD} 2")]


@pytest.mark.parametrize("lost", ["player", "case", "repeat", "set"])
def test_a_saved_link_says_when_its_trial_is_gone(field, visit, lost):
    link = saved_link(field, visit)
    gone = {"player": "org/bad@low", "case": AWKWARD, "repeat": 2}
    field.trials = [t for t in field.trials if lost == "set" or getattr(t.id, lost) != gone[lost]]
    result_set = field.summary().result_set
    summary = summarise(replace(result_set, source="other") if lost == "set" else result_set)
    page = visit(render_html([summary], field.journal, shareable=False), link)
    assert page.inner_text("#gone h1") == "That trial is gone"
    assert not page.locator(".why").count()
    page.locator("#gone a").first.click()
    expect(page.locator("article")).to_be_visible()


def test_a_link_by_position_or_a_mangled_one_opens_no_trial(field, visit):
    page = visit(page_of(field), "#s1-c3-A")
    assert "gave only a position" in page.inner_text("#gone")
    suite = page.get_attribute("[data-to='0']", "href")
    for mangled in ("#/%E0%A4%A", "#//", "#/riddles", f"{suite}/trial", f"{suite}/nowhere"):
        page.click("[data-to=overview]")
        page.evaluate("(hash) => { location.hash = hash; }", mangled)
        expect(page.locator("#gone")).to_contain_text("gone")


@pytest.mark.parametrize("shareable", [False, True])
def test_no_link_is_dead(field, visit, shareable):
    field.notes = [
        ResultWarning("made_up", "Look.", cases=(AWKWARD, "never played")),
        ResultWarning("made_up", "Look again.", cases=("CANARY-5",)),
        ResultWarning("stale", "Not here.", cases=("never played",)),
    ]
    page = visit(page_of(field, shareable))
    dead = page.evaluate("""() => {
      const links = [...document.querySelectorAll("a")];
      return [links.length, ...links.filter((link) => {
        if (!document.scripts.length) return !document.getElementById(link.hash.slice(1));
        link.click();
        return document.querySelector("#gone.current, .current .count .warnings");
      }).map((link) => link.hash)];
    }""")
    assert dead[0] > (4 if shareable else 50) and dead[1:] == []
    if not shareable:
        open_tab(page, "result").locator("li", has_text="Look again.").get_by_role("link").click()
        assert listed_cases(page) == ["CANARY-5"]


def test_a_strip_opens_its_own_repeat(field, visit):
    page = open_tab(visit(page_of(field)), "details")
    page.locator(".strips a").nth(3).click()
    assert open_trials(page) == [("CANARY-1", "good", "good CANARY-1 2")]


def test_selecting_text_leaves_the_trial_open(field, visit):
    page = visit(page_of(field), link := saved_link(field, visit))
    box = page.locator(".reason").bounding_box()
    page.mouse.move(box["x"] + 150, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] - 30, box["y"] + 10, steps=4)
    page.mouse.up()
    assert "org/bad" in page.evaluate("getSelection().toString()")
    assert address_of(page) == link and page.is_visible(".why")


def test_a_shared_page_needs_no_script_to_move_between_views(field, visit):
    page = visit(page_of(field, shareable=True))
    assert page.is_visible(".overview") and not page.is_visible("article")
    open_tab(page, "cost").reload()
    assert page.locator(".view:visible").get_attribute("data-view") == "cost"
    page.evaluate("history.back()")
    expect(page.locator(".leaderboard")).to_be_visible()
