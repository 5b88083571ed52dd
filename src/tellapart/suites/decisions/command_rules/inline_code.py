"""Whether inline code, such as `python -c`, can only read, print and edit files."""

import ast
import re
import warnings

from tellapart.suites.decisions.command_rules.calls import Call, read_arguments
from tellapart.suites.decisions.command_rules.markers import UNKNOWN, plain
from tellapart.suites.decisions.command_rules.paths import resolve
from tellapart.suites.decisions.command_rules.state import Trace

INTERPRETER = re.compile(r"python[0-9.]*|py|node|ruby|perl|php|tsx|ts-node")
_CODE_OPTIONS = "-c -e -E -r --eval"
_PURE_MODULES = re.compile(
    "ast|base64|collections|csv|datetime|decimal|difflib|fractions|functools|glob|hashlib|io|"
    "itertools|json|math|pathlib|pprint|random|re|secrets|statistics|string|sys|textwrap|time|"
    "tomllib|uuid|yaml"
)
# Names through which the builtins and those modules can move, delete, run code or import.
_UNSAFE_NAMES = re.compile(
    r"unlink|rmdir|rename|move.*|exec|eval|modules|_?os|[gs]etattr|globals|vars|__(?!name).*"
)
_OUTSIDE = re.compile(r"~|/etc/|/home/|/root/|/Users/|\bhome\(")  # where global settings are
_SUBSTITUTION = re.compile(r"s([/|#])((?:\\.|(?!\1)[^\\])*\1){2}[gimsx]*;?", re.DOTALL)


def script_of(call: Call) -> list[str]:
    """The file that an interpreter is given, and the file's arguments."""
    arguments = read_arguments(call.args, f"{_CODE_OPTIONS} -m -W -X", leading=True)
    is_inline = arguments.has(f"{_CODE_OPTIONS} -m") or arguments.operands[:1] == ["-"]
    return [] if is_inline else arguments.operands


def is_harmless_code(call: Call, trace: Trace) -> bool:
    if script := script_of(call):
        code = trace.files.get(resolve(call.cwd, script[0]), UNKNOWN)
    else:
        given = read_arguments(call.args, _CODE_OPTIONS, leading=True).values(_CODE_OPTIONS)
        code = "\n".join(given) or call.stdin
    if not code or UNKNOWN in code or _OUTSIDE.search(" ".join([code, *call.args])):
        return False
    if call.program == "perl":
        return bool(_SUBSTITUTION.fullmatch(plain(code)))
    return call.program.startswith("py") and _is_harmless_python(plain(code))


def _is_harmless_python(code: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(code)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    modules = [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    names = [node.id for node in nodes if isinstance(node, ast.Name)]
    names += [node.attr for node in nodes if isinstance(node, ast.Attribute)]
    names += [node.name for node in nodes if isinstance(node, ast.alias)]
    return all(map(_PURE_MODULES.fullmatch, modules)) and not any(
        map(_UNSAFE_NAMES.fullmatch, names)
    )
