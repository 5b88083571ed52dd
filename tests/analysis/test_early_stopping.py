import random
from collections import Counter
from dataclasses import replace

from tellapart.analysis.early_stopping import StoppingRule, rivals
from tellapart.analysis.result_set import ResultSet
from tellapart.analysis.summary import summarise
from tellapart.core.players import CONTROL, PlayerInfo
from tellapart.core.score_spec import ScoreSpec
from tellapart.core.trials import (
    SEPARATING_ONLY,
    UNTIL_CLEAR,
    StoredCase,
    StoredSetup,
    Trial,
    TrialId,
)


def is_clear(summary, players):
    """The slow way: from the verdicts among these players, or of a lone one and its rivals."""
    names = set(players) if len(players) > 1 else {*players, *rivals(summary, players)}
    pairs = [v for v in summary.verdicts if {v.a, v.b} <= names and {v.a, v.b} & set(players)]
    return bool(pairs) and all(pair.verdict in ("better", "worse", "same") for pair in pairs)


class World:
    """Stored players, some of them partial, and a run of one to three that may be among them."""

    def __init__(self, seed):
        self.draw = draw = random.Random(seed)
        spec = ScoreSpec(
            "Score",
            higher_is_better=draw.random() < 0.7,
            margin=draw.choice([None, 0.5]),
            all_twins=draw.random() < 0.3,
            repeat_unit="program" if draw.random() < 0.15 else None,
        )
        self.setup = StoredSetup("", "suite", "", "", {}, {}, spec)
        size, self.repeats = (1, 40) if spec.repeat_unit else (48, draw.randint(1, 2))
        self.cases = {
            f"k{n}": StoredCase(
                f"k{n}", {"id": f"c{n}", "twin": f"t{n // 2}" * (1 < n < 14) or None}
            )
            for n in range(size)
        }
        self.players, self.skills, self.trials, self.selections = {}, {}, {}, set()
        for number in range(draw.randint(0, 4)):
            key = self.add(f"old{number}", f"p{number}")
            share, lost = draw.choice([1, 1, 0.9, 0.3]), draw.choice([0, 0, 0, 0, 0.05, 1])
            cases = [case for case in self.cases if draw.random() < share] or ["k0"]
            self.play(key, cases, draw.randint(self.repeats // 2 + 1, self.repeats), lost)
            self.selections |= {
                (key, s) for s in (UNTIL_CLEAR, SEPARATING_ONLY) if draw.random() < 0.15
            }

    def add(self, key, name):
        harness = CONTROL if self.draw.random() < 0.25 else "api"
        self.players[key] = PlayerInfo(name, key, None, harness, "", {})
        self.skills[key] = self.draw.choice([0, 0.2, 0.5, 0.8, 1])
        return key

    def play(self, key, cases, repeats, lost):
        for each in (TrialId(key, case, n + 1) for case in cases for n in range(repeats)):
            if each not in self.trials or not self.trials[each].measured:
                score = self.draw.choice([1, 1, 0.9]) * (self.draw.random() < self.skills[key])
                self.trials[each] = Trial(each, "", "scored", score)
                if self.draw.random() < lost:
                    self.trials[each] = Trial(each, "", "unmeasured")

    def start(self, name):
        """The key of a player to run. It is new, or stored, or takes a stored player's name."""
        holder = next((key for key, info in self.players.items() if info.name == name), None)
        if holder and self.draw.random() < 0.5:
            return holder
        if holder:
            self.players[holder] = replace(self.players[holder], name=f"{name} (earlier)")
            if not any(t.measured for t in self.trials.values() if t.id.player == holder):
                del self.players[holder]
        return self.add(f"new {name}", name)

    def result_set(self, keys):
        trials = [trial for _, trial in sorted(self.trials.items()) if trial.id.player in keys]
        cases = {trial.id.case: self.cases[trial.id.case] for trial in trials}
        players = {key: self.players[key] for key in keys}
        selections = {each for each in self.selections if each[0] in keys}
        return ResultSet(self.setup, "", False, cases, players, trials, selections=selections)


def test_the_stopping_rule_agrees_with_a_whole_summary(monkeypatch):
    # Forecasts would take most of the time, and have no bearing on a verdict.
    monkeypatch.setattr("tellapart.stats.standings.more_cases_needed", lambda *_: None)
    answers = Counter()
    for seed in range(150):
        world = World(seed)
        draw = world.draw
        names = [f"p{number}" for number in draw.sample(range(6), draw.choice([1, 1, 2, 3]))]
        rule = StoppingRule(world.result_set(world.players), names)
        keys = [world.start(name) for name in names]
        for selection, chance in ((UNTIL_CLEAR, 0.9), (SEPARATING_ONLY, 0.2)):
            if draw.random() < chance:
                world.selections |= {(key, selection) for key in keys}
        order = draw.sample(list(world.cases), len(world.cases))
        for end in (8, 14, 22, 34, 48):
            for key in keys:
                repeats = end if world.setup.spec.repeat_unit else world.repeats
                world.play(key, order[:end], repeats, draw.choice([0] * 9 + [0.1]))
            expected = is_clear(summarise(world.result_set(world.players)), names)
            assert rule.is_clear(world.result_set(keys)) == expected, (seed, end)
            answers[len(names) == 1, expected] += 1
    assert len(answers) == 4 and min(answers.values()) > 30
