"""Prompt caching, and what a call is charged."""

import json

import pytest
from loopback import Answer, Fault, _chat_completion

from tellapart.core.messages import Message, Tool, Usage
from tellapart.models import ModelSettings
from tellapart.models.prices import Pricing, own_price

CLAUDE = "anthropic:claude-sonnet-4-5"
ROUTED_CLAUDE = "openrouter:anthropic/claude-sonnet-4.5"
PRICE = {"input": 2.0, "cached": 0.2, "output": 10.0}


def game(story, turns):
    played = [Message("assistant", "Was it?"), Message("user", "no")] * turns
    return [Message("system", "Ask."), Message("user", story), *played]


@pytest.mark.parametrize("cache", [True, False])
@pytest.mark.parametrize("model", [CLAUDE, ROUTED_CLAUDE])
def test_the_prompt_cache_is_written_only_when_asked(ask, hosted, model, cache):
    ask(model, cache=cache)
    assert ("cache_control" in json.dumps(hosted.calls[0].body)) == cache


def test_claudes_breakpoints_follow_the_conversation_and_stay_within_four(ask, hosted):
    for model in (CLAUDE, ROUTED_CLAUDE):
        ask(model, messages=game("a", 30), cache=True, tools_offered=[Tool("shell", "Run.", {})])
    direct, routed = (call.body for call in hosted.calls)
    assert "cache_control" in direct
    assert "cache_control" in routed["messages"][-1]["content"][-1]
    for body in (direct, routed):
        assert "cache_control" in body["tools"][-1]
        assert json.dumps(body).count("cache_control") <= 4


@pytest.mark.parametrize(
    ("model", "turns"), [("google:gemini-3.8-flash", "contents"), ("openai:gpt-5", "input")]
)
def test_a_growing_conversation_keeps_the_prefix_that_is_cached_unasked(ask, hosted, model, turns):
    for length in (1, 2):
        ask(model, messages=game("a", length), cache=True)
    first, second = (call.body for call in hosted.calls)
    assert second | {turns: second[turns][:-2]} == first


@pytest.mark.parametrize("model", ["openai:gpt-6.1-sol", "openai-chat:gpt-5"])
def test_each_conversation_has_its_own_openai_cache_key(ask, hosted, model):
    for messages in (game("a", 0), game("a", 3), game("b", 0)):
        ask(model, messages=messages, cache=True)
    opening, later, other = (call.body["prompt_cache_key"] for call in hosted.calls)
    assert opening == later != other


@pytest.mark.parametrize(
    ("model", "cache", "options"),
    [
        ("openai:gpt-6.1-sol", False, {"mode": "explicit"}),
        ("openai:gpt-6.1-sol", True, None),
        ("openai:gpt-5", False, None),
    ],
)
def test_a_single_question_pays_for_no_cache_write(ask, hosted, model, cache, options):
    ask(model, cache=cache)
    assert hosted.calls[0].body.get("prompt_cache_options") == options


@pytest.mark.parametrize("cache", [True, False])
def test_a_compatible_server_gets_no_cache_fields(ask, server, cache):
    ask("gpt-6.1-sol", base_url=server.url, cache=cache)
    assert "cache" not in json.dumps(server.calls[0].body)


@pytest.mark.parametrize(
    ("model", "price", "rates"),
    [
        (CLAUDE, None, (3, 0.3, 3.75, 15)),
        (ROUTED_CLAUDE, None, (3, 0.3, 3.75, 15)),
        ("openai:gpt-6.1-sol", None, (2, 0.1, 2.5, 10)),
        ("anthropic:claude-not-yet-known", PRICE, (2, 0.2, 2.5, 10)),
    ],
)
def test_cache_reads_and_writes_have_their_own_rates(ask, hosted, model, price, rates):
    hosted.outcome = Answer("yes", "stop", 1300, 1000, 10, cache_write_tokens=200)
    usage = ask(model, price=price).usage
    cost = sum(rate * count for rate, count in zip(rates, (100, 1000, 200, 10), strict=True))
    assert (usage.input_tokens, usage.cached_tokens) == (1300, 1000)
    assert usage.cost_usd == pytest.approx(cost / 1e6)


def test_a_long_prompt_is_priced_at_the_higher_tier(ask, hosted):
    hosted.outcome = Answer("yes", input_tokens=300_000, output_tokens=1000)
    assert ask(CLAUDE).usage.cost_usd == pytest.approx(0.3 * 6 + 0.001 * 22.5)


def byok(fee, upstream, is_byok=True):
    return {"cost": fee, "is_byok": is_byok, "cost_details": {"upstream_inference_cost": upstream}}


def charging(fields):
    reply = _chat_completion(Answer("yes"), "m")
    return Fault(200, reply | {"usage": reply["usage"] | fields})


@pytest.mark.parametrize("price", [None, PRICE])
@pytest.mark.parametrize("model", [ROUTED_CLAUDE, "openai-chat:gpt-5", "own server"])
@pytest.mark.parametrize(
    ("fields", "charge"),
    [
        ({"cost": 0.5}, 0.5),
        (byok(0.5, 0.5, is_byok=False), 0.5),
        (byok(0, 0, is_byok=False), 0),
        (byok(0.025, 0.5), 0.525),
        (byok(0, 0.5), 0.5),
    ],
)
def test_a_stated_charge_comes_before_any_price(ask, hosted, model, price, fields, charge):
    hosted.outcome = charging(fields)
    where = {"base_url": hosted.url} if model == "own server" else {"model": model}
    reply = ask(**where, price=price)
    assert (reply.usage.cost_usd, reply.priced_by) == (pytest.approx(charge), "provider")


@pytest.mark.parametrize(
    "fields",
    [byok(0.025, None), *({"cost": odd} for odd in (0, -1, True, "1", {}, 1e999, 10**400))],
)
def test_a_charge_that_may_not_be_the_bill_is_passed_over(ask, server, fields):
    server.outcome = charging(fields)
    own, unknown = (ask(base_url=server.url, price=price) for price in (PRICE, None))
    assert (own.usage.cost_usd, own.priced_by) == (pytest.approx(70e-6), "user")
    assert (unknown.usage.cost_usd, unknown.priced_by) == (None, None)


def test_a_stated_charge_needs_no_token_counts(ask, server):
    server.outcome = Fault(200, _chat_completion(Answer("yes"), "m") | {"usage": {"cost": 0.5}})
    assert ask(base_url=server.url).usage == Usage(cost_usd=0.5)


@pytest.mark.parametrize("outcome", ["yes", Fault(400, {"error": "The prompt is too long."})])
@pytest.mark.parametrize(
    ("model", "price", "source"),
    [
        (CLAUDE, None, "table"),
        (CLAUDE, PRICE, "user"),
        ("google:gemini-3.8-flash", None, "table"),
        ("openai:not-yet-known", None, None),
        ("ollama:m", PRICE, "user"),
        ("ollama:m", None, None),
    ],
)
def test_a_reply_says_where_its_cost_came_from(ask, hosted, outcome, model, price, source):
    hosted.outcome = outcome
    reply = ask(model, price=price)
    assert (reply.priced_by, reply.usage.cost_usd is None) == (source, source is None)


@pytest.mark.parametrize(
    "model", [CLAUDE, ROUTED_CLAUDE, "openai:m", "openai-chat:m", "own server"]
)
def test_a_reply_holds_all_that_a_later_price_needs(ask, hosted, model):
    hosted.outcome = Answer("yes", "stop", 1300, 1000, 10, cache_write_tokens=200)
    where = {"base_url": hosted.url} if model == "own server" else {"model": model}
    stored, pricing = ask(**where), Pricing(own_price(ModelSettings(model="m", price=PRICE)))
    assert stored.cache_write_tokens == 200
    assert pricing.cost(stored.usage, 200) == ask(**where, price=PRICE).usage.cost_usd


@pytest.mark.parametrize("model", ["own server", "openai-chat:m"])
@pytest.mark.parametrize(
    "counts",
    [
        {"cache_creation_input_tokens": 1200, "cache_read_input_tokens": 700},
        {"prompt_tokens_details": {"cache_creation_tokens": 1200, "cached_tokens": 700}},
        {"cache_creation_input_tokens": 1200, "cache_read_input_tokens": 700, "prompt_tokens": 800},
    ],
)
def test_litellms_cache_writes_have_their_rate(ask, hosted, model, counts):
    usage = {"prompt_tokens": 2000, "completion_tokens": 10} | counts
    hosted.outcome = Fault(200, _chat_completion(Answer("yes"), "m") | {"usage": usage})
    where = {"base_url": hosted.url} if model == "own server" else {"model": model}
    cost = 100 * 2 + 1200 * 2.5 + 700 * 0.2 + 10 * 10
    assert ask(**where, price=PRICE).usage.cost_usd == pytest.approx(cost / 1e6)


@pytest.mark.parametrize(
    ("asked", "served", "factor"),
    [("flex", "flex", 0.5), ("flex", None, 0.5), (None, "priority", 2), ("priority", "default", 1)],
)
def test_the_tier_that_served_a_call_sets_its_price(ask, hosted, asked, served, factor):
    usual = ask("openai-chat:gpt-5").usage.cost_usd
    hosted.outcome = Fault(200, _chat_completion(Answer("yes"), "m") | {"service_tier": served})
    extra = {"service_tier": asked} if asked else {}
    cost = ask("openai-chat:gpt-5", extra_body=extra).usage.cost_usd
    assert cost == pytest.approx(usual * factor)


def test_a_tier_that_the_table_lacks_has_no_price(ask, hosted):
    assert ask("openai-chat:gpt-4", extra_body={"service_tier": "priority"}).usage.cost_usd is None
