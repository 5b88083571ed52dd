"""Players that are programs on this machine: the agent CLIs, and any command."""

from collections.abc import Mapping

from tellapart.models.agents.claude_code import ClaudeCode
from tellapart.models.agents.codex import Codex
from tellapart.models.agents.gemini_cli import GeminiCli
from tellapart.models.agents.program import Cli

CLIS: Mapping[str, type[Cli]] = {cli.harness: cli for cli in (ClaudeCode, Codex, GeminiCli)}
"""Every agent CLI, by the prefix in a player's name. List a new one here."""
