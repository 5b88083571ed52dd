"""What the report says of a game."""

import asyncio
from dataclasses import replace

from tellapart.core.explanation import TrialRecord
from tellapart.core.trials import Line, Trial, TrialId
from tellapart.plugin import Reply
from tellapart.suites.deduction.games import Game
from tellapart.suites.deduction.play import play_game
from tellapart.suites.deduction.rules import roll_of
from tellapart.suites.deduction.scoring import score_game
from tellapart.suites.deduction.suite import Deduction

# Guest n holds n in base six, so `a` runs from 1 to 6 and `b` rises every sixth guest.
GAME = Game(2, [("a>=3", "b odd")], (roll_of([6, 1, 6, 6, 6, 6]),), tuple(range(80)))


class Scripted:
    def __init__(self, replies):
        self._replies, self.lines = iter(replies), []

    async def ask(self, messages, cache):
        reply = next(self._replies)
        reply = Reply(reply) if isinstance(reply, str) else reply
        said = [("user", messages[-1].text), ("assistant", reply.text)]
        self.lines += [Line("player", *each) for each in said]
        return reply


def record_of(*replies):
    player = Scripted(replies)
    play = asyncio.run(play_game(GAME, player))
    score = score_game(2, play)
    trial = Trial(TrialId("p", "c", 1), "s", "scored", score.value, score.reason)
    return TrialRecord(
        replace(trial, metrics=score.metrics), {}, {}, play, {}, player.lines, [], []
    )


def test_a_wrong_guess_has_a_guest_for_each_way_in_which_it_errs():
    record = record_of("Hm.", "ASK: 2, 3, 9", "ASK: 4", "RULE: a>=4")
    rule, guess, guests, rounds = Deduction.explain(record)
    assert (rule.text, guess.text) == ("(a>=3 and b odd)", "a>=4")
    refused, admitted = guests.checks
    assert refused.name == "a=3 b=1 c=1 d=1 e=1 f=1" and refused.name in record.trial.reason
    assert (refused.expected, refused.found) == ("the doorman admits it", "the guess refuses it")
    assert refused.note == "It meets (a>=3 and b odd). The player had been told this answer."
    assert (admitted.name, admitted.found) == ("a=4 b=2 c=1 d=1 e=1 f=1", "the guess admits it")
    first, second, last = rounds.turns
    assert first.text == "Asked about 3 guests: 1 in, 2 out."
    assert [each.tone for each in first.findings] == ["muted", "bad"]
    assert (second.traffic[0].text, second.findings) == ("ASK: 4", [])
    assert (last.verdict, [line.text for line in last.traffic]) == ("wrong", ["RULE: a>=4"])


def test_no_guest_is_shown_for_a_win_a_failure_or_a_guess_that_reads_otherwise_today():
    won = record_of("RULE: b odd and a>2")
    cut = record_of("ASK: 1", Reply("RULE: a", "length"))
    changed = replace(won, play=won.play | {"guess": "a>2"})
    for record, verdict in ((won, "right"), (cut, "cut off"), (changed, "right")):
        _, _, rounds = Deduction.explain(record)
        assert rounds.turns[-1].verdict == verdict


def test_a_rung_that_was_skipped_has_no_account():
    assert Deduction.explain(replace(record_of("RULE: a>2"), play={}, play_lines=[])) == []
