import html
import io
import re
from dataclasses import replace

import pytest
from report_pages import page_of
from rich.console import Console

from tellapart.analysis.hiding import with_only
from tellapart.analysis.measures import mean_curve
from tellapart.analysis.result_warning import ResultWarning
from tellapart.analysis.summary import summarise
from tellapart.report.charts import axes, trends
from tellapart.report.html.page import html_parts, render_html
from tellapart.report.transcript import print_trial
from tellapart.report.view import views_of


def figure(page, title):
    return re.search(f"<h3>{title}.*?</figure>", page, re.DOTALL)[0]


def test_the_shareable_form_holds_nothing_private(riddles):
    riddles.play("a", 0.9).play("b", 0.1).play("stopped", missing=3)
    riddles.notes = [
        ResultWarning("host_poor", "Look twice.", "CANARY more", ("CANARY-3",), shareable=True)
    ]
    full, shared = (page_of(riddles, shareable) for shareable in (False, True))
    for secret in ("-3", " reply", " reason", " cause", " more", " sea", " notes", ".lan:8080"):
        assert f"CANARY{secret}" in full
    assert "/home/CANARY" in full and ">Private<" in full and "was sent 12 of 12 cases" in full
    assert "CANARY" not in shared and "<script" not in shared and 'class="dots"' not in shared
    assert "Look twice." in shared and "Facts found" in shared


@pytest.mark.parametrize(
    "name",
    [
        "local:/home/CANARY/tiny",
        "local:~/CANARY/tiny@low",
        "local:C:\\CANARY\\tiny",
        "local:work/CANARY/tiny",
        "http://CANARY.lan:8080/v1",
    ],
)
def test_a_player_named_by_its_address_is_shared_without_it(riddles, name):
    page = page_of(riddles.play(name).play("openrouter:maker/model"), shareable=True)
    assert "CANARY" not in page and "openrouter:maker/model" in page


def test_every_kind_of_chart_is_drawn_unless_it_has_no_data(riddles):
    summary = riddles.play("a").summary()
    page = page_of(riddles)
    titles = [chart.title.replace("'", "&#39;") for chart in summary.spec.charts]
    assert [title for title in titles if f"<h3>{title}" not in page] == ["Never recorded"]


def test_an_unknown_cost_is_not_drawn(riddles):
    assert "Score against cost" not in page_of(riddles.play("unpriced", cost=None))
    chart = figure(page_of(riddles.play("priced", cost=0.25)), "Score against cost")
    assert chart.count('class="mark') == chart.count("<svg") and "at $0.2500" in chart
    assert "not drawn: unpriced." in chart


def test_an_incomplete_player_has_coverage_and_no_score(riddles):
    page = page_of(riddles.play("whole").play("stopped", 1, missing=3))
    entry = (
        page.split('<div class="entry" data-p')[2].split("</section>")[0].split('class="note"')[0]
    )
    assert "stopped" in entry and "18 of 24 measured" in entry and "%" not in entry
    assert "stopped" not in figure(page, "Score against tokens")


def test_efforts_and_days_are_drawn_in_order(riddles):
    riddles.play("m@high", 0.9).play("m@low", 0.5, day="2026-03-01").play("m@medium", 0.1)
    [view] = views_of([riddles.play("other@low", day="2025-12-31").summary()], shareable=False)
    [sweep] = trends.effort_sweeps(view)
    assert [mark.badge.name for mark in sweep.marks] == ["m@low", "m@medium", "m@high"]
    days = [day for _, day in trends.timeline(view).x.ticks]
    assert days == ["2025-12-31", "2026-01-05", "2026-03-01"]


def test_a_curve_keeps_its_last_value_and_counts_repeats_once(riddles):
    result_set = riddles.play("a").summary().result_set
    trials = result_set.trials[:3]
    for trial, series in zip(trials, ([2], [4], [0, 5, 7]), strict=True):
        trial.series["facts"] = series
    assert mean_curve(result_set, trials, "facts") == [1.5, 4, 5]


@pytest.mark.parametrize("values", [[0], [1e-7], [-3, 40], [0.0002, 9], [5, 5], [1, 1e9]])
def test_an_axis_holds_its_values(values):
    axis = axes.of_amounts("", values)
    assert all(0 <= axis.at(value) <= 100 for value in values)
    assert 2 <= len({words for _, words in axis.ticks}) == len(axis.ticks) <= 6


def test_a_repeated_text_is_kept_once(riddles):
    assert page_of(riddles.play("a").play("b")).count("CANARY rules") == 1


def test_without_a_journal_there_are_no_transcripts_or_providers(riddles):
    page = render_html([riddles.play("a").summary()], None, shareable=False)
    assert "CANARY reason" in page and "CANARY reply" not in page and "CANARY.lan" not in page


def test_the_terminal_shows_attachments_but_not_an_images_bytes(riddles):
    result_set, out = riddles.play("a").summary().result_set, io.StringIO()
    print_trial(Console(file=out), result_set, result_set.trials[0], riddles.journal)
    assert "+CANARY new" in out.getvalue() and "iVBOR" not in out.getvalue()


def test_the_demo_says_what_it_is_and_shows_cost_and_effort(user, tmp_path):
    assert user("demo", "decisions", "--out", "demo.html").status == 0
    page = (tmp_path / "demo.html").read_text(encoding="utf-8")
    assert "is a private benchmark" in page and "Every player in this demo is a script" in page
    assert "They are not models" in page and "Private<" not in page
    assert "Score against cost" in page and "scripted:large by effort" in page


def test_the_page_of_compare_gives_its_own_command(user, tmp_path):
    (tmp_path / "my scores.csv").write_text("player,case,score\na,1,1\nb,1,0")
    page = user("compare", "my scores.csv", "--lower-is-better", "--html", "-").out
    footer = html.unescape(re.search("<footer>.*<code>(.*)</code>", page, re.DOTALL)[1])
    assert footer.replace('"', "'") == (
        "tellapart compare 'my scores.csv' --lower-is-better --html FILE --share"
    )


def test_an_empty_report_says_so():
    assert "There are no results yet." in render_html([], None, shareable=False)


def overview_of_two(riddles, shown):
    own = riddles.summary().result_set
    sets = [replace(own, setup=replace(own.setup, suite=name)) for name in ("one", "two")]
    page = render_html(with_only(map(summarise, sets), shown), None, shareable=False)
    return page.partition('class="answers"')[2].partition("</ul>")[0]


def test_the_overview_keeps_the_verdict_beside_a_gap(riddles):
    riddles.play("a", 1).play("b", 0).play("c", missing=1)
    answers = overview_of_two(riddles, ["a", "b", "c"])
    assert "incomplete" in answers and "a is better than b" in answers and "★" in answers


@pytest.mark.parametrize("shown", [["b"], ["b", "c"]])
def test_the_overview_says_that_a_hidden_player_beats_the_pick(riddles, shown):
    answers = overview_of_two(riddles.play("a", 1).play("b", 0).play("c", 0), shown)
    assert "A hidden player is clearly better than b" in answers
    assert "☆" in answers and "★" not in answers


def test_the_show_command_names_the_same_workspace(riddles):
    command = ["report", "-m", "a", "--workspace", "mine"]
    parts = html_parts(
        [riddles.play("a").summary()], riddles.journal, shareable=False, command=command
    )
    assert '"tellapart show riddles --full --workspace mine"' in "".join(parts)
