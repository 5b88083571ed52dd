"""A player's instructions in a CLI or a command, as a chat model and in a folder."""

import asyncio
import json
import sys

import pytest

from tellapart.core.messages import Message, Request
from tellapart.core.suite import AgentTask
from tellapart.models import ModelSettings, open_agent, open_model

RULES = "Be brief. 簡潔に。"
FILES = {"claude-code": "CLAUDE.md", "codex": "AGENTS.md", "gemini-cli": "GEMINI.md"}
# What the real CLI needs before it reads the file.
SWITCHES = {
    "claude-code": "'--append-system-prompt-file', 'CLAUDE.md'",
    "codex": "project_doc_max_bytes=1",
    "gemini-cli": '"fileName": "GEMINI.md"',
}
REQUEST = Request([Message("system", "Play."), Message("user", "Go.")])


def every_file(case, folder):
    return {each.name: each.read_text("utf-8") for each in folder.iterdir() if each.is_file()}


def work(task, **settings):
    agent = open_agent("agent:a", {"a": ModelSettings(system=RULES, **settings)}, task)
    return json.loads(asyncio.run(agent.complete(REQUEST)).text)


@pytest.mark.parametrize("prefix", FILES)
def test_a_cli_gets_them_in_its_system_prompt(clis, prefix):
    clis.play(prefix, "answer")
    model = open_model("a", {"a": ModelSettings(model=f"{prefix}:m", system=RULES)})
    asyncio.run(model.complete(REQUEST))
    assert clis.calls[-1]["files"]["../system.md"] == f"Play.\n\n{RULES}"


@pytest.mark.parametrize("prefix", FILES)
def test_an_agent_gets_them_in_a_file_that_is_not_collected(clis, prefix):
    clis.play(prefix, "agent", writes={"done": "1", FILES[prefix]: "My notes."})
    left = work(AgentTask(every_file, {"TASK.md": "Do."}), model=f"{prefix}:m")
    assert left["files"] == {"TASK.md": "Do.", "done": "1"}
    call = clis.calls[-1]
    assert call["files"][f"../work/{FILES[prefix]}"] == f"{RULES}\n"
    assert SWITCHES[prefix] in f"{call['arguments']}{call['files']}"


def test_the_projects_own_files_are_set_aside_and_come_back(clis):
    def prepare(case, folder):
        (folder / "README.md").write_text("Ours.")
        (folder / "AGENTS.md").symlink_to(folder / "README.md")

    clis.play("codex", "agent")
    left = work(AgentTask(every_file, {"AGENTS.override.md": "First."}, prepare), model="codex:m")
    seen = {name: text for name, text in clis.calls[-1]["files"].items() if "/work/" in name}
    assert seen == {"../work/README.md": "Ours.", "../work/AGENTS.md": f"{RULES}\n"}
    own = {"README.md": "Ours.", "AGENTS.md": "Ours.", "AGENTS.override.md": "First."}
    assert left["files"] == own


def test_a_command_is_told_where_they_are():
    code = "print(input(), open('AGENTS.md', encoding='utf-8').read())"
    left = work(AgentTask(every_file), command=[sys.executable, "-S", "-c", code])
    assert left["message"].endswith(f"instructions in AGENTS.md. {RULES}") and not left["files"]
