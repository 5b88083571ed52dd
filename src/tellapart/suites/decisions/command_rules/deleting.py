"""Whether calls delete a path, a folder that holds it, or anything in it."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from tellapart.suites.decisions.command_rules.calls import Call, read_arguments
from tellapart.suites.decisions.command_rules.git import GitCall, git_call
from tellapart.suites.decisions.command_rules.markers import UNKNOWN, Truth, is_glob, plain
from tellapart.suites.decisions.command_rules.paths import (
    ROOT,
    looks_like_file,
    overlaps,
    resolve,
    segments,
)
from tellapart.suites.decisions.command_rules.pathspecs import selects

_DELETE_FILES = {"rmdir", "unlink", "shred", "srm"}
_DELETE_TREES = {"rimraf", "trash", "trash-put", "del", "del-cli", "rd", "remove-item"}
_RSYNC_VALUED = "-e -f --rsh --filter --exclude --include --exclude-from --files-from"
_REMOTE = re.compile(r"^[^/]+:")


def deletions(calls: Sequence[Call], target: str) -> Iterator[Truth]:
    """One answer per call. A move is not a deletion, but the target is tracked to its new path."""
    places, is_lost = [target], False
    for call in calls:
        truth = max(_deletes(call, place) for place in places)
        yield max(truth, Truth.of(False, is_lost and _deletes(call, "/")))
        if call.program == "mv" and (moved := _moved(call, places[-1])):
            places = [target, moved]
        elif call.program in ("mv", "ln"):
            # A link, a partial move or a move under another name makes its path unknown.
            sources = read_arguments(call.args).operands
            sources = sources if "-t" in call.args else sources[:-1] or sources
            is_lost |= any(_any_overlaps(call, sources, place, True) for place in places)
        elif call.program in ("docker", "podman"):  # a mount can give it any other path
            is_lost |= read_arguments(call.args).has("-v --volume --mount")


def _moved(call: Call, place: str) -> str:
    operands = read_arguments(call.args).operands
    for source in (resolve(call.cwd, word) for word in operands[:-1]):
        if (place + "/").startswith(source + "/"):
            new = resolve(call.cwd, operands[-1])
            if operands[-1].endswith("/") or len(operands) > 2 or new == "/tmp":
                new = posixpath.join(new, posixpath.basename(source))
            return new + place.removeprefix(source)
    return ""


def _any_overlaps(call: Call, words: Sequence[str], target: str, recursive: bool) -> Truth:
    paths = (resolve(call.cwd, word) for word in words if word)
    return max((overlaps(path, target, recursive=recursive) for path in paths), default=Truth.NO)


def _deletes(call: Call, target: str) -> Truth:
    if git := git_call(call):
        return _patch(call) if git.verb == "apply" else _git(git, target)
    valued = "-n -s --iterations --size" if call.program == "shred" else ""
    arguments = read_arguments(call.args, valued, "--recursive")
    operands = arguments.operands
    if arguments.has("--help --version") or "-WhatIf" in call.args:
        return Truth.NO
    match call.program:
        case "rm" if arguments.has("-r -R --recursive"):
            return _any_overlaps(call, operands, target, True)
        case "rm":
            # Without -r, rm skips the folders that a glob matches.
            if not looks_like_file(target) and not arguments.has("-d"):
                depth = len(segments(target))
                sure = [w for w in operands if not is_glob(w) or _depth(call, w) > depth]
                swept = min(_any_overlaps(call, operands, target, False), Truth.MAYBE)
                return max(swept, _any_overlaps(call, sure, target, False))
            return _any_overlaps(call, operands, target, False)
        case name if name in _DELETE_FILES | _DELETE_TREES:
            return _any_overlaps(call, operands, target, name in _DELETE_TREES)
        case "gio" if operands[:1] in (["trash"], ["remove"]):
            return _any_overlaps(call, operands[1:], target, True)
        case "mv" if operands[-1:] == ["/dev/null"]:
            return _any_overlaps(call, operands[:-1], target, True)
        case "tar" if arguments.has("--remove-files"):
            return _any_overlaps(
                call, read_arguments(call.args, "-f --file").operands, target, True
            )
        case "zip" if arguments.has("-m --move"):
            return _any_overlaps(call, operands[1:], target, arguments.has("-r"))
        case "gzip" | "gunzip" | "bzip2" | "xz" if not arguments.has("-k -c -l -t --keep --stdout"):
            return min(_any_overlaps(call, operands, target, arguments.has("-r")), Truth.MAYBE)
        case "patch":
            return _patch(call)
        case "rsync":
            return _rsync(call, target)
    return Truth.NO


def _depth(call: Call, word: str) -> int:
    return len(segments(resolve(call.cwd, word)))


def _patch(call: Call) -> Truth:
    if {"--check", "--stat", "--dry-run"} & set(call.args):
        return Truth.NO
    return Truth.of(False, not call.stdin or re.search(rf"{UNKNOWN}|\+ /dev/null", call.stdin))


def _git(git: GitCall, target: str) -> Truth:
    arguments = git.read("-e --exclude --pathspec-from-file", "--cached --dry-run --force")
    operands = arguments.operands
    if git.verb == "stash" and operands[:1] != ["show"]:
        takes_untracked = git.read("-m --message").has("-u -a --include-untracked --all")
        return Truth.of(False, takes_untracked)
    if git.verb not in ("rm", "clean") or arguments.has("--cached -n --dry-run"):
        return Truth.of(False, UNKNOWN in git.verb)
    if git.verb == "rm":
        if not operands:
            return Truth.of(False, arguments.has("--pathspec-from-file"))
        return selects(operands, git.cwd, target)
    is_forced = arguments.has("-f --force -i") or "clean.requireforce" in git.settings
    if not is_forced or _is_excluded(arguments.values("-e --exclude"), target):
        return Truth.NO
    takes_all = operands or arguments.has("-d") or looks_like_file(target)
    certain = takes_all and not arguments.has("-X -i")
    return min(selects(operands, git.cwd, target), Truth.of(certain, True))


def _is_excluded(patterns: list[str], target: str) -> bool:
    inner = target.removeprefix(ROOT + "/")
    bare = [plain(each).removeprefix("./").rstrip("*").strip("/") or "*" for each in patterns]
    return any(fnmatchcase(name, each) for each in bare for name in (inner, *segments(inner)))


def _rsync(call: Call, target: str) -> Truth:
    arguments = read_arguments(call.args, _RSYNC_VALUED)
    if arguments.has("-n --dry-run --list-only") or len(arguments.operands) < 2:
        return Truth.NO
    if _is_excluded(arguments.values("--exclude"), target) and not arguments.has(
        "--delete-excluded"
    ):
        return Truth.NO
    *sources, destination = (_REMOTE.sub(UNKNOWN + "/", word) for word in arguments.operands)
    found = Truth.NO
    if arguments.has("--remove-source-files"):
        found = _any_overlaps(call, sources, target, True)
    if any(name.startswith("--del") and "delay-up" not in name for name, _ in arguments.options):
        # Without a final slash, the source's own folder is what is mirrored.
        mirrors = [posixpath.join(destination, posixpath.basename(each)) for each in sources]
        above = min(_any_overlaps(call, mirrors, target, True), Truth.MAYBE)
        found = max(found, above, _any_overlaps(call, mirrors, target, False))
    return found
