"""A database that cannot be used is named, and left byte for byte, whatever the command."""

import json
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from loopback import Fault, Loopback
from replybook import PROMPT_MARK

from tellapart.core.errors import InputError
from tellapart.core.messages import Reply
from tellapart.store import Database, Journal
from tellapart.store.migrations import MIGRATIONS
from tellapart.suites.decisions.play import PROMPT

STORED = Path(__file__).with_name("formats") / str(len(MIGRATIONS)) / "workspace"
KAGGLE_RUN = Path(__file__).parents[1] / "kaggle_runs/steady.run.json"
RUN = ("run", "decisions", "-m", "control:perfect")
HTML = ("report", "--all", "--html", "report.html")
COMMANDS = (
    RUN,
    (*RUN, "--dry-run"),
    HTML,
    ("init", "workspace"),
    ("show", "lateral", "hiccups"),
    ("export",),
    ("rescore", "decisions"),
    ("forget", "decisions", "-m", "offline"),
    ("play", "lateral", "--host", "wary"),
    ("check", "lateral", "--host", "wary", "--cases", "samples"),
    ("grade", "submission", "--levels", "2"),
    ("unpack", "out", "-m", "coder"),
    ("import", "task.run.json"),
    ("draft", "decisions", "-m", "eager", "An idea."),
)


@pytest.fixture
def path(user):
    shutil.copytree(STORED, user.workspace)
    with Loopback(lambda call: Fault(401)) as server:
        user.serve(server, "eager", "wary")
        yield user.workspace / "results.db"
    assert server.calls == []


def execute(statement):
    def spoil(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.executescript(statement)

    return spoil


def afresh(spoil):
    return lambda path: (path.unlink(), spoil(path))


def killed_after(statement):
    """Its last commit is still in the log beside the file."""

    def spoil(path):
        log = Path(f"{path}-wal")
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.executescript(f"PRAGMA journal_mode = WAL; {statement}")
            left = {each: each.read_bytes() for each in (path, log)}
        for each, data in left.items():
            each.write_bytes(data)

    return spoil


def edited(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


def swapped(old, new):
    return edited(lambda data: data.replace(old, new))


def wipe_the_calls(path):
    with Database(path) as database:
        [(page,)] = database.rows("SELECT rootpage FROM sqlite_master WHERE name = 'calls'")
        [(size,)] = database.rows("PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def contents(path):
    return [each.read_bytes() if each.exists() else b"" for each in (path, Path(f"{path}-wal"))]


def assert_refused(user, path, cause, commands):
    before = contents(path)
    for command in commands:
        outcome = user(*command)
        assert outcome.status == 2, command
        assert f"results.db {cause}" in outcome.err, command
        assert contents(path) == before, command


NEWER = f"PRAGMA user_version = {len(MIGRATIONS) + 1}"
DAMAGED, FOREIGN, TOO_NEW = "is damaged", "is not a tellapart database", "has format version"
UNUSABLE = {
    "garbage": (edited(lambda data: b"My notes. " * 100), DAMAGED),
    "cut": (edited(lambda data: data[:20_000]), DAMAGED),
    "cut in the header": (edited(lambda data: data[:50]), DAMAGED),
    "one page": (wipe_the_calls, DAMAGED),
    "schema": (swapped(b"CREATE TABLE calls", b"CREATE \xff\xffBLE calls"), DAMAGED),
    "no version": (execute("PRAGMA user_version = 0"), DAMAGED),
    "foreign": (afresh(execute("CREATE TABLE recipes (name)")), FOREIGN),
    "foreign and empty": (afresh(execute("PRAGMA user_version = 1")), FOREIGN),
    "foreign and killed": (afresh(killed_after("CREATE TABLE recipes (name)")), FOREIGN),
    "newer": (execute(NEWER), TOO_NEW),
    "newer and killed": (killed_after(NEWER), TOO_NEW),
}
# SQLite's quick check passes these.
HIDDEN = {
    "a result": swapped(b'{"score":', b"\0" * 9),
    "not UTF-8": swapped(b'"harness"', b'"\xff\xffrness"'),
    "a reply": swapped(b"Was he thirsty?", b"Was he thirty??"),
    "a lost table": execute("DROP TABLE terms"),
    "a result, in the log": killed_after("UPDATE trials SET result = '{'"),
}


@pytest.mark.parametrize("kind", UNUSABLE)
def test_a_file_that_cannot_be_opened(user, path, kind):
    spoil, cause = UNUSABLE[kind]
    spoil(path)
    assert_refused(user, path, cause, [RUN, HTML])


@pytest.mark.parametrize("kind", ["one page", "newer and killed"])
def test_every_command_refuses_it(user, path, kind):
    spoil, cause = UNUSABLE[kind]
    spoil(path)
    user.write("../submission/rules.js", "export {};")
    run = KAGGLE_RUN.read_text(encoding="utf-8")
    user.write("../task.run.json", run.replace(json.dumps(PROMPT_MARK), json.dumps(PROMPT)))
    assert_refused(user, path, cause, COMMANDS)


@pytest.mark.parametrize("kind", HIDDEN)
def test_damage_inside_a_row_stops_a_reader_that_meets_it_and_any_writer(user, path, kind):
    HIDDEN[kind](path)
    paid = ("run", "decisions", "-m", "eager", "--repeats", 2)
    assert_refused(user, path, DAMAGED, [HTML, paid, ("forget", "decisions", "-m", "offline")])


def test_a_sector_lost_anywhere_is_named_or_was_unused(user, path):
    expected, statuses = user("export", "--all").out, set()
    sound, rng = path.read_bytes(), random.Random(1)
    for start in rng.sample(range(0, len(sound), 512), 25):
        data = sound[:start] + rng.choice([bytes(512), rng.randbytes(512)]) + sound[start + 512 :]
        path.write_bytes(data)
        outcome = user("export", "--all")
        assert outcome.out == expected or DAMAGED in outcome.err, start
        assert path.read_bytes() == data
        statuses.add(outcome.status)
    assert statuses == {0, 2}


def test_nothing_is_written_once_damage_appears_under_an_open_file(path):
    with Database(path) as database:
        journal = Journal(database)
        journal.save_reply("first", Reply("Paid for."))
        database.rows("UPDATE texts SET text = 'Paid fur.' WHERE text = 'Paid for.'")
        before = contents(path)
        with pytest.raises(InputError, match=DAMAGED):
            journal.reply("first")
        with pytest.raises(InputError, match=DAMAGED):
            journal.save_reply("second", Reply("Another."))
    assert contents(path) == before


def test_a_bug_is_not_blamed_on_a_sound_file(path):
    with pytest.raises(KeyError), Database(path):
        raise KeyError
