"""--until-clear and --separating-only."""

from loopback import Fault

BOTH = ("-m", "a", "-m", "b")


def only_b_fails(lab, jobs):
    def respond(call):
        return lab.ASK if call.model == "b" and lab.job(call) in jobs else lab.ACT

    lab.server.respond = respond


def notes(lab):
    return {each["kind"]: each for each in lab.user.report()["notes"]}


def verdicts(lab):
    return {(each["a"], each["b"]): each for each in lab.user.report()["verdicts"]}


def test_a_clear_gap_stops_early_on_shuffled_cases_and_the_report_knows(lab):
    lab.write_cases(100)
    only_b_fails(lab, range(100))
    assert lab.run(*BOTH, "--until-clear").status == 0
    played = {lab.job(call) for call in lab.calls}
    assert len(lab.calls) == 2 * len(played) == 16
    assert played != set(range(8))
    assert verdicts(lab)["a", "b"]["verdict"] == "better"
    assert "8 of 100 cases" in notes(lab)["stopped_early"]["message"]
    assert [each["rank"] for each in lab.user.players().values()] == [1, 2]
    assert (lab.run(*BOTH, "--until-clear").status, lab.calls) == (0, [])


def test_its_intervals_are_wider_until_a_plain_run_plays_the_rest(lab):
    lab.write_cases(12)
    only_b_fails(lab, range(5))
    lab.run(*BOTH, "--until-clear")
    assert len(lab.calls) == 24
    wide = verdicts(lab)["a", "b"]
    lab.run(*BOTH)
    narrow = verdicts(lab)["a", "b"]
    assert wide["low"] < narrow["low"] and "stopped_early" not in notes(lab)


def test_a_new_player_stops_against_the_stored_one(lab):
    lab.write_cases(60)
    only_b_fails(lab, range(60))
    assert "needs a rival" in lab.run("-m", "b", "--until-clear").err
    lab.run("-m", "a")
    assert lab.run("-m", "b", "--until-clear").status == 0
    assert len(lab.calls) == 8
    assert verdicts(lab)["a", "b"]["verdict"] == "better"


def test_a_stored_player_that_a_newcomer_beats_early_is_not_ranked_first(lab):
    lab.write_cases(60)
    only_b_fails(lab, range(60))
    lab.run("-m", "b")
    lab.run("-m", "a", "--until-clear")
    assert {name: each["rank"] for name, each in lab.user.players().items()} == {"a": None, "b": 2}


def test_twins_are_played_together(lab):
    twins = {
        n: {
            "twin": f"t{n // 2}",
            "request": "Do it.",
            "context": f"It is job #{n}.",
            "decision": ("ACT", "ASK")[n % 2],
        }
        for n in range(60)
    }
    lab.write_cases(60, twins)
    lab.server.respond = lambda call: (lab.ACT, lab.ASK)[call.model == "a" and lab.job(call) % 2]
    assert lab.run(*BOTH, "--until-clear").status == 0
    played = {lab.job(call) for call in lab.calls}
    assert f"{len(played)} cases ({len(played) // 2} with twins as one)" in lab.user("report").out
    assert len(played) < 60 and played == {job ^ 1 for job in played}


def test_a_run_that_breaks_off_is_incomplete_and_resumes(lab):
    lab.write_cases(100)
    lab.server.respond = lambda call: lab.ACT if call.model == "a" else Fault(401, {})
    assert lab.run(*BOTH, "--until-clear").status == 3
    assert verdicts(lab)["a", "b"]["verdict"] == "incomplete"
    only_b_fails(lab, range(100))
    assert lab.run(*BOTH, "--until-clear").status == 0
    assert len(lab.calls) == 4 + 8


def test_idle_cases_are_named_and_can_be_left_out(lab):
    lab.user.serve(lab.server, "a", "b", "c", "d")
    lab.write_cases(30)
    only_b_fails(lab, range(10))
    lab.run(*BOTH)
    assert notes(lab)["idle_cases"]["cases"] == [f"c{n}" for n in range(10, 30)]
    assert lab.run("-m", "c", "-m", "d", "--separating-only").status == 0
    assert sorted(map(lab.job, lab.calls)) == sorted([*range(10)] * 2)
    # b's own slips chose these cases, so they cannot show that c is better.
    found = {frozenset(pair): each["verdict"] for pair, each in verdicts(lab).items()}
    assert (found[frozenset("bc")], found[frozenset("cd")]) == ("incomplete", "unclear")
    assert "cases_left_out" in lab.warnings()
    lab.run("-m", "c", "-m", "d")
    assert len(lab.calls) == 40 and "cases_left_out" not in lab.warnings()


def test_where_nothing_separates_the_run_is_refused(lab):
    lab.run(*BOTH)
    refused = lab.run(*BOTH, "--separating-only")
    assert (refused.status, "Add harder ones" in refused.err) == (2, True)


def test_a_stored_control_is_a_rival_where_no_model_is(lab):
    lab.write_cases(60)
    lab.run("-m", "control:always-ask")
    assert lab.run("-m", "a", "--until-clear").status == 0
    assert len(lab.calls) == 8


def test_players_that_stopped_at_different_points_are_not_given_one_count(lab):
    lab.user.serve(lab.server, "a", "b", "c")
    lab.write_cases(20)
    only_b_fails(lab, range(20))
    lab.run(*BOTH, "--until-clear")
    out = lab.run("-m", "c", "--until-clear").out
    assert "played 8 to 20 of 20 cases" in out


def test_the_answer_gives_the_range_of_cases_that_the_pairs_share(lab):
    lab.user.serve(lab.server, "a", "b", "c")
    lab.write_cases(6)
    lab.server.respond = lambda call: lab.ASK if lab.job(call) % 2 else lab.ACT
    lab.run(*BOTH)
    assert "apart on 2 to 6 cases." in lab.run("-m", "c", "--limit", 2).out


def test_each_side_of_a_separating_run_gets_its_own_answer(lab):
    lab.user.serve(lab.server, "a", "b", "c")
    lab.write_cases(30)
    only_b_fails(lab, range(10))
    lab.run(*BOTH)
    out = lab.run("-m", "c", "--separating-only").out
    assert "On the separating cases only: c scored 100.0% on 10 cases" in out
    assert "To compare c with a and b, run without --separating-only." in out
    assert out.index("a is better than b on 30 cases") < out.index("Rank")


def test_more_repeats_of_the_separating_cases_do_not_make_a_newcomer(lab):
    lab.user.serve(lab.server, "a", "b", "c")
    lab.write_cases(30)
    only_b_fails(lab, range(10))
    lab.run(*BOTH)
    lab.run("-m", "b", "-m", "c", "--separating-only", "--repeats", 2)
    found = {frozenset(pair): each["verdict"] for pair, each in verdicts(lab).items()}
    assert found[frozenset("bc")] == "incomplete"
