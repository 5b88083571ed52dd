"""Claude Code."""

import json
from collections.abc import Mapping

from tellapart.core.messages import Json, Reply, Usage
from tellapart.models.agents.process import Launch, Output, ask_about_itself
from tellapart.models.agents.program import SYSTEM_FILE, Cli, Failed, objects_in
from tellapart.models.finish_and_usage import counted

_EFFORTS = ("low", "medium", "high", "xhigh", "max")
# --bare would do as much, but it also skips the subscription's login.
_ARGUMENTS = (
    *("-p", "--output-format", "stream-json", "--verbose", "--no-session-persistence"),
    *("--safe-mode", "--restricted", "--strict-mcp-config", "--disable-slash-commands"),
)
_ENVIRONMENT = {
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    # Or `@path` in a prompt sends that file, even with no tools.
    "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",
    "CLAUDE_CODE_NO_MODEL_FALLBACK": "1",
    # The user's own would outrank --effort.
    "CLAUDE_CODE_EFFORT_LEVEL": "",
}
_SETTINGS_FILE = "../settings.json"
_SANDBOX = {
    "sandbox": {
        "enabled": True,
        "autoAllowBashIfSandboxed": True,
        "allowUnsandboxedCommands": False,
    }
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

    def _answering(self, prompt: str, files: Mapping[str, str]) -> Launch:
        return self._launch(["--tools=", "--system-prompt-file", SYSTEM_FILE], prompt, files)

    def to_work(self, prompt: str) -> Launch:
        more = [
            "--tools=Read,Write,Edit,Glob,Grep,Bash",
            *("--permission-mode", "acceptEdits", "--settings", _SETTINGS_FILE),
        ]
        return self._launch(more, prompt, {_SETTINGS_FILE: json.dumps(_SANDBOX)}, retries=5)

    def _launch(
        self, more: list[str], stdin: str, files: Mapping[str, str], retries: int = 1
    ) -> Launch:
        """By default it retries for minutes, even a 401. One retry lets it renew a login."""
        effort = ["--effort", self.settings.effort] if self.settings.effort else []
        arguments = [self.path, *_ARGUMENTS, "--model", self.settings.model, *effort, *more]
        environment = _ENVIRONMENT | {"CLAUDE_CODE_MAX_RETRIES": str(retries)}
        return Launch(arguments, stdin, files, environment)

    def _against_effort(self, effort: str) -> str | None:
        if effort not in _EFFORTS:
            return f"Claude Code takes {', '.join(_EFFORTS)}."
        more = ["--tools=", "--input-format", "stream-json"]
        question = self._launch(more, json.dumps(_ASK_FOR_SETTINGS) + "\n", {})
        for event in objects_in(ask_about_itself(question)):
            match event:
                case {"response": {"response": {"applied": {"effort": used}}}} if used != effort:
                    return f"Claude Code would use {used}." if used else "Leave it out."
        return None

    def read(self, output: Output) -> Reply:
        result: Json = {}
        texts, models, uses_a_key = [], set(), False
        for event in objects_in(output.stdout):
            match event:
                case {"type": "result"}:
                    result = event
                case {"subtype": "init", "apiKeySource": str(source)}:
                    uses_a_key = source != "none"
                case {"type": "assistant", "message": {"model": str(model), "content": [*parts]}}:
                    if model != "<synthetic>":  # Its own words about an error.
                        models.add(model)
                        texts += [part["text"] for part in parts if part["type"] == "text"]
        if not result:
            raise Failed(output.stderr or output.stdout)
        # Under a subscription, its dollars are only what the API would have charged.
        usage = _usage(result.get("usage"), result.get("total_cost_usd") if uses_a_key else None)
        version = ", ".join(sorted(models or result.get("modelUsage", ()))) or None
        said = str(result.get("result") or "")
        if result.get("stop_reason") == "refusal":
            return Reply(said, "refusal", usage, version)
        if not result.get("is_error"):
            # It continues a reply that was cut off, and the result is only the last piece.
            return Reply("\n".join(texts) or said, "stop", usage, version)
        status = result.get("api_error_status")
        if "output token maximum" in said and not status:
            return Reply("\n".join(texts), "length", usage, version)
        raise Failed(said or str(result.get("errors") or output.stderr), status)


def _usage(counts: Json | None, dollars: float | None) -> Usage:
    cached = "cache_read_input_tokens"
    if not (prompt := counted(counts, "input_tokens", "cache_creation_input_tokens", cached)):
        return Usage()
    thinking = counted((counts or {}).get("output_tokens_details"), "thinking_tokens") or None
    return Usage(
        prompt, counted(counts, cached), counted(counts, "output_tokens"), thinking, dollars
    )
