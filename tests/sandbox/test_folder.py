"""The sandbox that works in a real folder."""

import asyncio
from pathlib import PurePosixPath

import psutil
import pytest
from loopback import Loopback

from tellapart.core.errors import Unmeasured
from tellapart.sandbox.folder import Layout, Mount, command, find_engine, run_in_folder

PLACE = PurePosixPath("/home/me/project")


@pytest.fixture
def run(tmp_path):
    try:
        engine = find_engine(None)
    except Unmeasured as lack:
        pytest.skip(str(lack))
    for name in ("work", "scratch", "tools", "private"):
        (tmp_path / name).mkdir()

    def run(text, *mounts, seconds=30):
        layout = Layout(tmp_path / "work", PLACE, tmp_path / "scratch", PLACE.parent, mounts)
        return asyncio.run(run_in_folder(engine, layout, text, seconds))

    return run


def test_it_sees_no_other_file_variable_or_server(run, tmp_path, monkeypatch):
    monkeypatch.setenv("MY_KEY", "hush")
    assert "hush" not in run("env; cat /proc/*/environ").output
    assert run(f"ls {tmp_path}/private").status and run("cat /etc/shadow").status
    assert run("find /usr/local/etc /usr/src -mindepth 1 2>/dev/null").output == ""
    with Loopback(None) as server:
        assert run(f"echo > /dev/tcp/127.0.0.1/{server.url.rpartition(':')[2]}").status
    own_server = "import socket as s; a = s.create_server(('localhost', 0))"
    assert run(f'python3 -c "{own_server}; s.create_connection(a.getsockname())"').status == 0


def test_files_last_mounts_are_read_only_and_processes_end(run, tmp_path):
    tools = Mount(tmp_path / "tools", PLACE / "deep/tools")
    assert run("touch a ~/b /tmp/c; setsid sleep 987 &", tools).status == 0
    assert run("ls a ~/b /tmp/c", tools).status == 0
    assert "Read-only" in run("touch deep/tools/a", tools).output
    assert not [
        p for p in psutil.process_iter(["cmdline"]) if p.info["cmdline"] == ["sleep", "987"]
    ]


def test_a_link_that_a_command_leaves_leads_no_mount_astray(run, tmp_path):
    (tmp_path / "private/key").touch()
    run(f"ln -s {tmp_path}/private deep; ln -s {tmp_path}/private source")
    into = Mount(tmp_path / "tools", PLACE / "deep/tools")
    out_of = Mount(tmp_path / "work/source", PurePosixPath("/tmp/shown"))
    assert run("ls /tmp/shown", into, out_of).output == ""
    assert [path.name for path in (tmp_path / "private").iterdir()] == ["key"]


def test_limits_stop_a_command_and_keep_what_it_printed(run, monkeypatch):
    late = run("echo first; sleep 30", seconds=0.3)
    assert (late.status, late.output) == (None, "first\n\n[Stopped: it ran for over 0.3 seconds.]")
    flood = run("echo first; head -c 9000000 /dev/zero; echo last; exit 7")
    assert (flood.status, flood.output[:5], flood.output[-5:]) == (7, "first", "last\n")
    assert len(flood.output) + flood.bytes_dropped == 9_000_011 > 8 * len(flood.output)
    monkeypatch.setattr(command, "PROCESSES", 4096 // 64)
    monkeypatch.setattr(command, "MEMORY", 100 * 2**20)
    hog = run("python3 -c \"import time; a = b'x' * 200_000_000; time.sleep(30)\"")
    assert (hog.status, "100 MB of memory" in hog.output) == (None, True)
    assert "over 16 processes" in run("for n in {1..20}; do sleep 30 & done; wait").output


def test_a_sandbox_that_does_not_start_is_no_failure_of_the_command(run, tmp_path):
    with pytest.raises(Unmeasured, match="did not run"):
        run("true", Mount(tmp_path / "absent", PurePosixPath("/opt/absent")))
