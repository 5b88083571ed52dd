import pytest

from tellapart.analysis.result_warning import ResultWarning
from tellapart.report.html.page import render_html

MARKUP = "</script><script>document.title='run'</script><!--<script>\"'><img src=x>"


def test_markup_and_cjk_stay_text_and_fit_a_phone(riddles, visit):
    riddles.ids[:3] = [MARKUP, "しゃっくり", "딸꾹질" * 40]
    riddles.reply = f"{MARKUP} はい 아니요 {'w' * 300}"
    riddles.play(MARKUP, 1).play("m@low", day="2026-02-01").play("m@high").play("n" * 90, missing=1)
    summary = riddles.summary()
    page = visit(render_html([summary, summary], riddles.journal, shareable=False))
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    page.locator("#s2 .grid a").first.click()
    assert page.inner_text("#trial-title") == f"{MARKUP} on {MARKUP}"
    assert page.locator("dialog .assistant").all_inner_texts() == [riddles.reply] * 2
    assert "男は水を頼んだ。 남자는" in page.text_content("dialog details")
    assert page.locator("dialog img").first.evaluate("i => i.decode().then(() => i.naturalWidth)")
    assert page.locator("#trial-body").evaluate("body => body.scrollWidth <= body.clientWidth")
    assert page.title() != "run" and page.locator("script").count() == 2


def test_the_keyboard_leads_from_a_diagnosis_to_a_trial_and_back(riddles, visit):
    riddles.notes = [ResultWarning("made_up", "Look twice.", cases=("CANARY-3",))]
    summary = riddles.play("good", 1).play("bad", 0).summary()
    page = visit(render_html([summary], riddles.journal, shareable=False))
    page.locator(".findings li", has_text="Look twice.").get_by_role("link").press("Enter")
    page.wait_for_selector(".grid a:focus")
    for key in ("ArrowDown", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert page.inner_text("dialog[open] h2") == "bad on CANARY-4"
    page.keyboard.press("Escape")
    assert page.locator("dialog[open]").count() == 0
    assert page.get_attribute(":focus", "href") == "#s1-c5-B"
    page.keyboard.press("Tab")
    assert page.locator(".grid a:focus").count() == 0


def test_an_address_and_a_strip_each_open_their_trial(riddles, visit):
    html = render_html([riddles.play("a").summary()], riddles.journal, shareable=False)
    page = visit(html, "#s1-c3-A")
    assert page.inner_text("dialog[open] h2") == "a on CANARY-2"
    page.get_by_role("button", name="Close").click()
    page.locator(".strips a").nth(3).click()
    assert page.inner_text("dialog[open] h2") == "a on CANARY-1"


@pytest.mark.parametrize(("scheme", "is_dark"), [("light", False), ("dark", True)])
def test_the_page_follows_the_colour_scheme(riddles, visit, scheme, is_dark):
    page = visit(render_html([riddles.play("a").summary()], None, shareable=True))
    page.emulate_media(color_scheme=scheme)
    ink, paper = page.evaluate(
        """() => ["color", "backgroundColor"].map(
            name => +getComputedStyle(document.body)[name].match(/\\d+/)[0])"""
    )
    assert (ink - paper if is_dark else paper - ink) > 150
