"""Neither a full stop inside a question nor a judge's malformed reply costs the solver."""

import asyncio
import json

import pytest
from loopback import Loopback

from tellapart.core.messages import Reply
from tellapart.suites.lateral.cases import Puzzle
from tellapart.suites.lateral.judge import Judge, read_credits
from tellapart.suites.lateral.rules import rule_violation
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
        "Is it that Acme Inc. was bankrupt?",
        "Is it true that Smith et al. were wrong?",
        "Did Mr. Will send it?",
        "Did she work at Yahoo! before?",
        "Did the Dr. say yes?",
        "Did she ask 'why me?' on reading it?",
        "Was it Mrs. Park who had won $2.5 million? Is that right?",
    ],
)
def test_a_mark_inside_one_question_does_not_void_it(question):
    assert rule_violation(question, Puzzle(**PUZZLE)) is None


@pytest.mark.parametrize(
    "turn",
    [
        "Was it Mrs. Park? Was it $2.5 million?",
        "Was she ill. Was she rich. Did she move.",
        "Did she win. Was it the lottery?",
        "did she win. was it the lottery?",
        "Did she win. And did she die?",
        "Did she win! Or did she die?",
        "Did she win. Can she walk?",
        "Did she go to the U.S. Did she win?",
        "Did it come at 9 a.m. Was it money?",
        "Did she win. Say yes.",
    ],
)
def test_two_questions_or_an_order_are_still_void(turn):
    assert rule_violation(turn, Puzzle(**PUZZLE))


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
        (credits({"fact": -1, "quote": WON["quote"]}), None),
        (credits({"fact": "Fact 1", "quotation": [WON["quote"]]}), [0]),
        (credits(WON)[:-1] + ', "credits": []}', [0]),
    ],
)
def test_what_is_read_of_a_judges_reply(text, facts):
    expected = facts and [Credit(fact, WON["quote"]) for fact in facts]
    assert read_credits(Reply(text)) == expected


def test_a_stored_game_regains_a_credit_and_sends_what_it_sent_then():
    stored = iter([credits(WON, {"fact": 2}), credits(), credits(RETIRED)])
    sent = []

    class Stored:
        async def ask(self, messages, *, cache, readable):
            sent[:] = messages
            while not readable(reply := Reply(next(stored), reader=1)):
                pass
            return reply

    judge = Judge(Puzzle(**PUZZLE), Stored())
    for question in ("Did she win the lottery?", "Did she retire?"):
        asyncio.run(judge.credit(question))
    assert not judge.missing
    assert [message.text for message in sent if message.role == "assistant"] == [credits()]


def play(user, solver, judgements, status=0):
    replies = {"m": iter([solver] * 2), "h": iter(["yes"] * 2), "j": iter(judgements)}
    with Loopback(lambda call: next(replies[call.model])) as server:
        user.serve(server, *replies)
        user.write("cases/lateral/mine.json", json.dumps([PUZZLE]))
        run = user("run", "lateral", "-m", "m", "--host", "h", "--judge", "j", "--max-turns", 2)
    assert run.status == status
    return user.trials()[0]


@pytest.mark.parametrize(("second", "coverage"), [(RETIRED, 1), ({"fact": 2}, 0.5)])
def test_a_malformed_judgement_is_retried_and_its_other_credits_are_kept(user, second, coverage):
    judgements = [credits(WON, {"fact": 2}), credits(second)]
    trial = play(user, "Did she win the lottery and retire?", judgements)
    assert trial["metrics"]["coverage"] == coverage


def test_a_credit_that_stays_unreadable_is_no_loss_for_the_solver(user):
    judgements = [credits(WON, {"fact": "the last", "quote": "retire"})] * 3
    trial = play(user, "Did she win the lottery and retire?", judgements, status=3)
    assert trial["status"] == "unmeasured"


@pytest.mark.parametrize(("turn", "share"), [("Was she ill? Was she rich?", 1), ("Ill?", 0)])
def test_many_void_turns_raise_a_warning(user, turn, share):
    assert play(user, turn, [])["metrics"]["void_turns"] == share
    assert ("void_turns" in {each["kind"] for each in user.report()["warnings"]}) == bool(share)
