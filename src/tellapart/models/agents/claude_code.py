"""The Claude Code CLI: its arguments, and how to parse its output."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from tellapart.core.messages import Json, Reply, Usage
from tellapart.models.agents.process import Launch, Output, query_program
from tellapart.models.agents.program import SYSTEM_FILE, Cli, ProgramFailed, json_objects
from tellapart.models.finish_and_usage import cache_writes, sum_counts
from tellapart.models.prices import dollars

_EFFORTS = ("low", "medium", "high", "xhigh", "max")
# --bare would do the same, but it also skips the subscription's login.
_ARGUMENTS = (
    *("-p", "--output-format", "stream-json", "--verbose", "--no-session-persistence"),
    *("--safe-mode", "--restricted", "--strict-mcp-config", "--disable-slash-commands"),
)
_ENVIRONMENT = {
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    # Otherwise `@path` in a prompt sends that file, even with no tools.
    "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",
    "CLAUDE_CODE_NO_MODEL_FALLBACK": "1",
    # The user's value would override --effort.
    "CLAUDE_CODE_EFFORT_LEVEL": "",
}
_SETTINGS_FILE = "../settings.json"
_SANDBOX: Json = {
    "enabled": True,
    "autoAllowBashIfSandboxed": True,
    "allowUnsandboxedCommands": False,
}
_ASK_FOR_SETTINGS = {
    "type": "control_request",
    "request_id": "1",
    "request": {"subtype": "get_settings"},
}


class ClaudeCode(Cli):
    harness = "claude-code"
    provider = "anthropic"
    program = "claude"
    install = "npm install -g @anthropic-ai/claude-code"
    login = "claude auth login"
    key_variable = "ANTHROPIC_API_KEY"
    project_files = ("CLAUDE.md",)

    def _chat_launch(self, prompt: str, files: Mapping[str, str]) -> Launch:
        return self._launch(["--tools=", "--system-prompt-file", SYSTEM_FILE], prompt, files)

    def agent_launch(self, prompt: str, hidden: Sequence[Path]) -> Launch:
        extra = [
            "--tools=Read,Write,Edit,Glob,Grep,Bash",
            *("--permission-mode", "acceptEdits", "--settings", _SETTINGS_FILE),
        ]
        if self.settings.instructions:
            # --safe-mode skips every CLAUDE.md. Without it, more than the text would differ.
            extra += ["--append-system-prompt-file", self.project_files[0]]
        denied = {"filesystem": {"denyRead": list(map(str, hidden))}} if hidden else {}
        settings = json.dumps({"sandbox": _SANDBOX | denied})
        return self._launch(extra, prompt, {_SETTINGS_FILE: settings}, retries=5)

    def _launch(
        self, extra: list[str], stdin: str, files: Mapping[str, str], retries: int = 1
    ) -> Launch:
        """By default it retries for minutes, even a 401. One retry lets it renew a login."""
        effort = ["--effort", self.settings.effort] if self.settings.effort else []
        arguments = [self.path, *_ARGUMENTS, "--model", self.settings.model, *effort, *extra]
        environment = _ENVIRONMENT | {"CLAUDE_CODE_MAX_RETRIES": str(retries)}
        return Launch(arguments, stdin, files, environment)

    def _effort_problem(self, effort: str) -> str | None:
        if effort not in _EFFORTS:
            return f"Claude Code takes {', '.join(_EFFORTS)}."
        extra = ["--tools=", "--input-format", "stream-json"]
        query = self._launch(extra, json.dumps(_ASK_FOR_SETTINGS) + "\n", {})
        for event in json_objects(query_program(query)):
            match event:
                case {"response": {"response": {"applied": {"effort": used}}}} if used != effort:
                    return f"Claude Code would use {used}." if used else "Leave it out."
        return None

    def parse(self, output: Output) -> Reply:
        result: Json = {}
        texts, models, uses_a_key = [], set(), False
        for event in json_objects(output.stdout):
            match event:
                case {"type": "result"}:
                    result = event
                case {"subtype": "init", "apiKeySource": str(source)}:
                    uses_a_key = source != "none"
                case {"type": "assistant", "message": {"model": str(model), "content": [*parts]}}:
                    if model != "<synthetic>":  # Claude Code's own error message.
                        models.add(model)
                        texts += [part["text"] for part in parts if part["type"] == "text"]
        if not result:
            raise ProgramFailed(output.stderr or output.stdout)
        # Under a subscription, the reported cost is only what the API would have charged.
        # With a key, 0 would mean that it does not know the model's price.
        charge = (dollars(result.get("total_cost_usd")) or None) if uses_a_key else None
        usage = _usage(result.get("usage"), charge)
        writes = cache_writes(usage, sum_counts(result.get("usage"), "cache_creation_input_tokens"))
        version = ", ".join(sorted(models or result.get("modelUsage", ()))) or None
        reply = Reply("\n".join(texts), "stop", usage, version, cache_write_tokens=writes)
        message = str(result.get("result") or "")
        if result.get("stop_reason") == "refusal":
            return replace(reply, text=message, finish="refusal")
        if not result.get("is_error"):
            # It continues a reply that was cut off, and the result is only the last piece.
            return replace(reply, text=reply.text or message)
        status = result.get("api_error_status")
        if "output token maximum" in message and not status:
            return replace(reply, finish="length")
        raise ProgramFailed(message or str(result.get("errors") or output.stderr), status)


def _usage(counts: Json | None, charge: float | None) -> Usage:
    cached = "cache_read_input_tokens"
    if not (prompt := sum_counts(counts, "input_tokens", "cache_creation_input_tokens", cached)):
        return Usage()
    thinking = sum_counts((counts or {}).get("output_tokens_details"), "thinking_tokens") or None
    return Usage(
        prompt, sum_counts(counts, cached), sum_counts(counts, "output_tokens"), thinking, charge
    )
