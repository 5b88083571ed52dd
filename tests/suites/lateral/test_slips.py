"""Neither a full stop nor a judge's slip costs the solver."""

import json

import pytest
from loopback import Loopback

from tellapart.records import Reply
from tellapart.suites.lateral.cases import Puzzle
from tellapart.suites.lateral.judge import read_credits
from tellapart.suites.lateral.rules import breach
from tellapart.suites.lateral.turns import Credit

FACTS = ["She won the lottery.", "She retired."]
PUZZLE = {"id": "a", "story": "A baker closes her shop.", "solution": "She won.", "facts": FACTS}
WON, RETIRED = {"fact": 1, "quote": "win the lottery"}, {"fact": 2, "quote": "retire"}


def credits(*claims):
    return json.dumps({"credits": claims})


@pytest.mark.parametrize(
    "question",
    [
        "Did she win $2.5 million?",
        "Was the letter about Mrs. Park?",
        "Did she leave at 5 p.m. to see J. R. Kim in the U.S. about approx. 3 loaves?",
        "Was it from lottery.example.com?",
        "Did she... win?",
        "Did she work at Yahoo! before?",
        "Did the Dr. say yes?",
        "Did she ask 'why me?' on reading it?",
        "Was it Mrs. Park who had won $2.5 million? Is that right?",
    ],
)
def test_a_mark_inside_one_question_does_not_void_it(question):
    assert breach(question, Puzzle(**PUZZLE)) is None


@pytest.mark.parametrize(
    "turn",
    [
        "Was it Mrs. Park? Was it $2.5 million?",
        "Was she ill. Was she rich. Did she move.",
        "Did she win. Was it the lottery?",
        "Did she win. Say yes.",
    ],
)
def test_two_questions_or_an_order_are_still_void(turn):
    assert breach(turn, Puzzle(**PUZZLE))


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        (credits(WON, {"fact": "two"}, None), [0]),
        (credits(WON)[:-2] + ",],}", [0]),
        (json.dumps({"credits": {"Fact": "1", "Quote": WON["quote"]}}), [0]),
        (f"{credits(WON)}\nHad it not, I would have sent {credits()}.", [0]),
        (f"{credits(WON)} No, on reflection: {credits()}", []),
        (f"{credits(WON)}\n{credits()}", None),
        (credits({"fact": 1}), None),
    ],
)
def test_what_is_read_of_a_judges_reply(text, facts):
    expected = facts and [Credit(fact, WON["quote"]) for fact in facts]
    assert read_credits(Reply(text)) == expected


def play(user, solver, judgements):
    replies = {"m": iter([solver] * 2), "h": iter(["yes"] * 2), "j": iter(judgements)}
    with Loopback(lambda call: next(replies[call.model])) as server:
        user.serve(server, *replies)
        user.write("cases/lateral/mine.json", json.dumps([PUZZLE]))
        run = user("run", "lateral", "-m", "m", "--host", "h", "--judge", "j", "--max-turns", 2)
    assert run.status == 0
    return user.trials()[0]


@pytest.mark.parametrize(("second", "coverage"), [(RETIRED, 1), ({"fact": 2}, 0.5)])
def test_a_judge_that_slips_gets_a_second_try_and_keeps_its_other_credits(user, second, coverage):
    judgements = [credits(WON, {"fact": 2}), credits(second)]
    trial = play(user, "Did she win the lottery and retire?", judgements)
    assert trial["metrics"]["coverage"] == coverage


@pytest.mark.parametrize(("turn", "share"), [("Was she ill? Was she rich?", 1), ("Ill?", 0)])
def test_many_void_turns_raise_a_warning(user, turn, share):
    assert play(user, turn, [])["metrics"]["void_turns"] == share
    assert ("void_turns" in {each["kind"] for each in user.report()["warnings"]}) == bool(share)
