"""Drafting, editing and regrading the cases of a workspace that has results."""

import sqlite3
from contextlib import closing

import pytest

from tellapart.files import linked_file
from tellapart.runner import stored_plans
from tellapart.sandbox.sql import SqlFault, build_database, engine, run_own_query

NO_IDS = "```yaml\n- prompt: What is 3+4?\n  answer: 7\n  good: ['7']\n  bad: ['8']\n```"


@pytest.fixture
def calls_to(monkeypatch):
    def spy(module, name):
        calls, real = [], getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given: calls.append(given) or real(*given))
        return calls

    return spy


@pytest.mark.parametrize("after", ["", '\nOne reply:\n```json\n{"id": 7}\n```'])
def test_a_draft_without_ids_takes_one_call(bench, user, after):
    bench.replies["a"] = lambda _: f"Here it is.\n{NO_IDS}{after}"
    user.serve(bench.server, "a")
    done = user("draft", "prompts", "-m", "a", "Sums.")
    assert (done.status, len(bench.calls())) == (0, 1), done.err
    assert user("accept", "prompts", done.out.strip()).status == 0


def judged_then_edited(bench):
    bench.replies["a"], bench.judges["fair"] = lambda _: "Sorry.", lambda *_: True
    bench.cases([{"id": "late", "prompt": "It is late.", "rubric": "It apologises."}])
    bench.run("--judge", "fair")
    bench.cases([{"id": "late", "prompt": "It is late.", "rubric": "It is polite."}])


def test_the_command_suggested_for_an_edited_rubric_works(bench, user):
    judged_then_edited(bench)
    assert "See late. Run: tellapart" in " ".join(user("report").out.split())
    command = bench.warnings()["stale_grades"]["message"].partition("Run: tellapart ")[2]
    assert user(*command.split()).status == 0
    assert (len(bench.calls("a")), len(bench.calls("fair"))) == (1, 2)
    assert not {"stale_grades", "incomplete", "retired_cases"} & bench.warnings().keys()


def test_a_rescore_that_lacks_its_judge_names_it(bench, user):
    judged_then_edited(bench)
    assert user("rescore", "prompts").status == 3
    assert "tellapart rescore prompts --judge fair" in bench.warnings()["incomplete"]["message"]


def test_only_replies_that_no_longer_count_are_left_out(bench):
    bench.replies["a"] = lambda _: "1"
    bench.cases([{"id": name, "prompt": f"Say {name}.", "answer": 1} for name in "pq"])
    bench.run("--repeats", 2)
    cases = [{"id": f"new-{name}", "prompt": f"Say {name}.", "answer": 2} for name in "pq"]
    bench.cases(cases)
    assert "retired_cases" not in bench.warnings()
    bench.cases(cases[:1])
    bench.run("--repeats", 2)
    assert "Left out: 2 trials" in bench.warnings()["retired_cases"]["message"]


@pytest.mark.parametrize("left", ["yz", "xz", "xy", "x", "y", "z"])
def test_rows_with_one_prompt_keep_their_replies_when_some_are_deleted(bench, user, left):
    def write(answers):
        user.write("cases/prompts/a.csv", "prompt,answer\n" + "".join(f"q,{a}\n" for a in answers))

    replies = iter("xyz")
    bench.replies["a"] = lambda _: next(replies)
    write("xyz")
    bench.run("--concurrency", 1)
    for answers in (left, "xyz"):
        write(answers)
        assert [trial["score"] for trial in user.trials()] == [1] * len(answers)
        bench.run()
        assert [trial["score"] for trial in user.trials()] == [1] * len(answers)
    assert len(bench.calls()) == 3


def test_a_judge_that_is_never_readable_stops_a_run_from_calling_it(bench):
    bench.replies["a"], bench.judges["vague"] = lambda _: "Sorry.", lambda *_: "Hmm."
    bench.cases([{"prompt": f"Order {n}?", "rubric": "It apologises."} for n in range(12)])
    bench.run("--judge", "vague", "--concurrency", 1, status=3)
    assert len(bench.calls("vague")) == 15


def store(user, number):
    path = user.workspace / "cases/prompts/shop.db"
    with closing(sqlite3.connect(path)) as database:
        database.executescript(f"DROP TABLE IF EXISTS t; CREATE TABLE t AS SELECT {number} AS n;")
    return path


def ask_for_rows(bench, size):
    bench.replies["a"] = lambda _: "SELECT 41"
    check = {"sql": {"database": "shop.db", "same_as": "SELECT n FROM t ORDER BY n"}}
    bench.cases([{"prompt": f"Query {n}.", "checks": [check]} for n in range(size)])


def test_a_database_is_read_and_copied_once_for_all_its_cases(bench, user, calls_to):
    ask_for_rows(bench, 3)
    store(user, 40)
    reads, copies = calls_to(linked_file, "read_bytes"), calls_to(engine, "Copy")
    bench.run()
    assert (len(reads), len(copies)) == (1, 1)


def test_a_set_is_read_again_only_when_a_linked_file_changes(bench, user, calls_to):
    ask_for_rows(bench, 1)
    store(user, 41)
    bench.run()
    loads = calls_to(stored_plans, "own_cases")
    assert (bench.scores(), len(loads)) == ({"a": 1}, 0)
    path = store(user, 42)
    assert (bench.scores(), bench.scores(), len(loads)) == ({"a": 0}, {"a": 0}, 1)
    path.unlink()
    assert "edits_unread" in bench.warnings()


def test_a_kept_copy_is_unaffected_by_earlier_queries():
    image = build_database("CREATE TABLE t AS SELECT 1 AS n")
    slow = "WITH c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c LIMIT 9000) SELECT max(n) FROM c"
    first = run_own_query(image, slow)
    with pytest.raises(SqlFault):
        run_own_query(image, "WITH c AS (SELECT 1) DELETE FROM t")
    assert [run_own_query(image, slow) for _ in range(9)] == [first] * 9
    assert run_own_query(image, "SELECT n FROM t").rows == [(1,)]
