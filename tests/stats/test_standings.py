import random

import pytest

from tellapart.stats.comparison import compare
from tellapart.stats.evidence_units import Point
from tellapart.stats.scale import Scale
from tellapart.stats.standings import assess


def table(**scores_by_player):
    return [
        Point(player, f"case-{index}", 0, score)
        for player, scores in scores_by_player.items()
        for index, score in enumerate(scores)
    ]


def only_verdict(points, **scale):
    (verdict,) = assess(points, Scale(**scale)).verdicts
    return verdict


def ranks(points, **options):
    return [(each.player, each.rank) for each in assess(points, Scale(), **options).standings]


def test_two_players_get_the_same_answer_as_compare():
    ann, bob = [1] * 20 + [0] * 4, [0] * 12 + [1] * 12
    pair, expected = only_verdict(table(bob=bob, ann=ann)), compare(ann, bob)
    assert (pair.a, pair.b, pair.cases) == ("ann", "bob", 24)
    assert (pair.verdict, pair.low, pair.high) == (expected.verdict, expected.low, expected.high)
    assert pair.difference == pytest.approx(1 / 3)


def test_players_that_cannot_be_told_apart_share_a_rank():
    points = table(cat=[0] * 24, bob=[1] * 24, ann=[1] * 23 + [0])
    assert ranks(points) == [("bob", 1), ("ann", 1), ("cat", 3)]


def test_lower_can_be_better():
    points = table(ann=[90] * 20, bob=[10] * 20)
    pair = only_verdict(points, bounds=(0, 100), higher_is_better=False, percent=False)
    assert (pair.a, pair.verdict, pair.difference) == ("bob", "better", -80)
    assert pair.low < -80 < pair.high < 0
    assert pair.sentence == (
        f"bob is better than ann on 20 cases, by between {-pair.high:.1f} and {-pair.low:.1f}."
    )


def test_repeats_and_twins_add_no_evidence():
    points = [
        Point(player, f"{group}-{twin}", repeat, score, group)
        for player, score in (("ann", 1), ("bob", 0))
        for group in "xyz"
        for twin in range(2)
        for repeat in range(5)
    ]
    result = assess(points, Scale())
    assert (result.standings[0].planned, result.standings[0].measured) == (30, 30)
    assert result.verdicts == [only_verdict(table(ann=[1] * 3, bob=[0] * 3))]


def test_only_whole_results_of_real_players_are_ranked():
    points = table(
        control=[1] * 30, gap=[1] * 23 + [None], short=[1] * 10, idle=[None] * 24, whole=[0] * 24
    )
    assert ranks(points, unranked=["control"]) == [
        ("whole", 2),  # "short" beat it on the ten cases that they share.
        ("short", None),
        ("gap", None),
        ("idle", None),
        ("control", None),
    ]


def test_nothing_measured_gives_no_score():
    (standing,) = assess(table(ann=[None] * 3), Scale()).standings
    assert (standing.planned, standing.measured, standing.complete) == (3, 0, False)
    assert (standing.score, standing.low, standing.high, standing.units) == (None, None, None, {})
    assert assess([], Scale()).standings == []


def test_pairs_use_only_the_cases_that_both_were_given():
    pair = only_verdict(table(ann=[0] * 10 + [None], bob=[1] * 10))
    assert (pair.a, pair.verdict, pair.cases) == ("bob", "better", 10)


def test_one_twin_is_not_set_against_two():
    points = [
        Point("ann", "left", 0, 1, "pair"),
        Point("ann", "right", 0, 0, "pair"),
        Point("bob", "left", 0, 1, "pair"),
    ]
    assert only_verdict(points).difference == 0
    assert ranks(points) == [("ann", 1), ("bob", None)]


def test_a_missing_repeat_gives_bounds():
    pair = only_verdict([*table(ann=[1, 1], bob=[0, 1]), Point("bob", "case-0", 1, None)])
    assert (pair.verdict, pair.difference, pair.low, pair.high) == ("incomplete", None, 0.25, 0.5)
    assert "ann could finish anywhere from 25.0 points ahead to 50.0 points ahead" in pair.sentence


def test_no_shared_cases_is_said():
    pair = only_verdict([Point("ann", "x", 0, 1), Point("bob", "y", 0, 1)])
    assert (pair.verdict, pair.cases, pair.low, pair.high) == ("incomplete", 0, -1, 1)
    assert pair.sentence == "ann and bob have no cases in common, so they cannot be compared."


def test_real_players_widen_the_interval_and_controls_do_not():
    two = table(ann=[1] * 6, bob=[0] * 6)
    three = two + table(cat=[0] * 6)
    assert only_verdict(two).verdict == "better"
    assert assess(three, Scale(), unranked={"cat"}).verdicts[0] == only_verdict(two)
    corrected = assess(three, Scale()).verdicts[0]
    assert corrected.verdict == "unclear"
    assert corrected.low < 0


@pytest.mark.parametrize(
    ("ann", "bob", "outcome"),
    [([1], [1], "same"), ([1], [0], "better"), ([1, 0, 1, 1], [0, 1, 0, 1], "better")],
)
def test_the_forecast_is_about_what_settles_it(ann, bob, outcome):
    pair = only_verdict(table(ann=ann, bob=bob))
    assert f"about {pair.more_cases} more cases" in pair.sentence
    copies = -(-(len(ann) + pair.more_cases) // len(ann))
    assert compare(ann * copies, bob * copies).verdict == outcome
    fewer = int(copies * 0.8)
    assert compare(ann * fewer, bob * fewer).verdict == "unclear"


def test_the_margin_decides_what_is_the_same():
    tie = table(ann=[1] * 24, bob=[1] * 24)
    assert only_verdict(tie, margin=0.2).sentence == (
        "ann and bob are the same to within 20.0 points on 24 cases."
    )
    never = only_verdict(tie, margin=0)
    assert (never.verdict, never.more_cases) == ("unclear", None)


def test_the_order_of_points_does_not_matter():
    rng = random.Random(0)
    scores = [rng.random() for _ in range(20)]
    points = table(cat=scores, bob=scores[::-1], ann=sorted(scores))
    expected = assess(points, Scale())
    assert [each.player for each in expected.standings] == ["ann", "bob", "cat"]
    rng.shuffle(points)
    assert assess(points, Scale()) == expected


@pytest.mark.parametrize(
    ("points", "message"),
    [(table(ann=[2]), "ann on case case-0.*outside"), (table(ann=[1]) * 2, "given twice")],
)
def test_bad_points_are_named(points, message):
    with pytest.raises(ValueError, match=message):
        assess(points, Scale())


@pytest.mark.parametrize("all_of_group", [False, True])
def test_cases_that_only_one_played_do_not_change_a_verdict(all_of_group):
    for seed in range(40):
        rng = random.Random(seed)
        points = [
            Point(player, f"case-{case}", repeat, score, f"group-{case // 3}" if case < 9 else None)
            for player in ("ann", "bob")
            for case in rng.sample(range(14), 11)
            for repeat, score in enumerate(rng.choices([0, 0.3, 1, None], [15, 15, 15, 1], k=2))
        ]
        shared = [p for p in points if len({q.player for q in points if q.case == p.case}) == 2]
        [found], [expected] = (
            assess(each, Scale(), all_of_group=all_of_group, unranked={"bob"}).verdicts
            for each in (points, shared)
        )
        assert found == expected
