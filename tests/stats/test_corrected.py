import random

import pytest

from tellapart.stats.judge_errors import Judged, sample_size, strata
from tellapart.stats.pairing import Pairing, PlayerScores
from tellapart.stats.scale import Scale

CASES, GRADES = 200, 60


def player(rng, pass_rate, wrongly_passed, grades=GRADES):
    """Its scores as the judge gave them, and as a review corrects them."""
    truths = [float(rng.random() < pass_rate) for _ in range(CASES)]
    by_judge = [truth or float(rng.random() < wrongly_passed) for truth in truths]
    groups = strata(
        Judged(judge, n < grades, truths[n] if n < grades else None)
        for n, judge in enumerate(by_judge)
    )
    sources = [None] * grades + [groups[judge] for judge in by_judge[grades:]]
    scores = truths[:grades] + [each.chance for each in sources[grades:]]
    columns = ("p", [(str(n), str(n)) for n in range(CASES)], [1] * CASES)
    return PlayerScores(*columns, by_judge), PlayerScores(
        *columns, scores, strata=sources, is_reviewed=True
    )


def verdicts(rate_a, rate_b, runs):
    rng = random.Random(0)
    pairs = [
        zip(player(rng, rate_a, 0), player(rng, rate_b, 0.5), strict=True) for _ in range(runs)
    ]
    found = [[Pairing(a, b, Scale()).compare(0.05).verdict for a, b in each] for each in pairs]
    return zip(*found, strict=True)


def test_a_biased_judge_makes_few_false_winners():
    plain, corrected = verdicts(0.6, 0.6, 300)
    assert plain.count("worse") > 0.9 * 300
    assert corrected.count("better") + corrected.count("worse") <= 0.05 * 300


def test_a_real_gap_that_the_judge_hides_is_found():
    plain, corrected = verdicts(0.8, 0.6, 50)
    assert plain.count("better") < 5 and corrected.count("better") > 35


def test_the_forecast_of_grades_is_about_right():
    rng = random.Random(1)
    a, b = player(rng, 0.8, 0, grades=6)[1], player(rng, 0.6, 0, grades=6)[1]
    pairing = Pairing(a, b, Scale())
    assert pairing.compare(0.05).verdict == "unclear"
    grades, rng = 6 + pairing.more_grades_needed(0.05), random.Random(1)
    a, b = player(rng, 0.8, 0, grades + 5)[1], player(rng, 0.6, 0, grades + 5)[1]
    assert grades < GRADES and Pairing(a, b, Scale()).compare(0.05).verdict == "better"


@pytest.mark.parametrize(
    ("pattern", "size"),
    [("", 0), ("....", 0), ("xxxx....", 4), ("xxxx.xxxx.", 9), ("x" * 30 + "." * 60 + "x", 30)],
)
def test_the_sample_takes_in_a_small_gap_but_not_a_large_one(pattern, size):
    assert sample_size(each == "x" for each in pattern) == size
