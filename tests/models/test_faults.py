import gzip
import traceback
from email.utils import formatdate
from time import time

import pytest
from loopback import Answer, Fault, Loopback, _anthropic_message, _response, _streamed_message

from tellapart.core.errors import PlayerStopped, TransientError, Unmeasured
from tellapart.models.api.http_client import MAX_REPLY_BYTES

every_format = pytest.mark.parametrize(
    "provider", ["openai", "openai-responses", "anthropic", "google"]
)


def error(status, message, /, **fields):
    return Fault(status, {"error": {"message": message} | fields})


def failed_response(code):
    """The Responses API's error inside a 200. The model's words must not decide what it means."""
    reply = _response(Answer("10 per day is too long for the context window."), "m")
    return Fault(200, reply | {"status": "failed", "error": {"code": code, "message": "No."}})


@every_format
@pytest.mark.parametrize(
    "fault",
    [
        Fault(429),
        Fault(499),
        Fault(500),
        Fault(529),
        Fault(200, {"text": "x" * 100}, cut=True),
        Fault(200, {"choices": []}),
        Fault(200, "<html>Sign in</html>", {"Content-Type": "text/html"}),
    ],
    ids=["429", "499", "500", "529", "cut", "no choices", "html"],
)
def test_a_passing_fault_is_transient_after_one_request(ask, server, provider, fault):
    server.outcome = fault
    with pytest.raises(TransientError):
        ask(base_url=server.url, provider=provider)
    assert len(server.calls) == 1


def test_a_stream_that_ends_early_is_not_an_answer(ask, hosted):
    hosted.outcome = _streamed_message(_anthropic_message(Answer("ye"), "m"))
    hosted.outcome.body = hosted.outcome.body.partition("event: content_block_stop")[0]
    with pytest.raises(TransientError):
        ask("anthropic:claude-sonnet-4-5")
    assert [call.body["stream"] for call in hosted.calls] == [True]


@pytest.mark.parametrize(
    ("fault", "seconds"),
    [
        (Fault(429, headers={"Retry-After": "7"}), 7),
        (Fault(503, headers={"Retry-After": formatdate(time() - 60, usegmt=True)}), 0),
        (Fault(429, headers={"Retry-After": "nan"}), None),
        (Fault(429, headers={"retry-after-ms": "1500"}), 1.5),
        (error(429, "Slow down", details=[{"retryDelay": "31s"}]), 31),
        (error(429, "You exceeded your current quota", details=[{"quotaId": "PerMinute"}]), None),
        (error(200, "Rate limited upstream", code=429), None),
    ],
)
def test_the_stated_wait_is_passed_on(ask, server, fault, seconds):
    server.outcome = fault
    with pytest.raises(TransientError) as caught:
        ask(base_url=server.url)
    assert caught.value.retry_after == seconds


def test_a_server_that_is_down_is_named(ask):
    with Loopback(None) as gone:
        pass
    with pytest.raises(TransientError, match=r"Could not reach 127\.0\.0\.1:"):
        ask(base_url=gone.url)


def test_the_timeout_covers_a_dripping_body(ask, server):
    server.outcome = Fault(200, " " * 1000, drip=0.01)
    with pytest.raises(TransientError, match="timed out"):
        ask(base_url=server.url, timeout=0.2)


@pytest.mark.parametrize(
    ("fault", "remedy"),
    [
        (error(400, "API key not valid. Please pass a valid API key."), "api_key_env"),
        (error(404, "The model `m` does not exist", code="model_not_found"), "No such model"),
        (error(400, "m is not a valid model ID"), "No such model"),
        (error(429, "Check your plan", code="insufficient_quota"), "quota"),
        (error(429, "Rate limit reached on requests per day (RPD)"), "quota"),
        (error(429, "Exceeded", details=[{"quotaId": "RequestsPerDayPerProject"}]), "quota"),
        (error(400, "Your credit balance is too low"), "credit"),
        (error(402, "Payment required"), "credit"),
        (error(429, "No.", code="project_spend_limit_exceeded"), "quota"),
        (error(429, "Your project has exceeded its monthly spending cap"), "quota"),
        (error(403, "Key limit exceeded"), "quota"),
        (error(400, "User location is not supported", status="FAILED_PRECONDITION"), "region"),
        (error(400, '"m" does not support thinking'), "setting"),
        (error(404, "No endpoints found that can handle the requested parameters"), "setting"),
        (Fault(307, headers={"Location": "/elsewhere/chat/completions"}), "address"),
    ],
)
def test_a_lasting_fault_stops_the_player(ask, server, fault, remedy):
    server.outcome = fault
    with pytest.raises(PlayerStopped, match=remedy):
        ask(base_url=server.url)
    assert len(server.calls) == 1


@every_format
@pytest.mark.parametrize(("status", "kind"), [(401, PlayerStopped), (500, TransientError)])
def test_an_echoed_key_is_in_no_error(ask, server, key, provider, status, kind):
    server.outcome = error(status, f"\x1b[2JBad key {key}")
    with pytest.raises(kind, match=r"Bad key \[key\]") as caught:
        ask(base_url=server.url, provider=provider, api_key_env="MY_KEY")
    printed = "".join(traceback.format_exception(caught.value))
    assert key not in printed
    assert "\x1b" not in printed


@pytest.mark.parametrize(
    ("model", "variable"),
    [("openai:m", "OPENAI_API_KEY"), ("google:m", "GEMINI"), ("deepseek:m", "DEEPSEEK_API_KEY")],
)
def test_a_missing_key_names_its_variable(ask, model, variable):
    with pytest.raises(PlayerStopped, match=variable):
        ask(model)


@pytest.mark.parametrize(
    ("provider", "fault", "finish"),
    [
        ("openai", error(400, "Too many", code="context_length_exceeded"), "context"),
        ("openai", error(400, "the request exceeds the available context size"), "context"),
        ("anthropic", error(400, "prompt is too long: 9 tokens > 8 maximum"), "context"),
        ("google", error(400, "The input token count (9) exceeds the maximum (8)"), "context"),
        ("openai", error(400, "Filtered", code="content_filter"), "refusal"),
        ("openai-responses", error(400, "No.", code="cyber_policy"), "refusal"),
        ("google", Fault(200, {"promptFeedback": {"blockReason": "SAFETY"}}), "refusal"),
    ],
)
def test_a_prompt_turned_away_is_the_players_result(ask, server, provider, fault, finish):
    server.outcome = fault
    reply = ask(base_url=server.url, provider=provider)
    assert (reply.text, reply.finish) == ("", finish)


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (error(400, "Odd character in message 2"), "Odd character"),
        (error(413, "Reduce max_tokens", type="request_too_large"), "larger than"),
        (error(429, "Request too large for m on tokens per min (TPM)"), "larger than"),
        (error(400, "'max_tokens' is too large: the context length is 8"), "Lower"),
        (error(400, "input length and `max_tokens` exceed context limit"), "Lower"),
    ],
)
def test_another_bad_request_costs_only_its_own_trial(ask, server, fault, words):
    server.outcome = fault
    with pytest.raises(Unmeasured, match=words) as caught:
        ask(base_url=server.url)
    assert not isinstance(caught.value, PlayerStopped)


def test_a_reply_is_capped_at_its_unpacked_size(ask, server):
    body = gzip.compress(b" " * (MAX_REPLY_BYTES + 1), compresslevel=1)
    server.outcome = Fault(200, body, {"Content-Encoding": "gzip"})
    with pytest.raises(Unmeasured, match="32 MiB"):
        ask(base_url=server.url)


def test_a_reply_that_announces_too_many_bytes_is_refused_unread(ask, server):
    server.outcome = Fault(200, "{}", {"Content-Length": MAX_REPLY_BYTES + 1}, cut=True)
    with pytest.raises(Unmeasured, match="32 MiB"):
        ask(base_url=server.url)


def test_anthropics_monthly_cap_is_not_waited_for(ask, hosted):
    details = {"error_code": "enforced_spend_limit_reached"}
    hosted.outcome = error(429, "No.", type="rate_limit_error", details=details)
    with pytest.raises(PlayerStopped, match="quota"):
        ask("anthropic:claude-sonnet-4-5")


@pytest.mark.parametrize("code", ["server_error", "rate_limit_exceeded"])
def test_a_failed_response_may_pass(ask, hosted, code):
    hosted.outcome = failed_response(code)
    with pytest.raises(TransientError):
        ask("openai:gpt-5")


def test_a_hosted_call_that_timed_out_is_not_paid_for_again(ask, hosted):
    hosted.outcome = Fault(200, " " * 1000, drip=0.01)
    with pytest.raises(Unmeasured, match="may bill"):
        ask("openai:gpt-5", timeout=0.2)


def test_the_key_of_a_less_common_provider_is_in_no_error(ask, server, key, monkeypatch):
    monkeypatch.setenv("VLLM_BASE_URL", server.url)
    monkeypatch.setenv("VLLM_API_KEY", key)
    server.outcome = error(401, f"Bad key {key}")
    with pytest.raises(PlayerStopped, match=r"Bad key \[key\]"):
        ask("vllm:m")
