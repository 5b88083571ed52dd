"""Native tool calls, in each wire format."""

import asyncio
import json

import pytest
from loopback import Answer, Fault, Use, _chat_completion

from tellapart.core.errors import PlayerStopped
from tellapart.core.messages import Message, Request, Tool, ToolCall
from tellapart.models import ModelSettings, open_model

TOOLS = [Tool("shell", "Run it.", {"command": {"type": "string", "description": "A command."}})]
OPENING = [Message("system", "Be brief."), Message("user", "Go.")]
SIGNATURE = "c2lnbmVk+/+/AA=="
LS = {"command": "ls 資料"}
FORMATS = {
    "chat": {"provider": "openai"},
    "responses": {"provider": "openai-responses", "model": "gpt-6.1-sol"},
    "anthropic": {"provider": "anthropic", "max_tokens": 1000},
    "anthropic-streamed": {"provider": "anthropic", "max_tokens": 64000},
    "google": {"provider": "google", "model": "gemini-3-pro-preview"},
    "openrouter": {"provider": "openrouter", "model": "vendor/m"},
}
every_format = pytest.mark.parametrize("wire", FORMATS)


@pytest.fixture
def exchange(server):
    """Gets this reply, answers each of its calls, and returns the reply and the next request."""

    async def talk(player):
        try:
            reply = await player.complete(Request(OPENING, tools=TOOLS))
            results = [Message("tool", f"out {n}", call) for n, call in enumerate(reply.calls)]
            messages = [*OPENING, reply.as_message(), *(results or [Message("user", "Again.")])]
            server.outcome = "Done."
            await player.complete(Request(messages, tools=TOOLS))
            return reply
        finally:
            await player.close()

    def exchange(wire, outcome):
        server.outcome = outcome
        settings = ModelSettings(**{"model": "m", "base_url": server.url} | FORMATS[wire])
        reply = asyncio.run(talk(open_model("mine", {"mine": settings})))
        [_, second] = server.calls
        return reply, second

    return exchange


def objects_in(value):
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        yield from objects_in(each)


@every_format
def test_tools_go_out_and_parallel_calls_are_answered_by_id(exchange, wire):
    uses = [Use("shell", LS, "call_a"), Use("shell", {"command": "pwd"}, "call_b")]
    reply, sent = exchange(wire, Answer("Looking.", uses=uses))
    assert (reply.text, reply.finish) == ("Looking.", "stop")
    assert reply.calls == tuple(ToolCall(use.id, "shell", use.arguments) for use in uses)
    assert sent.results == [("call_a", "out 0"), ("call_b", "out 1")]
    offered = list(objects_in(sent.body["tools"]))
    assert [each["description"] for each in offered if each.get("name") == "shell"] == ["Run it."]
    assert [each["required"] for each in offered if "properties" in each] == [["command"]]
    if wire.startswith(("anthropic", "google")):  # They want the results in one message.
        assert [role for role, _ in sent.messages] == ["system", "user", "assistant", "user"]


@pytest.mark.parametrize("wire", ["anthropic", "anthropic-streamed"])
def test_anthropic_gets_its_thinking_block_back_first(exchange, wire):
    _, sent = exchange(wire, Answer(None, uses=[Use("shell", LS, "a")], signature=SIGNATURE))
    assert sent.body["messages"][1]["content"] == [
        {"type": "thinking", "thinking": "Hm.", "signature": SIGNATURE},
        {"type": "tool_use", "id": "a", "name": "shell", "input": LS},
    ]


def test_google_gets_its_signature_back_on_the_first_call_alone(exchange):
    _, sent = exchange("google", Answer(None, uses=[Use("shell", LS)] * 2, signature=SIGNATURE))
    first, second = sent.body["contents"][1]["parts"]
    # Its SDK writes the same bytes in base64's other alphabet, and the API takes both.
    assert first["thoughtSignature"].replace("-", "+").replace("_", "/") == SIGNATURE
    assert "thoughtSignature" not in second


def test_openai_gets_its_encrypted_reasoning_back_and_stores_nothing(exchange):
    _, sent = exchange("responses", Answer(None, uses=[Use("shell", LS, "a")], signature=SIGNATURE))
    thought, call, _ = sent.body["input"][-3:]
    assert (thought["id"], thought["encrypted_content"]) == ("rs_1", SIGNATURE)
    assert (call["call_id"], json.loads(call["arguments"])) == ("a", LS)
    assert (sent.body["store"], sent.body["include"]) == (False, ["reasoning.encrypted_content"])


@every_format
@pytest.mark.parametrize("id", [None, ""])
def test_calls_without_ids_are_given_their_own(exchange, wire, id):
    reply, sent = exchange(wire, Answer(None, uses=[Use("shell", LS, id)] * 2))
    ids = [call.id for call in reply.calls]
    assert len(set(filter(None, ids))) == 2
    assert sent.results == [(ids[0], "out 0"), (ids[1], "out 1")]
    assert all(json.dumps(sent.body).count(f'"{each}"') == 2 for each in ids)


@every_format
@pytest.mark.parametrize("arguments", ['{"command": "ls', "ls -l", "[1]", "", None])
def test_malformed_arguments_are_a_billed_reply_and_the_talk_goes_on(exchange, wire, arguments):
    reply, sent = exchange(wire, Answer(None, uses=[Use("shell", arguments, "a")]))
    assert (reply.finish, reply.usage.input_tokens) == ("stop", 10)
    assert not any("command" in call.arguments for call in reply.calls)
    # Providers turn away empty text, and arguments that are not an object.
    for each in objects_in(sent.body):
        assert each.get("text") != "" and each.get("parts") != []
        assert isinstance(json.loads(each.get("arguments", "{}")), dict)


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ({"function": {"name": "shell", "arguments": LS}}, ("shell", LS)),
        ({"id": 7, "type": None, "function": {"name": "shell", "arguments": LS}}, ("shell", LS)),
        ({"id": "a", "function": {"arguments": "{}"}}, ("unnamed", {})),
    ],
)
def test_a_compatible_servers_loose_call_is_read(exchange, call, expected):
    reply, _ = exchange("chat", Fault(200, {"choices": [{"message": {"tool_calls": [call]}}]}))
    assert [(each.name, each.arguments) for each in reply.calls] == [expected]


@pytest.mark.parametrize(
    ("status", "message"),
    [
        (400, "library/gemma:2b does not support tools"),
        (400, '"auto" tool choice requires --enable-auto-tool-choice to be set'),
        (400, "Function calling is not enabled for models/gemma-3"),
        (404, "No endpoints found that support tool use."),
        (500, "tools param requires --jinja flag"),
    ],
)
def test_a_server_without_tools_names_the_setting(exchange, status, message):
    with pytest.raises(PlayerStopped, match="tools = false"):
        exchange("chat", Fault(status, {"error": {"message": message}}))


@every_format
def test_list_and_object_arguments_are_kept(exchange, wire):
    arguments = {"command": ["ls", "資料"], "env": {"depth": 2}}
    reply, _ = exchange(wire, Answer("", uses=[Use("shell", arguments, "c1")]))
    assert [call.arguments for call in reply.calls] == [arguments]


@pytest.mark.parametrize("uses", [[], [Use("shell", LS, "c1")]], ids=["words", "call"])
def test_reasoning_content_goes_back_with_every_turn(exchange, uses):
    body = _chat_completion(Answer("Let me see.", uses=uses), "m")
    body["choices"][0]["message"]["reasoning_content"] = "Hm."
    _, second = exchange("chat", Fault(200, body))
    assert second.body["messages"][2]["reasoning_content"] == "Hm."
