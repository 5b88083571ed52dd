"""Ollama and llama.cpp, in the shapes that `make local-servers` sees from the real ones."""

import pytest
from loopback import Answer, Fault, Loopback, Use
from serverfaults import error, reply

from tellapart.core.errors import PlayerStopped, TransientError, WastedCall
from tellapart.core.messages import Message, Tool

CUT_BY_V1 = reply("from half the prompt", system_fingerprint="fp_ollama")
TOO_LONG_FOR_OLLAMA = Fault(400, {"error": "the input length exceeds the context length"})
TOO_LONG_FOR_A_SLOT = error(
    400,
    "request (900 tokens) exceeds the available context size (512 tokens), try increasing it",
    type="exceed_context_size_error",
)


@pytest.fixture
def server(monkeypatch):
    with Loopback(lambda call: server.outcome) as server:
        monkeypatch.setenv("OLLAMA_BASE_URL", f"{server.url}/v1")
        server.outcome = "yes"
        yield server


def give(server, given, trained):
    server.facts = {
        "/api/ps": {"models": [{"name": "m:latest", "context_length": given}]},
        "/api/show": {"model_info": {"general.architecture": "x", "x.context_length": trained}},
        "/v1/models": {
            "data": [{"id": "a.gguf", "meta": {"n_ctx": given, "n_ctx_train": trained}}]
        },
    }


def test_ollama_is_told_not_to_cut_and_keeps_its_models_temperature(ask, server):
    assert ask("ollama:m").usage.input_tokens == 10
    [call] = server.calls
    assert call.path == "/api/chat"
    assert (call.body["truncate"], call.body["shift"], call.body["options"]) == (False, False, {})


def test_settings_become_ollamas_options(ask, server):
    extra = {"seed": 1, "stop": "x", "options": {"num_ctx": 9}, "keep_alive": 5, "truncate": True}
    ask("ollama:m", temperature=0, max_tokens=7, extra_body=extra)
    body = server.calls[0].body
    options = {"temperature": 0, "num_predict": 7, "seed": 1, "stop": ["x"], "num_ctx": 9}
    assert (body["options"], body["keep_alive"], body["truncate"]) == (options, 5, False)


def test_a_base_url_that_turns_out_to_be_ollamas_is_asked_again(ask, server):
    server.respond = lambda call: "whole" if call.path == "/api/chat" else CUT_BY_V1
    assert ask(base_url=f"{server.url}/v1").text == "whole"


def test_ollama_behind_a_proxy_that_has_only_v1_is_never_graded(ask, server):
    server.facts, server.outcome = {"/api/chat": None}, CUT_BY_V1
    with pytest.raises(PlayerStopped, match="only through /v1"):
        ask("ollama:m")


def test_another_server_at_ollamas_address_still_plays(ask, server):
    server.facts = {"/api/chat": None}
    assert ask("ollama:m").text == "yes"


def test_a_model_that_ollama_lacks_stops_the_player(ask, server):
    server.outcome = Fault(404, {"error": "model 'm' not found"})
    with pytest.raises(PlayerStopped, match="No such model"):
        ask("ollama:m")
    assert len(server.calls) == 1


def test_a_reply_that_ollama_left_undone_is_broken(ask, server):
    server.outcome = Fault(200, {"message": {"content": "ye"}, "done": False})
    with pytest.raises(TransientError):
        ask("ollama:m")


def test_a_call_and_its_result_go_back_in_ollamas_form(ask, server):
    tools = [Tool("shell", "Run.", {})]
    server.outcome = Answer("", uses=[Use("shell", {"command": ["ls", "-l"]}, "c1")])
    first = ask("ollama:m", tools_offered=tools)
    [call] = first.calls
    assert call.arguments == {"command": ["ls", "-l"]}
    messages = [first.as_message(), Message("tool", "out", call)]
    ask("ollama:m", messages=messages, tools_offered=tools)
    made, result = server.calls[1].body["messages"]
    assert made["tool_calls"][0]["function"]["arguments"] == call.arguments
    assert (result["tool_name"], result["content"]) == ("shell", "out")


@pytest.mark.parametrize(
    ("player", "outcome", "finish"),
    [
        ("ollama", TOO_LONG_FOR_OLLAMA, "context"),
        ("ollama", Answer("half", "length", 500, output_tokens=12), "length"),
        ("llama.cpp", TOO_LONG_FOR_A_SLOT, "context"),
        (
            "llama.cpp",
            reply(
                "half", "length", timings={}, usage={"prompt_tokens": 500, "completion_tokens": 12}
            ),
            "length",
        ),
    ],
)
def test_only_the_models_whole_context_is_the_players_limit(ask, server, player, outcome, finish):
    settings = {"model": "ollama:m"} if player == "ollama" else {"base_url": f"{server.url}/v1"}
    server.outcome = outcome
    give(server, 512, trained=8192)
    with pytest.raises(WastedCall, match="512 of its 8,192 tokens"):
        ask(**settings)
    give(server, 512, trained=512)
    assert ask(**settings).finish == finish


def test_a_reply_cut_well_inside_a_small_window_is_the_players(ask, server):
    give(server, 512, trained=8192)
    server.outcome = Answer("half", "length", 100, output_tokens=12)
    assert ask("ollama:m").finish == "length"
