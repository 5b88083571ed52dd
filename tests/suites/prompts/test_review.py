"""The user's own grades: review and overrule."""

import csv
import io

import pytest

CASES = 40


def cases(number=CASES, **more):
    return [
        {"id": f"c{n}", "prompt": str(n), "rubric": "It is right."} | more for n in range(number)
    ]


@pytest.fixture
def biased(bench):
    """Both are right in half of the cases, and the judge passes all that one of them says."""
    bench.cases(cases())
    bench.replies = {
        "terse": lambda n: "right" if int(n) % 2 else "wrong",
        "chatty": lambda n: "=Surely " + ("right" if int(n) % 2 else "wrong"),
    }
    bench.judges = {
        "fond": lambda reply, _: reply != "wrong",
        "fair": lambda reply, _: reply.endswith("right"),
    }
    bench.run("--judge", "fond")
    return bench


def draw(user, size, *more):
    path = user.workspace / "review.csv"
    done = user("review", "prompts", "--sample", size, "--out", path, *more)
    assert done.status == 0, done.err
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def hand_in(user, rows):
    with (path := user.workspace / "review.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=";")
        writer.writeheader()
        writer.writerows(rows)
    return user("review", "prompts", "--in", path)


def graded(rows, yes="YES", no="0"):
    return [row | {"pass": yes if row["reply"].endswith("right") else no} for row in rows]


def review(user, size, *more):
    done = hand_in(user, graded(draw(user, size, *more)))
    assert done.status == 0, done.err
    return done


def width(user, player):
    found = user.players()[player]
    return found["high"] - found["low"]


def test_a_review_takes_back_a_false_winner(biased, user):
    assert user.report()["verdicts"][0]["verdict"] == "better"
    assert "judge_unchecked" in biased.warnings()
    rows = draw(user, 20)
    assert len(rows) == 40 and list(rows[0]) == ["id", "prompt", "reply", "rubric", "pass"]
    assert not any("chatty" in str(row) or row["pass"] or row["reply"][0] == "=" for row in rows)
    assert len({tuple(row["reply"][0] for row in rows[n : n + 2]) for n in range(0, 40, 2)}) > 2
    assert "The judge against the review" in hand_in(user, graded(rows)).out

    report = user.report()
    wrong = sum(row["reply"].endswith("Surely wrong") for row in rows)
    assert biased.scores() == pytest.approx({"terse": 0.5, "chatty": 1 - wrong / 20})
    assert report["review"]["agreement"] == pytest.approx(1 - wrong / 40)
    [verdict] = report["verdicts"]
    assert verdict["verdict"] == "unclear" and "more grade" in verdict["sentence"]
    assert "judge_unchecked" not in biased.warnings()
    for form in (("--html", "-"), ("--html", "-", "--share"), ("--markdown", "-")):
        page = user("report", *form).out
        assert "Wrongly passed" in page and "Cannot tell" in page


def test_grading_everything_gives_what_a_perfect_judge_does(biased, user):
    review(user, 25)
    review(user, 25)
    corrected = user.players()
    assert user("review", "prompts", "--out", "-").status == 2
    assert user("rescore", "prompts", "--judge", "fair").status == 0
    for name, fair in user.players().items():
        for figure in ("score", "low", "high"):
            assert corrected[name][figure] == pytest.approx(fair[figure])
    judges = [
        (each["judge"], each["rank"], each["agreement"])
        for each in user.report()["review"]["judges"]
    ]
    assert judges == [("fair", 1, 1), ("fond", 2, 0.75)]


def test_grades_outlive_renames_and_other_edits_but_not_their_rubric(biased, user):
    review(user, 10)
    before = biased.scores()
    biased.cases([case | {"id": "x" + case["id"]} for case in cases(excludes="zzz")])
    assert biased.scores() == before and user.report()["review"]["graded"] == 20
    biased.cases(cases(rubric="It is short."))
    biased.run("--judge", "fond")
    assert "review" not in user.report() and "judge_unchecked" in biased.warnings()


def test_skipped_rows_widen_the_interval_and_come_first_next_time(biased, user):
    rows = graded(draw(user, 30))
    skipped = [row | {"pass": ""} for row in rows[10:14]]
    assert "Left blank: 4 rows" in hand_in(user, [*rows[:10], *skipped, *rows[14:]]).err
    assert "review_gaps" in biased.warnings()
    with_gaps = width(user, "chatty")
    assert draw(user, 2) == skipped
    review(user, 2)
    assert width(user, "chatty") < with_gaps and "review_gaps" not in biased.warnings()


def test_a_newcomer_wins_nothing_until_it_is_reviewed(biased, user):
    review(user, 40)
    biased.replies["new"] = lambda _: "Surely right"
    biased.run("--judge", "fond")
    assert "new" in biased.warnings()["judge_unchecked"]["message"]
    verdicts = [each for each in user.report()["verdicts"] if each["a"] == "new"]
    assert [each["verdict"] for each in verdicts] == ["unclear"] * 2
    review(user, max(each["more_grades"] for each in verdicts) + 3, "-m", "new")
    assert [each["verdict"] for each in user.report()["verdicts"][:2]] == ["better"] * 2


@pytest.mark.parametrize(
    ("change", "cause"), [({"pass": "maybe"}, "Write yes or no"), ({"id": "r1"}, "was not drawn")]
)
def test_a_faulty_sheet_stores_nothing_and_is_not_overwritten(biased, user, change, cause):
    first, second, *rest = graded(draw(user, 3))
    done = hand_in(user, [first, second | change, *rest])
    assert done.status == 2 and "line 3" in done.err and cause in done.err
    assert "review" not in user.report()
    assert user("review", "prompts", "--out", user.workspace / "review.csv").status == 2


def test_in_the_terminal_each_grade_is_kept_at_once(biased, user, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("y\nwhat\nいいえ\ns\nn\n"))
    done = user("review", "prompts")
    asked = done.out.partition("prompts: 40 cases")[0]
    assert "5 of 60" in asked and "terse" not in asked and "So it seems" not in asked
    assert user.report()["review"]["graded"] == 3


def overrule(user, case, *more, suite="prompts", player="chatty"):
    return user("overrule", suite, case, "-m", player, *more)


def test_an_overrule_is_visible_reversible_and_no_review(biased, user):
    before = user.report()
    assert overrule(user, "c0", "--score", 0, "--why", "It is made up").status == 0
    assert biased.scores()["chatty"] == pytest.approx(39 / 40)
    assert "It is made up" in biased.warnings()["overruled"]["message"]
    assert "judge_unchecked" in biased.warnings()
    assert "in place of 1: It is made up" in user("show", "prompts", "c0").out
    assert user.trials()[0]["overruled"]["score"] == 1 and user.trials()[0]["score"] == 0
    shared = user("report", "--markdown", "-").out
    assert "overruled in 1 trial" in shared and "made up" not in shared
    assert overrule(user, "c0", "--undo").status == 0
    assert user.report() == before
    assert overrule(user, "c0", "--undo").status == 2


def test_overruling_the_errors_that_a_review_found_changes_nothing(biased, user):
    rows = draw(user, 20)
    hand_in(user, graded(rows))
    before = biased.scores()
    sampled = {int(row["prompt"]) for row in rows}
    errors = sorted(range(0, CASES, 2), key=lambda n: n not in sampled)
    for n in errors[: len(sampled.intersection(errors)) + 1]:
        overrule(user, f"c{n}", "--score", 0, "--why", "Wrong")
    assert biased.scores() == pytest.approx(before)


def test_an_overrule_outlives_a_judge_and_a_label_but_not_its_reply(biased, user):
    overrule(user, "c1", "--score", 0, "--why", "Rude")
    biased.cases(cases(excludes="zzz"))
    biased.run("--judge", "fair")
    assert biased.scores()["chatty"] == pytest.approx(19 / 40)
    biased.replies["chatty"] = lambda _: "Politely right"
    biased.run("--judge", "fair", "--redo", "c1")
    assert biased.scores()["chatty"] == 0.5
    assert biased.warnings()["overrule_lapsed"]["cases"] == ["c1"]


def test_overrule_works_in_another_suite_and_refuses_what_is_unclear(user):
    user("run", "decisions", "-m", "control:perfect", "--limit", 1, "--repeats", 2)
    case, where = user.trials()[0]["case"], {"suite": "decisions", "player": "control:perfect"}
    for arguments, cause in [
        (("--score", 0, "--why", "x"), "--repeat"),
        (("--repeat", 2, "--score", 2, "--why", "x"), "from 0 to 1"),
        (("--repeat", 2, "--score", "nan", "--why", "x"), "from 0 to 1"),
        (("--repeat", 2, "--score", 0), "--why"),
    ]:
        done = overrule(user, case, *arguments, **where)
        assert done.status == 2 and cause in done.err
    assert overrule(user, case, "--repeat", 2, "--score", 0.5, "--why", "x", **where).status == 0
    assert [trial["score"] for trial in user.trials()[:2]] == [1, 0.5]
    assert "nothing to review" in user("review", "decisions").err


def test_an_unfinished_pair_takes_no_estimate_for_certain(biased, user):
    review(user, 1)
    biased.cases([*cases(), {"id": "odd", "prompt": "1", "rubric": "It is odd."}])
    biased.judges["fond"] = lambda *_: "Hard to say."
    biased.run("--judge", "fond", status=3)
    [verdict] = user.report()["verdicts"]
    assert verdict["verdict"] == "incomplete" and verdict["low"] < -0.9 < 0.9 < verdict["high"]


def test_notes_on_cases_follow_the_users_grades(biased, user):
    def failed_by_all():
        return [n["cases"] for n in user.report()["notes"] if n["kind"] == "everyone_fails"]

    assert failed_by_all() == []
    review(user, CASES)
    assert len(failed_by_all()[0]) == CASES // 2


def test_an_x_means_no_only_beside_a_circle(biased, user):
    rows = draw(user, CASES)
    assert hand_in(user, graded(rows, yes="x", no="")).status == 2
    assert hand_in(user, graded(rows, yes="O", no="X")).status == 0
    assert biased.scores() == {"terse": 0.5, "chatty": 0.5}


def test_an_overrule_is_safe_from_another_file_with_the_same_id(bench, user):
    bench.replies = {"a": lambda prompt: prompt}
    paths = [user.workspace / f"{name}.json" for name in "xy"]
    for path in paths:
        user.write(path.name, f'[{{"id": "one", "prompt": "{path.stem}", "answer": 1}}]')
    command = ("overrule", "prompts", "one", "-m", "a")
    bench.run("--cases", paths[0])
    assert user(*command, "--score", 1, "--why", "Fine").status == 0
    assert "no longer applies" not in bench.run("--cases", paths[1]).out
    assert user(*command, "--undo").status == 2
    assert "overruled in 1 trial" in bench.run("--cases", paths[0]).out
