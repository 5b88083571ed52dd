"""The order of labels, the shading of a ladder, and small costs."""

from dataclasses import replace

import pytest

from tellapart.analysis.measures import in_natural_order, shares_of_best
from tellapart.core.score_spec import Chart
from tellapart.core.text import dollars
from tellapart.report import tables
from tellapart.report.as_json import summary_json
from tellapart.report.charts import draw_charts
from tellapart.report.view import views_of


@pytest.mark.parametrize(
    "labels",
    [
        ["easy", "medium", "hard"],
        ["very_easy", "Easy", "MEDIUM", "hard", "very-hard", "(none)", "unrated"],
        ["low", "medium", "high"],
        ["初級", "中級", "上級"],
        ["level 2", "Level 9", "level 10"],
        ["-3", "-1", "0.25", "0.5", "2", "10", "all"],
        ["2025-12", "2026-01", "2026-10"],
        ["geography", "long", "maths"],
        ["", "A", "a", "²"],
    ],
)
def test_labels_take_their_natural_order(labels):
    assert in_natural_order(reversed(labels * 2)) == labels


def test_every_form_orders_a_breakdown_alike(riddles):
    order = ["easy", "medium", "hard"]
    for number, trial in enumerate(riddles.play("m").trials):
        trial.labels["topic"] = order[-number % 3 - 1]
    summary = riddles.summary()
    [chart] = draw_charts([Chart("breakdown", "", "topic")], *views_of([summary], shareable=False))
    table = next(each for each in tables.details(summary) if each.title == "By topic")
    assert chart.columns == [row[0] for row in table.rows] == order
    assert list(summary_json(summary)["players"][0]["breakdowns"]["topic"]) == order


@pytest.mark.parametrize(
    ("values", "shares"),
    [
        ([4, 1, 0, None], [1, 0.25, None, None]),
        ([0, -2, -4], [1, 0.5, 0]),
        ([-1, -3, None], [1, 0, None]),
        ([-2, -2], [1, 1]),
        ([2, 0, -2], [1, 0.5, 0]),
        ([0, None], [None, None]),
    ],
)
def test_the_highest_value_has_the_whole_share(values, shares):
    found = shares_of_best(dict(enumerate(values)))
    assert [found.get(number) for number in range(len(values))] == shares


def test_a_ladder_of_negative_metrics_is_shaded(riddles):
    riddles.play("even").play("behind")
    riddles.trials[:] = [
        replace(trial, metrics={"turns": 0 if trial.id.player == "even" else -5})
        for trial in riddles.trials
    ]
    [view] = views_of([riddles.summary()], shareable=False)
    [ladder] = draw_charts([Chart("ladder", "", "", legend=["turns"])], view)
    assert ladder.cells == {"even": [("0", 4)], "behind": [("-5", 0)]}


@pytest.mark.parametrize(
    ("amount", "words"),
    [
        (0, "$0.00"),
        (4.3e-9, "$0.0000000043"),
        (0.0000432, "$0.000043"),
        (0.0004, "$0.00040"),
        (0.000999, "$0.0010"),
        (0.00123, "$0.0012"),
        (0.1234, "$0.1234"),
        (1234.5, "$1,234.50"),
    ],
)
def test_a_cost_has_at_least_two_figures(amount, words):
    assert dollars(amount) == words
