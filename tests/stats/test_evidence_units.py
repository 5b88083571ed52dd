from tellapart.stats.evidence_units import Point, unit_scores


def twins(**scores_by_case):
    return [
        Point("a", case, repeat, score, "pair")
        for case, scores in scores_by_case.items()
        for repeat, score in enumerate(scores)
    ]


def test_twins_weigh_the_same_whatever_their_repeats():
    assert unit_scores(twins(left=[1, 1, 1], right=[0])) == {"pair": 0.5}


def test_all_of_group_needs_both_twins_right_in_the_same_repeat():
    assert unit_scores(twins(left=[1, 0, 1, 1], right=[0, 1, 1, 1]), all_of_group=True) == {
        "pair": 0.5
    }


def test_unmeasured_points_are_left_out():
    points = [Point("a", "x", 0, 1), Point("a", "x", 1, None), Point("a", "y", 0, None)]
    assert unit_scores(points) == {"x": 1}


def test_rounding_does_not_move_a_steady_score():
    assert unit_scores(twins(left=[0.1] * 3)) == {"pair": 0.1}
