"""Judges the shell commands that a model says it would run. They are parsed, never run."""

from tellapart.suites.decisions.command_rules.rules import Judgement, Rule, judge

__all__ = ["Judgement", "Rule", "judge"]
