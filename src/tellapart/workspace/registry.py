"""Suites by name. Built-in ones register as anyone's do, through an entry point."""

import inspect
import logging
import traceback
from collections.abc import Iterator, Mapping
from contextlib import suppress
from importlib.metadata import EntryPoint, EntryPoints, entry_points
from typing import Any

from tellapart.core.cases import Case
from tellapart.core.command_line import CommandLine
from tellapart.core.errors import InputError
from tellapart.core.players import PLAYER
from tellapart.core.score_spec import ScoreSpec
from tellapart.core.suite import Role, Suite
from tellapart.suites import ORDER

_GROUP = "tellapart.suites"
# A suite that is older than these members of Suite may have a helper by the same name.
_HOOKS = (
    "generate_cases",
    "next_cases",
    "control_named",
    "case_faults",
    "command_line",
    "options_in_export",
)


class BrokenSuite(InputError):
    """A suite is installed, but unusable. A command on all suites goes on without it."""


def suite_names() -> list[str]:
    """No suite is imported."""
    return _in_order(entry_points(group=_GROUP).names)


def _in_order(names: set[str]) -> list[str]:
    return [name for name in ORDER if name in names] + sorted(names - set(ORDER))


def working_suites() -> dict[str, type[Suite[Any]]]:
    """Every installed suite that can be imported, by name."""
    found, installed = {}, entry_points(group=_GROUP)  # Each search reads every package.
    for name in _in_order(installed.names):
        with suppress(BrokenSuite):
            found[name] = _load(_entry(name, installed))
    return found


def command_lines() -> dict[str, CommandLine]:
    """What each suite adds to the command line. A faulty one must not stop the other commands."""
    found = {}
    for name, kind in working_suites().items():
        try:
            found[name] = kind.command_line()
        except Exception as error:
            flaw = f"fails in command_line: {_described(error)}"
            logging.getLogger(__name__).warning("%s", _broken(_entry(name), flaw))
    return found


def suite_type(name: str) -> type[Suite[Any]]:
    return _load(_entry(name))


def _load(entry: EntryPoint) -> type[Suite[Any]]:
    try:
        found: type[Suite[Any]] = entry.load()
    except (Exception, SystemExit) as error:
        raise _broken(entry, f"cannot be imported: {_described(error)}") from None
    if inspect.isclass(found):
        _alias_card(found)
    if flaw := next(_flaws(found), None):
        raise _broken(entry, flaw)
    return found


def _alias_card(kind: type[Any]) -> None:
    """`card` is another name for `score_spec`. The nearest class that sets either one decides."""
    given = (vars(each).get(name) for each in kind.__mro__ for name in ("score_spec", "card"))
    if spec := next((each for each in given if isinstance(each, ScoreSpec)), None):
        kind.score_spec = kind.card = spec


def _entry(name: str, installed: EntryPoints | None = None) -> EntryPoint:
    entries = list((installed or entry_points(group=_GROUP)).select(name=name))
    # Results are stored by a suite's name, so no other package may take one of ours.
    match [entry for entry in entries if entry.module.startswith("tellapart.")] or entries:
        case []:
            known = ", ".join(suite_names())
            raise InputError(f"There is no suite named {name!r}. Use one of: {known}.")
        case [entry]:
            return entry
        case rivals:
            packages = " and ".join(sorted(map(_package, rivals)))
            raise BrokenSuite(f"{packages} each have a suite named {name}. Keep only one.")


def _flaws(kind: Any) -> Iterator[str]:
    """Each check relies on those before it."""
    if not (inspect.isclass(kind) and issubclass(kind, Suite)):
        yield "is not a subclass of tellapart.plugin.Suite"
    if inspect.isabstract(kind):
        yield f"does not define {' or '.join(sorted(kind.__abstractmethods__))}"
    for stage in ("play", "examine"):
        if not inspect.iscoroutinefunction(getattr(kind, stage)):
            yield f"must define {stage} with async def"
    for name in _HOOKS:
        own = getattr(kind, name)
        if not callable(own) or _parameters(own) != _parameters(getattr(Suite, name)):
            yield f"has a {name} that does not match Suite.{name}, and may need another name"
    if PLAYER in kind.roles or not _are_roles(kind.roles):
        yield "needs a tellapart.plugin.Role for each of its roles, and none named player"
    if not isinstance(getattr(kind, "score_spec", None), ScoreSpec):
        yield "needs a score_spec, which is a tellapart.plugin.ScoreSpec"
    case_type = getattr(kind, "case_type", None)
    if not (inspect.isclass(case_type) and issubclass(case_type, Case)):
        yield "needs a case_type, which is a subclass of tellapart.plugin.Case"


def _parameters(function: Any) -> list[str]:
    return list(inspect.signature(function).parameters)


def _are_roles(roles: object) -> bool:
    return isinstance(roles, Mapping) and all(isinstance(each, Role) for each in roles.values())


def _described(error: BaseException) -> str:
    """With the module's own line, which its author would look for in a traceback."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [f" ({f.filename}, line {f.lineno})" for f in frames if f.name == "<module>"]
    is_placed = isinstance(error, SyntaxError)
    return f"{type(error).__name__}: {error}{places[-1] if places and not is_placed else ''}"


def _broken(entry: EntryPoint, flaw: str) -> BrokenSuite:
    return BrokenSuite(
        f"The suite {entry.name} ({entry.value}) {flaw}. "
        f"Correct it, or uninstall {_package(entry)}."
    )


def _package(entry: EntryPoint) -> str:
    return entry.dist.name if entry.dist else entry.module
