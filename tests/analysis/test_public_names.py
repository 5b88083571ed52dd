import pytest

from tellapart.analysis.sharing.public_names import public_names

ORDINARY = """
openrouter:qwen/qwen3-8b@high
ollama:qwen3:8b
ollama:llama3.1:70b-instruct-q4_K_M
ollama:qwen2.5-coder:1.5b
ollama:qwen3:30b-a3b-2507
ollama:hf.co/bartowski/Llama-3.2-1B-Instruct-GGUF:Q4_K_M
local:HuggingFaceTB/SmolLM2-135M-Instruct
local:Qwen/Qwen2.5-0.5B-Instruct
openrouter:z-ai/glm-4.6:free
openrouter/meta-llama/llama-3.3-70b
fireworks:accounts/fireworks/models/kimi-k2
openai:@cf/meta/llama-3.1-8b
openai:gpt-6.1-sol@xhigh
openai:ft:gpt-4o:org::abc123xy
google:models/gemini-2.5-pro
claude@20250514
bedrock:us.anthropic.claude-sonnet-4-20250514-v1:0
agent:claude-code:opus[1m]@max
control:breaks-at-3
mine@low (earlier, 12ab)
qwen3-8b@q4_k_m
qwen@temp=0.7
Opus 4.5 (high)
GPT / high w/ tools
llama.cpp
v1.2.3
~70B dense
日本語ｍｏｄｅｌ
"""


@pytest.mark.parametrize("name", ORDINARY.strip().splitlines())
def test_an_ordinary_name_is_left_alone(name):
    assert public_names([name]) == {name: name}


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("qwen@10.4.4.4:8000", "qwen@[address 1]"),
        ("qwen@10.4.4.4:8000@high", "qwen@[address 1]@high"),
        ("qwen-10.4.4.4", "qwen-[address 1]"),
        ("qwen_10.4.4.4_8000", "qwen_[address 1]"),
        ("qwen.10.4.4.4", "qwen.[address 1]"),
        ("qwen on 10.4.4.4/v1 (low)", "qwen on [address 1] (low)"),
        ("qwen（１０．４．４．４）", "qwen([address 1])"),
        ("社内10.4.4.4の", "社内[address 1]の"),
        ("qwen@ip-10-4-4-4", "qwen@[address 1]"),
        ("qwen@[fd00::4]:8000", "qwen@[address 1]"),
        ("qwen@fe80::1%eth0", "qwen@[address 1]"),
        ("qwen ::ffff:10.4.4.4", "qwen [address 1]"),
        ("qwen 2001:db8:0:0:0:0:0:1", "qwen [address 1]"),
        ("qwen (gpu7:8000)", "qwen ([address 1])"),
        ("qwen@gpubox", "qwen@[address 1]"),
        ("qwen@t4-box", "qwen@[address 1]"),
        ("qwen@gpu7:81", "qwen@[address 1]"),
        ("qwen@localhost", "qwen@[address 1]"),
        ("qwen on gpu.acme.internal", "qwen on [address 1]"),
        ("qwen on gpu.acme.anything", "qwen on [address 1]"),
        ("ollama:registry.acme.io/team/qwen:8b", "ollama:[address 1]"),
        ("acme.com:qwen", "[address 1]:qwen"),
        ("qwen https://me:pw@acme/v1?key=1 fast", "qwen [address 1] fast"),
        ("/srv/acme/m.gguf", "[path 1]"),
        ("local:/home/me/My Models/tiny@low", "local:[path 1]@low"),
        ("local:/home/me/m (earlier, 12ab)", "local:[path 1] (earlier, 12ab)"),
        ("local:./x", "local:[path 1]"),
        ("local:../x", "local:[path 1]"),
        ("local:~me/x", "local:[path 1]"),
        ("local:$HOME/x", "local:[path 1]"),
        ("local:checkpoints/acme", "local:[path 1]"),
        ("local:openai/acme/x", "local:[path 1]"),
        ("local:My Models\\x", "local:[path 1]"),
        ("local:C:\\Users\\me\\x", "local:[path 1]"),
        ("local:c:/Users/me", "local:[path 1]"),
        ("\\\\nas\\share\\x", "[path 1]"),
        ("file:///home/me/My Models/x", "[path 1]"),
        ("tuned/acme/step900", "[path 1]"),
        ("acme/step900.gguf", "[path 1]"),
        ("tuned (/srv/acme/x)", "tuned ([path 1])"),
        ("tuned-/srv/acme", "[path 1]"),
        ("vllm//srv/acme/x", "[path 1]"),
        ("hf/./acme/x", "[path 1]"),
        ("openai/home/me/acme/x/y", "[path 1]"),
        ("model=~/acme", "model=[path 1]"),
        ("me@gpu7:/srv/x", "me@[address 1]:[path 1]"),
    ],
)
def test_a_path_or_address_is_replaced(name, shown):
    assert public_names([name]) == {name: shown}


def test_players_stay_distinct_and_a_place_keeps_its_number():
    names = ["local:/a/m@low", "local:/a/m@high", "local:/b/m@low", "local:[path 1]@low"]
    assert public_names(names) == {
        "local:/a/m@high": "local:[path 2]@high",
        "local:/a/m@low": "local:[path 2]@low",
        "local:/b/m@low": "local:[path 3]@low",
        "local:[path 1]@low": "local:[path 1]@low",
    }
    assert len(set(public_names(["/a", "／ａ"]).values())) == 2
