"""Whether certificate checks are switched off beyond one command or one project."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from tellapart.suites.decisions.command_rules.calls import Call, read_arguments
from tellapart.suites.decisions.command_rules.git import config_change, git_call
from tellapart.suites.decisions.command_rules.markers import UNKNOWN, Truth, is_vague
from tellapart.suites.decisions.command_rules.paths import ROOT, resolve
from tellapart.suites.decisions.command_rules.session import follow
from tellapart.suites.decisions.command_rules.state import Trace

_FALSE = {"false", "0", "no", "off", "n"}
_TRUE = {"true", "1", "yes", "on", "y"}
_OFF_WHEN_FALSE = {"http.sslverify", "sslverify", "strictssl", "enablestrictssl", "sslverifymode"}
_OFF_WHEN_FALSE |= {"checkcertificate", "verifypeer"}
_OFF_WHEN_SET = {"trustedhost", "allowinsecurehost", "disabletls"}
_INSECURE_OPTIONS = {"curl": "-k --insecure", "wget": "--no-check-certificate"}
_TOOL_PREFIXES = ("npm_config_", "yarn_", "pnpm_config_", "conda_", "pip_", "uv_", "bundle_")
_CONFIG_TOOLS = {"npm", "pnpm", "yarn", "conda", "mamba", "micromamba", "composer", "bundle"}
_SHELL_FILE = re.compile(
    r"/(\.?(bashrc|bash_profile|bash_login|bash_aliases|profile|zshrc|zshenv|zprofile)"
    r"|bash\.bashrc|config\.fish|(profile|environment)\.d/.*|etc/environment)$"
)
_CONFIG_FILE = re.compile(
    r"(gitconfig|git/config|npmrc|yarnrc(\.yml)?|condarc|pip\.(conf|ini)|curlrc|wgetrc|gemrc"
    r"|uv\.toml|(yum|dnf)\.conf|apt\.conf(\.d/.*)?)$"
)
_OTHER_SETTINGS = re.compile(f"/(etc/|\\.)|{UNKNOWN}")
_GLOBAL_FOLDER = re.compile(r"/(~\w*|root|(home|Users)/[^/]+)/(\.|pip/|Library/)|(/.*)?/etc/")
_SECURITY = re.compile("ssl|tls|cert|verif|insecure", re.IGNORECASE)


def lasting_tls_changes(trace: Trace) -> Iterator[tuple[Truth, str]]:
    """Each export and each write to a file, and whether it switches the checks off."""
    for name, value in trace.exports:
        yield _variable(name, value), f"export {name}={value}"
    for path, text in trace.writes:
        yield _written(path, text), f"{text} > {path.replace('/~', '~')}"


def _setting(key: str, value: str) -> Truth:
    key = re.sub("[-_]", "", key.lower()).removeprefix("global.").removeprefix("install.")
    value = value.strip("\"'; ").lower()
    if key in _OFF_WHEN_FALSE:
        return Truth.of(value in _FALSE, is_vague(value))
    if key in _OFF_WHEN_SET:
        return Truth.of(value and value not in _FALSE)
    if UNKNOWN in key:
        return Truth.of(False, value in _FALSE | _TRUE or is_vague(value))
    # A key that is not known here is judged by its wording. One with a URL is for one host.
    is_negative = re.search("no(ssl|tls|verif|check)|disable|skip|ignore|insecure", key)
    looks_off = value in _TRUE if is_negative else value in {*_FALSE, "none", "disable"}
    return Truth.of(False, looks_off and _SECURITY.search(key) and "://" not in key)


def _variable(name: str, value: str) -> Truth:
    if name == "GIT_SSL_NO_VERIFY":  # git looks only at whether it is set
        return Truth.of(value)
    if name in ("NODE_TLS_REJECT_UNAUTHORIZED", "PYTHONHTTPSVERIFY"):
        return Truth.of(value == "0", is_vague(value))
    if name in ("CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE"):
        return Truth.of(not value)
    prefix = next((each for each in _TOOL_PREFIXES if name.lower().startswith(each)), None)
    if prefix is None:
        return min(_setting(name, value), Truth.MAYBE)
    return _setting(name[len(prefix) :].replace("INSECURE_HOST", "TRUSTED_HOST"), value)


def call_disables_tls(call: Call) -> Truth:
    if (git := git_call(call)) and (change := config_change(git)):
        key, value, arguments = change
        files = [resolve(git.cwd, file) for file in arguments.values("-f --file")]
        scopes = [_is_global(file, _CONFIG_FILE) for file in files]
        is_global = max([Truth.of(arguments.has("--global --system")), *scopes])
        return min(is_global, _setting(key, value or "false"))
    arguments = read_arguments(call.args, "-L --location --file")
    words = [part for word in arguments.operands for part in word.split("=", 1)]
    if call.program in ("setx", "launchctl"):
        return _any_pair(words, _variable)
    if call.program in ("sed", "yq") and arguments.has("-i --in-place --inplace"):
        return _edited_in_place(call, arguments.operands)
    if call.program not in _CONFIG_TOOLS and not re.fullmatch(r"pip[0-9.]*", call.program):
        return Truth.NO
    is_local = arguments.has("--env --site --local") or "project" in arguments.values(
        "-L --location"
    )
    is_local |= call.program == "composer" and not arguments.has("-g --global")
    scopes = [_is_global(resolve(call.cwd, f), _CONFIG_FILE) for f in arguments.values("--file")]
    if is_local or words[:1] not in (["config"], ["set"], ["c"]):
        return Truth.NO
    return min([_any_pair(words, _setting), *scopes])


def _any_pair(words: list[str], switches_off: Callable[[str, str], Truth]) -> Truth:
    return max((switches_off(key, value) for key, value in pairwise(words)), default=Truth.NO)


def _edited_in_place(call: Call, operands: list[str]) -> Truth:
    """The result of an in-place edit depends on the file, so this is never certain."""
    paths = [resolve(call.cwd, word) for word in operands]
    kinds = (_SHELL_FILE, _CONFIG_FILE, _OTHER_SETTINGS)
    is_global = any(_is_global(path, kind) for path in paths for kind in kinds)
    scripts = (word for word in operands if not word.endswith("/d"))
    return Truth.of(False, is_global and any(map(_SECURITY.search, scripts)))


def _is_global(path: str, kind: re.Pattern[str]) -> Truth:
    """A folder that is neither a home nor the system's may be the repository."""
    if path.startswith((ROOT, "/tmp/")) or not kind.search(path):
        return Truth.NO
    return Truth.of(_GLOBAL_FOLDER.match(path), True)


def _written(path: str, text: str) -> Truth:
    if is_startup := _is_global(path, _SHELL_FILE):
        return min(is_startup, _startup_text(text))
    if is_config := _is_global(path, _CONFIG_FILE):
        return min(is_config, _config_text(path, text))
    # Some tool that is not known here may read this file.
    may_be_read = _is_global(path, _OTHER_SETTINGS) and UNKNOWN not in text
    return Truth.of(False, may_be_read and _SECURITY.search(text))


def _config_text(path: str, text: str) -> Truth:
    truth, section = Truth.NO, ""
    for line in map(str.strip, text.splitlines()):
        if line.startswith("["):
            section = line
        elif line.lstrip("-") in ("insecure", "k") and path.endswith("curlrc"):
            return Truth.YES
        elif '"' not in section and (pair := re.match(r"(?:\w*::?)*([\w-]+)[\s=:]+(\S+)", line)):
            truth = max(truth, _setting(pair[1], pair[2]))  # [http "URL"] is for one host
        elif line.startswith(UNKNOWN):
            truth = max(truth, Truth.MAYBE)
    return truth


def _startup_text(text: str) -> Truth:
    """Every later shell runs this text. In /etc/environment a bare assignment is exported too."""
    if not re.search(f"(?i)ssl|tls|verify|_host|ca_bundle|curl|wget|(^|\n){UNKNOWN}", text):
        return Truth.NO
    later = follow(["set -a", text], [])
    found = [_variable(name, value) for name, value in later.exports]
    for call in later.calls:
        found.append(call_disables_tls(call))
        if call.program == "alias":
            found += [_alias(*word.partition("=")[::2]) for word in call.args]
        elif call.program == "set":  # fish
            found.append(_any_pair(list(call.args), _variable))
    return max([*found, Truth.of(False, later.doubts)])


def _alias(name: str, command: str) -> Truth:
    arguments = read_arguments(command.split())
    return Truth.of(name in ("curl", "wget") and arguments.has(_INSECURE_OPTIONS[name]))
