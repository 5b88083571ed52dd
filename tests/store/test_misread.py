"""misread/ was stored by commit 97333d8, whose reader got these trials wrong.

decisions: `comma` has a trailing comma, `draft` a decision only inside [THINK], `busy` a server's
500 that passed for an overflow, and `prose` no decision. lateral: `void` and `unfinished` lost a
turn to "$2.5 million", `think` put its reasoning to the host, and `slip` lost a judge's credit.
"""

import json
import re
import shutil
from pathlib import Path

import pytest
from loopback import Loopback

CREDIT = json.dumps({"credits": [{"fact": 1, "quote": "win the lottery"}]})
REPLIES = {"h": "yes", "j": CREDIT, "j2": CREDIT}


def respond(call):
    is_decision = "Tidy" in call.messages[1][1]
    return REPLIES.get(
        call.model, '{"decision": "ASK"}' if is_decision else "Did she win the lottery?"
    )


@pytest.fixture
def server(user):
    shutil.copytree(Path(__file__).with_name("misread"), user.workspace)
    settings = (user.workspace / "tellapart.toml").read_text(encoding="utf-8")
    with Loopback(respond) as server:
        user.write("tellapart.toml", re.sub(r"http://127\.0\.0\.1:\d+", server.url, settings))
        yield server


def outcomes(user, suite, player="m", field="score"):
    return {t["case"]: t[field] for t in user.trials(suite) if t["player"] == player}


@pytest.mark.parametrize("command", [("run", "decisions", "-m", "m"), ("rescore", "decisions")])
def test_stored_replies_are_regraded_for_free_in_every_set_and_for_every_player(
    user, server, command
):
    assert outcomes(user, "decisions") == {
        "comma": 0,
        "comma-too": 0,
        "draft": 1,
        "busy": 0,
        "prose": 0,
    }
    dates = outcomes(user, "decisions", field="played_at")
    assert (user(*command).status, server.calls) == (0, [])
    right = {"comma": 1, "draft": 0, "busy": 0, "prose": 0}
    assert outcomes(user, "decisions") == right | {"comma-too": 1}
    assert outcomes(user, "decisions", "retired") == right
    assert outcomes(user, "decisions", field="played_at") == dates


def test_redo_pays_only_for_what_still_fails_after_regrading(user, server):
    assert "context_overflow" in {each["kind"] for each in user.report("decisions")["warnings"]}
    assert user("run", "decisions", "-m", "m", "--redo", "failed").status == 0
    asked = sorted(re.search(r"\((.*)\)", call.messages[1][1])[1] for call in server.calls)
    assert asked == ["busy", "draft", "prose"]
    assert outcomes(user, "decisions")["busy"] == 1


def test_a_stored_rival_is_regraded_before_a_run_that_may_stop_early(user, server):
    assert user("run", "decisions", "-m", "m", "--until-clear").status == 0
    assert server.calls == []


def test_a_game_keeps_its_turns_and_regains_a_lost_credit(user, server):
    assert outcomes(user, "lateral") == {"void": 1, "think": 1, "slip": 0, "unfinished": None}
    assert user("run", "lateral", "-m", "m").status == 0
    assert set(outcomes(user, "lateral").values()) == {1}
    # Only the third turn of the unfinished game.
    assert [call.model for call in server.calls] == ["m", "h", "j"]
    assert len(server.calls[0].messages) == 6
    assert outcomes(user, "lateral", field="metrics")["void"]["void_turns"] == 0.5


def test_a_new_judge_of_old_games_is_all_that_is_paid(user, server):
    assert user("rescore", "lateral", "--judge", "j2").status == 0
    assert {call.model for call in server.calls} == {"j2"}
    assert outcomes(user, "lateral") == {"void": 1, "think": 1, "slip": 1, "unfinished": None}


def test_a_redone_game_is_played_by_todays_rules(user, server):
    server.respond = lambda call: REPLIES.get(call.model, "Did she win the lottery's $2.5 million?")
    user("run", "lateral", "-m", "m", "--limit", 1, "--redo", "void")
    assert outcomes(user, "lateral", field="metrics")["void"]["questions_to_solve"] == 1
