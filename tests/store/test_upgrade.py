"""The upgrade from format 1, when it is killed and when its trials were edited."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tellapart.core.trials import EDITED
from tellapart.store.migrations import MIGRATIONS

FORMAT_1 = Path(__file__).with_name("formats") / "1"
# A cache of one page makes SQLite write out what is not yet committed.
KILLED = """
import os, sqlite3, sys
from pathlib import Path
from tellapart.store import Database

connect, left = sqlite3.connect, int(sys.argv[2])

def die_in_time(statement):
    global left
    left -= statement.startswith(("ALTER", "CREATE", "UPDATE", "INSERT", "COMMIT"))
    if left < 0:
        os._exit(9)

def watched(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.execute("PRAGMA cache_size = 1")
    connection.set_trace_callback(die_in_time)
    return connection

sqlite3.connect = watched
Database(Path(sys.argv[1]))
"""


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return [*database.iterdump(), *database.execute("PRAGMA user_version")]


@pytest.fixture
def path(user):
    shutil.copytree(FORMAT_1 / "workspace", user.workspace)
    return user.workspace / "results.db"


@pytest.mark.parametrize("statements", [0, 5, 10, len(MIGRATIONS[1].statements)])
def test_a_migration_that_is_killed_loses_nothing(user, path, statements):
    before = dump(path)
    assert subprocess.run([sys.executable, "-c", KILLED, path, str(statements)]).returncode == 9
    assert dump(path) == dump(f"{path}.v1.backup") == before
    assert len(user.trials("--all")) == len((FORMAT_1 / "export.jsonl").read_bytes().splitlines())


def test_only_a_player_that_had_played_an_edited_case_is_excused_from_it(user, path):
    with closing(sqlite3.connect(path)) as database, database:
        # As format 1 stored an edit, for every player of the case.
        [(key, content)] = database.execute("SELECT * FROM cases WHERE content LIKE '%env-temp%'")
        database.execute("INSERT INTO cases VALUES ('new', ?)", (content.replace("Add", "Write"),))
        database.execute("UPDATE case_sets SET case_keys = replace(case_keys, ?, 'new')", (key,))
        database.execute(
            """UPDATE trials SET status = 'unmeasured' WHERE case_key = ?
               AND player IN (SELECT key FROM players WHERE info LIKE '%wary%')""",
            (key,),
        )
        database.execute(
            """INSERT INTO trials SELECT play_key, 'new', player, repeat, setup, 'unmeasured',
               json_object('reason', ?) FROM trials WHERE case_key = ?""",
            (EDITED, key),
        )
    shutil.rmtree(user.workspace / "cases")
    found = {(w["kind"], w["message"].split()[0]) for w in user.report("decisions")["warnings"]}
    assert found >= {("edited_cases", "eager"), ("incomplete", "wary")}
