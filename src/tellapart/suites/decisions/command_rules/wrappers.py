"""Unwraps programs that run another command, such as sudo, env, ssh and xargs."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import replace

from tellapart.suites.decisions.command_rules.calls import Call, read_arguments
from tellapart.suites.decisions.command_rules.limits import MAX_LENGTH, within
from tellapart.suites.decisions.command_rules.markers import UNKNOWN
from tellapart.suites.decisions.command_rules.paths import ANYWHERE, resolve

ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)(\+?)=(.*)", re.DOTALL)

_CONTAINER = (
    "-e --env --env-file -u --user -w --workdir -v --volume -p --publish --name --network --net "
    "--mount --platform --entrypoint --index -l --label -m --memory --cpus --add-host"
)
_KUBECTL = "-n --namespace -c --container --context --kubeconfig"
# The words that start a wrapper: its options with a value, and its operands before the command.
_WRAPPERS = {
    "sudo": ("-u -g -h -p -C -D -R -T -U --user --group --host --prompt --chdir", 0),
    "doas": ("-u -C", 0),
    "env": ("-u -C -S --unset --chdir --split-string", 0),
    "exec": ("-a", 0),
    "time": ("-f -o --format --output", 0),
    "timeout": ("-k -s --kill-after --signal", 1),
    "gtimeout": ("-k -s --kill-after --signal", 1),
    "nice": ("-n --adjustment", 0),
    "ionice": ("-c -n --class --classdata", 0),
    "stdbuf": ("-i -o -e", 0),
    "strace": ("-e -o -p -s", 0),
    "flock": ("-w -E --timeout", 1),
    "taskset": ("", 1),
    "chrt": ("", 1),
    "sshpass": ("-p -f", 0),
    "watch": ("-n --interval", 0),
    "ssh": ("-b -c -D -E -e -F -i -J -L -l -m -O -o -p -R -S -W -w", 1),
    "npx": ("-p --package", 0),
    "uvx": ("--from --with -p --python", 0),
    "dotenv": ("-e -f", 0),
    "dotenv run": ("", 0),
    "direnv exec": ("", 1),
    "uv run": (
        "--with --with-requirements -p --python --project --directory --extra --group "
        "--package --env-file",
        0,
    ),
    "kubectl exec": (_KUBECTL, 1),
    **dict.fromkeys(["conda run", "mamba run", "micromamba run"], ("-n -p --name --prefix", 0)),
    **dict.fromkeys(["command", "builtin", "nohup", "setsid", "busybox", "caffeinate"], ("", 0)),
    **dict.fromkeys(["chronic", "unbuffer", "winpty", "bunx", "cross-env", "coproc"], ("", 0)),
    **dict.fromkeys(["poetry run", "pipenv run", "pdm run", "hatch run", "pipx run"], ("", 0)),
    **dict.fromkeys(["bundle exec", "npm exec", "pnpm exec", "pnpm dlx", "yarn exec"], ("", 0)),
    **{
        f"{engine} {verb}": (_CONTAINER, 1)
        for engine in ("docker", "podman", "docker compose", "docker-compose", "docker container")
        for verb in ("exec", "run")
    },
}
_BEFORE_VERB = f"-f --file -p --project-name --profile --env-file -H --host {_KUBECTL}"
_CHDIR = {"env": "-C --chdir", "sudo": "-D --chdir", "uv run": "--directory"}
_RUNS_MODULES = re.compile(r"python[0-9.]*|py|coverage")
_ELSEWHERE = ("ssh", "kubectl", "docker", "docker-compose", "podman")


def wrapped(call: Call) -> Iterator[Call]:
    """The calls that this one makes, if it is a wrapper."""
    if call.program in ("xargs", "parallel"):
        yield from _xargs(call)
    elif call.program in ("su", "runuser", "script"):
        arguments = read_arguments(call.args, "-c --command -u -s")
        if "-" in call.args or arguments.has("-l --login"):
            call = replace(call, cwd=ANYWHERE)
        for script in arguments.values("-c --command"):
            yield call.running(["sh", "-c", script])
        if arguments.has("-u") and arguments.operands:
            yield call.running(arguments.operands)
    elif _RUNS_MODULES.fullmatch(call.program) and "-m" in call.args[:-1]:
        at = call.args.index("-m")
        if all(word.startswith("-") or word == "run" for word in call.args[:at]):
            yield call.running(call.args[at + 1 :])
    elif (inner := _unwrap(call)) and inner.words:
        yield inner


def _unwrap(call: Call) -> Call | None:
    name, words = call.program, list(call.args)
    while any(each.startswith(name + " ") for each in _WRAPPERS):
        operands = read_arguments(words, _BEFORE_VERB, leading=True).operands
        if not operands or (name in _WRAPPERS and f"{name} {operands[0]}" not in _WRAPPERS):
            break
        name, words = f"{name} {operands[0]}", operands[1:]
    if name not in _WRAPPERS:
        return None
    valued, skipped = _WRAPPERS[name]
    arguments = read_arguments(words, valued, leading=True)
    only_describes = {"command": "-v -V", "sudo": "-l -e"}.get(name, "")
    if arguments.has(f"--help --version {only_describes}"):
        return None
    words = arguments.values("--entrypoint") + arguments.operands[skipped:]
    if name in ("ssh", "kubectl exec"):
        words = read_arguments(words, valued, leading=True).operands
    if name == "ssh" or (name == "watch" and not arguments.has("-x --exec")):
        words = ["sh", "-c", " ".join(words)] if words else ["sh"]
    elif name == "flock" and words[:1] == ["-c"]:
        words = ["sh", *words]
    elif name == "env" and (split := arguments.values("-S --split-string")):
        words = ["sh", "-c", f"{split[0]} {shlex.join(words)}"]
    elif name == "sudo" and not words and arguments.has("-i -s"):
        words = ["sh"]
    environment = dict(call.environment)
    while words and (words[0] == "-" or ASSIGNMENT.match(words[0])):
        variable, _, value = words.pop(0).partition("=")
        environment[variable] = value
    is_login = name == "sudo" and arguments.has("-i --login")
    cwd = ANYWHERE if call.program in _ELSEWHERE or is_login else call.cwd
    for folder in arguments.values(_CHDIR.get(name, "")):
        cwd = resolve(cwd, folder)
    return replace(call, words=tuple(words), cwd=cwd, environment=environment)


def _xargs(call: Call) -> Iterator[Call]:
    words = ["-I{}" if word in ("-i", "--replace") else word for word in call.args]
    valued = "-I -J -n -P -L -d -a -E -s -j --max-args --max-procs --delimiter --arg-file --jobs"
    arguments = read_arguments(words, valued, leading=True)
    command, text = arguments.operands or ["echo"], call.stdin
    if arguments.has("-a --arg-file"):
        text = UNKNOWN
    if ":::" in command[1:]:
        at = command.index(":::", 1)
        command, text = command[:at], "\n".join(command[at + 1 :])
    for delimiter in filter(None, arguments.values("-d --delimiter")):
        text = text.replace(delimiter, "\n")
    text, call = text.replace("\0", "\n"), replace(call, stdin="")
    placeholders = arguments.values("-I -J --replace")
    if call.program == "parallel":
        command = ["sh", "-c", " ".join(command) + ("" if "{}" in "".join(command) else " {}")]
        placeholders = ["{}"]
    if placeholders and placeholders[0]:
        for line in filter(None, map(str.strip, text.split("\n"))):
            within(len(line) * " ".join(command).count(placeholders[0]), MAX_LENGTH, "characters")
            yield call.running([word.replace(placeholders[0], line) for word in command])
        return
    items = [item.strip("'\"") for item in text.split()]
    if arguments.values("-n --max-args") == ["1"]:
        yield from (call.running([*command, item]) for item in items)
    else:
        yield call.running(command + items)
