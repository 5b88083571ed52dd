import asyncio
import math
import random
from collections import Counter, defaultdict
from itertools import product

import pytest

from tellapart.sandbox.javascript import load_script
from tellapart.suites.blocks import bag_checks, level2, rules
from tellapart.suites.blocks.controls import altered_rules
from tellapart.suites.blocks.positions import UNREACHABLE

SEEDS = ("one", "two", "three")


@pytest.fixture(scope="module", params=SEEDS)
def cases(request):
    return level2.positions(request.param)


def test_there_are_3000_legal_cases_and_every_stratum_has_its_share(cases):
    turns, spins = cases
    assert len({*turns, *spins}) >= 3000
    counts = Counter(case.stratum for case in (*turns, *spins))
    assert counts.keys() == level2.WEIGHTS.keys() - {"bag"} and min(counts.values()) >= 150
    assert all(rules.fits(c.board, c.piece, c.state, c.x, c.y) for c in turns)
    assert all(rules.fits(c.board, "T", c.state, c.x, c.y) for c in spins)


def test_each_single_wrong_entry_of_a_reachable_kick_is_caught(cases):
    by_turn = defaultdict(list)
    for case in cases[0]:
        by_turn[case.piece, case.state, case.direction].append((case, case.answer))

    def answer(case, offsets):
        state = (case.state + case.direction) % 4
        for kick, (dx, dy) in enumerate(offsets):
            if rules.fits(case.board, case.piece, state, case.x + dx, case.y + dy):
                return case.x + dx, case.y + dy, state, kick
        return None

    entries = [(*turn, k) for turn in rules.KICKS if turn[0] != "O" for k in range(5)]
    reachable = [entry for entry in entries if entry not in UNREACHABLE]
    assert len(reachable) == 236
    for *turn, kick in reachable:
        right = rules.KICKS[tuple(turn)]
        for offset in product(range(-2, 3), repeat=2):
            table = (*right[:kick], offset, *right[kick + 1 :])
            is_caught = any(answer(c, table) != known for c, known in by_turn[tuple(turn)])
            assert is_caught == (table != right), (turn, kick, offset)


def test_disputed_spins_are_never_asked(cases):
    for case in cases[1]:
        assert not rules.fits(case.board, "T", case.state, case.x, case.y + 1)
        assert (case.kick, case.state) != (4, 2)


def test_spins_tell_apart_the_usual_mistakes(cases):
    spins = cases[1]
    unturned = [case for case in spins if case.kick is None]
    assert len(unturned) == 75
    assert all(rules.detect_t_spin(c.board, c.state, c.x, c.y, 0) != "none" for c in unturned)
    kinds = {(case.answer, case.kick) for case in spins}
    assert {("mini", 0), ("mini", 3), ("full", 0), ("none", 0), ("none", 4)} <= kinds


def graded(files):
    return asyncio.run(level2.grade_rules(files, SEEDS[-1]))


def test_a_mismatch_is_drawn_and_never_rounds_to_full_marks():
    wrong = "if (piece === 'S' && from === 0 && to === 1) kicks[4][1]--;\nreturn kicks;"
    result = graded(altered_rules(("return kicks;", wrong)))
    assert not result["passed"] and 99 < result["score"] < 100
    assert all(word in result["examples"][0] for word in ("before", "expected", "given", "@"))


def test_a_missing_function_costs_only_its_own_strata():
    result = graded(altered_rules(("export function detectTSpin", "function detectTSpin")))
    assert (result["score"], result["mismatches"]) == (65, 600)


def test_a_missing_file_scores_nothing_and_says_why():
    result = graded({})
    assert (result["score"], result["faults"]) == (0, ["There is no rules.js."])


@pytest.mark.parametrize(
    ("edit", "test"),
    [
        (("createRandom(seed);", "createRandom(Math.random() * 1e9);"), "a seed always gives"),
        (("bag.splice(random(bag.length), 1)[0]", "bag[random(7)]"), "each bag holds"),
        (("createRandom(seed);", "seed ? createRandom(seed) : () => 0;"), "the smallest and"),
        (("createRandom(seed);", "createRandom(seed % 1000);"), "first bags are fair"),
    ],
)
def test_a_faulty_bag_fails_the_test_that_names_its_fault(edit, test):
    async def failed():
        async with load_script(altered_rules(edit), "rules.js", 20) as script:
            return await bag_checks.failed_bag_tests(script, random.Random(0))

    assert any(name.startswith(test) for name in asyncio.run(failed()))


def shuffled(partner, seed):
    rng, dealt = random.Random(seed), []
    for _ in range(20_000):
        bag = list(rules.PIECES)
        for place in range(7):
            other = partner(rng, place)
            bag[place], bag[other] = bag[other], bag[place]
        dealt.append("".join(bag))
    return dealt


@pytest.mark.parametrize("seed", range(2))
def test_a_fair_shuffle_passes_and_the_usual_biased_ones_fail(seed):
    assert bag_checks.is_fair(shuffled(lambda rng, place: rng.randrange(place + 1), seed))
    assert not bag_checks.is_fair(shuffled(lambda rng, _: rng.randrange(7), seed))
    assert not bag_checks.is_fair(shuffled(lambda rng, place: rng.randrange(place or 1), seed))


def test_a_bag_that_is_only_rotated_fails_though_every_place_is_even():
    assert not bag_checks.is_fair([(rules.PIECES * 2)[n % 7 :][:7] for n in range(20_000)])


def test_a_fair_shuffle_fails_less_than_once_in_a_million():
    """Exact binomial tails. Missing orders crowd each other out, so theirs is an upper guide."""

    def chance_of_alarm(trials, rate):
        def log_chance(n):
            ways = math.lgamma(trials + 1) - math.lgamma(n + 1) - math.lgamma(trials - n + 1)
            return ways + n * math.log(rate) + (trials - n) * math.log(1 - rate)

        alarms = (n for n in range(trials + 1) if bag_checks.is_significant(n, trials, rate))
        return sum(math.exp(log_chance(n)) for n in alarms)

    a_place = chance_of_alarm(bag_checks.BAGS, 1 / 7)
    orders = chance_of_alarm(5040, (1 - 1 / 5040) ** bag_checks.BAGS)
    assert 0 < 2 * (49 * a_place + orders) < 1e-6
