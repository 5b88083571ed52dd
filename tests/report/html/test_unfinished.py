"""A player with unmeasured trials, or with only some of the cases, is never shown as finished."""

import re
from dataclasses import replace

import pytest

from tellapart.analysis.headline import answer
from tellapart.analysis.summary import summarise
from tellapart.core.trials import SEPARATING_ONLY, UNTIL_CLEAR
from tellapart.report import tables
from tellapart.report.as_json import summary_json
from tellapart.report.html.page import render_html
from tellapart.report.markdown import render_markdown

SHORT = "m@high"


@pytest.fixture
def field(riddles):
    """The short run wins every case that it played."""
    riddles.ids = [f"CANARY-{n}" for n in range(20)]
    riddles.play("m@low", 0).play("m@medium", 0, day="2026-02-01").play(SHORT, 1)
    return riddles


def cut_short(riddles, how):
    def is_lost(trial):
        return trial.id.player == SHORT and trial.id.case in riddles.ids[12:]

    lost = [replace(t, status="unmeasured", score=None) for t in riddles.trials if is_lost(t)]
    riddles.trials = [trial for trial in riddles.trials if not is_lost(trial)]
    riddles.trials += lost if how == "unmeasured" else []
    return riddles.summary()


def test_a_finished_leader_is_the_best(field):
    assert answer(field.summary())[0] == "m@high is the best, clearly ahead of both others."


@pytest.mark.parametrize("how", ["unmeasured", "never planned"])
def test_an_unfinished_leader_is_not_the_best_in_any_form(field, how):
    summary = cut_short(field, how)
    found = summary_json(summary)
    pages = [render_html([summary], None, shareable=shareable) for shareable in (False, True)]
    for text in (found["answer"], render_markdown([summary]), *pages):
        assert "is the best" not in text
    assert [(each["player"], each["finished"]) for each in found["players"]] == [
        ("m@low", True),
        ("m@medium", True),
        (SHORT, False),
    ]


def test_a_lead_on_some_cases_is_said_with_their_number(field):
    assert answer(cut_short(field, "never planned"))[0] == (
        "m@high has no rank, with 12 of 20 cases, but on those it is ahead of both others."
    )


def test_it_is_not_counted_among_those_that_finished(field):
    summary = cut_short(field.play("stopped", missing=1), "never planned")
    assert answer(summary)[1].startswith("Among the rest: m@high has no rank")


@pytest.mark.parametrize(
    ("selections", "is_best"), [([UNTIL_CLEAR], True), ([UNTIL_CLEAR, SEPARATING_ONLY], False)]
)
def test_stopping_at_a_clear_lead_ends_a_run_but_leaving_cases_out_does_not(
    field, selections, is_best
):
    field.ids += [f"CANARY-{n}" for n in range(20, 40)]
    field.trials.clear()
    result_set = field.play("m@low", 0).play("m@medium", 0).play(SHORT, 1).summary().result_set
    result_set = replace(
        result_set,
        trials=result_set.trials[:-10],
        selections={(SHORT, selection) for selection in selections},
    )
    assert ("m@high is the best" in " ".join(answer(summarise(result_set)))) == is_best


@pytest.mark.parametrize("shareable", [False, True])
@pytest.mark.parametrize("how", ["unmeasured", "never planned"])
def test_it_is_in_no_chart(field, how, shareable):
    page = render_html([cut_short(field, how)], None, shareable=shareable).replace("<wbr>", "")
    figures = re.findall("<figure.*?</figure>", page, re.DOTALL)
    assert len(figures) == (7 if shareable else 10)
    assert all("m@low" in figure and SHORT not in figure for figure in figures)


def test_its_numbers_come_with_how_much_it_played(field):
    summary = cut_short(field, "never planned")
    for table in (tables.leaderboard(summary), tables.spending(summary), *tables.details(summary)):
        cells = [cell for line in (table.header, *table.rows) for cell in line]
        assert [cell for cell in cells if SHORT in cell] == ["m@high (12 of 20 cases)"]
    page = render_html([summary], None, shareable=True)
    suite = page.partition("<article")[2].replace("<wbr>", "")
    assert set(re.findall(f"<bdi>{SHORT}</bdi>(.*?)</span>", suite)) == {
        ' <small class="tag">12 of 20 cases</small>'
    }
    assert page.count(' partial"') == 1


def test_the_bill_of_an_incomplete_run_says_so(field):
    assert tables.spending(cut_short(field, "unmeasured")).rows[-1][0] == "m@high (incomplete)"
