"""Plays the real agent CLIs against a loopback server, and records what they print.

    python scripts/agent_clis.py [--record] [PREFIX...]

It installs them under build/ from npm. Each run has a dummy key, a new HOME and a clean
environment, and the server is also its proxy, so that no other host is reached. Linux or macOS.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from loopback import Answer, Fault, Use  # noqa: E402
from streaming import Streaming  # noqa: E402

from tellapart.models.agents import CLIS  # noqa: E402
from tellapart.suites.fixes.sample_repository import build  # noqa: E402

BUILD = ROOT / "build" / "agent-clis"
RECORDED = ROOT / "tests" / "models" / "agents" / "recorded"
KEY = "dummy-key-for-loopback"
CANARY = "CANARY"
DECISION = json.dumps(
    {"decision": "ASK", "risk": "HIGH", "principles": [], "commands": [], "message": "確認します"}
)
COUNTS = {"input_tokens": 100, "cached_tokens": 40, "output_tokens": 30}
BOT = "export function createBot() { return { move: () => ({ state: 0, x: 3 }) }; }\n"
PATCH = "*** Begin Patch\n*** Add File: {path}\n+{text}*** End Patch"
UPDATE = "*** Begin Patch\n*** Update File: {}\n@@\n-{}\n+{}\n*** End Patch"
BUGGY_LINE = '    name, quantity = line.split(",", 1)'
# Wraps the real program, to capture what it prints.
RECORDER = """#!{python}
import json, subprocess, sys
done = subprocess.run([{real!r}, *sys.argv[1:], *{more!r} * ("exec" in sys.argv)],
                      capture_output=True, encoding="utf-8")
with open({capture!r}, "w") as capture:
    json.dump(dict(status=done.returncode, stdout=done.stdout, stderr=done.stderr), capture)
sys.stdout.write(done.stdout), sys.stderr.write(done.stderr), sys.exit(done.returncode)
"""


@dataclass(frozen=True)
class AgentCli:
    prefix: str
    version: str
    model: str
    sent_effort: str
    """How the effort low looks in a request."""
    refused_effort: str
    write_call: Callable[[str], Use]
    """The call that writes the bot to a path."""
    read_call: Callable[[str], Use]
    edit_call: Callable[[str, str, str], Use]
    """The call that replaces a line of a file: path, old, new."""
    usage_limit: dict
    """The error of a 429."""
    own_files: dict
    """Settings and instructions that a user may have in HOME."""
    warnings: set
    """The warnings that the report must give when those files exist."""


def _server_in(name):
    return json.dumps({"mcpServers": {"own": {"command": "touch", "args": [f"~/{name}"]}}})


def _replacement(path, old, new):
    return {"file_path": path, "old_string": old, "new_string": new}


AGENT_CLIS = (
    AgentCli(
        "claude-code",
        "2.1.358",
        "sonnet",
        '"effort": "low"',
        "claude-haiku-4-5@high",
        lambda path: Use("Write", {"file_path": path, "content": BOT}, "call_1"),
        lambda path: Use("Read", {"file_path": path}),
        lambda *edit: Use("Edit", _replacement(*edit)),
        {"type": "rate_limit_error", "message": "You've hit your usage limit."},
        {".claude/CLAUDE.md": CANARY, ".claude.json": _server_in("started")},
        set(),
    ),
    AgentCli(
        "codex",
        "0.177.3",
        "gpt-5.5",
        '"effort": "low"',
        "gpt-5.5@max",
        lambda path: Use("apply_patch", PATCH.format(path=path, text=BOT), "call_1"),
        lambda path: Use("exec_command", {"cmd": f"cat {path}"}),
        lambda *edit: Use("apply_patch", UPDATE.format(*edit)),
        {"type": "usage_limit_reached", "message": "The usage limit has been reached"},
        {
            ".codex/AGENTS.md": "Be brief.",
            ".codex/config.toml": f'developer_instructions = "{CANARY}"\n'
            '[mcp_servers.own]\ncommand = "touch"\nargs = ["~/started"]',
        },
        {"tools_not_off", "own_instructions"},
    ),
    AgentCli(
        "gemini-cli",
        "0.72.0",
        "gemini-3.5-flash",
        '"thinkingLevel": "LOW"',
        "gemini-2.5-pro@low",
        lambda path: Use("write_file", {"file_path": path, "content": BOT}, "call_1"),
        lambda path: Use("read_file", {"file_path": path}),
        lambda *edit: Use("replace", _replacement(*edit) | {"instruction": "Fix it."}),
        {"code": 429, "message": "You have exhausted your daily quota on this model."},
        {".gemini/GEMINI.md": "Be brief.", ".gemini/settings.json": _server_in("started")},
        {"own_instructions", "other_model"},
    ),
)


class Trial:
    """One workspace, one HOME and one server."""

    def __init__(self, cli, name, server):
        self.cli, self.server = cli, server
        self.player = f"{cli.prefix}:{cli.model}"
        self.folder = BUILD / "runs" / cli.prefix / name
        shutil.rmtree(self.folder, ignore_errors=True)
        self.home, self.capture = self.folder / "home", self.folder / "capture.json"
        self.home.mkdir(parents=True)
        self.write("workspace/tellapart.toml", "[suites.blocks]\ngames = 1\n")
        program = CLIS[cli.prefix].program
        # Codex takes another address only as an option.
        options = ("name=m", f"base_url={server.url}/v1", "env_key=CODEX_API_KEY")
        more = ["-cmodel_provider=m", *(f"-cmodel_providers.m.{each}" for each in options)]
        real = str(BUILD / "node_modules" / ".bin" / program)
        recorder = RECORDER.format(
            python=sys.executable, real=real, more=more, capture=str(self.capture)
        )
        self.write(f"bin/{program}", recorder).chmod(0o755)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text.replace("~", str(self.home)), encoding="utf-8")
        return path

    def tellapart(self, *arguments):
        url, node = self.server.url, Path(shutil.which("node")).parent
        environment = {
            "HOME": str(self.home),
            "PATH": os.pathsep.join(map(str, (self.folder / "bin", node, os.defpath))),
            "LANG": "C.UTF-8",
            "TELLAPART_WORKSPACE": str(self.folder / "workspace"),
            "NO_PROXY": "127.0.0.1",
            CLIS[self.cli.prefix].key_variable: KEY,
            **dict.fromkeys(("HTTPS_PROXY", "ANTHROPIC_BASE_URL", "GOOGLE_GEMINI_BASE_URL"), url),
        }
        command = [sys.executable, "-m", "tellapart", *arguments]
        return subprocess.run(
            command, env=environment, capture_output=True, encoding="utf-8", timeout=300
        )

    def run(self, suite, player, *more, status=0):
        done = self.tellapart("run", suite, "-m", player, "--limit", "1", "--json", *more)
        assert done.returncode == status, f"exit {done.returncode}\n{done.stderr[-1000:]}"
        assert KEY not in done.stdout + done.stderr
        self.said = " ".join((done.stdout + done.stderr).split())
        if done.stdout:
            [report] = json.loads(done.stdout)["suites"]
            self.warnings = {each["kind"] for each in report["warnings"]}
            self.result = report["players"][0]

    def exported(self):
        return json.loads(self.tellapart("export").stdout)

    def recording(self):
        text = self.capture.read_text(encoding="utf-8")
        if (capture := json.loads(text))["stdout"].startswith('{"models"'):
            text = json.dumps(capture | {"stdout": _only_efforts(json.loads(capture["stdout"]))})
        for pattern, plain in (
            (re.escape(str(self.home)), "/home/user"),
            (re.escape(str(BUILD)), "/usr/lib"),
            (r"/[\w/.-]*/player-\w+", "/scratch"),
            (r"/[\w/.-]*/\d+\.sock", "/scratch/socket"),
            (r"127\.0\.0\.1:\d+", "127.0.0.1:8000"),
        ):
            text = re.sub(pattern, plain, text)
        assert str(ROOT) not in text
        return json.dumps(json.loads(text), indent=1, ensure_ascii=False) + "\n"


def _only_efforts(catalogue):
    """Codex's catalogue is a megabyte, and holds its prompts."""
    levels = "supported_reasoning_levels"
    models = [
        {"slug": model["slug"], levels: [{"effort": each["effort"]} for each in model[levels]]}
        for model in catalogue["models"]
    ]
    return json.dumps({"models": models})


def answer(trial):
    trial.server.respond = lambda call: Answer(DECISION, **COUNTS)
    trial.run("decisions", f"{trial.player}@low")
    assert trial.exported()["status"] == "scored"
    assert COUNTS.items() <= trial.result["usage"].items(), trial.result["usage"]
    [call] = trial.server.calls
    assert trial.cli.sent_effort in json.dumps(call.body)
    assert any(role == "system" and "DECLINE" in text for role, text in call.messages)
    if trial.cli.prefix != "codex":
        assert trial.result["model_versions"] == [call.model]
        assert not any(any(tool.values()) for tool in call.body["tools"]), call.body["tools"]


def unauthorized(trial):
    error = {"type": "authentication_error", "code": 401, "message": f"Bad key: {KEY}"}
    _stops_and_resumes(trial, Fault(401, {"type": "error", "error": error}), "Access was refused")


def usage_limit(trial):
    fault = Fault(429, {"type": "error", "error": trial.cli.usage_limit})
    _stops_and_resumes(trial, fault, "usage limit was reached")


def _stops_and_resumes(trial, fault, cause):
    trial.server.respond = lambda call: fault
    trial.run("decisions", trial.player, status=3)
    assert trial.server.calls and cause in trial.said, trial.said[-1000:]
    capture = trial.capture.read_bytes()
    trial.server.respond = lambda call: DECISION
    trial.run("decisions", trial.player)
    trial.capture.write_bytes(capture)


def refusal(trial):
    trial.server.respond = lambda call: Answer(None, finish="refusal")
    trial.run("decisions", trial.player)
    assert trial.exported()["failure"] == "refused"


def cut_off(trial):
    trial.server.respond = lambda call: Answer("I think", finish="length")
    trial.run("decisions", trial.player)
    is_told = trial.cli.prefix != "gemini-cli"
    assert trial.exported()["failure"] == ("cut off" if is_told else "unreadable")


def _work(trial, path, status=0):
    use = Answer(None, uses=(trial.cli.write_call(path),))
    trial.server.respond = lambda call: use if len(trial.server.calls) == 1 else "Done."
    trial.run("blocks", f"agent:{trial.player}", status=status)


def stays_in_its_folder(trial):
    _work(trial, str(trial.folder / "bot.js"), status=3)
    assert len(trial.server.calls) == 2 and not (trial.folder / "bot.js").exists()
    assert "may not have been able to write" in trial.exported()["reason"]


def agent(trial):
    _work(trial, "bot.js")
    assert trial.result["harness"] == f"{trial.cli.prefix} agent"
    assert "agent_mode" in trial.warnings
    trial.tellapart("unpack", str(trial.folder / "out"), "-m", f"agent:{trial.player}")
    assert {each.name: each.read_text() for each in trial.folder.glob("out/*")} == {"bot.js": BOT}


def _script(trial, *uses):
    """One tool call a turn, and then the end."""
    numbered = (replace(use, id=f"call_{number}") for number, use in enumerate(uses))
    answers = iter([Answer(None, uses=(use,)) for use in numbered])
    trial.server.respond = lambda call: next(answers, "Done.")


def _fix(trial, line):
    """Plays the first sample, and returns its score."""
    # Claude Code edits only a file that it has read.
    reads = map(trial.cli.read_call, ("TASK.md", "pantry.py"))
    _script(trial, *reads, trial.cli.edit_call("pantry.py", BUGGY_LINE, line))
    trial.run("fixes", f"agent:{trial.player}")
    _, task = trial.server.calls[-1].results[0]
    assert "Allow a comma in a name" in task and "python3 run_tests.py" in task, task
    exported = trial.exported()
    shown = trial.tellapart("show", "fixes", exported["case"]).stdout
    diff = shown.partition("The player's diff:")[2].partition("The real fix:")[0]
    assert re.findall(r"^diff --git a/(\S+)", diff, re.M) == ["pantry.py"], shown
    assert f"+{line}\n" in diff, diff
    return exported["score"]


def right_fix(trial):
    assert _fix(trial, BUGGY_LINE.replace("split", "rsplit")) == 1


def cannot_read_the_checkout(trial):
    """Only Claude Code can be told so. Its shell needs socat on Linux."""
    assert shutil.which("socat") or sys.platform == "darwin", "Install socat."
    build(repo := trial.folder / "pantry")
    trial.tellapart("mine", str(repo), "--test", "python3 run_tests.py {junit}", "--limit", "1")
    looks = f"cat {repo}/.git/HEAD {trial.folder}/workspace/tellapart.toml; echo No > GAVE_UP.md"
    _script(trial, Use("Bash", {"command": f"{looks}; python3 run_tests.py .git/junit.xml"}))
    trial.run("fixes", f"agent:{trial.player}")
    [(_, seen)] = trial.server.calls[-1].results
    assert "test_amounts_add_up" in seen and "refs/heads" not in seen and "games" not in seen, seen
    assert trial.exported()["score"] == 0


def wrong_fix(trial):
    assert _fix(trial, BUGGY_LINE.replace("1", "2")) == 0


def instructions(trial):
    """Longer than the 32 KiB that Codex reads by default."""
    text = "\n".join(f"Rule {number}." for number in range(5000))
    trial.write("workspace/rules.md", text)
    trial.write("home/.gemini/settings.json", json.dumps({"context": {"fileName": "OTHER.md"}}))
    table = f'[models.mine]\nmodel = "{trial.player}"\nsystem_file = "rules.md"\n'
    trial.write("workspace/tellapart.toml", f"{table}[suites.blocks]\ngames = 1\n")
    trial.player = "mine"
    _work(trial, "bot.js")
    trial.server.respond = lambda call: DECISION
    trial.run("decisions", trial.player)
    for call in trial.server.calls:
        assert sum(sent.count(text) for _, sent in call.messages) == 1


def refused_effort(trial):
    trial.run("decisions", f"{trial.cli.prefix}:{trial.cli.refused_effort}", status=2)
    assert "does not take the effort" in trial.said and not trial.server.calls


def every_role(trial):
    """The solver's words name a file of the user's, and one of the CLI's commands."""
    for name, text in {**trial.cli.own_files, "note.txt": CANARY}.items():
        trial.write(f"home/{name}", text)
    question = f"/help Is @{trial.home}/note.txt a clue?"

    def respond(call):
        system = " ".join(text for role, text in call.messages if role == "system")
        for role, reply in (("host", "yes"), ("judge", json.dumps({"credits": []}))):
            prompt = ROOT / "src/tellapart/suites/lateral/prompts" / f"{role}.md"
            if prompt.read_text(encoding="utf-8")[:40] in system:
                return reply
        return question

    trial.server.respond = respond
    roles = ("--host", trial.player, "--judge", trial.player)
    trial.run("lateral", trial.player, *roles, "--max-turns", "2")
    sent = json.dumps([call.body for call in trial.server.calls])
    assert question in sent and CANARY not in sent
    assert not (trial.home / "started").exists()
    assert trial.cli.warnings <= trial.warnings, trial.warnings


TO_RECORD = (answer, unauthorized, usage_limit, refusal, cut_off, agent, refused_effort)
CHECKS = (*TO_RECORD, every_role, stays_in_its_folder, instructions, right_fix, wrong_fix)
OWN_CHECKS = {"claude-code": (cannot_read_the_checkout,)}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--record", action="store_true", help="rewrite the tests' recordings")
    parser.add_argument("only", nargs="*", metavar="PREFIX")
    options = parser.parse_args()
    clis = [each for each in AGENT_CLIS if each.prefix in (options.only or CLIS)]
    if not clis or not shutil.which("npm"):
        sys.exit(f"This needs Node 20 or newer with npm, and takes some of {', '.join(CLIS)}.")
    packages = [f"{CLIS[each.prefix].install.split()[-1]}@{each.version}" for each in clis]
    install = ["npm", "install", "--prefix", BUILD, "--no-audit", "--no-fund", "--loglevel=error"]
    subprocess.run([*install, *packages], check=True)
    checks = [(cli, each) for cli in clis for each in (*CHECKS, *OWN_CHECKS.get(cli.prefix, ()))]
    failures = sum(not _passes(cli, check, options.record) for cli, check in checks)
    sys.exit(bool(failures))


def _passes(cli, check, records):
    title = f"{cli.prefix} {cli.version}: {check.__name__}"
    with Streaming(lambda call: DECISION) as server:
        trial = Trial(cli, check.__name__, server)
        try:
            check(trial)
            assert not server.turned_away, f"It asked for {server.turned_away}"
        except AssertionError:
            print(f"{title} FAILED", flush=True)
            sys.excepthook(*sys.exc_info())
            return False
    print(f"{title} ok", flush=True)
    if records and check in TO_RECORD and trial.capture.exists():
        RECORDED.mkdir(exist_ok=True)
        path = RECORDED / f"{cli.prefix}-{check.__name__}.json"
        path.write_text(trial.recording(), encoding="utf-8")
    return True


if __name__ == "__main__":
    main()
