"""Random result sets that between them raise most kinds of warning and answer."""

import random
from dataclasses import replace

from tellapart.analysis.result_set import ResultSet
from tellapart.core.messages import CONTEXT_OVERFLOW, CUT_OFF, UNREADABLE, Usage
from tellapart.core.players import OWN_INSTRUCTIONS, PLAYER, PlayerInfo
from tellapart.core.score_spec import CaseWarning, Ladder, Metric, ScoreSpec
from tellapart.core.trials import (
    SEPARATING_ONLY,
    UNTIL_CLEAR,
    Spend,
    StoredCase,
    StoredSetup,
    Trial,
    TrialId,
)

NAMES = ("Aldo", "Bree", "Cyd", "Dov", "control:Eli")
JUDGE = {
    "name": "Jo",
    "model": "Jo",
    "effort": None,
    "harness": "api",
    "provider": "",
    "settings": {},
}
PLAIN = ScoreSpec(
    "Score",
    metrics=[Metric("slips", "Slips", warn_from=0.1)],
    case_warnings=[CaseWarning("slips", "slipped", "{player} slipped in {cases}. Run `it` again.")],
)
SPECS = (
    PLAIN,
    replace(PLAIN, unfair_label="cause"),
    replace(PLAIN, reviewed_role="judge"),
    ScoreSpec("Wins", ladder=Ladder("level", "Add rungs with --top-level.")),
    ScoreSpec("Points", repeat_unit="program", paired_series={"games": "Level 5"}),
)


def results(scores, suite="quiz", harness="api", options=None, spec=PLAIN, **fields):
    """By name, a score for each case."""
    spend = {PLAYER: Spend(1, Usage(cost_usd=0.01))}
    trials = [
        Trial(TrialId(name, f"c{case}", 1), "", "scored", float(score), spend=spend)
        for name, own in scores.items()
        for case, score in enumerate(own)
    ]
    players = {name: _player(name, harness) for name in scores}
    setup = StoredSetup("", suite, "", "", options or {}, {}, spec)
    return replace(_result_set(setup, players, trials), **fields)


def random_results(seed):
    rng, spec = random.Random(seed), SPECS[seed % len(SPECS)]
    names = rng.sample(NAMES, rng.randint(2, len(NAMES)))
    skills = rng.choice([[0], [1], [0.9], [0.05, 0.5, 1], [0.05, 0.5, 1]])
    repeats = [rng.choice([1, 1, 2])] if seed % 3 else [1, 2]
    trials = [
        trial
        for name in names
        for trial in _trials(name, spec, rng, rng.choice(skills), rng.choice(repeats))
    ]
    own = {OWN_INSTRUCTIONS: ["AGENTS.md", "f"]} if rng.random() < 0.2 else {}
    players = {name: replace(_player(name, "api"), settings=own) for name in names}
    roles = {"judge": JUDGE} if spec.reviewed_role else {}
    selections = [(name, each) for name in names for each in (UNTIL_CLEAR, SEPARATING_ONLY)]
    return replace(
        _result_set(StoredSetup("", "quiz", "", "", {}, roles, spec), players, trials),
        retired_trials=rng.choice([0, 3]),
        selections={each for each in selections if rng.random() < 0.08},
        outdated={name: 2 for name in names if rng.random() < 0.1},
    )


def _trials(name, spec, rng, skill, repeats):
    cases = 1 if spec.repeat_unit else rng.choice([20] * 5 + [12])
    has_gap, is_reviewed, slips = rng.random() < 0.12, rng.random() < 0.5, rng.random() < 0.2
    failure = rng.choice([None, None, None, CUT_OFF, CONTEXT_OVERFLOW, UNREADABLE])
    spend = {PLAYER: Spend(1, Usage(cost_usd=rng.choice([0.001, 0.01, 0.1])))}
    for case in range(cases):
        for repeat in range(1, repeats + 1):
            trial_id, score = TrialId(name, f"c{case}", repeat), float(rng.random() < skill)
            score *= bool(case or skill != 0.9)  # The strong players all fail the first case.
            if has_gap and case == cases - 1:
                yield Trial(trial_id, "", "unmeasured", reason="No reply.")
                continue
            trial = Trial(
                trial_id,
                "",
                "scored",
                score,
                failure=None if score else failure,
                metrics={"slips": float(slips), "level": 1 + case // 4},
                labels={"cause": "a test"},
                series={"games": [skill + rng.random() for _ in range(12)]},
                spend=spend,
            )
            if spec.reviewed_role:
                is_sampled = is_reviewed and case < 8
                grade = bool(score) != (case == 3) if is_sampled else None
                trial = replace(trial, judged=case + 1, reviewed=grade, is_sampled=is_sampled)
            yield trial


def _player(name, harness):
    return PlayerInfo(name, name, None, "control" if "control:" in name else harness, "", {})


def _result_set(setup, players, trials):
    cases = {t.id.case: StoredCase(t.id.case, {"id": t.id.case}) for t in trials}
    return ResultSet(setup, "cases/mine", False, cases, players, trials, size=len(cases))
