"""Where a player's instructions go in a request."""

import pytest

from tellapart.core.messages import Message, Tool

TOOL = Tool("look", "Looks.", {"at": {"type": "string", "description": "What."}})
WIRES = ("openai", "openai-responses", "anthropic", "google", "openrouter")


@pytest.mark.parametrize("provider", WIRES)
def test_every_wire_format_gets_one_system_message(ask, server, provider):
    settings = {"base_url": server.url, "provider": provider, "system": "Mine."}
    ask("v/m", **settings, tools_offered=[TOOL])
    assert server.calls[-1].messages == [("system", "Be brief.\n\nMine."), ("user", "はい？")]


@pytest.mark.parametrize(
    ("own", "sent"), [((), "Mine."), (("",), "Mine."), (("One.", "Two."), "One.\n\nTwo.\n\nMine.")]
)
def test_they_end_whatever_system_prompt_there_is(ask, hosted, own, sent):
    messages = [*(Message("system", text) for text in own), Message("user", "Go.")]
    ask("ollama:m", system="Mine.", messages=messages)
    assert hosted.calls[-1].messages == [("system", sent), ("user", "Go.")]
