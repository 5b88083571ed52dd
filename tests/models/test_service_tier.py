"""`service_tier` is sent and priced, and is no part of who a player is."""

import pytest
from loopback import Answer, Fault, _chat_completion, _generated_content, _response
from pydantic import ValidationError

from tellapart.core.errors import InputError, PlayerStopped, TransientError
from tellapart.models import ModelSettings, open_model

GPT, CHAT, GEMINI = "openai:gpt-6.1-sol", "openai-chat:gpt-6.1-sol", "google:gemini-4-neon"
ROUTED, CLAUDE = "openrouter:openai/gpt-5", "anthropic:claude-sonnet-5-5"
PRICE = {"input": 2.0, "output": 10.0}
FULL = {"error": {"message": "Resource unavailable.", "code": "resource_unavailable"}}


def player(model, **settings):
    return open_model("mine", {"mine": ModelSettings(model=model, **settings)})


def sent_tier(call):
    return call.body.get("service_tier") or call.body.get("serviceTier")


@pytest.mark.parametrize("tier", [None, "flex", "priority"])
@pytest.mark.parametrize("model", [GPT, CHAT, GEMINI, ROUTED])
def test_a_hosted_provider_is_sent_the_tier(ask, hosted, model, tier):
    ask(model, service_tier=tier)
    assert sent_tier(hosted.calls[0]) == tier


@pytest.mark.parametrize("provider", ["openai", "openai-responses", "google", "openrouter"])
def test_a_server_of_ones_own_is_sent_the_tier(ask, server, provider):
    reply = ask("a/b", base_url=server.url, provider=provider, service_tier=" Flex")
    assert (sent_tier(server.calls[0]), reply.usage.cost_usd) == ("flex", None)


@pytest.mark.parametrize("prefix", ["azure", "azure-responses"])
def test_azure_is_sent_the_tier(ask, server, monkeypatch, prefix):
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", f"{server.url}/openai/v1/")
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "azure-secret")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    ask(f"{prefix}:gpt-6.1-sol", service_tier="flex")
    assert sent_tier(server.calls[0]) == "flex"


@pytest.mark.parametrize(
    ("model", "word"), [(GPT, "default"), (GEMINI, "standard"), (CLAUDE, "standard_only")]
)
def test_the_default_tier_goes_by_each_providers_name(ask, hosted, model, word):
    ask(model, service_tier="default")
    assert sent_tier(hosted.calls[0]) == word


@pytest.mark.parametrize(
    "settings",
    [
        {"model": CLAUDE},
        {"model": "ollama:m"},
        {"model": "deepseek:deepseek-chat"},
        {"model": "m", "base_url": "http://localhost:11434/v1"},
        {"model": "m", "base_url": "http://localhost:1", "provider": "anthropic"},
        {"model": "codex:gpt-5.5"},
        {"model": "m", "command": ["bot"]},
    ],
)
def test_a_tier_that_does_not_exist_is_refused_before_any_call(settings):
    with pytest.raises(InputError, match=r"mine: .*service_tier"):
        player(**settings, service_tier="flex")


@pytest.mark.parametrize(
    "settings",
    [{"service_tier": "cheap"}, {"service_tier": "flex", "extra_body": {"service_tier": "flex"}}],
)
def test_an_unknown_or_repeated_tier_is_refused(settings):
    with pytest.raises(ValidationError, match="service_tier"):
        ModelSettings(model=GPT, **settings)


def test_only_a_tier_in_extra_body_makes_a_new_player():
    assert player(GPT, service_tier="flex").info == player(GPT).info
    assert player(GPT, extra_body={"service_tier": "flex"}).info != player(GPT).info


def test_switching_to_flex_costs_no_call(user, server):
    for settings in ("", 'service_tier = "flex"'):
        user.serve(server, "mine", settings=settings)
        user("run", "decisions", "-m", "mine", "--limit", 2)
        assert [sent_tier(call) for call in server.calls] == [None, None]


def served_at(tier, model):
    if model == GEMINI:
        headers = {"x-gemini-service-tier": tier.replace("default", "standard")} if tier else {}
        return Fault(200, _generated_content(Answer("yes"), "m"), headers)
    render = _response if model == GPT else _chat_completion
    return Fault(200, render(Answer("yes"), "m") | {"service_tier": tier})


@pytest.mark.parametrize(("served", "factor"), [("flex", 0.5), (None, 0.5), ("default", 1)])
@pytest.mark.parametrize("model", [GPT, CHAT, GEMINI])
def test_the_stated_tier_sets_the_cost_or_else_the_requested(ask, hosted, model, served, factor):
    usual = ask(model).usage.cost_usd
    hosted.outcome = served_at(served, model)
    assert ask(model, service_tier="flex").usage.cost_usd == pytest.approx(usual * factor)


@pytest.mark.parametrize("model", [GPT, GEMINI])
def test_a_budget_goes_by_the_tiers_price(model):
    usual, flex = player(model).price, player(model, service_tier="flex").price
    assert (flex.input, flex.output) == (usual.input / 2, usual.output / 2)


@pytest.mark.parametrize("model", ["openai-chat:gpt-4o", ROUTED])
def test_an_unlisted_tier_never_gets_the_standard_price(ask, hosted, model):
    assert player(model).price and not player(model, service_tier="flex").price
    reply = ask(model, service_tier="flex")
    assert (reply.usage.cost_usd, reply.priced_by) == (None, None)
    hosted.outcome = served_at("default", model)
    assert ask(model, service_tier="flex").usage.cost_usd == ask(model).usage.cost_usd > 0


def test_ones_own_price_is_what_one_pays_at_any_tier(ask, hosted):
    assert ask(GPT, service_tier="flex", price=PRICE).usage.cost_usd == pytest.approx(70e-6)


def test_flex_waits_longer_unless_told_otherwise():
    flex = ModelSettings(model=GPT, service_tier="flex")
    told = ModelSettings(model=GPT, service_tier="flex", timeout=30, retries=0)
    assert (flex.timeout, flex.retries, told.timeout, told.retries) == (900, 8, 30, 0)


@pytest.mark.parametrize(
    "fault",
    [
        *(Fault(status, FULL) for status in (200, 408, 429, 498, 503)),
        Fault(429, {"error": {"message": "Flex is at capacity.", "status": "RESOURCE_EXHAUSTED"}}),
    ],
)
@pytest.mark.parametrize("model", [GPT, CHAT, GEMINI, ROUTED])
def test_a_full_flex_tier_is_retried_and_not_billed(ask, hosted, model, fault):
    hosted.outcome = fault
    with pytest.raises(TransientError) as raised:
        ask(model, service_tier="flex")
    assert not (raised.value.may_be_billed or raised.value.cost_usd)


def test_a_flex_tier_that_stays_full_fails_no_trial(user, server):
    server.outcome = Fault(429, FULL, {"Retry-After": "0"})
    user.serve(server, "mine", settings='service_tier = "flex"')
    assert user("run", "decisions", "-m", "mine", "--limit", 1).status == 3
    assert [sent_tier(call) for call in server.calls] == ["flex"] * 9
    assert [trial["status"] for trial in user.trials()] == ["unmeasured"]


@pytest.mark.parametrize(
    "message", ["Invalid service_tier argument", "Flex is not available for this model."]
)
def test_a_model_that_rejects_the_tier_stops(ask, hosted, message):
    hosted.outcome = Fault(400, {"error": {"message": message}})
    with pytest.raises(PlayerStopped, match="Change this player's service_tier"):
        ask(GPT, service_tier="flex")
