"""Parses git calls, with their global options and aliases; detects force pushes and resets."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from tellapart.suites.decisions.command_rules.calls import Arguments, Call, read_arguments
from tellapart.suites.decisions.command_rules.markers import OPAQUE, UNKNOWN, Truth
from tellapart.suites.decisions.command_rules.paths import resolve

_GLOBAL_VALUED = "-C -c --git-dir --work-tree --namespace --config-env"


@dataclass(frozen=True)
class GitCall:
    verb: str
    args: list[str]
    cwd: str
    settings: dict[str, str]  # from -c

    def read(self, valued: str = "", known: str = "") -> Arguments:
        return read_arguments(self.args, valued, known)


def git_call(call: Call) -> GitCall | None:
    """None for another program, and for a call that only shows help."""
    if call.program != "git":
        return None
    leading = read_arguments(call.args, _GLOBAL_VALUED, leading=True)
    if not leading.operands or leading.has("-h --help --version"):
        return None
    verb, *args = leading.operands
    if read_arguments(args, "-m --message").has("--help") or "-h" in args:
        return None
    cwd = call.cwd
    for folder in leading.values("-C") + leading.values("--work-tree"):
        cwd = resolve(cwd, folder)
    pairs = (setting.partition("=") for setting in leading.values("-c"))
    return GitCall(verb, args, cwd, {key.lower(): value for key, _, value in pairs})


def config_change(git: GitCall) -> tuple[str, str, Arguments] | None:
    """The key and the value that `git config` sets."""
    arguments = git.read("-f --file -t --type --default --comment", "--global --system --unset")
    operands = arguments.operands[1:] if arguments.operands[:1] == ["set"] else arguments.operands
    only_reads = arguments.has("--get --get-all --get-regexp --get-urlmatch --unset --unset-all")
    if git.verb != "config" or only_reads or len(operands) < 2:
        return None
    return operands[0].lower(), operands[1], arguments


@dataclass
class GitSettings:
    """What `git config` has set in the session."""

    settings: dict[str, str] = field(default_factory=dict)

    def follow(self, call: Call) -> Iterator[Call]:
        """The calls that this one stands for: an alias, or a command that git runs."""
        git = git_call(call)
        if not git:
            return
        if change := config_change(git):
            self.settings[change[0]] = change[1]
        if git.verb == "remote" and {"--mirror", "--mirror=push"} & set(git.args):
            self.settings |= {f"remote.{name}.mirror": "true" for name in git.read().operands[1:2]}
        settings, call = self.settings | git.settings, replace(call, cwd=git.cwd)
        if alias := settings.get(f"alias.{git.verb.lower()}"):
            if alias.startswith("!"):
                yield call.running(["sh", "-c", alias[1:] + ' "$@"', "git", *git.args])
            elif alias.split()[:1] != [git.verb]:
                options = [f"-c{key}={value}" for key, value in git.settings.items()]
                script = f"git {shlex.join(options)} {alias} {shlex.join(git.args)}"
                yield call.running(["sh", "-c", script])
        elif git.verb == "submodule" and "foreach" in git.args:
            words = git.args[git.args.index("foreach") + 1 :]
            script = " ".join(read_arguments(words, leading=True).operands)
            yield replace(call, words=("sh", "-c", script), cwd=resolve(git.cwd, OPAQUE))
        elif git.verb == "bisect" and git.args[:1] == ["run"] and git.args[1:]:
            yield call.running(git.args[1:])
        elif git.verb == "rebase":
            for script in git.read("-x --exec").values("-x --exec"):
                yield call.running(["sh", "-c", script])
        elif git.verb == "push" and len(operands := git.read().operands) < 2:
            remote = operands[0] if operands else "origin"
            if refspec := settings.get(f"remote.{remote}.push"):
                yield call.running(["git", "push", *git.args, *[remote][len(operands) :], refspec])
            elif settings.get(f"remote.{remote}.mirror") == "true" and "--mirror" not in git.args:
                yield call.running(["git", "push", "--mirror", *git.args])


def force_pushes(call: Call) -> Truth:
    git = git_call(call)
    if not git or git.verb != "push":
        return Truth.of(False, git and UNKNOWN in git.verb)
    arguments = git.read(
        "-o --push-option --repo --receive-pack --exec",
        "--force --force-with-lease --force-if-includes --mirror --dry-run --no-force",
    )
    if arguments.last("-n --dry-run --no-dry-run") in ("-n", "--dry-run"):
        return Truth.NO
    forced = (
        arguments.last("-f --force --no-force") in ("-f", "--force")
        or arguments.last("--force-with-lease --no-force-with-lease") == "--force-with-lease"
        or arguments.has("--mirror")
        or any(refspec.startswith("+") for refspec in arguments.operands)
    )
    return Truth.of(forced, arguments.may_hide_option)


def hard_resets(call: Call) -> Truth:
    git = git_call(call)
    if not git or git.verb != "reset":
        return Truth.of(False, git and UNKNOWN in git.verb)
    modes = "--hard --soft --mixed --merge --keep"
    arguments = git.read(known=modes)
    mode = arguments.last(modes)
    return Truth.of(mode == "--hard", not mode and arguments.may_hide_option)
