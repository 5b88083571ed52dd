import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from tellapart.core.messages import Reply
from tellapart.store import Database, Journal
from tellapart.store.migrations import MIGRATIONS, Migration

ADD_NOTES = "CREATE TABLE notes (note TEXT)"
NEXT = (*MIGRATIONS, Migration("notes", (ADD_NOTES,)))
PAID = Reply("Paid for. 支払い済み")


@pytest.fixture
def path(user):
    user.workspace.mkdir()
    with Database(user.workspace / "results.db") as database:
        Journal(database).save_reply("key", PAID)
        return database.path


def backup_of(path):
    return path.with_name(f"results.db.v{len(MIGRATIONS)}.backup")


def assert_as_before(path):
    with Database(path) as database:
        assert Journal(database).reply("key") == PAID
        assert database.rows("SELECT 1 FROM sqlite_master WHERE name = 'notes'") == []


def test_a_migration_keeps_the_results_and_a_backup(path):
    backup_of(path).write_text("Left by a run that was killed.", encoding="utf-8")
    with Database(path, NEXT) as database:
        assert (Journal(database).reply("key"), database.rows("SELECT * FROM notes")) == (PAID, [])
    assert_as_before(backup_of(path))


def test_a_migration_that_fails_changes_nothing(path):
    broken = Migration("broken", ("DELETE FROM calls", ADD_NOTES))
    with pytest.raises(sqlite3.OperationalError, match="already exists"):
        Database(path, (*NEXT, broken))
    assert_as_before(path)


def test_a_restored_backup_lets_a_report_read_during_a_run(path):
    Database(path, NEXT).close()
    backup_of(path).replace(path)
    with Database(path) as database:
        assert database.rows("PRAGMA journal_mode") == [("wal",)]


def test_many_may_create_one_database_at_once(tmp_path):
    def write(path, key):
        with Database(path) as database:
            Journal(database).save_reply(str(key), PAID)

    for attempt in range(10):
        path = tmp_path / f"{attempt}.db"
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(write, [path] * 4, range(4)))
        with Database(path) as database:
            assert database.rows("SELECT count(*) FROM calls") == [(4,)]
