"""Print the table in docs/evidence.md on correcting a judge. The simulations are seeded.

Each goes through the report's own analysis. A case has one difficulty for both players.
"""

import argparse
import random
from collections import Counter
from dataclasses import asdict, dataclass, replace
from itertools import islice
from statistics import NormalDist

from tellapart.analysis.result_set import ResultSet
from tellapart.analysis.summary import summarise
from tellapart.core.players import PlayerInfo
from tellapart.core.score_spec import ScoreSpec
from tellapart.core.trials import StoredCase, StoredSetup, Trial, TrialId

PLAYERS = {name: PlayerInfo(name, name, None, "api", "", {}) for name in ("a", "b", "judge")}
SPEC = ScoreSpec("Passed", reviewed_role="judge")
SETUP = StoredSetup("", "prompts", "", "", {}, {"judge": asdict(PLAYERS.pop("judge"))}, SPEC)


@dataclass(frozen=True)
class World:
    """Each pair is for a and b."""

    pass_rates: tuple[float, float] = (0.6, 0.6)
    wrongly_passed: tuple[float, float] = (0, 0.5)
    wrongly_failed: tuple[float, float] = (0, 0)
    cases: int = 200
    grades: int = 60
    repeats: int = 1
    """All repeats of a case go the same way, which is the hardest for an interval."""
    shared_difficulty: float = 0.0


def play(world, rng):
    """Each trial, with the judge's score and the true grade."""
    difficulties = [rng.gauss(0, 1) for _ in range(world.cases)]
    shared = world.shared_difficulty
    for index, player in enumerate(PLAYERS):
        bar = NormalDist().inv_cdf(world.pass_rates[index])
        for case, difficulty in enumerate(difficulties):
            is_right = shared**0.5 * difficulty + (1 - shared) ** 0.5 * rng.gauss(0, 1) < bar
            error_rate = (world.wrongly_failed if is_right else world.wrongly_passed)[index]
            score = float(is_right != (rng.random() < error_rate))
            for repeat in range(1, world.repeats + 1):
                trial_id = TrialId(player, str(case), repeat)
                yield Trial(trial_id, "", "scored", score, judged=0), is_right


def summaries(world, rng):
    """Without a review, with one, and with a judge that is never wrong."""
    played = list(play(world, rng))
    places = [trial.id[1:] for trial, _ in played if trial.id.player == "a"]
    sample = set(rng.sample(places, world.grades))
    cases = {str(n): StoredCase(str(n), {"id": str(n)}) for n in range(world.cases)}
    for trials in (
        [trial for trial, _ in played],
        [
            replace(trial, reviewed=is_right, is_sampled=True) if trial.id[1:] in sample else trial
            for trial, is_right in played
        ],
        [replace(trial, score=float(is_right)) for trial, is_right in played],
    ):
        yield summarise(ResultSet(SETUP, "", False, cases, PLAYERS, trials))


def simulate(world, runs, kinds=3, seed=0):
    """Shares of runs, by (which of the three summaries, "better", "worse" or "covered")."""
    rng, counts = random.Random(seed), Counter()
    for _ in range(runs):
        for index, summary in enumerate(islice(summaries(world, rng), kinds)):
            a, b = sorted(summary.rows, key=lambda row: row.name)
            counts[index, summary.outcome(a, b)] += 1
            counts[index, "covered"] += b.interval[0] <= world.pass_rates[1] <= b.interval[1]
    return Counter({key: number / runs for key, number in counts.items()})


EQUAL = {
    "The judge passes half of b's wrong replies": World(),
    "The same, on 100 cases": World(cases=100),
    "The same, on 1,000 cases": World(cases=1000),
    "The same, both at 90%": World(pass_rates=(0.9, 0.9)),
    "The same, both at 30%": World(pass_rates=(0.3, 0.3)),
    "The same, and the same cases are hard for both": World(shared_difficulty=0.8),
    "The same, on 40 cases with 5 repeats": World(cases=40, repeats=5),
    "The same, with 15 grades": World(grades=15),
    "It passes a tenth of b's wrong replies, on 1,000 cases": World(
        wrongly_passed=(0, 0.1), cases=1000
    ),
    "It also errs on a tenth of all else": World(
        wrongly_passed=(0.1, 0.5), wrongly_failed=(0.1, 0.1)
    ),
    "It tosses a coin, on 1,000 cases": World(
        wrongly_passed=(0.5, 0.5), wrongly_failed=(0.5, 0.5), cases=1000
    ),
}
BETTER = World(pass_rates=(0.8, 0.6))
UNEQUAL = {
    "The judge passes half of b's wrong replies": BETTER,
    "The same, with 120 grades": replace(BETTER, grades=120),
    "The judge is never wrong": replace(BETTER, wrongly_passed=(0, 0)),
    "Only the 60 graded cases are used": replace(BETTER, cases=60),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000)
    runs = parser.parse_args().runs
    print("| Equal players | False winners, uncorrected | Corrected | b's interval covers |")
    for title, world in EQUAL.items():
        got = simulate(world, runs, kinds=2)
        plain, corrected = (got[index, "better"] + got[index, "worse"] for index in (0, 1))
        print(f"| {title} | {plain:.1%} | {corrected:.1%} | {got[1, 'covered']:.1%} |", flush=True)
    print("\n| 80% against 60% | Detected, uncorrected | Corrected | With every reply graded |")
    for title, world in UNEQUAL.items():
        got = simulate(world, runs)
        shares = " | ".join(f"{got[index, 'better']:.0%}" for index in range(3))
        print(f"| {title} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
