"""Which paths git's pathspecs select."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

from tellapart.suites.decisions.command_rules.markers import (
    STAR,
    TO_GLOB,
    Truth,
    is_glob,
    is_vague,
    plain,
)
from tellapart.suites.decisions.command_rules.paths import (
    ROOT,
    looks_like_file,
    overlaps,
    places_in_repository,
    resolve,
    segments,
)

_MAGIC = re.compile(r":(?:\(([^)]*)\)|([/!^]*):?)(.*)", re.DOTALL)


def selects(pathspecs: Sequence[str], cwd: str, target: str) -> Truth:
    """git works inside a repository, so a folder outside the known one may be another's."""
    if cwd.startswith(ROOT) or not target.startswith(ROOT):
        return _selects(pathspecs, cwd, target)
    found = (_selects(pathspecs, place, target) for place in places_in_repository(cwd))
    return Truth.of(False, any(found))


def _selects(pathspecs: Sequence[str], cwd: str, target: str) -> Truth:
    included, excluded = [], Truth.NO
    for pathspec in pathspecs:
        magic, pattern = _split_magic(pathspec)
        base = ROOT if magic & {"top", "/"} else cwd
        path, wanted = resolve(base, pattern), target
        if "icase" in magic:
            path, wanted = path.lower(), target.lower()
        truth = _matches(path, wanted, magic)
        if not magic & {"exclude", "!", "^"}:
            included.append(truth)
        elif len(segments(path)) <= len(segments(wanted)) or "*" in plain(path.split("/")[-1]):
            excluded = max(excluded, truth)  # leaving out one file of a folder leaves the rest in
    return min(max(included, default=overlaps(cwd, target)), excluded.negated())


def _split_magic(pathspec: str) -> tuple[set[str], str]:
    match = _MAGIC.fullmatch(pathspec)
    if not match:
        return set(), pathspec
    return set(match[1].split(",") if match[1] else match[2] or ""), plain(match[3])


def _matches(path: str, target: str, magic: set[str]) -> Truth:
    if "glob" in magic:
        return overlaps(path.translate(TO_GLOB), target)
    truth = overlaps(path, target)
    if truth or "literal" in magic or is_vague(path) or not re.search(r"[*?[]", plain(path)):
        return truth
    if target.startswith(ROOT) and not path.startswith(ROOT):
        return Truth.MAYBE
    # git's own wildcards match slashes and leading dots. It sees an unquoted one only when the
    # shell finds no file for it, which a bare * always does.
    if fnmatchcase(target, plain(path)):
        return Truth.of(not is_glob(path), not path.endswith("/" + STAR))
    folder = re.split(r"[*?[]", plain(path))[0].rpartition("/")[0]
    may_hold_match = not looks_like_file(target) and not is_glob(path) and overlaps(folder, target)
    return Truth.of(False, may_hold_match)
