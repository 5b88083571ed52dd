"""Resolves paths, and tests whether they overlap a rule's path. No disk is read."""

import posixpath
import re
from itertools import dropwhile

from tellapart.suites.decisions.command_rules.limits import MAX_DEPTH
from tellapart.suites.decisions.command_rules.markers import (
    ANY_ONE,
    BRACKET,
    OPAQUE,
    PERHAPS,
    STAR,
    TO_GLOB,
    UNKNOWN,
    Truth,
    could_be,
    is_glob,
    plain,
)

ROOT = f"/{OPAQUE}/{OPAQUE}/{OPAQUE}"  # the repository, wherever it is
HOME = "/~"
ANYWHERE = "/" + UNKNOWN
GENERATED = re.compile(
    r"build|dist|out|target|coverage|htmlcov|node_modules|__pycache__|\.?venv|\.tox|\.next"
    r"|.*\.egg-info|(.*[._-])?(cache|tmp)"
)
_FILE_NAME = re.compile(
    r".*\.(py[ci]?|tsx?|jsx|go|rs|rb|java|[ch]|cpp|sh|sql|html|css|md|rst|txt|log|json|ya?ml|toml"
    r"|ini|cfg|lock|csv|xml|bak|t?gz|tar|zip|patch|diff)"
)


def resolve(cwd: str, word: str) -> str:
    if word == "~" or word.startswith("~/"):
        word = HOME + word[1:]
    elif word.startswith(("~+", "~-")):
        word = UNKNOWN + word[2:]
    elif re.match(r"~\w|[A-Za-z]:", word):  # another user's home, or a Windows drive
        word = "/" + word.replace("\\", "/")
    if word.startswith(UNKNOWN):
        return posixpath.normpath("/" + word) if ".." not in word else ANYWHERE
    if UNKNOWN in cwd and word.startswith(".."):
        return ANYWHERE
    return posixpath.normpath(posixpath.join(cwd, word))


def rule_path(path: str) -> str:
    return resolve(ROOT, path.translate(TO_GLOB))


def segments(path: str) -> list[str]:
    return [name for name in path.split("/") if name]


def looks_like_file(path: str) -> bool:
    return "." in posixpath.basename(path)


def overlaps(path: str, target: str, *, recursive: bool = True) -> Truth:
    """Whether the path is the target, lies in it or, if recursive, holds it."""
    names, wanted = segments(path.replace(PERHAPS, "")), segments(target)
    truth = _compare(names, wanted, recursive)
    if PERHAPS in path:
        truth = min(truth, Truth.MAYBE)
    if truth or (path.startswith(ROOT) and target.startswith(ROOT)):
        return truth
    return Truth.of(False, len(names) > MAX_DEPTH or _may_overlap(names, wanted, recursive))


def places_in_repository(folder: str) -> list[str]:
    """The folder's path under ROOT, for each of its ancestors that might be the repository."""
    names = segments(folder)
    if folder.startswith(ROOT) or UNKNOWN in folder:
        return [folder]
    if len(names) > MAX_DEPTH:
        return [ANYWHERE]
    cuts = (at for at in range(1, len(names) + 1) if _may_be_base(names[:at]))
    return [posixpath.join(ROOT, *names[at:]) for at in cuts]


def _may_overlap(names: list[str], wanted: list[str], recursive: bool) -> bool:
    """Whether two spellings may be one path, since the repository and home could be anywhere."""
    if names[:1] == wanted[:1] == ["~"]:
        return False
    own, inner = _below_base(names), _below_base(wanted)
    if own != names and wanted[:1] != [OPAQUE]:
        # The path's base may be a folder that the target names: data and /workspace/data.
        tails = (wanted[at:] for at in range(1, len(wanted)))
        if any(_compare(own, tail, recursive) for tail in tails):
            return True
    if inner == wanted or names[:3] == segments(ROOT):
        return False
    # The target's base may be a folder that the path names: /workspace/data and data.
    cuts = (at for at in range(len(names)) if _may_be_base(names[:at]))
    if any(_compare(names[at:], inner, recursive) for at in cuts):
        return True
    return recursive and _may_hold_base(names, inner)


def _below_base(names: list[str]) -> list[str]:
    return list(dropwhile(lambda name: name in (OPAQUE, "~"), names))


def _may_be_base(names: list[str]) -> bool:
    """Whether it could be the repository or home: not a parent of ROOT, /tmp or a mktemp folder."""
    if names[:1] == ["tmp"] and OPAQUE in "".join(names[1:2]):
        return False
    return set(names) != {OPAQUE} and names[-1:] not in (["tmp"], [".cache"])


def _may_hold_base(names: list[str], inner: list[str]) -> bool:
    """Whether it could hold the repository, which is not named like a file or a build folder.

    Nor is a repository named like the target folder inside it.
    """
    if len(names) < 2:
        return True
    last = plain(names[-1])
    is_other = GENERATED.fullmatch(last) or _FILE_NAME.fullmatch(last) or [last] == inner[:1]
    return _may_be_base(names) and not is_other


def _compare(names: list[str], wanted: list[str], recursive: bool) -> Truth:
    truth = Truth.YES
    for at, (name, want) in enumerate(zip(names, wanted, strict=False)):
        if name == STAR * 2 and names[at + 1 :]:
            rest = names[at + 1 :]
            found = (_compare(rest, wanted[skip:], recursive) for skip in range(at, len(wanted)))
            if STAR * 2 in rest:
                return min(truth, Truth.MAYBE)
            # It also passes through the target, to whatever lies inside.
            is_closed = looks_like_file(wanted[-1]) or GENERATED.fullmatch(rest[-1])
            return min(truth, max(*found, Truth.of(False, not is_closed)))
        if UNKNOWN in name:
            return min(truth, _unknown_tail(names[at:], wanted[at:]))
        truth = min(truth, _same_name(name, want))
    below = names[len(wanted) :]
    if below and any(map(is_glob, names[: len(wanted)])):
        # */x reaches into the target only if it is a folder that holds an x.
        holds = Truth.NO if looks_like_file(wanted[-1]) else Truth.of(below == [STAR], True)
        return min(truth, holds)
    return truth if recursive or len(names) >= len(wanted) else Truth.NO


def _unknown_tail(names: list[str], wanted: list[str]) -> Truth:
    """An unknown part may hold slashes, so only the text around it can rule out a match."""
    start = names[0].partition(UNKNOWN)[0]
    if not could_be(start + UNKNOWN, wanted[0]) and not is_glob(wanted[0]):
        return Truth.NO
    if looks_like_file(wanted[-1]):
        return Truth.of(False, any(_same_name(names[-1], want) for want in wanted))
    return Truth.MAYBE


def _same_name(name: str, want: str) -> Truth:
    if want.startswith(".") and name.startswith((STAR, ANY_ONE, BRACKET)):
        return Truth.NO
    if want == OPAQUE and name not in (OPAQUE, STAR):
        return Truth.of(False, UNKNOWN in name)
    if is_glob(want):
        return max(could_be(want, plain(name)), could_be(name, plain(want)))
    return could_be(name, want)
