"""The Codex CLI: its arguments, and how to parse its output."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from tellapart.core.messages import Reply, Usage
from tellapart.models.agents.process import Launch, Output, query_program
from tellapart.models.agents.program import SYSTEM_FILE, Cli, ProgramFailed, json_objects
from tellapart.models.finish_and_usage import cache_writes, sum_counts

_ARGUMENTS = (
    *("exec", "--json", "--skip-git-repo-check", "--ephemeral"),
    *("--ignore-user-config", "--ignore-rules"),
)
_CONFIG = (
    "approval_policy=never",  # What would need approval is denied.
    "project_doc_max_bytes=0",
    "web_search=disabled",
    "analytics.enabled=false",
    "skills.include_instructions=false",
    *(f"features.{name}=false" for name in ("plugins", "apps", "hooks", "image_generation")),
    "features.unbounded_connection_retries=false",
)
_CHAT_CONFIG = (
    f"model_instructions_file={SYSTEM_FILE}",
    "include_environment_context=false",
    "include_permissions_instructions=false",
    "agents.enabled=false",
    *(f"features.{name}=false" for name in ("shell_tool", "view_image", "goals", "sleep_tool")),
)
_AGENT_CONFIG = ("sandbox_workspace_write.exclude_slash_tmp=true",)
# The folder's AGENTS.md, whole, and none from a folder above it.
_INSTRUCTED_CONFIG = (f"project_doc_max_bytes={2**30}", "project_root_markers=[]")
_REROUTED = re.compile(r"model rerouted: \S+ -> (\S+)")


class Codex(Cli):
    harness = "codex"
    provider = "openai"
    program = "codex"
    install = "npm install -g @openai/codex"
    login = "codex login"
    key_variable = "CODEX_API_KEY"
    always_has_tools = True
    project_files = ("AGENTS.md", "AGENTS.override.md")

    def _chat_launch(self, prompt: str, files: Mapping[str, str]) -> Launch:
        return Launch(self._arguments("read-only", _CHAT_CONFIG), prompt, files)

    def agent_launch(self, prompt: str, hidden: Sequence[Path]) -> Launch:
        extra = _INSTRUCTED_CONFIG if self.settings.instructions else ()
        return Launch(self._arguments("workspace-write", (*_AGENT_CONFIG, *extra)), prompt)

    def _arguments(self, sandbox: str, extra: Sequence[str]) -> list[str]:
        effort = [f"model_reasoning_effort={self.settings.effort}"] if self.settings.effort else []
        options = (word for each in (*_CONFIG, *extra, *effort) for word in ("-c", each))
        return [self.path, *_ARGUMENTS, "-s", sandbox, "-m", self.settings.model, *options, "-"]

    def _instruction_files(self) -> Sequence[Path]:
        home = Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex")
        return [home / "AGENTS.override.md", home / "AGENTS.md"]

    def _effort_problem(self, effort: str) -> str | None:
        """For a model that its catalogue lacks, Codex sends the effort and the server decides."""
        query = Launch([self.path, "debug", "models", "--bundled"])
        for catalogue in json_objects(query_program(query)):
            for model in catalogue.get("models", ()):
                levels = [each["effort"] for each in model.get("supported_reasoning_levels", ())]
                if model.get("slug") == self.settings.model and effort not in levels:
                    return f"It takes {', '.join(levels) or 'none'}."
        return None

    def parse(self, output: Output) -> Reply:
        text, version, error = "", None, output.stderr or output.stdout
        for event in json_objects(output.stdout):
            match event:
                case {"type": "item.completed", "item": {"type": "agent_message", "text": str(t)}}:
                    text = t
                # It names the model that answered only when that is not the one asked for.
                case {"item": {"message": str(note)}} if rerouted := _REROUTED.match(note):
                    version = rerouted[1]
                case {"type": "turn.completed"}:
                    usage = _usage(counts := event.get("usage"))
                    writes = cache_writes(usage, sum_counts(counts, "cache_write_input_tokens"))
                    return Reply(text, "stop", usage, version, cache_write_tokens=writes)
                case {"error": {"message": str(said)}} | {"type": "error", "message": str(said)}:
                    error = said
        if "reason: max_output_tokens" in error:
            return Reply(text, "length", model_version=version)
        raise ProgramFailed(error)


def _usage(counts: object) -> Usage:
    names = ("input_tokens", "cached_input_tokens", "output_tokens", "reasoning_output_tokens")
    prompt, cached, written, reasoning = (sum_counts(counts, name) for name in names)
    return Usage(prompt, cached, written, reasoning) if prompt else Usage()
