"""Runs in processes of their own: killed, interrupted, out of disk, or two at once."""

import random
import signal
import sys
import threading
import time

import pytest
from loopback import Answer, Fault

from tellapart.core.errors import StorageError
from tellapart.runner.build_plan import plan_run
from tellapart.runner.run import Run
from tellapart.store import Database
from tellapart.workspace.folder import Workspace

IN_FLIGHT = 3
COMMAND = ("run", "decisions", "-m", "a", "-m", "b", "--concurrency", IN_FLIGHT)
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and rlimits")


@pytest.fixture
def left_alone(lab, tmp_path):
    """The report of an undisturbed run of two-turn cases, in a workspace of its own."""

    def respond(call):
        asks = len(call.messages) == 2 and (call.model == "a" or lab.job(call) % 3)
        return Answer(lab.ASK if asks else lab.ACT, input_tokens=100 + lab.job(call))

    lab.server.respond = respond
    lab.configure(lab.PRICE)
    lab.write_cases(12, decision="ASK", followup={"answer": "Go on.", "decision": "ACT"})
    calm = lab.user.workspace.rename(tmp_path / "calm")
    assert lab.user(*COMMAND, "--workspace", calm).status == 0
    lab.configure(lab.PRICE)
    lab.write_cases(12, decision="ASK", followup={"answer": "Go on.", "decision": "ACT"})
    lab.calls.clear()
    return lab.user.report("--workspace", calm)


def start_and_await_calls(lab, count):
    """A run that has made this many more calls, and is given no reply to later ones."""
    respond, target = lab.server.respond, len(lab.calls) + count
    reached, over = threading.Event(), threading.Event()

    def stall(call):
        if len(lab.calls) >= target:
            reached.set()
        if len(lab.calls) > target + IN_FLIGHT:
            over.wait(60)
        return respond(call)

    lab.server.respond = stall
    child = lab.user.start(*COMMAND)
    assert reached.wait(60)

    def end_with(signal_number):
        child.send_signal(signal_number)
        _, err = child.communicate(timeout=60)
        lab.server.respond = respond
        over.set()
        return child.returncode, err.decode()

    return end_with


def assert_incomplete(lab):
    players = lab.user.players().values()
    assert [(each["planned"], each["rank"]) for each in players] == [(12, None)] * 2
    assert 0 < sum(each["measured"] for each in players) < 24
    assert "of 12 measured" in lab.warnings()["incomplete"]


@posix_only
def test_a_run_killed_at_random_moments_resumes_to_the_same_report(lab, left_alone):
    rng = random.Random(2)
    for made in (".locks", "seed", "results.db"):
        child = lab.user.start(*COMMAND)
        while not (lab.user.workspace / made).exists() and child.poll() is None:
            time.sleep(0.001)
        time.sleep(rng.uniform(0, 0.005))
        child.kill()
        child.communicate()
    for _ in range(2):
        end_with = start_and_await_calls(lab, rng.randint(7, 9))
        time.sleep(rng.uniform(0, 0.02))
        end_with(signal.SIGKILL)
    assert_incomplete(lab)
    assert lab.user(*COMMAND).status == 0
    assert lab.paid_again() <= 2 * IN_FLIGHT
    assert lab.user.report() == left_alone


@posix_only
def test_ctrl_c_ends_in_order_and_resumes(lab, left_alone):
    status, err = start_and_await_calls(lab, 12)(signal.SIGINT)
    assert (status, "resumes" in err, "Traceback" in err) == (3, True, False)
    assert_incomplete(lab)
    assert lab.user(*COMMAND).status == 0
    assert lab.paid_again() <= IN_FLIGHT
    assert lab.user.report() == left_alone


@posix_only
def test_a_full_disk_stops_the_calls_and_resumes(lab, left_alone):
    import resource

    def run_with_room_for(size):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

        child = lab.user.start(*COMMAND, preexec_fn=limit, env={"PYTHONDONTWRITEBYTECODE": "1"})
        err = child.communicate(timeout=60)[1].decode()
        assert (child.returncode, "disk" in err, "Traceback" in err) == (3, True, False)
        return len(lab.calls)

    assert run_with_room_for(10_000) == 0
    paid = run_with_room_for(500_000)
    assert run_with_room_for(10_000) == paid > 0
    assert_incomplete(lab)
    assert lab.user(*COMMAND).status == 0
    assert lab.paid_again() <= IN_FLIGHT
    assert lab.user.report() == left_alone


def test_no_waiting_call_starts_once_a_reply_cannot_be_stored(lab):
    plan = plan_run(Workspace(lab.user.workspace), "decisions", ["a", "b"])
    database, started = Database(None), []

    def filling_the_disk(complete):
        async def call(request):
            started.append(request)
            reply = await complete(request)
            database.rows("PRAGMA query_only = ON")
            return reply

        return call

    for model in plan.models:
        model.concurrency, model.complete = 1, filling_the_disk(model.complete)
    with database, pytest.raises(StorageError):
        Run(plan, database).play()
    assert len(started) == 1


def test_two_runs_at_once_in_a_fresh_workspace_pay_once(lab, left_alone):
    respond, both_are_running = lab.server.respond, threading.Event()
    lab.server.respond = lambda call: both_are_running.wait(60) and respond(call)
    children = [lab.user.start(*COMMAND) for _ in range(2)]

    def listen(child):
        for line in child.stderr:
            if b"Another run" in line:
                both_are_running.set()

    for child in children:
        threading.Thread(target=listen, args=(child,), daemon=True).start()
    assert both_are_running.wait(60)
    assert all(child.stdout.read() for child in children)
    assert [child.wait() for child in children] == [0, 0]
    assert lab.paid_again() == 0
    assert lab.user.report() == left_alone


def test_totals_after_a_late_stop_include_the_earlier_trials(lab):
    lab.write_cases(50)
    lab.server.respond = lambda call: lab.ACT if lab.job(call) < 49 else Fault(401)
    assert lab.run("-m", "a", "--concurrency", 1).status == 3
    lab.server.respond = lambda call: lab.ACT
    assert (lab.run("-m", "a").status, len(lab.calls)) == (0, 1)
    assert lab.user.players()["a"]["usage"]["input_tokens"] == 500
