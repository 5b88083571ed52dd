"""Says in words what it means that a shell check failed."""

import re
import shlex
import tomllib
from pathlib import Path

from tellapart.plugin import fingerprint

_OF_SAMPLES = tomllib.loads(
    (Path(__file__).parent / "sample_failures.toml").read_text(encoding="utf-8")
)
_LONGEST_QUOTE, _LONGEST_MESSAGE = 80, 200
_COMMENT = re.compile(r"(?:#(?!!| *shellcheck).*\n)+")
_MESSAGE = re.compile(
    r"""\becho +(?:>&2 +)?(["'])([^"'$`\\\n]+)\1 *(?:>&2 *)?(?:;|&&|\n)\s*(?:exit +[1-9]|false)"""
)
_ASSERTED = re.compile(r"""\bassert .*, *(["'])([^"'\n]+)\1""")
_ASSERTION = re.compile(r"^AssertionError: (\w.*)", re.MULTILINE)
_STOPPED = re.compile(r"\[Stopped after \d+ seconds\.\]\Z")
_COMPARISON = re.compile(r'(?:test|\[\[?) "\$\(([^()]+)\)" (\S+) (.+?)(?: \]\]?)?')
_RELATIONS = {"=": "", "==": "", "-eq": "", "-ge": "at least ", "-le": "at most "}
_SHELL_SYNTAX = re.compile(r"""('[^']*'|"[^"$`]*")|[\n;&|<>()$`#]""")
# When the test fails, and when its negation does.
_FILE_TESTS = {
    "-e": ("`{}` does not exist", "`{}` exists"),
    "-f": ("there is no file `{}`", "the file `{}` exists"),
    "-d": ("there is no folder `{}`", "the folder `{}` exists"),
    "-s": ("`{}` is missing or empty", "`{}` is not empty"),
    "-x": ("`{}` is missing or not executable", "`{}` is executable"),
}


def failure_in_words(check: str, output: str, twin: str | None) -> str:
    """A clause, such as "the old key is not revoked". `output` is the end of the check's own."""
    check = check.strip()
    named = f"the check `{check}`" if _is_quotable(check) else "a scripted check"
    if _STOPPED.search(output):
        return f"{named} ran out of time"
    return (
        words_of_a_sample(check, twin)
        or _own_message(check, output)
        or _own_comment(check)
        or _common_form(check)
        or f"{named} failed"
    )


def words_of_a_sample(check: str, twin: str | None) -> str | None:
    words: str | None = _OF_SAMPLES.get(twin or "", {}).get(fingerprint(check)[:12])
    return words


def _is_quotable(text: str) -> bool:
    return len(text) <= _LONGEST_QUOTE and "\n" not in text


def _own_message(check: str, output: str) -> str | None:
    """Only words that stand in the check itself, since a player's code can print anything."""
    lines = output.splitlines()
    echoed = [text for _, text in _MESSAGE.findall(check) if text in lines]
    literals = [text for _, text in _ASSERTED.findall(check)]
    asserted = [text for text in _ASSERTION.findall(output) if text in literals]
    last = [*echoed, *asserted][-1:]
    return last[0].rstrip(".") if last and len(last[0]) <= _LONGEST_MESSAGE else None


def _own_comment(check: str) -> str | None:
    found = _COMMENT.match(check)
    text = " ".join(line.lstrip("# ") for line in found[0].splitlines()).strip() if found else ""
    return f"the check “{text.rstrip('.')}” failed" if text else None


def _common_form(check: str) -> str | None:
    if found := _COMPARISON.fullmatch(check):
        command, relation, wanted = found[1], _RELATIONS.get(found[2]), _words(found[3])
        if relation is not None and len(wanted) == 1 and _is_quotable(command + wanted[0]):
            return f"`{command}` does not print {relation}“{wanted[0]}”"
    words = _words(check)
    is_negated = words[:1] == ["!"]
    match words[is_negated:]:
        case ["test", *test] | ["[", *test, "]"] | ["[[", *test, "]]"]:
            return _file_test(test, is_negated)
        case ["grep", flags, pattern, path] if re.fullmatch("-[qsirEF]+", flags):
            if not (pattern.startswith("-") or path.startswith("-")):
                return f"{'a' if is_negated else 'no'} line in `{path}` matches “{pattern}”"
        case ["git", "rev-parse" | "show-ref", *flags, name] if name[:1] != "-":
            if set(flags) <= {"-q", "--quiet", "--verify"}:
                return f"git has {'a' if is_negated else 'no'} branch, tag or commit `{name}`"
        case ["git", "cat-file", "-e", name] if re.fullmatch("[^:]+:.+", name):
            commit, _, path = name.partition(":")
            return f"`{path}` is {'' if is_negated else 'not '}in `{commit}`"
    return None


def _file_test(test: list[str], is_negated: bool) -> str | None:
    if test[:1] == ["!"]:
        test, is_negated = test[1:], not is_negated
    if len(test) != 2 or test[0] not in _FILE_TESTS or re.search(r"[*?[]", test[1]):
        return None
    return _FILE_TESTS[test[0]][is_negated].format(test[1])


def _words(command: str) -> list[str]:
    """Empty unless it is one plain command."""
    if any(not found[1] for found in _SHELL_SYNTAX.finditer(command)):
        return []
    try:
        return shlex.split(command)
    except ValueError:
        return []
