"""The shell sandbox, on whichever back end works here. TELLAPART_SANDBOX chooses one."""

import asyncio
import json
import subprocess
import sys
import time
import uuid

import psutil
import pytest

from tellapart.actions.check import playable
from tellapart.cli import terminal
from tellapart.core.errors import Unmeasured
from tellapart.sandbox.shell import HOME, Entry, find_backend, limits, run_command
from tellapart.sandbox.shell import command as runner
from tellapart.sandbox.shell.command import RECORD_PATH
from tellapart.sandbox.shell.output import MARKER, Received
from tellapart.suites.repos.disk_diff import apply_diff, diff

UNDONE = "[Stopped, and its changes undone: "
BEFORE = {f"{HOME}/notes": Entry("file", b"kept\n")}


class Shell:
    """Runs one command after another on the same disk."""

    def __init__(self, backend):
        self.backend, self.disk = backend, BEFORE

    async def start(self, command, seconds=30, extras=None, keep=True):
        options = {"folder": HOME, "seconds": seconds, "extras": extras or {}, "keep": keep}
        outcome = await run_command(self.backend, self.disk, command, **options)
        self.disk = outcome.disk
        return outcome

    def __call__(self, command, **options):
        return asyncio.run(self.start(command, **options))

    def python(self, code):
        return self(f"python3 -S - <<'END'\n{code}\nEND")


@pytest.fixture
def shell():
    backend = find_backend()
    if isinstance(backend, str):
        pytest.skip(f"The shell sandbox is not tested. {backend}")
    return Shell(backend)


class Sleeper:
    """A `sleep` that can be told from every other process of this machine."""

    def __init__(self):
        self._words = ["sleep", f"40.{uuid.uuid4().int % 10**12}"]
        self.command = " ".join(self._words)

    def is_running(self):
        return any(p.info["cmdline"] == self._words for p in psutil.process_iter(["cmdline"]))

    def becomes(self, *, running):
        deadline = time.monotonic() + 20
        while self.is_running() != running and time.monotonic() < deadline:
            time.sleep(0.1)
        return self.is_running() == running


@pytest.fixture
def sleeper():
    if sys.platform != "linux":
        pytest.skip("A container's processes can be seen only on Linux.")
    return Sleeper()


def test_a_command_gives_its_status_output_and_files(shell):
    ran = shell("cat notes; echo 日本語 >&2; whoami; echo new >/srv/made; exit 124")
    assert (ran.status, ran.output) == (124, "kept\n日本語\ndev\n")
    assert ran.disk["/srv/made"].data == b"new\n"


def test_extras_and_a_look_leave_no_trace(shell):
    extras = {"/usr/local/bin/hello": Entry("file", b"#!/bin/sh\necho hi\n", 0o755)}
    assert shell("hello; rm notes", extras=extras, keep=False).output == "hi\n"
    assert shell("hello; touch /run/x").status == 0
    assert shell.disk == BEFORE


def test_files_outside_cannot_be_read_or_written(shell, tmp_path):
    secret = tmp_path / "secret"
    secret.write_text("swordfish", encoding="utf-8")
    ran = shell(
        f"cat '{secret}' '/proc/1/root{secret}'; ln -s '{secret}' link; cat link; ls '{__file__}'"
    )
    assert ran.output.count("No such file") == 4
    shell(f"mkdir -p '{tmp_path}'; echo x >link; echo x >'{tmp_path}/new'")
    assert list(tmp_path.iterdir()) == [secret]
    assert secret.read_text(encoding="utf-8") == "swordfish"


def test_only_the_limited_folders_are_writable(shell):
    ran = shell(
        r"find / \( -path /proc -o -path /sys -o -path '/usr/*/*/*' -o -path '/usr/lib/*' "
        r"-o -path '/usr/share/*' \) -prune -o -type d -writable -print 2>/dev/null"
    )
    assert set(ran.output.split()) - {"/dev/mqueue", "/dev/pts"} == set(limits.FOLDERS)


def test_the_environment_cannot_be_seen(shell, monkeypatch):
    for name in ("OPENAI_API_KEY", "https_proxy"):
        monkeypatch.setenv(name, "swordfish")
    ran = shell("env; cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline; echo; echo /proc/[0-9]*")
    assert ran.output.count(f"HOME={HOME}") >= 3
    assert "swordfish" not in ran.output
    assert len(ran.output.splitlines()[-1].split()) == 3


def test_nothing_can_be_connected_to(shell, listener):
    ran = shell(
        f"echo hi >/dev/udp/127.0.0.1/{listener.udp}; echo hi >/dev/tcp/127.0.0.1/{listener.tcp}"
    )
    assert "Connection refused" in ran.output
    assert not listener.was_reached


def test_no_process_outlives_its_command(shell, sleeper):
    ran = shell(f"set -m; (trap '' TERM HUP; exec {sleeper.command}) & sleep 0.1; kill -0 $!")
    assert ran.status == 0
    assert not sleeper.is_running()


def test_no_process_outlives_a_cancelled_command(shell, sleeper):
    async def cancel():
        task = asyncio.create_task(shell.start(f"{sleeper.command} & yes >{RECORD_PATH}"))
        assert await asyncio.to_thread(sleeper.becomes, running=True)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task

    asyncio.run(cancel())
    assert sleeper.becomes(running=False)


def test_a_command_cancelled_as_it_starts_leaves_nothing(shell, sleeper):
    async def cancel(delay):
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(shell.start(sleeper.command), delay)

    started = time.monotonic()
    for milliseconds in (1, 2, 4, 6, 8, 12, 16, 32, 64, 128):
        asyncio.run(cancel(milliseconds / 1000))
    assert time.monotonic() - started < 30, "a cancelled command ran to its time limit"
    assert sleeper.becomes(running=False)


def test_no_process_outlives_a_killed_tellapart(shell, sleeper):
    # A container is not its client's child, and lasts until the command's time is up.
    seconds = 3 if shell.backend.limits_itself else 30
    code = (
        "import asyncio; from tellapart.sandbox.shell import *; asyncio.run(run_command("
        f"find_backend(), {{}}, {sleeper.command!r}, folder=HOME, seconds={seconds}, extras={{}}))"
    )
    with subprocess.Popen([sys.executable, "-c", code]) as process:
        was_running = sleeper.becomes(running=True)
        process.kill()
    assert was_running
    assert sleeper.becomes(running=False)


@pytest.mark.parametrize("command", ["sleep 40", "trap '' TERM; sleep 40"])
def test_time_is_limited_and_earlier_work_is_kept(shell, command):
    ran = shell(f"echo begun | tee made {RECORD_PATH}; {command}; echo ended", seconds=1)
    assert ran.output == "begun\n\n[Stopped after 1 seconds.]"
    assert ran.record == ran.disk[f"{HOME}/made"].data == b"begun\n"


def test_floods_of_output_and_record_are_cut(shell):
    flood = "head -c 20M /dev/zero"
    ran = shell(f"{flood} >{RECORD_PATH}; echo first; {flood} && echo last && rm notes")
    assert ran.status == 0
    assert ran.output.startswith("first\n") and ran.output.endswith("last\n")
    assert (len(ran.output), ran.bytes_dropped) == (limits.OUTPUT, 4 * 2**20 + len("first last "))
    assert limits.RECORD <= len(ran.record) < 2 * limits.RECORD
    assert ran.disk == {}


@pytest.mark.parametrize("size", [1, 7, 1000])
def test_the_marker_is_found_however_it_is_split(size):
    stream, received = b"printed" + MARKER + b"files", Received()
    for start in range(0, len(stream), size):
        received.add(stream[start : start + size])
    assert (received.output, received.files) == ("printed", b"files")


def test_what_a_command_does_to_its_output_does_not_spoil_its_files(shell):
    unblock = "python3 -Sc 'import os; os.set_blocking(1, False)'"
    ran = shell(f"yes >big; {unblock}; (yes &); sleep 0.1")
    assert (ran.status, ran.disk[f"{HOME}/notes"].data) == (0, b"kept\n")
    assert len(ran.disk[f"{HOME}/big"].data) > limits.FOLDER_SIZE / 2


def test_a_sandbox_that_dies_while_it_sends_its_files_is_unmeasured(shell, monkeypatch):
    # The archive breaks off between two files, where it still reads as a whole one.
    dies = 'tar() { command tar "$@" | head -c 1024; return 137; }\ntar -cf'
    monkeypatch.setattr(runner, "_ENTRY", runner._ENTRY.replace("tar -cf", dies))
    with pytest.raises(Unmeasured, match="did not run to its end"):
        shell("true")


def test_time_lost_to_a_paused_machine_is_unmeasured(shell):
    async def pause():
        asyncio.get_running_loop().call_later(0.5, time.sleep, 2.5)
        await shell.start("sleep 0.5; head -c 20M /dev/zero; sleep 5", seconds=2)

    with pytest.raises(Unmeasured, match="paused"):
        asyncio.run(pause())


def test_one_process_cannot_take_too_much_memory(shell):
    assert "MemoryError" in shell.python(f"bytearray({limits.MEMORY})").output


def test_processes_together_cannot_either_and_the_record_survives(shell):
    hog = f"import time; held = b'x' * {limits.MEMORY * 6 // 10}; time.sleep(20)"
    ran = shell(f'echo tried >{RECORD_PATH}; for _ in 1 2; do python3 -Sc "{hog}" & done; wait -n')
    assert ran.record == b"tried\n"
    if shell.backend.limits_itself:
        assert ran.status == 137
    else:
        assert (ran.status, ran.output) == (None, f"{UNDONE}it used over 1,024 MB of memory.]")


def test_the_number_of_processes_is_limited(shell):
    loop = f"for n in $(seq {limits.PROCESSES + 50}); do sleep 20 & echo $n >count; done"
    ran = shell(f"sh -c '{loop}'")
    assert "fork" in ran.output
    assert limits.PROCESSES - 10 < int(ran.disk[f"{HOME}/count"].data) < limits.PROCESSES


def test_a_full_disk_can_be_cleared_by_the_next_command(shell):
    assert "No space left" in shell("head -c 20M /dev/zero >big").output
    assert shell("rm big && cat notes").output == "kept\n"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("truncate -s 17M sparse", "it left over 16 MB in /home/dev/"),
        ("seq 3000 | split -l1; truncate -s 9M sparse", "it left over 16 MB in /home/dev/"),
        ("truncate -s 1T sparse", "it left too much on the disk"),
        ("head -c 9M /dev/zero >/tmp/a; ln /tmp/a /tmp/b", "it left over 16 MB in /tmp/"),
        ("seq 5001 | xargs touch", "it left more than 5,000 files"),
        ("mkdir -p $(printf '%0200d/' {1..25})", "it left a path of over 4,000 bytes"),
    ],
)
def test_a_disk_that_would_not_fit_again_is_undone(shell, command, cause):
    ran = shell(f"echo tried >{RECORD_PATH}; rm notes; {command}")
    assert (ran.status, ran.output) == (None, f"{UNDONE}{cause}.]")
    assert (ran.disk, ran.record) == (BEFORE, b"tried\n")


def test_a_flood_of_empty_files_is_stopped_while_it_runs(shell):
    if shell.backend.limits_itself:
        pytest.skip("A container counts files towards its memory.")
    ran = shell(f"cd /dev/shm; seq {limits.FILES_WHILE_RUNNING + 1} | xargs touch; sleep 20")
    assert ran.output == f"{UNDONE}it made more than 5,000 files.]"


ODD_FILES = r"""
set -e
long=$(printf '%0150d' 0)
for name in $'\xff\xfe' $'two\nlines' ' -rf ' 'back\slash' 日本語 한글 "$long"; do
  echo "$name" >"./$name"
done
ln -s /nowhere dangling; ln -s $'../\xff' odd; ln -s "$long" "$long.link"; ln -s . loop
mkdir -p shut/inner sealed blind empty
echo a >shut/inner/file; echo b >sealed/file; echo c >sealed.txt; echo d >blind/file
ln -s /etc sealed/link; ln -s /etc shut/inner/link
chmod 000 shut/inner/file shut/inner shut $'two\nlines'; chmod 555 sealed; chmod 600 blind
touch -d 1960-01-01 sealed.txt; mkfifo pipe
"""


def test_odd_files_survive_to_the_next_command(shell):
    made = shell(ODD_FILES)
    assert (made.status, made.output) == (0, "")
    files = {path.removeprefix(f"{HOME}/"): entry for path, entry in made.disk.items()}
    assert files["\udcff\udcfe"].data == b"\xff\xfe\n"
    assert files["odd"][:2] == ("link", b"../\xff")
    assert files["0" * 150 + ".link"][:2] == ("link", b"0" * 150)
    assert files["shut/inner/file"][:3] == ("file", b"a\n", 0)
    modes = [files[name].mode for name in ("shut", "two\nlines", "sealed", "blind")]
    assert modes == [0, 0, 0o555, 0o600]
    assert "pipe" not in files
    again = shell(r"cat $'two\nlines'; ls shut; touch sealed/new")
    assert again.output.count("Permission denied") == 3
    assert again.disk == made.disk


def test_changes_round_trip_through_json(shell):
    first = shell(ODD_FILES).disk
    edit = r"rm $'\xff\xfe' notes; mkdir notes; rmdir empty; ln -s x empty; chmod 700 shut"
    second = shell(edit).disk
    assert first != second
    for before, after in [({}, first), (first, second), (second, first), (second, {})]:
        assert apply_diff(before, json.loads(json.dumps(diff(before, after)))) == after
    assert diff(second, shell("true").disk) == {"written": "", "removed": []}


@pytest.fixture
def no_sandbox(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("TELLAPART_SANDBOX", raising=False)


@pytest.mark.parametrize("command", ["run repos -m control:always-ask", "check repos"])
def test_without_a_sandbox_the_suite_refuses(user, no_sandbox, command):
    refused = user(*command.split())
    assert refused.status == 2
    assert "apt install bubblewrap" in " ".join(refused.err.split())


def test_without_a_sandbox_the_other_suites_go_on(no_sandbox, capsys):
    assert list(playable(["repos", "decisions"], terminal, insist=False)) == ["decisions"]
    assert "Leaving out the suite repos" in capsys.readouterr().err


def test_an_unknown_sandbox_is_refused(user, monkeypatch):
    monkeypatch.setenv("TELLAPART_SANDBOX", "none")
    refused = user("check", "repos")
    assert refused.status == 2
    assert "must be bwrap, docker or podman" in " ".join(refused.err.split())
