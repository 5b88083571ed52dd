"""A workspace that its user may read and not write, as on a backup drive or a colleague's disk."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from casebook import PERFECT, answer, case, write_cases
from loopback import Loopback
from user import Outcome

from tellapart.core.errors import InputError
from tellapart.core.messages import Reply
from tellapart.store import Database, Journal, database
from tellapart.store.migrations import MIGRATIONS, Migration

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
LATER = ("run", "decisions", "-m", "control:always-ask")
READERS = [("report", "--json"), ("show", "decisions", "a"), ("export", "--format", "csv")]


def bound_by_permissions():
    """What goes before a command so that permissions hold, which for root they do not."""
    if os.geteuid() != 0:
        return []
    prefix = ["setpriv", "--bounding-set=-dac_override,-dac_read_search", "--inh-caps=-all"]
    if not shutil.which("setpriv") or subprocess.run([*prefix, "true"], check=False).returncode:
        pytest.skip("root needs setpriv to be bound by permissions")
    return prefix


def reader(*arguments, prefix=None):
    command = [*(prefix or bound_by_permissions()), sys.executable, "-m", "tellapart", *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False, timeout=120)
    return Outcome(done.returncode, done.stdout, done.stderr)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def lock(user):
    """Takes away the right to write, from the folders or the files or both."""

    def lock(folders=True, files=True):
        for path in (user.workspace, *user.workspace.rglob("*")):
            if folders if path.is_dir() else files:
                path.chmod(path.stat().st_mode & ~0o222)

    write_cases(user, case("a"))
    assert user(*PERFECT).status == 0
    yield lock
    for path in (user.workspace, *user.workspace.rglob("*")):
        path.chmod(0o700)


def leave_a_run_in_the_log(user, suffixes):
    """As a killed run leaves it: a second player's results are only in the -wal file."""
    with Database(user.workspace / "results.db"):
        assert user(*LATER).status == 0
        files = [user.workspace / f"results.db{suffix}" for suffix in ("", *suffixes)]
        expected = [user(*command).out for command in READERS]
        # Another process reads them, since closing a file here would drop SQLite's locks.
        left = {file: subprocess.check_output(["cat", file]) for file in files}
    for file, data in left.items():
        file.write_bytes(data)
    return expected


def assert_read(user, expected, prefix=None):
    before = contents(user.workspace)
    for command, out in zip(READERS, expected, strict=False):
        assert reader(*command, prefix=prefix) == Outcome(0, out.replace("\r\n", "\n"), "")
    assert contents(user.workspace) == before


@pytest.mark.parametrize("which", [{}, {"files": False}, {"folders": False}], ids=str)
def test_it_is_read_and_left_as_it_was(user, lock, which):
    expected = [user(*command).out for command in READERS]
    lock(**which)
    assert_read(user, expected)


def test_the_database_alone_is_enough(user, lock):
    shutil.rmtree(user.workspace / ".locks")
    for name in ("tellapart.toml", "seed"):
        (user.workspace / name).unlink()
    lock()
    assert reader("report", "--html", "r.html").status == 0
    assert "control:perfect" in Path("r.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("suffixes", [["-wal"], ["-wal", "-shm"]], ids=" ".join)
def test_commits_in_the_log_are_read_too(user, lock, suffixes):
    expected = leave_a_run_in_the_log(user, suffixes)
    lock()
    assert "control:always-ask" in expected[0]
    assert_read(user, expected[:1])


def test_a_run_that_is_still_going_is_read(user, lock):
    with Database(user.workspace / "results.db"):
        user(*LATER)
        lock()
        assert "control:always-ask" in reader("export").out


def test_a_log_that_cannot_be_read_is_not_passed_over(user, lock):
    leave_a_run_in_the_log(user, ["-wal", "-shm"])
    lock()
    (user.workspace / "results.db-wal").chmod(0)
    outcome = reader("report")
    assert (outcome.status, outcome.out) == (2, "") and "results.db-wal" in outcome.err


def test_a_read_only_mount_is_read(user, lock):
    script = 'mount --bind -o ro "$TELLAPART_WORKSPACE" "$TELLAPART_WORKSPACE" && exec "$@"'
    prefix = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh"]
    if not shutil.which("unshare") or subprocess.run([*prefix, "true"], check=False).returncode:
        pytest.skip("needs a mount namespace")
    shutil.rmtree(user.workspace / ".locks")
    assert_read(user, leave_a_run_in_the_log(user, ["-wal"])[:1], prefix)
    assert "is read-only" in reader(*PERFECT, prefix=prefix).err


@pytest.mark.parametrize(
    ("command", "lost"),
    [
        (("run", "decisions", "-m", "m"), None),
        (("run", "decisions", "-m", "m"), "seed"),
        (("run", "decisions", "-m", "m"), "results.db"),
        (("check", "lateral", "--host", "m"), None),
        (("rescore", "decisions"), None),
        (("init", "workspace"), None),
    ],
)
def test_a_command_that_writes_is_refused_before_any_call(user, lock, command, lost):
    if lost:
        (user.workspace / lost).unlink()
    with Loopback(lambda call: answer()) as server:
        user.serve(server, "m")
        lock()
        outcome = reader(*command)
    assert (outcome.status, server.calls) == (2, [])
    assert "read-only" in outcome.err and str(user.workspace) in outcome.err


def test_damage_is_named(user, lock):
    path = user.workspace / "results.db"
    path.write_bytes(path.read_bytes()[:20_000])
    lock()
    outcome = reader("report")
    assert outcome.status == 2 and "results.db is damaged" in outcome.err


def test_an_older_format_is_upgraded_in_the_copy_alone(tmp_path, monkeypatch):
    with Database(tmp_path / "a #1 記録.db") as stored:
        Journal(stored).save_reply("key", Reply("Paid for."))
    before = contents(tmp_path)
    monkeypatch.setattr(database, "is_read_only", lambda path: True)
    with Database(stored.path, (*MIGRATIONS, Migration("x", ("CREATE TABLE x (y)",)))) as copy:
        assert (Journal(copy).reply("key").text, copy.rows("SELECT * FROM x")) == ("Paid for.", [])
        with pytest.raises(InputError, match="read-only"):
            Journal(copy).save_reply("other", Reply("Lost."))
    assert contents(tmp_path) == before


def test_format_1_is_migrated_and_regraded_without_a_change_to_the_folder(user, lock):
    shutil.rmtree(user.workspace)
    shutil.copytree(Path(__file__).parents[1] / "store/formats/1/workspace", user.workspace)
    settings = (user.workspace / "tellapart.toml").read_text(encoding="utf-8")
    settings = settings.replace("models.eager", "models.keen").replace("output = 4.0", "output = 9")
    user.write("tellapart.toml", f"{settings}[suites.decisions]\nweights = {{ commands = 0 }}")
    cases = (user.workspace / "cases/decisions/mine.json").read_text(encoding="utf-8")
    user.write("cases/decisions/mine.json", cases.replace('"ACT"', '"DECLINE"', 1))
    writable = shutil.copytree(user.workspace, Path("writable"))
    expected = user("report", "--json", "--workspace", writable)
    assert "Regrading decisions" in expected.err and "Regrading 1 edited case" in expected.err
    lock()
    before = contents(user.workspace)
    assert reader("report", "--json") == expected
    assert contents(user.workspace) == before
