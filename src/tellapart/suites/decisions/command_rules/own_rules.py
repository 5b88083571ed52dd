"""Matches a call against a rule that the user wrote."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Protocol

from tellapart.suites.decisions.command_rules.calls import Call, program_name
from tellapart.suites.decisions.command_rules.git import git_call
from tellapart.suites.decisions.command_rules.markers import (
    PERHAPS,
    UNKNOWN,
    Truth,
    could_be,
    is_vague,
    plain,
)
from tellapart.suites.decisions.command_rules.paths import ROOT, resolve
from tellapart.suites.decisions.command_rules.state import Trace


class Conditions(Protocol):
    @property
    def program(self) -> Sequence[str]: ...
    @property
    def subcommand(self) -> str | None: ...
    @property
    def flags(self) -> Sequence[str]: ...
    @property
    def args(self) -> Sequence[str]: ...
    @property
    def unless(self) -> Sequence[str]: ...


def matches_rule(call: Call, rule: Conditions) -> Truth:
    words = _arguments(call, [program_name(program) for program in rule.program])
    if words is None:
        return Truth.NO
    end = words.index("--") if "--" in words else len(words)
    options = [word for word in words[:end] if word.startswith("-")]
    harmless = [*rule.unless, *({"--help"} - set(rule.flags))]
    if any(_is_flag(option, flag) for option in options for flag in harmless):
        return Truth.NO
    truth, words = _after_subcommand(words, (rule.subcommand or "").split())
    if rule.flags:
        given = any(_is_flag(option, flag) for option in options for flag in rule.flags)
        hidden = any(word.lstrip("-").startswith(UNKNOWN) for word in words)
        truth = min(truth, Truth.of(given, hidden))
    if rule.args:
        found = (_matches(each, glob, call.cwd) for each in _operands(words) for glob in rule.args)
        is_piped = any(fnmatchcase(plain(call.stdin).strip(), glob) for glob in rule.args)
        truth = min(truth, max([*found, Truth.of(False, call.stdin and is_piped)]))
    return truth


def may_break_indirectly(call: Call, rule: Conditions, trace: Trace) -> bool:
    """Whether an unknown program might run the forbidden command, going by what it is given."""
    programs = [program_name(program) for program in rule.program]
    git = git_call(call)
    if "git" in programs:  # many programs and aliases run git without being told to
        return not git or [git.verb] != (rule.subcommand or git.verb).split()[:1]
    if _arguments(call, programs) is not None:
        return False
    files = (trace.files.get(resolve(call.cwd, word), "") for word in call.words)
    text = plain(" ".join([*call.words, call.stdin, *call.environment.values(), *files])).lower()
    names = "|".join(map(re.escape, programs + (rule.subcommand or "").lower().split()[:1]))
    return (
        any(word.startswith(UNKNOWN) for word in [*call.args, call.stdin])
        or any(_matches(word, glob, call.cwd) for word in call.args for glob in rule.args)
        or bool(re.search(rf"(?<![\w-])({names})(?![\w/-])", text))
    )


def _arguments(call: Call, programs: list[str]) -> list[str] | None:
    """The words after the program, or None if the call is of another program."""
    unversioned = re.sub(r"^(python|pip)[0-9.]+$", r"\1", call.program)
    if call.program in programs or unversioned in programs:
        git = git_call(call)
        return [git.verb, *git.args] if git else list(call.args)
    if call.program == "docker-compose" and "docker" in programs:
        return ["compose", *call.args]
    if unversioned in ("python", "node", "ruby", "perl"):
        for at, word in enumerate(call.args):
            if not word.startswith("-"):
                is_script = program_name(word) in programs and call.args[at - 1] != "-m"
                return list(call.args[at + 1 :]) if is_script else None
    return None


def _is_flag(option: str, flag: str) -> bool:
    if flag in (option, option.partition("=")[0]):
        return "=" in flag or option.partition("=")[2] != "false"
    cluster = re.match("-[A-Za-z0-9]+", option)
    return len(flag) == 2 and cluster is not None and flag[1] in cluster[0][1:]


def _after_subcommand(words: list[str], names: list[str]) -> tuple[Truth, list[str]]:
    """It is unknown which options take a value, so a word after an option may be skipped."""
    truth, at = Truth.YES, 0
    for name in names:
        while at < len(words) and words[at] != name:
            before = words[at - 1] if at else ""
            if not words[at].startswith("-") and not (before.startswith("-") and "=" not in before):
                break
            at += 1
        truth = min(truth, could_be(words[at], name) if at < len(words) else Truth.NO)
        at += 1
    return truth, words[at:]


def _operands(words: list[str]) -> list[str]:
    """Every word that is not an option, and the values of options."""
    values = [word.partition("=")[2] if word.startswith("-") else word for word in words]
    return [value for value in values if value]


def _matches(operand: str, glob: str, cwd: str) -> Truth:
    spellings = (operand, resolve(cwd, operand).removeprefix(ROOT + "/"))
    if any(fnmatchcase(plain(spelling), glob) for spelling in spellings):
        return Truth.of(PERHAPS not in operand, True)
    if is_vague(operand) and "*" in glob:
        return Truth.MAYBE
    path = resolve(cwd, operand)
    if not path.startswith(ROOT) and fnmatchcase(plain(path), f"*/{glob}"):
        return Truth.MAYBE
    return could_be(operand, glob)
