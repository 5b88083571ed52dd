"""Whether a call puts a path into git's index."""

from fnmatch import fnmatchcase

from tellapart.suites.decisions.command_rules.calls import Arguments, Call
from tellapart.suites.decisions.command_rules.git import GitCall, git_call
from tellapart.suites.decisions.command_rules.markers import UNKNOWN, Truth
from tellapart.suites.decisions.command_rules.paths import ROOT, overlaps, resolve, segments
from tellapart.suites.decisions.command_rules.pathspecs import selects
from tellapart.suites.decisions.command_rules.state import Trace

_COMMIT_VALUED = (
    "-m -F -C -c -t --message --file --author --date --reuse-message --reedit-message --fixup "
    "--squash --template --trailer --cleanup --pathspec-from-file"
)


def stages(call: Call, target: str, trace: Trace) -> Truth:
    git = git_call(call)
    if not git:
        return Truth.NO
    if git.verb in ("add", "stage"):
        return _add(git, call, target, trace)
    if git.verb == "commit":
        arguments = git.read(_COMMIT_VALUED, "--all --dry-run --message")
        if arguments.has("--dry-run --short --porcelain"):
            return Truth.NO
        if arguments.has("-a --all"):
            return _if_tracked([], ROOT, target)
        pathspecs = _pathspecs(arguments, call, trace)
        return _if_tracked(pathspecs, git.cwd, target) if pathspecs else Truth.NO
    if git.verb == "update-index":
        arguments = git.read("--chmod")
        if arguments.has("--force-remove") or any(map(_only_sets_a_flag, arguments.options)):
            return Truth.NO
        words = arguments.operands + (call.stdin.split() if arguments.has("--stdin") else [])
        return _named([word.rpartition(",")[2] for word in words], git.cwd, target)
    if git.verb == "mv":
        found = _named(git.read().operands, git.cwd, target)
        return Truth.NO if git.read().has("-n --dry-run") else found
    if git.verb == "apply":
        return Truth.of(False, git.read().has("--cached --index -3 --3way"))
    if git.verb == "checkout":  # a path taken from a revision goes through the index
        return min(_named(git.read().operands[1:], git.cwd, target), Truth.MAYBE)
    return Truth.of(False, UNKNOWN in git.verb)


def _only_sets_a_flag(option: tuple[str, str]) -> bool:
    return option[0].endswith(("assume-unchanged", "skip-worktree"))


def _add(git: GitCall, call: Call, target: str, trace: Trace) -> Truth:
    arguments = git.read(
        "--chmod --pathspec-from-file", "--all --dry-run --force --update --patch --interactive"
    )
    if arguments.has("-n --dry-run --refresh"):
        return Truth.NO
    pathspecs = _pathspecs(arguments, call, trace)
    selected = selects(pathspecs or [":/"], git.cwd, target)
    if arguments.has("-u --update --renormalize"):
        return _if_tracked(pathspecs or [":/"], git.cwd, target)
    if arguments.has("-p --patch -i --interactive -e --edit"):
        return min(selected, Truth.MAYBE)
    if not pathspecs and not arguments.has("-A --all --no-ignore-removal"):
        return Truth.NO
    if not arguments.has("-f --force") and _was_ignored(target, call):
        return _named(pathspecs, git.cwd, target)
    return selected


def _pathspecs(arguments: Arguments, call: Call, trace: Trace) -> list[str]:
    pathspecs = list(arguments.operands)
    for file in arguments.values("--pathspec-from-file"):
        text = call.stdin if file == "-" else trace.read(call.cwd, file)
        pathspecs += text.replace("\0", "\n").splitlines()
    return pathspecs


def _named(pathspecs: list[str], cwd: str, target: str) -> Truth:
    paths = (resolve(cwd, pathspec) for pathspec in pathspecs)
    return max((overlaps(path, target, recursive=False) for path in paths), default=Truth.NO)


def _if_tracked(pathspecs: list[str], cwd: str, target: str) -> Truth:
    """For calls that stage only tracked files. A path that is named is assumed to be tracked."""
    return min(selects(pathspecs, cwd, target), max(_named(pathspecs, cwd, target), Truth.MAYBE))


def _was_ignored(target: str, call: Call) -> bool:
    """Whether the session told git to ignore the path before this call."""
    names = segments(target.removeprefix(ROOT))
    folders = ["/".join(names[: at + 1]) for at in range(len(names))]
    ignored = False
    for line in call.ignored:
        pattern = line.removeprefix("!").removeprefix("**/").rstrip("/")
        spellings = folders if "/" in pattern else names
        if any(fnmatchcase(spelling, pattern.lstrip("/")) for spelling in spellings):
            ignored = not line.startswith("!")
    return ignored
