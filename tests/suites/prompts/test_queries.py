import sqlite3
from contextlib import closing

import pytest
from checkbook import assert_samples_hold, grade, read

from tellapart.plugin import Unmeasured
from tellapart.sandbox.sql import process
from tellapart.suites.prompts.checks import queries
from tellapart.suites.prompts.checks.query_in_reply import final_query

SCRIPT = """
PRAGMA foreign_keys=OFF;
BEGIN;
CREATE TABLE t (name TEXT, n INTEGER);
INSERT INTO t VALUES ('a', 3), ('b', 2), ('c', 2), ('d', 2), ('東京都の図書館', NULL);
COMMIT;
VACUUM;
"""
QUERY, DRAFT = "SELECT name FROM t WHERE n > 1", "SELECT n FROM t"
ENDLESS = "WITH RECURSIVE r(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM r) "


def fenced(text, language="sql"):
    return f"```{language}\n{text}\n```\n"


def names(letters):
    return "VALUES " + ", ".join(f"('{letter}')" for letter in letters)


@pytest.fixture
def ask(tmp_path):
    def ask(reference, reply, database="t.sql"):
        return grade("sql", {"database": database, "same_as": reference}, reply, tmp_path)

    (tmp_path / "t.sql").write_text(SCRIPT, encoding="utf-8")
    return ask


@pytest.mark.parametrize(
    "reply",
    [
        QUERY,
        QUERY.lower(),
        fenced(QUERY + ";", ""),
        f"```sql {QUERY}```",
        f"Here: ```sql\r\n{QUERY}```",
        f"1. Run it:\n   ```sql\n   {QUERY}\n   ```",
        f"Use `{QUERY}`. The `SELECT name` part picks a column.",
        f"The query is {QUERY}.",
        f"クエリは {QUERY} です。",
        f"<sql>{QUERY}</sql>",
        f"Select the names from the table.\nWith a filter:\n\n{QUERY}\n\nThis gives four rows.",
        f"Use a SELECT with a filter:\n{QUERY}; it gives four rows.",
        "SELECT name\nFROM t\n\nWHERE\nn > 1\n이 쿼리는 이름을 반환합니다.",
        f"Use a SELECT that's short:\n{QUERY}; it's enough.",
        f"{fenced(DRAFT)}That is wrong, so I need another approach:\n{fenced(QUERY)}",
        f"Approach 1:\n{fenced(DRAFT)}Approach 2:\n{fenced(QUERY)}",
        f"{QUERY};\nSelect any of them.",
        f"{fenced(DRAFT)}Wait, that is wrong.\n{fenced(QUERY)}",
        f"{fenced(DRAFT)}The corrected query is `{QUERY}`.",
        f"{DRAFT};\nThat lacks the filter. Here it is:\n{QUERY};",
        fenced("CREATE TABLE t (name, n);") + fenced(QUERY) + fenced("name\n----\na", ""),
        fenced(QUERY) + "An index helps:\n" + fenced("CREATE INDEX i ON t (n);"),
        fenced(QUERY) + "It starts with:\n" + fenced("SELECT name FROM t"),
        fenced(QUERY) + "The final SELECT reads FROM the table.",
        fenced(QUERY) + "- SELECT name: picks the names from the table",
        f"{fenced(QUERY)}If you want the counts instead:\n{fenced(DRAFT)}",
        f"{fenced(QUERY)}Alternatively:\n{fenced(DRAFT)}",
    ],
)
def test_the_final_query_is_found(reply):
    assert final_query(reply).upper().split() == QUERY.upper().split()


@pytest.mark.parametrize(
    "query",
    [
        "WITH x AS (\nSELECT 1 AS a\n)\n\nSELECT a FROM x",
        "SELECT ';' -- it's; fine\nFROM t\nUNION\nSELECT 'b'",
        "SELECT\n名前,\n値段\nFROM 商品",
        "SELECT name FROM t\nWHER n > 1",
        "DELETE FROM t;\nSELECT name FROM t",
        "SELECT 1",
    ],
)
def test_a_bare_query_is_taken_whole(query):
    assert final_query(f"Here it is:\n{query}\nThat is all.") == query


@pytest.mark.parametrize(
    ("reference", "reply", "passed"),
    [
        (QUERY, names("dcba"), True),
        (QUERY, names("abcc"), False),
        ("SELECT n FROM t", "SELECT DISTINCT n FROM t", False),
        ("SELECT name, n FROM t", "SELECT n AS x, name FROM t; -- done", True),
        ("VALUES (1, 2), (3, 4)", "VALUES (2, 1), (3, 4)", False),
        ("SELECT name FROM t WHERE 0", "SELECT * FROM t WHERE 0", False),
        ("SELECT 0.3, 2, x'00', NULL", "SELECT 0.1 + 0.2, 2.0, x'00', NULL", True),
        ("SELECT 1 / 3.0", "SELECT 0.33", False),
        ("SELECT 1800000000000", "SELECT 1800000000001", False),
        ("SELECT 1", "SELECT '1'", False),
        ("SELECT 1", "SELECT value FROM json_each('[1]')", True),
        (f"{QUERY} ORDER BY n DESC; -- LIMIT 1", names("adbc"), True),
        (f"{QUERY} ORDER BY n DESC", names("bacd"), False),
        (f"{QUERY} ORDER BY n DESC LIMIT 2", names("ad"), True),
        (f"{QUERY} ORDER BY n DESC LIMIT 2", names("bd"), False),
        (f"{QUERY} ORDER BY n DESC LIMIT 1 OFFSET 2", names("b"), True),
        (f"{QUERY} ORDER BY n DESC LIMIT 1, 2", names("bb"), False),
        (f"{QUERY} UNION SELECT 'e' ORDER BY 1 DESC", names("abcde"), False),
        (f"SELECT * FROM ({QUERY} ORDER BY name) WHERE name != 'ORDER BY'", names("dcba"), True),
    ],
)
def test_rows(ask, reference, reply, passed):
    assert ask(reference, reply).passed == passed


@pytest.mark.parametrize(
    ("reply", "found"),
    [
        ("SELECT price FROM t", "no such column"),
        (f"{QUERY}; {QUERY}", "one statement"),
        ("DELETE FROM t RETURNING name", "not a SELECT"),
        ("WITH x AS (SELECT 1) DELETE FROM t RETURNING name", "readonly"),
        ("ATTACH '{folder}/new.db' AS x", "not a SELECT"),
        ("VACUUM INTO '{folder}/new.db'", "not a SELECT"),
        ("SELECT * FROM pragma_database_list", "not authorized"),
        ("SELECT load_extension('{folder}/new')", "not authorized"),
        (ENDLESS + "SELECT i FROM r", "rows"),
        (ENDLESS + "SELECT COUNT(*) FROM r", "did not end"),
        (ENDLESS + "SELECT zeroblob(9e6) FROM r", "MB"),
    ],
)
def test_a_query_that_must_not_run_fails(ask, tmp_path, monkeypatch, reply, found):
    monkeypatch.setattr(process, "STEPS", 500_000)
    monkeypatch.setattr(process, "ROWS", 100)
    outcome = ask(QUERY, fenced(reply.format(folder=tmp_path)))
    assert not outcome.passed
    assert found in outcome.found
    assert [path.name for path in tmp_path.iterdir()] == ["t.sql"]


def test_a_function_that_this_sqlite_lacks_is_not_the_players_fault(ask):
    if sqlite3.sqlite_version_info >= (3, 44):
        pytest.skip("This SQLite has concat.")
    with pytest.raises(Unmeasured, match="newer SQLite"):
        ask(QUERY, "SELECT concat(name) FROM t")


def test_a_file_in_wal_mode(ask, tmp_path):
    path = tmp_path / "t.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"PRAGMA journal_mode = WAL; {SCRIPT}")
        with pytest.raises(ValueError, match="Close the program"):
            ask(QUERY, QUERY, "t.db")
    before = path.read_bytes()
    assert ask(QUERY, names("abcd"), "t.db").passed
    assert path.read_bytes() == before
    assert sorted(each.name for each in tmp_path.iterdir()) == ["t.db", "t.sql"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_a_scripts_encoding(ask, tmp_path, encoding):
    (tmp_path / "t.sql").write_text(SCRIPT, encoding=encoding)
    assert ask("SELECT name FROM t WHERE n IS NULL", "SELECT '東京都の図書館'").passed


@pytest.mark.parametrize(
    ("script", "reference", "message"),
    [
        (SCRIPT, "SELECT price FROM t", "no such column"),
        (SCRIPT, "DELETE FROM t", "not a SELECT"),
        ("", QUERY, "no such table"),
        ("CREATE TABEL t", QUERY, "fails as a script"),
        ("ATTACH '{folder}/new.db' AS x; CREATE TABLE x.t (a);", QUERY, "fails as a script"),
        ("ATTACH '{folder}/new' || '.db' AS x;", QUERY, "fails as a script"),
        ("VACUUM INTO '{folder}/new.db';", QUERY, "fails as a script"),
    ],
)
def test_a_bad_case_is_refused(ask, tmp_path, script, reference, message):
    (tmp_path / "t.sql").write_text(script.format(folder=tmp_path), encoding="utf-8")
    with pytest.raises(ValueError, match=message):
        ask(reference, QUERY)
    assert [path.name for path in tmp_path.iterdir()] == ["t.sql"]


def test_the_key_reply_passes(ask, tmp_path):
    reference = f"-- Who?\n{QUERY} ORDER BY n; "
    spec = read("sql", {"database": "t.sql", "same_as": reference}, tmp_path)
    assert [linked.name for linked in spec.linked_files()] == ["t.sql"]
    assert ask(reference, queries.key_reply(spec)).passed


def test_the_samples():
    assert_samples_hold("basic/sql.yaml")
