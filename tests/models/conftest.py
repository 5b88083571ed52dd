import asyncio
import os

import pytest
from loopback import Loopback

from tellapart.core.messages import Message, Request
from tellapart.models import ModelSettings, open_model

QUESTION = (Message("system", "Be brief."), Message("user", "はい？"))


@pytest.fixture(autouse=True)
def no_real_provider(monkeypatch):
    for name in list(os.environ):
        if name.endswith(("_API_KEY", "_BASE_URL", "_AUTH_TOKEN")):
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def _running_server():
    with Loopback(None) as server:
        yield server


@pytest.fixture
def server(_running_server):
    """Answers with `server.outcome`."""
    _running_server.calls.clear()
    _running_server.outcome = "yes"
    _running_server.respond = lambda call: _running_server.outcome
    return _running_server


@pytest.fixture
def key(monkeypatch):
    monkeypatch.setenv("MY_KEY", "sk-secret-0123456789")
    return os.environ["MY_KEY"]


@pytest.fixture
def hosted(server, monkeypatch):
    """Points the hosted providers' usual variables at the server."""
    for name in ("OPENAI", "ANTHROPIC", "GEMINI", "OPENROUTER"):
        monkeypatch.setenv(f"{name}_API_KEY", f"{name}-secret")
    for name in ("OPENAI", "ANTHROPIC", "GOOGLE_GEMINI", "OPENROUTER", "OLLAMA"):
        monkeypatch.setenv(f"{name}_BASE_URL", server.url)
    return server


@pytest.fixture
def ask():
    """One call to a player that has these settings."""

    async def call(player, request):
        try:
            return await player.complete(request)
        finally:
            await player.close()

    def ask(model="m", *, messages=QUESTION, cache=False, tools_offered=(), **settings):
        player = open_model("mine", {"mine": ModelSettings(model=model, **settings)})
        return asyncio.run(call(player, Request(messages, cache, tools_offered)))

    return ask
