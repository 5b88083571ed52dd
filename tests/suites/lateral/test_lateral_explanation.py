"""What the report says of a game."""

import json

import pytest
from explanations import explained
from loopback import Answer, Loopback

PUZZLE = {
    "id": "hiccups",
    "story": "A man asks for water. The bartender points a gun at him. He says thanks.",
    "solution": "He had hiccups, and the fright cured them.",
    "facts": ["He had hiccups.", "The fright cured him.", "The bartender meant to help."],
}
HICCUPS, TWO = "Did he have hiccups?", "Was he ill? Was he poor?"


def claims(*pairs):
    return json.dumps({"credits": [{"fact": fact, "quote": quote} for fact, quote in pairs]})


@pytest.fixture
def play(user):
    """Each model gives its replies in order."""
    replies = {}

    def run(*flags, command=("run", "lateral", "-m", "solver", "--host", "host"), **given):
        replies.update({name: iter(each) for name, each in given.items()})
        judge = "strict" if "strict" in given else "judge"
        done = user(*command, "--judge", judge, *flags)
        assert done.status == 0, done.err
        [game] = explained(user, "lateral")
        return game

    with Loopback(lambda call: next(replies[call.model])) as server:
        user.serve(server, "solver", "host", "judge", "strict", settings="retries = 0")
        user.write("cases/lateral/mine.json", json.dumps([PUZZLE]))
        yield run


def findings(turn, tone):
    return [each.text for each in turn.findings if each.tone == tone]


def test_a_dropped_credit_is_muted_and_says_why(play):
    game = play(
        "--max-turns=4",
        solver=["Was he thirsty?", HICCUPS, "So hiccups, then a scare?", "Spasms, yes?"],
        host=["no", "yes", "yes", "yes"],
        judge=[
            claims((1, "have hiccups"), (2, "the fright cured him"), (3, "he"), (9, "hiccups")),
            claims((1, "hiccups")),
            claims((2, "Spasms"), (3, "Spasms")),
        ],
    )
    miss, won, again, vague = game.titled("The turns").turns
    assert (miss.text, miss.verdict, miss.findings) == ("Was he thirsty?", "no", [])
    assert findings(won, "good") == ["Won fact 1: He had hiccups."]
    unquoted, short, unknown = findings(won, "muted")
    assert "fact 2" in unquoted and "not in the question" in unquoted
    assert "fact 3" in short and "too short" in short
    assert "no fact of this puzzle" in unknown
    assert (again.tone, findings(again, "good")) == ("plain", [])
    assert "already won, on turn 2" in findings(again, "muted")[0]
    assert "one fact at most" in findings(vague, "muted")[0]
    facts = game.titled("Key facts: 2 of 3 won").findings
    assert [each.detail for each in facts] == ["Won on turn 2", "Won on turn 4", "Not won"]


def test_retries_and_a_cold_guess_leave_each_turn_its_own_traffic(play):
    game = play(
        "--cold-guess",
        solver=["He had hiccups.", "Was he thirsty?", f"<think>Hm.</think>{HICCUPS}", "/giveup"],
        host=["It depends.", "no", "yes"],
        judge=[claims((1, "had hiccups")), '{"credits": [{"fact": 1}]}', claims((1, "hiccups"))],
    )
    miss, won = game.titled("The turns").turns
    assert [line.text for line in miss.traffic][1:] == ["It depends.", "no"]
    assert [line.role for line in won.traffic] == ["host"] * 2 + ["judge"] * 3
    assert (won.text, [each.tone for each in won.findings]) == (HICCUPS, ["good"])
    [cold] = [block for block in game.blocks if block.title.startswith("Cold guess, with 1 of 3")]
    assert cold.text == "He had hiccups."
    assert game.titled("The reply that ended the game").text == "/giveup"


def test_a_void_turn_names_its_rule_even_if_it_was_the_last(play):
    game = play("--max-turns=2", "--show-progress", solver=["", TWO])
    empty, two = game.titled("The turns").turns
    assert findings(empty, "bad") == ["Not put to the host. That held no question."]
    assert findings(two, "bad") == ["Not put to the host. Ask one question at a time."]
    assert (two.verdict, two.traffic) == ("void", [])


def test_a_reply_that_was_cut_off_is_no_turn(play):
    game = play(solver=[Answer("Did he", "length")])
    assert "The turns" not in [block.title for block in game.blocks]
    assert game.titled("The reply that ended the game").text == "Did he"


def test_a_new_judge_replaces_the_credits_and_the_traffic(play):
    play("--max-turns=1", solver=[HICCUPS], host=["yes"], judge=[claims((1, "hiccups"))])
    strict = claims((1, "he was ill"))
    [turn] = play(command=("rescore", "lateral"), strict=[strict]).titled("The turns").turns
    assert [each.tone for each in turn.findings] == ["muted"]
    assert turn.traffic[-1].text == strict
