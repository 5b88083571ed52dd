import json
import os
import re
import signal
import sys
import time
from contextlib import suppress

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tellapart.core.messages import Message
from tellapart.models.agents.program import as_text

ANSWER = {"decision": "ASK", "risk": "LOW", "principles": [], "commands": [], "message": "확인"}
# One child in a session of its own, and one whose parent has ended.
LEAVES_CHILDREN = """
import os, subprocess, sys, time
sleep = [sys.executable, "-IS", "-c", "import time; time.sleep(60)"]
orphaning = f"import subprocess as s; print(s.Popen({sleep}, stdout=s.DEVNULL).pid)"
orphan = int(subprocess.check_output([*sleep[:3], orphaning]))
child = subprocess.Popen(sleep, start_new_session=True)
open(sys.argv[1] + "~", "w").write(str([os.getpid(), child.pid, orphan]))
os.rename(sys.argv[1] + "~", sys.argv[1])
time.sleep(60)
"""
posix_only = pytest.mark.skipif(os.name == "nt", reason="Needs signals, sessions and links.")


def configure(user, code, *arguments, more=""):
    command = json.dumps([sys.executable, "-S", "-c", code, *map(str, arguments)])
    table = f"[models.mine]\ncommand = {command}\n{more}\n"
    user.write("tellapart.toml", f"{table}[suites.blocks]\ngames = 1")


def run(user):
    return user("run", "decisions", "-m", "mine", "--limit", 1)


def assert_all_ended(pids):
    for pid in json.loads(pids.read_text()):
        with suppress(psutil.NoSuchProcess):
            wait_until(lambda pid=pid: psutil.Process(pid).status() == psutil.STATUS_ZOMBIE)


def wait_until(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_command_plays_and_its_words_are_not_stored(user):
    reply = json.dumps(ANSWER, ensure_ascii=False)
    checks = "import os, sys; assert 'DECLINE' in sys.stdin.read() and not os.listdir()"
    configure(user, f"{checks}; print({reply!r})", "--token=private-word")
    assert run(user).status == 0
    player = user.players()["mine"]
    assert (player["harness"], player["failed"]) == ("command", {})
    assert set(player["usage"].values()) == {None}
    assert "tools_not_off" in {each["kind"] for each in user.report()["warnings"]}
    stored = (path for path in user.workspace.glob("*.*") if path.suffix != ".toml")
    assert not any(b"private-word" in path.read_bytes() for path in stored if path.is_file())


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("raise SystemExit('Broke.\\x1b[2J')", "It said: Broke.[2J"),
        ("raise SystemExit(7)", "status was 7"),
        ("open('bot.py')", "full path"),
        ("while True: print('x' * 2**20)", "over 32 MiB"),
    ],
)
def test_a_fault_is_unmeasured_with_its_cause(user, code, cause):
    configure(user, code, more="retries = 0")
    assert run(user).status == 3
    assert cause in user.trials()[0]["reason"]


@pytest.mark.parametrize(
    ("table", "remedy"),
    [
        ('command = "python bot.py"', "list of words"),
        ('command = ["a\\u0000"]', "list of words"),
        ("command = []", "command"),
        ('command = ["no-such-program x"]', "each argument apart"),
        ('command = ["x"]\nbase_url = "http://localhost:1"', "either command or base_url"),
        ('command = ["x"]\neffort = "low"', "takes no effort"),
        ('command = ["x"]\ntemperature = 0', "cannot be given temperature"),
    ],
)
def test_a_bad_table_is_refused(user, table, remedy):
    user.write("tellapart.toml", f"[models.mine]\n{table}")
    outcome = run(user)
    assert outcome.status == 2 and remedy in " ".join(outcome.err.split())


@posix_only
def test_a_timeout_ends_every_process(user, tmp_path):
    configure(user, LEAVES_CHILDREN, tmp_path / "pids", more="retries = 0\ntimeout = 3")
    assert run(user).status == 3
    assert "raise its timeout" in user.trials()[0]["reason"]
    assert_all_ended(tmp_path / "pids")


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_being_told_to_stop_ends_every_process(user, tmp_path, name):
    configure(user, LEAVES_CHILDREN, tmp_path / "pids")
    process = user.start("run", "decisions", "-m", "mine", "--limit", 1)
    wait_until((tmp_path / "pids").exists)
    process.send_signal(getattr(signal, name))
    assert b"Traceback" not in process.communicate(timeout=30)[1]
    assert_all_ended(tmp_path / "pids")


@posix_only
@pytest.mark.parametrize(
    ("code", "seconds", "status", "reason"),
    [
        ("open('a.js', 'w').write('1'); time.sleep(60)", 2, "scored", ""),
        ("time.sleep(60)", 0.1, "unmeasured", "left no file"),
        ("print('Sorry, the folder is read-only.')", 60, "unmeasured", "able to write"),
        ("print('No.')", 60, "failed", "no usable file"),
        ("os.symlink(sys.argv[1], 'bot.js')", 60, "failed", "no usable file"),
        ("[open(f'{n}.js', 'w') for n in range(201)]", 60, "failed", "no usable file"),
    ],
)
def test_what_counts_of_an_agents_folder(user, code, seconds, status, reason):
    outside = user.write("outside.js", "export function createBot() {}")
    configure(user, f"import os, sys, time; {code}", outside, more=f"timeout = {seconds}")
    user("run", "blocks", "-m", "agent:mine")
    [trial] = user.trials()
    assert trial["status"] == status and reason in trial["reason"]


def test_only_a_program_can_be_an_agent(user):
    outcome = user("run", "blocks", "-m", "agent:openai:gpt-5")
    assert outcome.status == 2 and "can work as an agent" in " ".join(outcome.err.split())


def test_a_lone_message_goes_as_it_is_unless_it_looks_like_a_command():
    assert as_text([Message("user", "a / b")]) == "a / b"
    assert as_text([Message("user", " /help")]).endswith("=== user ===\n /help")


pieces = st.sampled_from(["=", "=== user ===", "====== assistant ======", "\n", "はい", " "])
messages = st.builds(Message, st.sampled_from(["user", "assistant"]), st.lists(pieces).map("".join))


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(st.lists(messages, min_size=2, max_size=4))
def test_no_message_can_pass_for_another(conversation):
    text = as_text(conversation)
    mark = re.search("`(=+) user", text)[1]
    _, *parts = re.split(f"\n\n{mark} (\\w+) {mark}\n", text)
    assert list(map(Message, parts[::2], parts[1::2])) == conversation
