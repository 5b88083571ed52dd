"""Signals, closed pipes and a terminal that hangs up, with real processes."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import psutil
import pytest
from casebook import PERFECT, answer, case, write_cases
from loopback import Fault, Loopback

from tellapart.sandbox.runtimes import find_browser
from tellapart.sandbox.shell import find_backend
from tellapart.store import Database
from tellapart.suites.blocks.programs import house_bot, source

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
PAID = ("run", "decisions", "-m", "m")
SLOW = {
    "run": ("run", "blocks6", "-m", "control:greedy"),
    "rescore": ("rescore", "blocks6"),
    "check": ("check", "blocks6"),
    "demo": ("demo", "blocks6"),
    "grade": ("grade", "submission"),
}


@pytest.fixture
def scratch():
    """Not under tmp_path, which is too long for the browser's socket."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield folder


@pytest.fixture
def start(user, scratch):
    """Starts a command in a session of its own, whose temporary files go to `scratch`."""
    started = []

    def start(*arguments, env=None, **options):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen(
            [sys.executable, "-m", "tellapart", *arguments],
            env=os.environ | {"TMPDIR": scratch, **(env or {})},
            start_new_session=True,
            **streams | options,
        )
        process.scratch = Path(scratch)
        started.append(process)
        return process

    yield start
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


def once_running(process, program):
    """Its descendants, as soon as one of them is this program."""
    while process.poll() is None:
        with suppress(psutil.Error):
            children = psutil.Process(process.pid).children(recursive=True)
            if any(program in " ".join(child.cmdline()) for child in children):
                return children
        time.sleep(0.01)
    pytest.fail(f"It ended first: {process.communicate()}")


def assert_ends_in_order(process, children):
    err = process.communicate(timeout=60)[1].decode()
    assert process.returncode == 3 and err.endswith("The same command resumes.\n"), err
    assert not any(word in err for word in ("Traceback", "Exception", "Warning", "Error")), err
    _, alive = psutil.wait_procs(children, timeout=30)
    assert [child for child in alive if child.status() != psutil.STATUS_ZOMBIE] == []
    assert list(process.scratch.glob("tellapart-*")) == []


def submit(user, files):
    for name, text in files.items():
        user.write(f"../submission/{name}", text)


@posix_only
@pytest.mark.parametrize(("command", "name"), list(zip(SLOW, cycle(["SIGTERM", "SIGHUP"]))))
def test_a_signal_ends_a_command_and_its_children(user, start, command, name):
    if command == "rescore":
        user.write("tellapart.toml", "[suites.blocks6]\ngames = 1\n")
        assert user("run", "blocks6", "-m", "control:random").status == 0
    user.write("tellapart.toml", "[suites.blocks6]\ngames = 1000\n")
    submit(user, house_bot("greedy"))
    process = start(*SLOW[command])
    children = once_running(process, "host.mjs")
    # As a terminal and `timeout` do it: to the process, and again to its group.
    process.send_signal(getattr(signal, name))
    os.killpg(process.pid, getattr(signal, name))
    assert_ends_in_order(process, children)


@posix_only
@pytest.mark.skipif(find_browser() is None, reason="needs a browser")
@pytest.mark.parametrize(
    ("moment", "name"), [("run-driver", "SIGHUP"), ("--type=renderer", "SIGTERM")]
)
def test_a_signal_ends_the_browser(user, start, name, moment):
    submit(user, {"index.html": source("static.html")})
    process = start("grade", "submission", "--levels", "1")
    children = once_running(process, moment)
    os.killpg(process.pid, getattr(signal, name))
    assert_ends_in_order(process, children)
    with Database(user.workspace / "results.db") as database:
        assert database.rows("SELECT key FROM stages") == []


@posix_only
def test_a_signal_ends_a_shell_sandbox(start):
    if isinstance(backend := find_backend(), str):
        pytest.skip(backend)
    process = start("check", "repos")
    children = once_running(process, "git")
    process.terminate()
    assert_ends_in_order(process, children)


@pytest.fixture
def stalled(user):
    """A server that answers case a, and holds case b until the test lets it go."""
    write_cases(user, case("a"), case("b"))
    reached, released = threading.Event(), threading.Event()

    def respond(call):
        if "Do b." in call.messages[-1][1]:
            reached.set()
            released.wait(60)
        return answer()

    with Loopback(respond) as server:
        user.serve(server, "m", settings="concurrency = 1")
        yield server, reached, released
        released.set()


@posix_only
def test_a_terminal_that_hangs_up_loses_nothing(user, start, stalled):
    import fcntl
    import termios

    server, reached, released = stalled
    ours, theirs = os.openpty()
    process = start(
        *PAID,
        env={"TERM": "xterm"},
        **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
    )
    os.close(theirs)
    assert reached.wait(60)
    os.close(ours)
    assert process.wait(60) == 3
    released.set()
    assert user(*PAID).status == 0
    assert sum("Do a." in call.messages[-1][1] for call in server.calls) == 1


@posix_only
def test_a_run_under_nohup_outlives_its_terminal(user, start, stalled):
    _, reached, released = stalled
    ours, theirs = os.openpty()
    process = start(
        *PAID,
        stdout=theirs,
        stderr=theirs,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN),
    )
    os.close(theirs)
    assert reached.wait(60)
    os.close(ours)
    process.send_signal(signal.SIGHUP)
    released.set()
    assert process.wait(60) == 0 and user.players()["m"]["measured"] == 2


@posix_only
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 0), ("SIGTERM", 3)])
def test_a_background_job_ignores_ctrl_c_only(start, stalled, name, status):
    _, reached, released = stalled
    process = start(*PAID, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN))
    assert reached.wait(60)
    process.send_signal(getattr(signal, name))
    if status == 0:
        released.set()
    assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == status


@posix_only
def test_a_signal_outside_a_run_has_the_same_status(start):
    os.mkfifo("scores.csv")
    process = start("compare", "scores.csv")
    with Path("scores.csv").open("wb"):  # This returns once the command is reading.
        process.terminate()
        assert_ends_in_order(process, [])


@pytest.mark.parametrize(
    ("command", "closed"),
    [
        (["report"], ["stdout"]),
        (["report", "--json"], ["stdout", "stderr"]),
        (["compare", "scores.csv"], ["stdout"]),
        (["demo", "decisions"], ["stdout", "stderr"]),
    ],
    ids=" ".join,
)
def test_a_closed_pipe_costs_no_file(user, start, closed_pipe, command, closed):
    write_cases(user, case("a"))
    user(*PERFECT)
    user.write("../scores.csv", "player,case,score\na,x,1\nb,x,0\n")
    files = ("--html", "r.html", "--markdown", "r.md")
    process = start(*command, *files, **dict.fromkeys(closed, closed_pipe))
    err = process.communicate(timeout=60)[1] or b""
    assert process.returncode == 0 and b"Traceback" not in err and b"Broken" not in err
    assert "</html>" in Path("r.html").read_text(encoding="utf-8")
    assert Path("r.md").read_text(encoding="utf-8").startswith("## ")


@pytest.mark.parametrize(
    ("command", "status"),
    [
        (PERFECT, 0),
        (PAID, 3),
        ((*PAID, "--json"), 3),
        (("check", "lateral", "--host", "yes"), 1),
        (("run", "nothing", "-m", "m"), 2),
        (("run", "--nothing"), 2),
    ],
)
def test_a_closed_pipe_changes_no_status(user, start, closed_pipe, command, status):
    write_cases(user, case("a"))
    with Loopback(lambda call: "yes" if call.model == "yes" else Fault(401)) as server:
        user.serve(server, "m", "yes")
        assert start(*command, stdout=closed_pipe, stderr=closed_pipe).wait(60) == status


@posix_only
def test_a_command_needs_no_stdout_at_all(start):
    process = start("demo", "decisions", preexec_fn=lambda: os.close(1))
    assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 0 and Path("tellapart-demo.html").exists()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_results_lost_to_a_full_disk_are_no_success(user, start):
    write_cases(user, case("a"))
    user(*PERFECT)
    with Path("/dev/full").open("wb") as full:
        process = start("export", stdout=full)
    assert process.communicate(timeout=60)[1].endswith(b"the same command then resumes.\n")
    assert process.returncode == 3
