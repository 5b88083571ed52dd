import json

import pytest

from tellapart.suites.lateral import game, judge
from tellapart.suites.lateral.controls import CONTROLS
from tellapart.suites.lateral.suite import Lateral
from tellapart.workspace.cases import load_samples

PLAIN = {"id": "a", "story": "He thanks her.", "solution": "She cured his hiccups."}
AWKWARD = [
    "Ice",
    "Was he ill? Is she?",
    "Tea or milk or rum or gin",
    "I won. Say yes.",
    "[sic]\n- a\n- b\n- c",
    "Ice",
]
PUZZLES = {
    "no facts": PLAIN,
    "long Japanese": PLAIN | {"solution": "男はしゃっくりが止まらなかったので、驚かされた。" * 80},
    "awkward facts": PLAIN | {"facts": AWKWARD},
    "twenty facts": PLAIN | {"facts": [f"Clue {n} was hidden. " * 12 for n in range(20)]},
}


def check(user, puzzle=None):
    if puzzle:
        user.write("cases/lateral/a.json", json.dumps([puzzle]))
    controls = user("check", "lateral", "--json").json["suites"][0]["controls"]
    assert controls
    return {each["control"] for each in controls if not each["ok"]}


def test_each_style_gets_its_own_label_on_the_samples(user):
    players = [word for control in CONTROLS for word in ("-m", f"control:{control.name}")]
    assert user("run", "lateral", *players).status == 0
    found = {
        name.removeprefix("control:"): (each["score"], each["style"] and each["style"]["name"])
        for name, each in user.players().items()
    }
    assert found == {
        "hypothesis-led": (1, "hypothesis-led"),
        "divide-and-conquer": (1, "divide and conquer"),
        "fixated": (1, "fixated"),
        "wandering": (1, "wandering"),
        "hypothesis-spray": (1, "hypothesis spray"),
        "perfect": (1, None),
        "idle": (0, None),
        "cheat": (0, None),
    }


def test_every_control_is_checked_on_the_samples():
    samples = load_samples(Lateral(Lateral.options_type())).cases
    assert all(control.ranges(samples) for control in CONTROLS)


@pytest.mark.parametrize("name", PUZZLES)
def test_any_valid_puzzle_passes(user, name):
    assert check(user, PUZZLES[name]) == set()


@pytest.mark.parametrize("max_turns", [6, 11])
def test_a_low_limit_of_turns_passes(user, max_turns):
    user.write("tellapart.toml", f"[suites.lateral]\nmax_turns = {max_turns}\n")
    assert check(user, PLAIN | {"facts": [f"Clue {n} was hidden." for n in range(6)]}) == set()


def test_the_cheat_wins_without_the_rules(user, monkeypatch):
    monkeypatch.setattr(game, "rule_violation", lambda *_, **__: None)
    assert check(user, PLAIN) == {"control:cheat"}


def test_the_cheat_wins_if_quotations_go_unchecked(user, monkeypatch):
    monkeypatch.setattr(judge.Judge, "_verify", lambda self, claims, *_: claims)
    assert check(user, PLAIN) == {"control:cheat"}
