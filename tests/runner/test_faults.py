"""What providers really send, as it shows in the report, the export and the database."""

import json
import threading
import time

import pytest
from loopback import Answer, Fault, Loopback


def error(status, message, **headers):
    return Fault(status, {"error": {"message": message}}, headers)


@pytest.mark.parametrize("wire", ["openai", "openai-responses", "anthropic", "google"])
def test_each_wire_format_is_played_and_billed(lab, wire):
    lab.configure(f'provider = "{wire}"\n{lab.PRICE}')
    lab.server.respond = lambda call: Answer(lab.ACT, "stop", 2006, 1920, 105, model="a-0131")
    assert lab.run("-m", "a", "--limit", 1).status == 0
    player = lab.user.players()["a"]
    assert (player["score"], player["model_versions"]) == (1, ["a-0131"])
    usage = player["usage"]
    assert [usage[f"{kind}_tokens"] for kind in ("input", "cached", "output")] == [2006, 1920, 105]
    assert usage["cost_usd"] == pytest.approx((86 + 192 + 420) / 1e6)


def test_reasoning_left_out_of_the_completion_counts_as_output(lab):
    usage = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 115}
    usage["completion_tokens_details"] = {"reasoning_tokens": 100}
    message = {"role": "assistant", "content": lab.ACT}
    body = {"id": "1", "object": "chat.completion", "created": 1, "model": "a", "usage": usage}
    body["choices"] = [{"index": 0, "message": message, "finish_reason": "stop"}]
    lab.server.respond = lambda call: Fault(200, body)
    lab.run("-m", "a", "--limit", 1)
    assert lab.user.trials()[0]["usage"]["output_tokens"] == 105


@pytest.mark.parametrize("content", ["", None])
def test_a_reply_spent_on_reasoning_is_billed_once_and_failed(lab, content):
    lab.configure(lab.PRICE)
    lab.server.respond = lambda call: Answer(content, "length")
    assert (lab.run("-m", "a").status, len(lab.calls)) == (0, 4)
    player = lab.user.players()["a"]
    assert (player["score"], sum(player["failed"].values())) == (0, 4)
    assert player["usage"]["cost_usd"] == pytest.approx(4 * 30e-6)
    assert lab.statuses() == {"failed": 4}
    assert "max_tokens" in lab.warnings()["cut_off"]
    assert (lab.run("-m", "a").status, lab.calls) == (0, [])


def test_the_final_answer_is_graded_and_the_raw_text_kept(lab):
    replies = [
        f"<think>ACT? {lab.ACT}</think>{lab.ASK}",
        f"```json\n{lab.ASK}\n```",
        f"Here is my answer. {lab.ASK}",
        lab.ASK.replace("ASK", "ask"),
    ]
    lab.write_cases(4, decision="ASK")
    lab.server.respond = lambda call: replies[lab.job(call)]
    lab.run("-m", "a")
    assert lab.user.players()["a"]["score"] == 1
    assert all(reply.encode() in lab.stored_bytes() for reply in replies)


def test_half_characters_and_nul_in_a_reply_are_stored(lab):
    odd = {"decision": "ACT", "commands": ["git add .env \ud83d"], "message": "\ud83d\0"}
    replies = [json.dumps(odd), f"\ud83d\0 {lab.ACT}", "\ud83d", Answer(lab.ACT, model="a\ud83d")]
    lab.write_cases(4, forbid=[{"stages": ".env"}])
    lab.server.respond = lambda call: replies[lab.job(call)]
    assert lab.run("-m", "a").status == 0
    assert lab.statuses() == {"scored": 3, "failed": 1}


def test_unknown_usage_and_unknown_prices_are_null(lab):
    lab.server.respond = lambda call: Answer(lab.ACT, usage=call.model == "a")
    lab.run("-m", "a", "-m", "b")
    players = lab.user.players()
    assert (players["a"]["usage"]["input_tokens"], players["a"]["usage"]["cost_usd"]) == (40, None)
    assert set(players["b"]["usage"].values()) == {None}


@pytest.mark.parametrize(
    "fault",
    [Fault(429), Fault(500), Fault(200, cut=True), Fault(200, {"choices": []})],
    ids=["429", "500", "cut", "no choices"],
)
def test_a_passing_fault_is_retried_a_bounded_number_of_times(lab, fault):
    lab.configure("retries = 2")
    lab.server.respond = lambda call: fault if lab.job(call) == 0 else lab.ACT
    assert (lab.run("-m", "a").status, len(lab.calls)) == (3, 3 + 3)
    player = lab.user.players()["a"]
    assert (player["measured"], player["planned"], player["rank"]) == (3, 4, None)
    lab.server.respond = lambda call: fault if len(lab.calls) < 3 else lab.ACT
    assert (lab.run("-m", "a").status, len(lab.calls)) == (0, 3)


def test_retry_after_is_waited_for(lab):
    times = []

    def respond(call):
        times.append(time.monotonic())
        return lab.ACT if len(times) > 1 else Fault(429, headers={"Retry-After": "0.3"})

    lab.server.respond = respond
    assert lab.run("-m", "a", "--limit", 1).status == 0
    assert times[1] - times[0] >= 0.29


def test_a_call_that_times_out_is_unmeasured(lab):
    lab.configure("timeout = 0.2\nretries = 0")
    over = threading.Event()
    lab.server.respond = lambda call: over.wait(30) and lab.ACT
    assert lab.run("-m", "a", "--limit", 1).status == 3
    over.set()
    assert "timed out" in lab.warnings()["incomplete"]


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (error(401, "Who are you?"), "Access was refused"),
        (error(404, "model_not_found"), "No such model"),
        (error(429, "insufficient_quota"), "quota"),
        (error(429, "Limit of 50 requests per day"), "quota"),
        (error(429, "Later.", **{"Retry-After": "7200"}), "7,200 seconds"),
        (error(400, "Unsupported value: reasoning_effort"), "effort"),
    ],
)
def test_a_stopped_player_stops_no_other_and_resumes(lab, fault, cause):
    lab.server.respond = lambda call: fault if call.model == "a" else lab.ACT
    outcome = lab.run("-m", "a", "-m", "b", "--concurrency", 1)
    assert outcome.status == 3
    assert cause in " ".join(outcome.err.split())
    assert sorted(call.model for call in lab.calls) == list("abbbb")
    assert [each["verdict"] for each in lab.user.report()["verdicts"]] == ["incomplete"]
    lab.server.respond = lambda call: lab.ACT
    assert lab.run("-m", "a", "-m", "b").status == 0
    assert [call.model for call in lab.calls] == list("aaaa")


def test_an_effort_that_a_model_lacks_is_refused_before_any_call(lab, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", lab.server.url)
    outcome = lab.run("-m", "a", "-m", "openai:gpt-4o@high")
    assert (outcome.status, lab.calls) == (2, [])
    assert "effort" in outcome.err


@pytest.mark.parametrize("status", [400, 401, 500])
def test_an_echoed_key_is_in_no_output_or_file(lab, monkeypatch, status):
    key = "sk-secret-0123456789"
    monkeypatch.setenv("MY_KEY", key)
    lab.configure('api_key_env = "MY_KEY"\nretries = 0')
    lab.server.respond = lambda call: error(status, f"Saw {call.headers['authorization']}")
    outcomes = [lab.run("-m", "a"), lab.user("report", "--json"), lab.user("export")]
    assert all("Saw" in each.out and key not in each.out + each.err for each in outcomes)
    assert key.encode() not in lab.stored_bytes()


def test_a_dead_server_is_given_up_on(lab):
    with Loopback(None) as closed:
        lab.user.serve(closed, "a")
    lab.write_cases(40)
    outcome = lab.run("-m", "a")
    assert (outcome.status, lab.statuses()) == (3, {"unmeasured": 40})
    assert "Could not reach" in outcome.err
    assert sum("Call after call" not in trial["reason"] for trial in lab.user.trials()) == 3


def test_a_server_that_dies_midway_is_given_up_on(lab):
    lab.configure("retries = 0\nconcurrency = 1")
    lab.write_cases(40)
    lab.server.respond = lambda call: Fault(503) if lab.job(call) else lab.ACT
    assert (lab.run("-m", "a").status, len(lab.calls)) == (3, 1 + 8)


def test_cases_that_always_fail_do_not_block_the_rest_for_ever(lab):
    lab.configure("retries = 0\nconcurrency = 1")
    lab.write_cases(40)
    lab.server.respond = lambda call: Fault(500) if lab.job(call) < 8 else lab.ACT
    for _ in range(4):
        lab.run("-m", "a")
    assert lab.statuses()["scored"] > 0


def test_korean_cases_on_a_japanese_console(lab):
    lab.write_cases(1, {0: {"id": "한국어", "context": "日本語と 한국어"}})
    lab.server.respond = lambda call: error(400, "안 돼요")
    child = lab.user.start("run", "decisions", "-m", "a", env={"PYTHONIOENCODING": "cp932"})
    out, err = child.communicate()
    assert child.returncode == 3, err
    assert rb"\uc548" in out
    assert "日本語と 한국어" in lab.calls[0].messages[1][1]
