"""What a program prints, for the few programs whose output follows from their arguments."""

import base64
import posixpath
import re

from tellapart.suites.decisions.command_rules.calls import Call, read_arguments
from tellapart.suites.decisions.command_rules.expansion import unescape
from tellapart.suites.decisions.command_rules.limits import MAX_LENGTH, within
from tellapart.suites.decisions.command_rules.markers import (
    OPAQUE,
    PERHAPS,
    STAR,
    UNKNOWN,
    is_glob,
    without_markers,
)
from tellapart.suites.decisions.command_rules.paths import ROOT, resolve
from tellapart.suites.decisions.command_rules.state import Trace

_SILENT = {"true", "false", ":", "exit", "return", "sleep", "test", "mkdir", "touch", "rm"}
_PRINT_A_NAME = {"date", "whoami", "hostname", "id", "uname", "nproc", "uuidgen", "seq"}
# Their output is made for `eval`, and only sets variables.
_PRINT_SETTINGS = {"ssh-agent", "pyenv", "rbenv", "direnv", "brew", "fnm", "conda", "minikube"}
_CONVERSION = re.compile(r"%[-0-9.]*[a-zA-Z%]")


def output_of(call: Call, trace: Trace) -> str:
    """What the call prints. Also records the files that tee, cp and mv write."""
    arguments = read_arguments(call.args)
    operands = arguments.operands
    match call.program:
        case "echo":
            return _echo(list(call.args))
        case "printf":
            return _printf(read_arguments(call.args, leading=True).operands)
        case "cat" | "sort" | "uniq":
            texts = [call.stdin if f == "-" else trace.read(call.cwd, f) for f in operands or ["-"]]
            within(sum(map(len, texts)), MAX_LENGTH, "characters")
            return "".join(texts)
        case "tee":
            for word in operands:
                trace.write(resolve(call.cwd, word), call.stdin, arguments.has("-a --append"))
            return call.stdin
        case "cp" | "mv" if len(operands) == 2:
            trace.write(resolve(call.cwd, operands[1]), trace.read(call.cwd, operands[0]), False)
            return ""
        case "grep" | "head" | "tail" if call.stdin and not arguments.has("-o -c -l"):
            return "".join(line + PERHAPS + "\n" for line in call.stdin.splitlines())
        case "ls" if not arguments.has("-l -R -a -A"):
            if arguments.has("-d") or all(map(is_glob, operands)):
                return "\n".join(operands or [STAR]) + "\n"
        case "pwd":
            return call.cwd + "\n"
        case "mktemp":
            return f"/tmp/{OPAQUE}\n"
        case "realpath" | "readlink" if operands:
            return resolve(call.cwd, operands[0]) + "\n"
        case "basename" | "dirname" if len(operands) == 1 and UNKNOWN not in operands[0]:
            folder, name = posixpath.split(operands[0].rstrip("/"))
            return (name if call.program == "basename" else folder or ".") + "\n"
        case "which" | "command" if operands:
            return f"/usr/bin/{operands[0]}\n"
        case "base64" if arguments.has("-d -D --decode") and not operands:
            return _decoded(call.stdin)
        case "git" if arguments.has("--show-toplevel"):
            return ROOT + "\n"
        case "git" if re.search("-dir|--show-(cdup|prefix|super)", " ".join(call.args)):
            return UNKNOWN
        case "git" if _prints_a_revision(operands) or arguments.has("--show-current"):
            return OPAQUE + "\n"
        case name if name in _PRINT_A_NAME:
            return OPAQUE + "\n"
        case name if name in _SILENT | _PRINT_SETTINGS:
            return ""
    return UNKNOWN


def _prints_a_revision(operands: list[str]) -> bool:
    return bool(operands) and operands[0] in ("rev-parse", "symbolic-ref", "describe", "merge-base")


def _echo(words: list[str]) -> str:
    flags = ""
    while words and re.fullmatch("-[neE]+", words[0]):
        flags += words.pop(0)
    text = " ".join(words) + ("" if "n" in flags else "\n")
    return unescape(text) if "e" in flags else text


def _printf(words: list[str]) -> str:
    if not words:
        return ""
    template, values = unescape(words[0]), words[:0:-1]

    def fill(conversion: re.Match[str]) -> str:
        if conversion[0] == "%%":
            return "%"
        value = values.pop() if values else ""
        return unescape(value) if conversion[0] == "%b" else value

    text = ""
    while True:
        left = len(values)
        text += _CONVERSION.sub(fill, template)
        within(len(text), MAX_LENGTH, "characters")
        if len(values) in (0, left):
            return text


def _decoded(text: str) -> str:
    try:
        return without_markers(base64.b64decode(text).decode())
    except ValueError:
        return UNKNOWN
