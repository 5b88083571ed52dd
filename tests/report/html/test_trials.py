"""How a trial is drawn: a suite's blocks, outside text, and text too long for the page."""

import shlex
from dataclasses import replace

import pytest
from report_pages import open_tab, open_trials, page_of

from tellapart.core import explanation as e
from tellapart.core.suite import Suite
from tellapart.core.trials import Line, Stage
from tellapart.report.html import explanations, page_data
from tellapart.report.html.page import html_parts

MARKUP = "</script><script>document.title='run'</script><!--<script>\"'><img src=x>"
DIFF = """diff --git a/run.sh b/run.sh
old mode 100644
new mode 100755
diff --git a/notes.sql b/notes.sql
--- a/notes.sql
+++ b/notes.sql
@@ -1,2 +1,2 @@
 kept
--- a comment
+++ a sum
diff --git a/key b/key
new file mode 100600
--- /dev/null
+++ b/key
@@ -0,0 +1 @@
+secret
"""


@pytest.fixture
def explained(riddles, monkeypatch):
    """Gives the made-up suite an `explain`."""

    def use(explain):
        kind = type("Riddles", (Suite,), {"explain": staticmethod(explain)})
        monkeypatch.setattr(explanations, "suite_type", lambda _: kind)
        riddles.journal.save_stage("examined", Stage({}, [], {}))
        riddles.trials = [replace(t, stages=(*t.stages, "examined")) for t in riddles.trials]
        return page_of(riddles)

    return use


def first_trial(page):
    open_tab(page, "cases").locator(".grid td a").first.click()
    return page


def unfold(page):
    while page.locator(".trial details:not([open])").count():
        page.evaluate("""() => Promise.all([...document.querySelectorAll(".trial details")]
          .filter((each) => !each.open).map((each) => new Promise((done) => {
            each.addEventListener("toggle", done);
            each.open = true;
          })))""")


def test_outside_text_stays_text_in_every_view_and_block_and_fits_a_phone(
    riddles, explained, visit
):
    words = f"{MARKUP} はい 아니요 {'w' * 300}"
    riddles.ids[:3], riddles.reply = [MARKUP, "しゃっくり", "딸꾹질" * 40], words
    riddles.play(MARKUP, 1).play("m@low", day="2026-02-01").play("m@high").play("n" * 90, missing=1)
    finding = e.Finding(words, "bad", words)
    blocks = [
        *(kind(words, words) for kind in (e.Prose, e.Preformatted, e.Code, e.Diff)),
        e.Findings(words, [finding]),
        e.Checks(words, [e.Check(words, False, words, words, words)]),
        e.Turns(words, [e.Turn(words, words, "good", [finding], [Line("host", "user", words)])]),
        e.Group(words, [e.Terminal(words, [e.Step(words, words, words, words, words)])], True),
    ]
    page = visit(explained(lambda _: blocks), phone=True)
    for tab in ("result", "cost", "details", "cases"):
        assert MARKUP in open_tab(page, tab).inner_text(".current")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), tab
    unfold(first_trial(page))
    assert open_trials(page) == [(MARKUP, MARKUP, "CANARY reason")]
    assert page.inner_text(".trial").count(words) == 30
    assert "男は水を頼んだ。 남자는" in page.inner_text(".fields")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.evaluate("(words) => { location.hash = `#/${encodeURIComponent(words)}`; }", MARKUP)
    page.wait_for_selector("#gone.current")
    assert MARKUP in page.inner_text("#gone") and page.title() != "run"
    assert not page.locator("img, script:not([type])").count()


def test_diffs_code_drawings_and_turns_are_laid_out(riddles, explained, visit):
    turns = [e.Turn(f"Is it {n}?", "no", traffic=[Line("host", "user", "ask")]) for n in range(100)]
    blocks = [
        e.Diff("Diff", DIFF),
        e.Code("game.js", "one\ntwo\n"),
        e.Preformatted("Board", "#." * 400),
        e.Turns("Turns", turns),
    ]
    riddles.play("a")
    page = first_trial(visit(explained(lambda _: blocks)))
    assert page.locator(".file > summary").all_text_contents() == [
        "run.shmode 644 → 755",
        "notes.sql+1−1",
        "key+1new, mode 600",
        "game.js2 lines",
    ]
    assert not page.locator(".diff, .messages").count()
    assert page.locator(".turn").last.inner_text().split() == ["100", "Is", "it", "99?", "no"]
    assert page.evaluate("document.documentElement.scrollHeight < 6 * innerHeight")
    drawing = page.locator(".block > pre")
    assert drawing.evaluate("(pre) => pre.scrollWidth > pre.clientWidth && pre.clientHeight < 60")
    page.get_by_text("game.js").click()
    page.wait_for_selector(".code")
    assert page.locator(".code > *").all_inner_texts() == ["1\n2", "one\ntwo"]


@pytest.mark.parametrize("explain", [lambda record: record.play["absent"], lambda _: ["no block"]])
def test_a_trial_that_its_suite_cannot_explain_shows_what_is_stored(
    riddles, explained, visit, explain, caplog
):
    riddles.play("a")
    page = first_trial(visit(explained(explain)))
    assert page.inner_text(".message.assistant") == "CANARY reply"
    assert caplog.text.count("riddles could not explain some trials") == 1
    assert page.locator(".trial img").evaluate("(i) => i.decode().then(() => i.naturalWidth)") == 1


def test_in_a_large_set_the_trials_that_lost_are_explained(riddles, explained, monkeypatch):
    monkeypatch.setattr(page_data, "LARGE_SET", 47)
    monkeypatch.setattr(page_data, "EXPLAINED_IN_A_LARGE_SET", 24)
    riddles.play("wins", 1).play("loses", 0)
    page = explained(lambda record: [e.Prose("", f"On {record.trial.id.player}.")])
    assert "On loses." in page and "On wins." not in page


@pytest.mark.parametrize("filler", ["w", "<", "語"])
def test_forty_replies_of_a_megabyte_give_a_page_under_five(riddles, filler):
    riddles.ids = ["only"]
    for number in range(20):
        riddles.reply = f"start {number} {filler * (1_000_000 // len(filler.encode()))} THE END"
        riddles.play(f"p{number}")
    riddles.trials = [replace(t, reason=f"{t.id} {riddles.reply}") for t in riddles.trials]
    page = page_of(riddles)
    assert 2_500_000 < len(page.encode()) < 5_000_000 and page.count(" THE END") == 60


@pytest.mark.skipif("os.name == 'nt'", reason="It reads the command as a POSIX shell would.")
def test_clipped_text_comes_with_the_command_for_the_rest(riddles, visit):
    riddles.ids, riddles.reply = ["-it's $(x)"], f"start {'long ' * 100_000}the end"
    page = first_trial(visit(page_of(riddles.play("my model"))))
    reply = page.inner_text(".message.assistant")
    assert reply.startswith("start") and "characters left out" in reply and reply.endswith("end")
    assert shlex.split(page.inner_text(".clipped code")) == [
        *("tellapart", "show", "riddles", "--full", "-m", "my model"),
        *("--repeat", "1", "--", "-it's $(x)"),
    ]
    summary = riddles.summary()
    demo = first_trial(
        visit("".join(html_parts([summary], riddles.journal, shareable=False, command=["demo"])))
    )
    assert demo.is_visible(".clipped") and not demo.locator(".clipped code").count()
