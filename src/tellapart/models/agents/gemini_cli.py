"""The Gemini CLI: its arguments and settings files, and how to parse its output."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from tellapart.core.messages import Json, Reply, Usage
from tellapart.models.agents.process import Launch, Output
from tellapart.models.agents.program import SYSTEM_FILE, Cli, ProgramFailed, json_objects
from tellapart.models.effort import effort_options
from tellapart.models.endpoint import Endpoint
from tellapart.models.finish_and_usage import sum_counts

_POLICY_FILE = "../policy.toml"
_IGNORE_FILE = ".gemini/ignore"
# It has no switch for these two, only lists of the names to allow.
_ARGUMENTS = ("--allowed-mcp-server-names=none", "--extensions=none", f"--policy={_POLICY_FILE}")
_ENVIRONMENT = {"GEMINI_CLI_TRUST_WORKSPACE": "true", "NO_BROWSER": "true"}
_SETTINGS = {
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    "privacy": {"usageStatisticsEnabled": False},
    "context": {
        "includeDirectoryTree": False,
        "memoryBoundaryMarkers": [],
        "fileFiltering": {"customIgnoreFilePaths": [_IGNORE_FILE]},
    },
    "hooksConfig": {"enabled": False},
    "skills": {"enabled": False},
    "ide": {"enabled": False},
}
_DENIED_TO_AGENT = ["run_shell_command", "web_fetch", "google_web_search"]
_LEVELS = ("minimal", "low", "medium", "high")
_HAS_LEVELS = re.compile(r"gemini-(?![12]\b)\d")


class GeminiCli(Cli):
    harness = "gemini-cli"
    provider = "google"
    program = "gemini"
    install = "npm install -g @google/gemini-cli"
    login = "gemini"
    key_variable = "GEMINI_API_KEY"
    project_files = ("GEMINI.md",)

    def _chat_launch(self, prompt: str, files: Mapping[str, str]) -> Launch:
        environment = _ENVIRONMENT | {"GEMINI_SYSTEM_MD": SYSTEM_FILE}
        return Launch(self._arguments("default"), prompt, self._files("*") | {**files}, environment)

    def agent_launch(self, prompt: str, hidden: Sequence[Path]) -> Launch:
        environment = _ENVIRONMENT | {"GEMINI_SYSTEM_MD": "false"}
        # The user's settings may name another file.
        context = {"fileName": self.project_files[0]} if self.settings.instructions else {}
        files = self._files(_DENIED_TO_AGENT, **context)
        return Launch(self._arguments("auto_edit"), prompt, files, environment)

    def _arguments(self, approval: str) -> list[str]:
        chosen = ("-m", self.settings.model, "--approval-mode", approval)
        return [self.path, "-o", "json", *chosen, *_ARGUMENTS]

    def _files(self, denied: str | list[str], **context: str) -> dict[str, str]:
        settings: Json = dict(_SETTINGS)
        settings["context"] = settings["context"] | context
        if effort := self.settings.effort:
            thinking = {"thinkingConfig": {"thinkingLevel": effort.upper()}}
            # By scope and not by model, because it may swap the model for a newer one.
            override = {
                "match": {"overrideScope": "core"},
                "modelConfig": {"generateContentConfig": thinking},
            }
            settings["modelConfigs"] = {"customOverrides": [override]}
        # With no login chosen it uses the key, but fails if a base URL is also set.
        has_both = os.environ.get(self.key_variable) and os.environ.get("GOOGLE_GEMINI_BASE_URL")
        if has_both and not _has_chosen_a_login():
            settings["security"] = {"auth": {"selectedType": "gemini-api-key"}}
        policy = f'[[rule]]\ntoolName = {json.dumps(denied)}\ndecision = "deny"\npriority = 999\n'
        return {
            ".gemini/settings.json": json.dumps(settings),
            _IGNORE_FILE: "!/TASK.md\n",  # It refuses to read a file that git ignores.
            _POLICY_FILE: policy,
        }

    def _instruction_files(self) -> Sequence[Path]:
        return [_config_folder() / "GEMINI.md"]

    def _effort_problem(self, effort: str) -> str | None:
        if not _HAS_LEVELS.match(self.settings.model):
            return "Name a model from Gemini 3 on, in full."
        if effort not in _LEVELS:
            return f"Gemini's levels are {', '.join(_LEVELS)}."
        effort_options(Endpoint("google", self.settings), self.settings)  # The API's own check.
        return None

    def parse(self, output: Output) -> Reply:
        # After a failed call, the result follows a stack trace on stderr.
        printed = (*json_objects(output.stderr), *json_objects(output.stdout))
        result = next((each for each in printed[::-1] if {"response", "error"} & each.keys()), {})
        models = result.get("stats", {}).get("models", {})
        answering = [name for name, each in models.items() if _answered(each)]
        usage, version = _usage(models), ", ".join(sorted(answering)) or None
        match result:
            case {"error": {"type": "INVALID_STREAM", "message": str(said)}} if "blocked" in said:
                return Reply(said, "refusal", usage, version)
            case {"error": {"message": str(said), "code": int(status)}} if status >= 400:
                raise ProgramFailed(said, status)
            case {"error": {"message": str(said)}}:
                raise ProgramFailed(said)
            case {"response": str(text)}:
                return Reply(text, "stop", usage, version)
        raise ProgramFailed(output.stderr or output.stdout)


def _config_folder() -> Path:
    return Path(os.environ.get("GEMINI_CLI_HOME") or Path.home(), ".gemini")


def _has_chosen_a_login() -> bool:
    path = _config_folder() / "settings.json"
    return path.is_file() and b"selectedType" in path.read_bytes()


def _answered(model: Json) -> bool:
    """False for a model that only routed the request, or whose call failed."""
    return bool(
        sum_counts(model.get("roles", {"main": model}).get("main", {}).get("tokens"), "total")
    )


def _usage(models: Json) -> Usage:
    def total(*names: str) -> int:
        return sum(sum_counts(each.get("tokens"), *names) or 0 for each in models.values())

    if not total("prompt"):
        return Usage()
    return Usage(
        total("prompt"), total("cached"), total("candidates", "thoughts"), total("thoughts")
    )
