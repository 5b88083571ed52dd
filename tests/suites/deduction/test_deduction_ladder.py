"""The ladder, through the command line and a real HTTP server."""

import io
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from loopback import Answer, Fault, Loopback

from tellapart.suites.deduction import games
from tellapart.suites.deduction.controls import solver_reply
from tellapart.suites.deduction.rules import dice_of, written_rule
from tellapart.suites.deduction.scoring import score_game

RUN = ("run", "deduction")


def level_of(call):
    return int(re.search(r"at most (\d+)", call.messages[1][1])[1])


@pytest.fixture
def drawn(monkeypatch):
    """Keeps every draw, which is quick, and lists them."""
    found = []

    def solver_wins(game, start):
        found.extend([game] if start == games.STARTS[0] else [])
        return True

    monkeypatch.setattr(games, "solver_wins", solver_wins)
    return found


def rule_for(call, drawn):
    first = re.search(r"\n1: (.*)", call.messages[1][1])[1]
    [game] = [g for g in drawn if " ".join(map(str, dice_of(g.queue[0]))) == first]
    return f"RULE: {written_rule(game.rule)}"


@pytest.fixture
def server(user, drawn):
    """The model `m6` wins below level 6, and so on."""

    def respond(call):
        wins = level_of(call) < int(call.model[1:])
        text = rule_for(call, drawn) if wins else "RULE: nobody"
        return Answer(text, output_tokens=100 * level_of(call))

    with Loopback(respond) as server:
        price = "retries = 0\nprice = { input = 1, cached = 1, output = 1 }"
        user.serve(server, "m0", "m4", "m8", "m99", settings=price)
        user.write("seed", "ladder")
        yield server


def wins(player):
    return {each["level"]: (each["won"], each["played"]) for each in player["levels"]}


def test_a_model_that_sees_only_the_prompts_can_win_every_kept_game(user):
    def respond(call):
        return solver_reply([text for role, text in call.messages if role == "user"])

    with Loopback(respond) as server:
        user.serve(server, "solver")
        outcome = user(*RUN, "-m", "solver", "--top-level", 4, "--games", 1)
    assert outcome.status == 0 and "solver scored 100.0% on 3 cases" in outcome.out
    assert [(t["score"], t["metrics"]["questions"]) for t in user.trials()] == [
        (1, 16),
        (1, 24),
        (1, 32),
    ]
    assert len(server.calls) == 3 * 6


def test_a_draw_that_the_solver_loses_from_either_start_is_dropped(user, monkeypatch):
    results, tried = iter([False, True, False, True, True]), []
    monkeypatch.setattr(games, "solver_wins", lambda game, _: tried.append(game) or next(results))
    user(*RUN, "-m", "control:everyone", "--limit", 1)
    assert len({game.queue for game in tried}) == 3
    assert written_rule(tried[-1].rule) in user("show", "deduction", "level-2-1").out


def test_players_climb_until_two_rungs_bring_no_win(user, server, drawn):
    outcome = user(*RUN, "-m", "m8", "-m", "m4")
    assert outcome.status == 0 and "m8 is better than m4 on 36 cases" in outcome.out
    assert re.search(r"Breaking levels: 6\.\d for m8 and 3\.\d for m4\.", outcome.out)
    assert re.search(r"\n15 +not played +not played", outcome.out)
    # Each game is generated once for both, and none above the highest rung reached.
    assert [game.level for game in drawn] == sorted([2, 3, 4, 6, 8, 11] * 4)
    assert len(server.calls) == 24 + 16
    m8 = user.players()["m8"]
    assert (m8["score"], m8["measured"]) == (pytest.approx(16 / 36), 36)
    assert [wins(m8)[level] for level in (6, 11, 15)] == [(4, 4), (0, 4), (0, 0)]
    assert [each["output_tokens"] for each in m8["levels"]][4:7] == [800, 1100, None]
    low, level, high = (m8["metrics"][f"breaking_level{end}"] for end in ("_low", "", "_high"))
    assert low < 6 < level < 8 < high
    assert all(t["case"].split("-")[1] == f"{t['metrics']['level']:g}" for t in user.trials())
    report = user.report()
    assert report["warnings"] == report["notes"] == []
    assert user(*RUN, "-m", "m8").status == 0 and (len(server.calls), len(drawn)) == (40, 24)


def test_breaks_at_takes_any_level_and_generates_only_what_it_reaches(user, drawn):
    assert user(*RUN, "-m", "control:breaks-at-5").status == 0
    found = wins(user.players()["control:breaks-at-5"])
    assert [found[level] for level in (4, 6, 8, 11)] == [(4, 4), (0, 4), (0, 4), (0, 0)]
    assert max(game.level for game in drawn) == 8
    assert user(*RUN, "-m", "control:breaks-at-x").status == 2


def test_the_ends_of_the_ladder_are_named_and_not_given_a_number(user, server):
    top = user(*RUN, "-m", "m99").out
    assert "is above 27" in top and "Add rungs with --top-level" in top
    user(*RUN, "-m", "m0")
    m99, m0 = user.players().values()
    assert (m99["breaks_at"], m0["breaks_at"]) == ("above 27", "below 2")
    assert m99["metrics"]["breaking_level"] is m0["metrics"]["breaking_level"] is None
    assert m99["metrics"]["breaking_level_low"] > 20 > m0["metrics"]["breaking_level_high"]


def test_progress_and_the_share_of_unreadable_games_count_what_was_played(
    user, server, monkeypatch
):
    monkeypatch.setattr("tellapart.cli.progress._SECONDS_BETWEEN_LINES_IN_A_LOG", -1)
    server.respond = lambda call: "Hello"
    outcome = user(*RUN, "-m", "m0")
    assert "4 of 4 trials" in outcome.err and "5 of 8 trials" in outcome.err
    assert "unreadable reply in 8 of 8 trials" in outcome.out + outcome.err


def test_an_unmeasured_game_is_no_loss(user, server):
    respond = server.respond
    server.respond = lambda call: Fault(401) if level_of(call) == 4 else respond(call)
    assert user(*RUN, "-m", "m4").status == 3
    m4 = user.players()["m4"]
    assert (m4["measured"], m4["metrics"]["breaking_level"], m4["breaks_at"]) == (8, None, None)
    server.respond = respond
    assert user(*RUN, "-m", "m4").status == 0 and user.players()["m4"]["measured"] == 36


def test_more_games_and_rungs_cost_only_the_new_ones_and_stay_in_the_report(user, server):
    user(*RUN, "-m", "m99", "--top-level", 4)
    user(*RUN, "-m", "m99", "--top-level", 6, "--games", 5)
    assert len(server.calls) == 20
    user(*RUN, "-m", "m4", "--top-level", 4)
    [report] = user("report", "--json").json["suites"]
    assert [(each["measured"], each["finished"]) for each in report["players"]] == [
        (20, True),
        (12, False),
    ]


def test_a_run_on_fewer_games_does_not_stop_a_stored_player_earlier(user, server, drawn):
    def wins_only_fifth_games(call):
        fifth = rule_for(call, drawn) in {f"RULE: {written_rule(g.rule)}" for g in drawn[4::5]}
        return rule_for(call, drawn) if fifth else "RULE: nobody"

    server.respond = wins_only_fifth_games
    user(*RUN, "-m", "m8", "--games", 5, "--top-level", 6, "--concurrency", 1)
    user(*RUN, "-m", "control:everyone", "--top-level", 6)
    assert list(wins(user.players()["m8"]).values()) == [(1, 5)] * 4


def test_a_larger_plan_that_was_broken_off_leaves_the_usual_one_complete(user, server):
    assert user(*RUN, "-m", "m0", "--games", 6, "--budget", 0.0001, "--concurrency", 1).status == 3
    outcome = user(*RUN, "-m", "m0", "--json")
    assert (outcome.status, outcome.json["suites"][0]["players"][0]["measured"]) == (0, 36)


def test_games_follow_the_private_seed(user, server, drawn):
    user(*RUN, "-m", "m99", "--limit", 1)
    user.write("seed", "another")
    assert "private seed has changed" in user(*RUN, "-m", "m99", "--limit", 1).err
    user.write("seed", "ladder")
    assert user(*RUN, "-m", "m99", "--limit", 1).status == 0
    assert len(server.calls) == len({game.queue for game in drawn}) == len(drawn) == 2


def test_a_dry_run_gives_a_range_and_generates_nothing(user, server, drawn):
    assert "About 48 to 216 calls" in user(*RUN, "-m", "m4", "--dry-run").out
    [line] = user(*RUN, "-m", "m4", "--dry-run", "--json").json["estimates"]
    assert (line["trials_low"], line["trials"], line["trials_high"]) == (8, 22, 36)
    assert 10 * line["cost_usd_low"] < line["cost_usd"] < line["cost_usd_high"] / 3
    assert server.calls == drawn == []
    user(*RUN, "-m", "m4")
    assert "About 0 calls" in user(*RUN, "-m", "m4", "--dry-run").out
    # A fifth game on each rung could be won, and so reopen the rungs above.
    [line] = user(*RUN, "-m", "m4", "--games", 5, "--dry-run", "--json").json["estimates"]
    assert (line["trials_low"], line["trials_high"]) == (4, 45 - 16)


def test_a_person_can_play_any_game_whatever_they_lost_before(user, drawn, monkeypatch):
    def play(typed, *more):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return user("play", "deduction", *more)

    stopped = play("1 2 3\n")
    rule = written_rule(drawn[0].rule)
    assert stopped.status == 3 and "Round 2 of 5" in stopped.out and rule not in stopped.out
    assert "Won: " in play(f"{rule}\n").out
    for case in ("level-3-1", "level-4-1", "level-8-2"):
        lost = play("nobody\n", "--case", case)
        assert lost.status == 0 and "Lost: " in lost.out
        assert written_rule(drawn[-1].rule) in lost.out
    assert wins(user.players()["human:me"])[8] == (0, 1)


def test_a_person_who_tries_one_game_does_not_hide_the_winner(user, server, monkeypatch):
    user(*RUN, "-m", "m8", "-m", "m4")
    monkeypatch.setattr("sys.stdin", io.StringIO("nobody\n"))
    assert user("play", "deduction", "--case", "level-8-1").status == 0
    assert user.report()["answer"].startswith("m8 is better than m4 on 36 cases")
    assert user.players()["human:me"]["breaks_at"] is None


def test_an_overruled_loss_reopens_the_climb(user, server):
    user(*RUN, "-m", "m0")
    overrule = ("overrule", "deduction", "level-3-1", "-m", "m0")
    assert "run it again" in user(*overrule, "--score", 1, "--why", "Misread.").err
    user(*RUN, "-m", "m0")
    found = wins(user.players()["m0"])
    assert [found[level] for level in (3, 4, 6, 8)] == [(1, 4), (0, 4), (0, 4), (0, 0)]


def test_the_page_has_the_ladder_and_a_shared_one_no_game(user, server, drawn):
    user(*RUN, "-m", "m4", "-m", "m8")
    user("report", "--html", "own.html")
    user("report", "--html", "shared.html", "--share")
    own, shared = (Path(f"{name}.html").read_text(encoding="utf-8") for name in ("own", "shared"))
    for page in (own, shared, user("report", "--markdown", "-").out):
        assert "Wins by level" in page and "Output tokens a game" in page and "wins half" in page
    grid = json.loads(re.search('id="data-set-0">(.*?)</script>', own)[1])
    shades = [grid["cellKinds"][kind]["shade"] for row in grid["cells"] for kind in row]
    assert shades.count("skipped") == 12 + 20
    assert "Earlier guests" in own and "Earlier guests" not in shared


def test_check_passes_and_catches_a_grader_that_forgives_a_near_miss(user, monkeypatch):
    check = ("check", "deduction", "--set", "top_level=3", "--set", "games=1")
    assert user(*check).status == 0

    def lenient(level, play):
        score = score_game(level, play)
        return replace(score, value=score.metrics["agreement"] > 0.85)

    monkeypatch.setattr("tellapart.suites.deduction.suite.score_game", lenient)
    outcome = user(*check)
    assert outcome.status == 1 and "control:one-wrong" in outcome.out + outcome.err


def test_one_unlucky_stop_is_not_taken_for_many_losses(user, server, drawn):
    """m0 loses eight games. m99 wins one on each rung, so 2 to 0 where both played, 9 in all."""

    def respond(call):
        firsts = {f"RULE: {written_rule(game.rule)}" for game in drawn[::4]}
        rule = rule_for(call, drawn)
        return rule if call.model == "m99" and rule in firsts else "RULE: nobody"

    server.respond = respond
    user(*RUN, "-m", "m99", "-m", "m0", "--concurrency", 1)
    [verdict] = user.report()["verdicts"]
    assert (verdict["verdict"], verdict["difference"]) == ("unclear", 0.25)
    for form in ("csv", "jsonl"):
        user("export", "--format", form, "--out", f"trials.{form}")
        assert user("compare", f"trials.{form}", "--json").json["verdicts"] == [verdict]
