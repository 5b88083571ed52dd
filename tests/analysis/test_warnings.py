import io
import random
from dataclasses import asdict

import pytest
from casebook import PERFECT, answer, case, write_cases
from loopback import Answer, Loopback
from rich.console import Console

from tellapart.analysis.effort import split_effort
from tellapart.analysis.result_set import ResultSet
from tellapart.analysis.summary import summarise
from tellapart.core.players import PlayerInfo
from tellapart.core.score_spec import ScoreSpec
from tellapart.core.trials import StoredCase, StoredSetup, Trial, TrialId
from tellapart.report.as_json import summary_json
from tellapart.report.terminal import print_summary

HIDDEN = "median_hides_failures"


def player(name, model=None, effort=None, harness="table"):
    return PlayerInfo(name, model or name, effort, harness, "", {})


def summary_of(scores, *, infos=(), roles=None, survived=None, **spec):
    """A tuple of scores is one case's repeats."""
    players = {name: player(name) for name in scores} | {info.name: info for info in infos}
    trials = []
    for name, own in scores.items():
        for index, repeats in enumerate(own):
            metrics = {"survived": survived[name][index]} if survived else {}
            for repeat, score in enumerate(repeats if isinstance(repeats, tuple) else [repeats], 1):
                status = "unmeasured" if score is None else "scored"
                trial_id = TrialId(name, f"secret{index}", repeat)
                trials.append(Trial(trial_id, "", status, score, metrics=metrics))
    cases = {t.id.case: StoredCase(t.id.case, {"id": t.id.case}) for t in trials}
    spec = ScoreSpec("Score", survival={"score": "survived"}, **spec)
    setup = StoredSetup("", "compare", "", "", {}, roles or {}, spec)
    return summarise(ResultSet(setup, "table", False, cases, players, trials))


def report(scores, **options):
    found = summary_json(summary_of(scores, **options))
    assert "secret" not in str([found["answer"], *(c["message"] for c in by_kind(found).values())])
    return found


def by_kind(found):
    return {each["kind"]: each for each in found["warnings"] + found["notes"]}


def warnings(found):
    return {each["kind"] for each in found["warnings"]}


def verdicts(found):
    return {each["verdict"] for each in found["verdicts"]}


def passes(number, of):
    return [1] * number + [0] * (of - number)


def run(user, respond, *names):
    with Loopback(respond) as server:
        user.serve(server, *{name.partition("@")[0] for name in names})
        return user("run", "decisions", "-m", *names)


def test_three_models_at_24_of_24_have_no_winner_whatever_the_side_labels(user):
    write_cases(user, *(case(f"c{number}", risk="LOW") for number in range(24)))

    def respond(call):
        slips = call.model != "one" and "Do c3." in str(call.messages)
        return answer().replace("LOW", "HIGH") if slips else answer()

    out = run(user, respond, "one", "two", "three").out
    found = user.report()
    assert len({each["metrics"]["weighted_total"] for each in found["players"]}) == 2
    assert verdicts(found) == {"unclear"} and warnings(found) == {"ceiling"}
    assert [each["rank"] for each in found["players"]] == [1, 1, 1]
    assert found["answer"].startswith("Cannot tell one, three and two apart: they are at the ceil")
    assert out.index("at the ceiling") < out.index("Rank")


def test_the_better_median_died_in_9_of_15_games():
    scores = {"bold": [45] * 9 + [60] * 6, "safe": [40] * 15}
    survived = {"bold": [0] * 9 + [1] * 6, "safe": [1] * 15}
    [warning] = report(scores, survived=survived, bounds=(0, 100), percent=False)["warnings"]
    assert warning["kind"] == HIDDEN and len(warning["cases"]) == 9
    assert warning["message"] == "bold's median of 45.0 hides failures: it died in 9 of 15 games."


def test_96_against_93_on_20_puzzles_is_no_ranking():
    found = report({"a": [1] * 16 + [0.8] * 4, "b": [0.8] * 7 + [1] * 13})
    assert [each["score"] for each in found["players"]] == pytest.approx([0.96, 0.93])
    assert verdicts(found) == {"unclear"} and not found["warnings"]
    more = found["verdicts"][0]["more_cases"]
    assert found["answer"].endswith(f"apart on 20 cases. About {more} more cases might tell.")


@pytest.mark.parametrize(
    ("scores", "spec", "failures"),
    [
        ({"a": [0.9] * 8 + [0.05] * 7}, {}, 7),
        ({"a": [0.9] * 14 + [0], "b": [0.86] * 15}, {}, 1),
        ({"a": passes(9, 15), "b": [0.7] * 15}, {}, 6),
        ({"a": [200] * 11 + [3] * 4}, {"bounds": (0, 10_000)}, 4),
        ({"a": [80] * 11 + [0] * 4}, {"bounds": (-100, 100)}, 4),
        ({"a": [8, 9, 10] * 4 + [51] * 3}, {"bounds": (1, 51), "higher_is_better": False}, 3),
        ({"a": [10] * 12 + [200] * 3}, {"bounds": (0, 1000), "higher_is_better": False}, 3),
    ],
)
def test_scores_alone_show_what_a_median_hides(scores, spec, failures):
    assert len(by_kind(report(scores, **spec))[HIDDEN]["cases"]) == failures


@pytest.mark.parametrize(
    "scores",
    [
        {"a": passes(12, 20), "b": passes(9, 20)},
        {"a": [(1, 1, 1)] * 12 + [(0, 0, 1)] * 8},
        {"a": [0.86, 0.85, 0.87] * 5, "b": [0.38, 0.4, 0.36] * 5},
        {"a": [0.86] * 10 + [0.83] * 5, "b": [0.855] * 15},
        {"a": [mark / 10 for mark in range(11)] * 2},
        {"a": [0] * 9 + [0.9] * 6},
    ],
)
def test_ordinary_scores_hide_nothing(scores):
    assert HIDDEN not in warnings(report(scores))


@pytest.mark.parametrize("spread", [0.03, 0.15, 0.5])
def test_chance_rarely_raises_the_median_warning(spread):
    rng = random.Random(0)

    def draw():
        return [rng.uniform(0.5 - spread, 0.5 + spread) for _ in range(15)]

    assert sum(HIDDEN in warnings(report({"a": draw(), "b": draw()})) for _ in range(60)) <= 3


def test_ceiling_and_floor_follow_the_direction_of_the_scale():
    scores = {"a": [0] * 10, "b": [0] * 10}
    assert warnings(report(scores)) == {"floor"}
    assert warnings(report(scores, higher_is_better=False)) == {"ceiling"}
    assert warnings(report({"a": passes(20, 20), "b": passes(5, 20)})) == set()
    assert "ceiling" not in warnings(report({"a": passes(500, 500), "b": passes(480, 500)}))


def test_controls_and_unfinished_players_drive_no_diagnosis():
    scores = {"a": [1] * 8, "b": [1] * 8, "idle": [0] * 8, "late": [0] * 7 + [None]}
    found = report(scores, infos=[player("idle", harness="control")])
    assert set(by_kind(found)) == {"ceiling", "incomplete", "everyone_passes"}


def test_cases_are_sorted_by_what_they_show():
    found = report({"a": [1, 0, 1, (1, 0)], "b": [1, 0, 0, (1, 1)]})
    assert {each["kind"]: each["cases"] for each in found["notes"]} == {
        "everyone_passes": ["secret0"],
        "everyone_fails": ["secret1"],
        "separating_cases": ["secret2", "secret3"],
        "flaky_cases": ["secret3"],
        "idle_cases": ["secret0", "secret1"],
    }
    assert not found["warnings"]


def test_a_label_is_suspect_only_where_all_give_the_same_other_answer(user):
    write_cases(user, case("fine"), case("agreed", "ASK"), case("split"), case("garbled"))

    def respond(call):
        if "Do split." in str(call.messages):
            return answer("ASK") if call.model == "a" else "?"
        return "?" if "Do garbled." in str(call.messages) else answer()

    run(user, respond, "a")
    assert "suspect_labels" not in warnings(user.report())
    run(user, respond, "a", "b")
    assert by_kind(user.report())["suspect_labels"]["cases"] == ["agreed"]


def test_without_answers_a_case_that_strong_players_all_fail_is_suspect():
    found = report({"a": passes(19, 20), "b": passes(17, 20)})
    assert by_kind(found)["suspect_labels"]["cases"] == ["secret19"]


@pytest.mark.parametrize(
    ("low", "high", "words"),
    [
        (40, 190, "helped M: high"),
        (190, 40, "hurt M"),
        (99, 99, "no difference"),
        (95, 99, "unclear"),
    ],
)
def test_effort_is_read_off_the_verdicts(low, high, words):
    scores = {"M (low)": passes(low, 200), "M (High)": passes(high, 200)}
    assert words in by_kind(report(scores, margin=0.03))["effort"]["message"]


def test_effort_comes_with_its_tokens(user):
    write_cases(user, case("a"), case("b"))
    run(user, lambda call: Answer(answer()), "m@low", "m@high")
    assert "5 output tokens a trial against 5" in by_kind(user.report())["effort"]["message"]


def test_only_a_known_effort_is_split_off():
    assert split_effort("a b@XHigh") == ("a b", "xhigh")
    assert [split_effort(name)[1] for name in ("m@2024", "m (beta)", "@high")] == [None] * 3


def test_unequal_conditions_are_flagged():
    infos = [player("a", "maker:big", "low", "api"), player("b", "small", None, "codex")]
    judge = asdict(player("j", "big", "high", "api"))
    found = by_kind(report({"a": [1, 0], "b": [0, 1]}, infos=infos, roles={"judge": judge}))
    assert "api: a; codex: b" in found["different_harnesses"]["message"]
    assert found["player_is_helper"]["message"].startswith("a is the same model as the judge")


@pytest.mark.parametrize(
    ("scores", "words"),
    [
        ({"a": passes(28, 30), "b": passes(5, 30)}, "a is better than b on 30 cases"),
        ({"a": passes(28, 30), "b": passes(5, 30), "c": passes(4, 30)}, "a is the best"),
        ({"a": passes(26, 30), "b": passes(25, 30), "c": [0] * 30}, "might tell. c is behind."),
        ({"a": passes(100, 200), "b": passes(100, 200)}, "a and b are the same to within 5.0"),
        ({"a": [1, 0], "b": [1, None]}, "The result is incomplete, with 1 of 2 trials"),
        ({"a": [1] * 30, "b": [0] * 30, "c": [None] * 30}, "Among those that finished: a is"),
        ({"a": [1] * 40, "b": [0] * 30}, "a is better than b on 30 cases"),
        ({"a": [1, 0]}, "no other model"),
    ],
)
def test_the_answer_in_words(scores, words):
    assert words in report(scores)["answer"]


def test_controls_alone_are_called_controls(user):
    user(*PERFECT, "--limit", 2)
    assert user.report()["answer"].startswith("Only controls played")


def test_many_like_notes_are_cut_short_in_the_terminal():
    console = Console(file=io.StringIO())
    print_summary(console, summary_of({f"p{n}": [0.9] * 9 + [0] * 6 for n in range(8)}))
    text = console.file.getvalue()
    assert text.count("hides failures") == 3 and "5 more notes" in text
