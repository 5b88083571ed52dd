"""One game: what the doorman answers, and how it is scored."""

import asyncio
import json

import pytest

from tellapart.plugin import Reply
from tellapart.suites.deduction.games import Game
from tellapart.suites.deduction.play import play_game
from tellapart.suites.deduction.rules import roll_of
from tellapart.suites.deduction.scoring import score_game

# Guest n holds n in base six, so `a` runs from 1 to 6 and `b` rises every sixth guest.
EARLIER = (roll_of([6, 1, 6, 6, 6, 6]), roll_of([1, 1, 6, 6, 6, 6]))
GAME = Game(2, [("a>=3", "b odd")], EARLIER, tuple(range(80)))
RIGHT = "RULE: b odd and a>2"


class Scripted:
    def __init__(self, replies):
        self._replies, self.told = iter(replies), []

    async def ask(self, messages, cache):
        self.told.append(messages[-1].text)
        reply = next(self._replies)
        return Reply(reply) if isinstance(reply, str) else reply


def played(*replies):
    player = Scripted(replies)
    record = json.loads(json.dumps(asyncio.run(play_game(GAME, player))))
    assert len(player.told) == len(replies)
    return score_game(2, record), player.told


def test_the_doorman_answers_exactly_and_never_shows_the_rule():
    score, told = played("ASK: 2, 3, 9", RIGHT)
    assert "at most 2 conditions" in told[0] and "6 1 6 6 6 6 in\n1 1 6 6 6 6 out" in told[0]
    assert "\n80: 2 2 3 1 1 1\n" in told[0] and told[0].endswith("16 guests.")
    assert told[1].startswith("2: 2 1 1 1 1 1 out\n3: 3 1 1 1 1 1 in\n9: 3 2 1 1 1 1 out\n")
    assert "Round 2 of 5" in told[1] and told[1].endswith("13 guests.")
    assert "odd" not in "".join(told)
    assert (score.value, score.metrics["questions"], score.metrics["agreement"]) == (1, 3, 1)


def test_skipped_guests_are_named_and_cost_nothing():
    score, told = played("ASK: 0, 1, 81", "ASK: 999", "ASK: 1-20", RIGHT)
    assert "Skipped, not in the queue: 0 and 81." in told[1] and told[1].endswith("15 guests.")
    assert "not in the queue: 999." in told[2] and "Round 2 of 5" in told[2]
    assert "already answered: 1." in told[3] and "past your limit: 17, 18, 19 and 20." in told[3]
    assert told[3].endswith("State the rule.")
    assert (score.value, score.metrics["questions"]) == (1, 16)


def test_a_sixth_round_is_not_answered():
    score, told = played(*(f"ASK: {n}" for n in range(1, 7)), RIGHT)
    assert told[5].endswith("State the rule.") and "6:" not in told[6]
    assert (score.value, score.metrics["questions"]) == (1, 5)


def test_a_rule_beside_questions_is_a_draft():
    assert played("ASK: 1\nRULE: a>=2 and b odd", f"<think>ASK: 2</think>{RIGHT}")[0].value == 1


def test_an_unreadable_rule_is_asked_for_again_at_no_cost():
    score, told = played("RULE: a is big and b odd", "", RIGHT)
    assert '"big and b odd"' in told[1] and all("Round 1 of 5" in each for each in told)
    assert (score.value, score.metrics["slips"]) == (1, pytest.approx(2 / 3))


def test_endless_slips_end_the_questions_and_then_the_game():
    score, told = played(*["Hello"] * 6)
    assert [each.endswith("State the rule.") for each in told] == [False] * 3 + [True] * 3
    assert (score.failure, score.metrics["level"]) == ("unreadable", 2)
    assert played(*["Hello"] * 5, RIGHT)[0].value == 1


def test_a_reply_that_is_cut_off_is_not_read():
    assert played(Reply(RIGHT, "length"))[0].failure == "cut off"


def test_a_wrong_rule_gets_its_agreement_and_a_guest_that_shows_it():
    unseen, _ = played("RULE: a>=4 and b odd")
    assert (unseen.value, unseen.metrics["contradicts"]) == (0, 0)
    assert unseen.metrics["agreement"] == pytest.approx(11 / 12)
    assert "3,888 of 46,656 rolls. The doorman admits a=3 b=1 " in unseen.reason
    seen, _ = played("ASK: 2, 14", "RULE: a>=2 and b odd")
    assert seen.metrics["contradicts"] == 1
    assert "refuses a=2 b=1 c=1 d=1 e=1 f=1. It contradicts 2 answers" in seen.reason
