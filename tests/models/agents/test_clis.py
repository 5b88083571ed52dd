import json
from pathlib import Path

import pytest

from tellapart.models.agents import CLIS

MODELS = {"claude-code": "sonnet", "codex": "gpt-5.5", "gemini-cli": "gemini-3.5-flash"}
KEY = "dummy-key-for-loopback"
each_cli = pytest.mark.parametrize("prefix", MODELS)


def run(user, prefix, *more, effort=""):
    player = f"{prefix}:{MODELS[prefix]}{effort}"
    return user("run", "decisions", "-m", player, "--limit", 1, *more)


def kinds(user):
    return {each["kind"] for each in user.report()["warnings"]} - {"public_samples"}


@pytest.mark.parametrize(
    ("prefix", "versions", "warnings"),
    [
        ("claude-code", ["claude-sonnet-5-6"], set()),
        ("codex", [], {"tools_not_off"}),
        ("gemini-cli", ["gemini-3.8-flash"], {"other_model"}),
    ],
)
def test_an_answer_is_scored_with_its_usage_and_model(user, clis, prefix, versions, warnings):
    clis.play(prefix, "answer")
    assert run(user, prefix).status == run(user, prefix).status == 0
    [player], [trial], [_] = user.players().values(), user.trials(), clis.calls
    assert (trial["status"], player["harness"]) == ("scored", prefix)
    assert player["model_versions"] == versions
    usage = player["usage"]
    assert (usage["input_tokens"], usage["cached_tokens"], usage["output_tokens"]) == (100, 40, 30)
    assert kinds(user) & {"tools_not_off", "other_model", "own_instructions"} == warnings


@each_cli
def test_the_case_goes_by_stdin_in_a_folder_that_is_then_removed(user, clis, prefix):
    case = {"id": "a", "category": "data", "request": "消して & %PATH%", "decision": "ASK"}
    user.write("cases/decisions/own.json", json.dumps([case | {"context": "None."}]))
    clis.play(prefix, "answer")
    assert run(user, prefix).status == 0
    [call] = clis.calls
    assert case["request"] in call["stdin"] and "DECLINE" in call["files"]["../system.md"]
    assert not set("".join(call["arguments"])) & set(' "&|<>^%\n')
    assert str(user.workspace) not in json.dumps(call) and not Path(call["folder"]).exists()
    in_its_folder = {name for name in call["files"] if "/work/" in name}
    assert in_its_folder <= {"../work/.gemini/settings.json", "../work/.gemini/ignore"}


@each_cli
@pytest.mark.parametrize(
    ("fault", "cause"), [("unauthorized", "Check the key in"), ("usage_limit", "after it resets")]
)
def test_a_stopped_player_resumes(user, clis, monkeypatch, prefix, fault, cause):
    monkeypatch.setenv(CLIS[prefix].key_variable, KEY)
    clis.play(prefix, fault)
    stopped = run(user, prefix, "--repeats", 2, "--concurrency", 1)
    assert (stopped.status, len(clis.calls)) == (3, 1)
    assert cause in " ".join(stopped.err.split())
    assert KEY not in stopped.out + stopped.err + json.dumps(user.trials())
    clis.play(prefix, "answer")
    assert run(user, prefix, "--repeats", 2).status == 0


@pytest.mark.parametrize(
    ("prefix", "fault", "failure"),
    [
        *((prefix, "refusal", "refused") for prefix in MODELS),
        ("claude-code", "cut_off", "cut off"),
        ("codex", "cut_off", "cut off"),
        ("gemini-cli", "cut_off", "unreadable"),
    ],
)
def test_a_reply_that_did_not_end_by_itself_fails(user, clis, prefix, fault, failure):
    clis.play(prefix, fault)
    assert run(user, prefix).status == 0
    assert [trial["failure"] for trial in user.trials()] == [failure]


@each_cli
def test_a_missing_cli_is_named_with_its_remedy(user, clis, prefix):
    (clis.folder / CLIS[prefix].program).unlink()
    outcome = run(user, prefix)
    assert outcome.status == 2 and CLIS[prefix].install in " ".join(outcome.err.split())


@each_cli
def test_an_old_cli_is_told_to_update(user, clis, prefix):
    clis.play(prefix, "answer", stdout="", stderr="error: unknown option '--x'", status=2)
    outcome = run(user, prefix)
    assert outcome.status == 3 and "too old" in outcome.err


@pytest.mark.parametrize(
    ("player", "remedy"),
    [
        ("claude-code:claude-haiku-4-5@high", "Leave it out"),
        ("claude-code:opus@minimal", "takes low, medium"),
        ("codex:gpt-5.5@max", "takes low, medium, high, xhigh."),
        ("gemini-cli:gemini-2.5-pro@low", "Gemini 3"),
        ("gemini-cli:gemini-3.5-flash@max", "levels are"),
        ("codex:a&calc", "only letters"),
        ("claude-code:--help", "only letters"),
        ("agent:codex:gpt-5.5", "write codex:gpt-5.5"),
    ],
)
def test_what_a_cli_cannot_take_is_refused_before_any_case_is_sent(user, clis, player, remedy):
    clis.play("codex" if player.startswith("codex") else "claude-code", "refused_effort")
    outcome = user("run", "decisions", "-m", player)
    assert outcome.status == 2 and remedy in " ".join(outcome.err.split())
    assert not any("../system.md" in call["files"] for call in clis.calls)


@pytest.mark.parametrize(
    ("prefix", "sent"),
    [("claude-code", "'--effort', 'low'"), ("codex", "effort=low"), ("gemini-cli", '"LOW"')],
)
def test_the_effort_is_passed_on(user, clis, prefix, sent):
    clis.play(prefix, "answer")
    assert run(user, prefix, effort="@low").status == 0
    assert sent in str(clis.calls[-1])


@pytest.mark.parametrize(("source", "is_billed"), [("none", False), ("ANTHROPIC_API_KEY", True)])
def test_only_a_key_makes_claudes_dollars_a_cost(user, clis, source, is_billed):
    clis.play("claude-code", "answer", swap=("ANTHROPIC_API_KEY", source))
    run(user, "claude-code")
    [player] = user.players().values()
    assert player["usage"]["cost_usd"] == (pytest.approx(0.000424) if is_billed else None)


@pytest.mark.parametrize(
    ("source", "charge", "cost", "priced_by"),
    [("KEY", 0.5, 0.5, "provider"), ("KEY", 0, 0.135, "user"), ("none", 0.5, 0.135, "user")],
)
def test_claudes_charge_comes_before_the_users_price(ask, clis, source, charge, cost, priced_by):
    counts = {"input_tokens": 10, "cache_creation_input_tokens": 100, "output_tokens": 5}
    events = [
        {"subtype": "init", "apiKeySource": source},
        {"type": "result", "result": "yes", "usage": counts, "total_cost_usd": charge},
    ]
    clis.play("claude-code", "answer", stdout="\n".join(map(json.dumps, events)))
    reply = ask("claude-code:sonnet", price={"input": 1000, "output": 0})
    assert (reply.usage.cost_usd, reply.priced_by) == (pytest.approx(cost), priced_by)
    assert reply.cache_write_tokens == 100


def test_codexs_cache_writes_are_kept(ask, clis):
    counts = {"input_tokens": 110, "cache_write_input_tokens": 100, "output_tokens": 5}
    clis.play("codex", "answer", stdout=json.dumps({"type": "turn.completed", "usage": counts}))
    reply = ask("codex:x")
    assert (reply.cache_write_tokens, reply.priced_by) == (100, None)


def test_a_budget_needs_a_price(user, clis):
    clis.play("codex", "answer")
    assert run(user, "codex", "--budget", 1).status == 2 and not clis.calls
    table = '[models.c]\nmodel = "codex:x"\nprice = { input = 1e4, cached = 0, output = 2e4 }'
    user.write("tellapart.toml", table)
    assert user("run", "decisions", "-m", "c", "--budget", 1, "--concurrency", 1).status == 3
    assert user.players()["c"]["usage"]["cost_usd"] == pytest.approx(1.2)


@pytest.mark.parametrize(
    ("prefix", "name"), [("codex", "AGENTS.md"), ("gemini-cli", ".gemini/GEMINI.md")]
)
def test_global_instructions_make_a_new_player_and_a_warning(user, clis, prefix, name):
    clis.play(prefix, "answer")
    run(user, prefix)
    user.write(f"../home/{name}", "Always ask.")
    run(user, prefix)
    assert len(clis.calls) == 2 and "own_instructions" in kinds(user)


def test_codex_names_a_model_that_it_was_rerouted_to(user, clis):
    note = {"type": "item.completed", "item": {"message": "model rerouted: gpt-5.5 -> gpt-5 (X)"}}
    clis.play(
        "codex",
        "answer",
        swap=('"stdout": "', '"stdout": ' + json.dumps(json.dumps(note))[:-1] + "\\n"),
    )
    run(user, "codex")
    assert user.players()["codex:gpt-5.5"]["model_versions"] == ["gpt-5"]
    assert "other_model" in kinds(user)


@each_cli
def test_an_agent_is_graded_on_what_it_leaves(user, clis, prefix, tmp_path):
    player = f"agent:{prefix}:{MODELS[prefix]}"
    rules = 'export const tag = "</think>{";\n'
    user.write("tellapart.toml", "[suites.blocks]\ngames = 1")
    clis.play(prefix, "usage_limit", writes={"bot.js": "half done"})
    assert user("run", "blocks", "-m", player).status == 3
    clis.play(prefix, "agent", writes={"rules.js": rules, "notes.txt": "Not graded."})
    assert user("run", "blocks", "-m", player).status == 0
    call = clis.calls[-1]
    assert "tryRotate" in call["files"]["../work/TASK.md"] and "../work/bot.js" not in call["files"]
    assert not any(word in str(call["arguments"]) for word in ("bypass", "danger", "yolo"))
    assert user.players()[player]["harness"] == f"{prefix} agent" and "agent_mode" in kinds(user)
    user("unpack", "out", "-m", player)
    assert {path.name: path.read_text() for path in tmp_path.glob("out/*")} == {"rules.js": rules}


@pytest.mark.parametrize(
    ("changes", "status"),
    [
        ({}, "unmeasured"),
        ({"writes": {"bot.js": "1"}, "stderr": "ERROR windows sandbox failed: 5"}, "unmeasured"),
        ({"writes": {"notes.txt": "I give up."}}, "failed"),
    ],
)
def test_an_agent_fails_only_if_it_could_write(user, clis, changes, status):
    clis.play("codex", "agent", **changes)
    user("run", "blocks", "-m", "agent:codex:gpt-5.5")
    assert [trial["status"] for trial in user.trials()] == [status]


def test_claudes_status_outranks_its_words(user, clis):
    result = {"type": "result", "is_error": True, "result": "Prompt is too long"}
    user.write("tellapart.toml", '[models.c]\nmodel = "claude-code:sonnet"\nretries = 0')
    for status, outcome in ((500, "unmeasured"), (400, "failed")):
        clis.play("claude-code", "answer", stdout=json.dumps(result | {"api_error_status": status}))
        user("run", "decisions", "-m", "c", "--limit", 1)
        assert [trial["status"] for trial in user.trials()] == [outcome]
