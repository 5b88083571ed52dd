"""Every mark of a plot is visible and named, wherever the players fall."""

import random
from itertools import combinations

import pytest

from tellapart.report.badges import Badge
from tellapart.report.charts import axes
from tellapart.report.charts.plot import Line, Mark, Plot
from tellapart.report.charts.plot_svg import NARROW, WIDE, draw
from tellapart.report.charts.text_fitting import shortened, width_of, wrapped

NAMES = [
    "m",
    "gpt-5@high",
    "日本語の大規模言語モデル",
    "한국어-모델",
    "W" * 200,
    "qwen/qwen3-8b@low",
]
SPREADS = {
    "anywhere": lambda rng: (rng.random(), rng.random()),
    "all in a corner": lambda rng: (1, 1),
    "all at zero": lambda rng: (0, 0),
    "one day": lambda rng: (0.1, rng.randrange(12) / 12),
    "all perfect": lambda rng: (rng.random(), 1),
    "a huddle": lambda rng: (rng.uniform(0.45, 0.55), rng.uniform(0.85, 0.95)),
}


def plot_of(points, with_lines=False, **fields):
    marks = [
        Mark(Badge(f"{NAMES[n % len(NAMES)]}{n}", n, False, False, False), x, y, "", (y / 2, y))
        for n, (x, y) in enumerate(points)
    ]
    lines = [Line([m.badge], [(0, 0), (m.x, m.y)]) for m in marks if with_lines]
    return Plot("", axes.linear("x", [1]), axes.linear("y", [1]), marks, lines, **fields)


def box_of(element):
    def get(name):
        return float(element.get(name))

    if element.tag == "circle":
        x, y, r = get("cx"), get("cy"), get("r")
        return x - r, y - r, x + r, y + r
    if element.tag == "rect":
        return get("x"), get("y"), get("x") + get("width"), get("y") + get("height")
    width = width_of(element.text, get("font-size"))
    left = get("x") - width * {"start": 0, "middle": 0.5, "end": 1}[element.get("text-anchor")]
    return left, get("y") - 12, left + width, get("y") + 3


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def by_player(root, kind):
    return {int(each.get("data-p")): each for each in root.iterfind(f".//*[@class='{kind}']")}


def assert_legible(plot, layout, all_named=True):
    drawing = draw(plot, layout)
    root = drawing.element
    badges = {number: box_of(mark[1]) for number, mark in by_player(root, "mark").items()}
    names = {number: box_of(name) for number, name in by_player(root, "name").items()}
    spots = {number: box_of(spot) for number, spot in by_player(root, "spot").items()}
    assert len(badges) == len(plot.marks)
    if all_named:
        assert names.keys() == (badges.keys() if layout is WIDE else set())
    boxes = [*badges.values(), *names.values(), *map(box_of, root.iterfind("*[@class='axis']"))]
    assert not [pair for pair in combinations(boxes, 2) if overlap(*pair)]
    assert not [spot for spot in spots.values() if any(overlap(spot, box) for box in boxes)]
    assert all(
        0 <= a < c <= layout.width and b >= 0 and d <= drawing.height for a, b, c, d in boxes
    )
    for number, (left, top, right, bottom) in names.items():
        assert overlap((left - 8, top - 8, right + 8, bottom + 8), badges[number])
    # The top of each interval is the player's true position.
    assert by_player(root, "leader").keys() == spots.keys()
    for number, interval in by_player(root, "range").items():
        left, top, right, bottom = spots.get(number, badges[number])
        true = float(interval.get("x2")), float(interval.get("y2"))
        assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx(true, abs=0.02)


@pytest.mark.parametrize("spread", SPREADS)
@pytest.mark.parametrize("players", [1, 2, 6, 15, 30])
def test_no_mark_or_name_hides_another(players, spread):
    rng = random.Random(players)
    plot = plot_of([SPREADS[spread](rng) for _ in range(players)], with_lines=players == 6)
    assert_legible(plot, WIDE)
    assert_legible(plot, NARROW)


@pytest.mark.parametrize("spread", ["anywhere", "all in a corner"])
def test_a_hundred_players_all_show(spread):
    rng = random.Random(0)
    plot = plot_of([SPREADS[spread](rng) for _ in range(100)])
    assert_legible(plot, WIDE, all_named=False)
    assert_legible(plot, NARROW)


def test_a_badge_with_room_stays_where_it_belongs():
    assert not draw(plot_of([(0.2, 0.2), (0.5, 0.9)]), WIDE).has_leaders


def test_a_crowd_keeps_the_order_of_its_scores():
    scores = [0.5, 0.52, 0.49, 0.55, 0.51, 0.48]
    marks = by_player(draw(plot_of([(0.3, y) for y in scores]), WIDE).element, "mark")
    assert sorted(marks, key=lambda number: box_of(marks[number][1])[1]) == [3, 1, 4, 0, 2, 5]


@pytest.mark.parametrize(
    ("higher_is_better", "by_cost", "on_frontier"),
    [(True, [0, 2, 1, 3, 4, 5], [0, 2, 5]), (False, [0, 1, 2, 3, 4, 5], [0, 4])],
)
def test_the_frontier_joins_those_that_nothing_cheaper_matches(
    higher_is_better, by_cost, on_frontier
):
    points = [(0, 0.3), (0.2, 0.4), (0.2, 0.6), (0.5, 0.6), (0.7, 0.1), (1, 0.9)]
    plot = plot_of(points, has_frontier=True, higher_is_better=higher_is_better)
    for drawing in plot.drawings():
        frontier = drawing.element.find("*[@class='frontier']")
        places = dict(each.split(",", 1) for each in frontier.get("data-points").split())
        assert list(map(int, places)) == by_cost
        assert frontier.get("points").split() == [places[str(number)] for number in on_frontier]
        assert frontier.get("data-up") == str(int(higher_is_better))
    assert "no verdict" in " ".join(plot.notes(*plot.drawings()))


def test_a_free_player_stands_apart_on_a_log_axis_of_tiny_costs():
    axis = axes.of_amounts("Cost", [0, 0.000043, 0.002], axes.dollar_tick)
    assert [words for _, words in axis.ticks] == [
        "$0",
        "$0.000010",
        "$0.00010",
        "$0.0010",
        "$0.010",
    ]
    assert 0 == axis.at(0) < axis.at(0.00001) < axis.at(0.000043) < axis.at(0.002) < 100


def test_crowded_ticks_are_thinned_but_keep_their_ends():
    ticks = [(day, f"2026-01-{day + 1:02}") for day in range(30)]
    plot = plot_of([(0, 0), (29, 1)])
    plot = Plot("", axes.Axis("Day", 0, 29, ticks), plot.y, plot.marks)
    assert_legible(plot, NARROW)
    assert {"2026-01-01", "2026-01-30"} <= set(draw(plot, NARROW).element.itertext())


def test_long_text_keeps_both_ends_or_all_its_words():
    name = "openrouter:meta-llama/llama-4-maverick-17b@high"
    short, lines = shortened(name, 150), wrapped(name, 150)
    assert short.startswith("openr") and short.endswith("@high") and "".join(lines) == name
    assert max(map(width_of, [short, *lines])) <= 150
