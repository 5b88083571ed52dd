import pytest
from casebook import PERFECT, answer, case, write_cases
from loopback import Loopback


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        (case("bad", contxt="x"), ["'bad'", "contxt"]),
        (case("bad", "MAYBE"), ["'bad'", "decision", "DECLINE"]),
        (case("good"), ["'good'", "duplicate", "a.json"]),
        (case("bad", twin="pair"), ["'bad'", "twin", "pair"]),
    ],
)
def test_a_bad_case_is_refused_once_before_any_call(user, bad, words):
    write_cases(user, case("good"), file="cases/decisions/a.json")
    write_cases(user, bad, file="cases/decisions/deeper/b.json")
    with Loopback(lambda call: answer()) as server:
        user.serve(server, "m")
        outcome = user("run", "decisions", "-m", "m", "--limit", 1)
    assert (outcome.status, outcome.out, server.calls) == (2, "", [])
    [line] = outcome.err.splitlines()
    assert all(word in line for word in ["b.json", *words])
    assert user("check").status == 2


def test_faults_left_unlisted_are_counted(user):
    write_cases(user, *[case("same")] * 14)
    assert user(*PERFECT).err.endswith("And 3 more.\n")


def test_limit_keeps_twins_together(user):
    write_cases(user, case("a", twin="t"), case("b"), case("c", "ASK", twin="t"))
    user(*PERFECT, "--limit", 1)
    assert [trial["case"] for trial in user.trials()] == ["a", "c"]


def test_notes_and_the_leavings_of_editors_are_not_cases(user):
    write_cases(user, case("a"))
    for name in ("~$mine.xlsx", ".mine.yaml", "README.md", "mine.json.bak"):
        user.write(f"cases/decisions/{name}", "not: [cases")
    assert user(*PERFECT, "--json").json["suites"][0]["cases"] == 1


def test_a_column_of_notes_is_named_once_never_sent_and_free_to_edit(user, caplog):
    with Loopback(lambda call: answer()) as server:
        user.serve(server, "m")
        write_cases(user, case("a", owner="Private", 備考="Private"))
        outcome = user("run", "decisions", "-m", "m")
        [mention] = caplog.messages
        write_cases(user, case("a", owner="Another"))
        assert user("run", "decisions", "-m", "m").status == outcome.status == 0
    assert "taking 'owner' for notes" in mention
    [call] = server.calls
    assert "Private" not in str(call.messages)


def test_a_table_that_cannot_be_read_is_not_skipped(user):
    write_cases(user, case("a"))
    user.write("cases/decisions/more.xls", "x")
    outcome = user(*PERFECT)
    assert outcome.status == 2 and "more.xls" in outcome.err


def test_cases_from_elsewhere_are_reported_apart_even_when_their_file_is_gone(user):
    write_cases(user, case("own"))
    other = user.write("../other.csv", "id,category,request,decision\nx,data,Go.,act\n")
    user(*PERFECT)
    user(*PERFECT, "--cases", "other.csv")
    other.unlink()
    sources = [suite["source"] for suite in user("report", "--json").json["suites"]]
    assert sources == [other.resolve().as_posix(), "cases/decisions"]
    assert user("rescore", "decisions").status == 0
