"""Puts the suites' own commands and flags on the command line.

That takes importing every suite, so it is done only for help, or for a name that is not ours.
"""

import inspect
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from tellapart.cli import options, terminal
from tellapart.core.errors import InputError

if TYPE_CHECKING:
    from tellapart.actions.command_context import WorkspaceAccess
    from tellapart.core.command_line import Flag

_GIVEN = "tellapart.flags"
_KEYWORD = inspect.Parameter.KEYWORD_ONLY
_WORKSPACE = inspect.Parameter("workspace", _KEYWORD, default=options.WORKSPACE, annotation=Path)


class Command(TyperCommand):
    _flags: "dict[str, Flag] | None" = None
    """The suites' flags by their parameters' names, once they are added."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        """Typer's own usage line shows hidden arguments, and puts braces around required ones."""
        shown = [p for p in self.params if isinstance(p, TyperArgument) and not p.hidden]
        return [*(f"{p.metavar}" if p.required else f"[{p.metavar}]" for p in shown), "[OPTIONS]"]

    def get_help(self, ctx: Any) -> str:
        self._add_flags()
        self.epilog = "\n\n".join(_formats(self.name or ""))
        return super().get_help(ctx)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        known = {name for parameter in self.params for name in parameter.opts}
        if {each.partition("=")[0] for each in args if each.startswith("--")} - known:
            self._add_flags()
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        ctx.meta[_GIVEN] = {}
        for parameter, flag in (self._flags or {}).items():
            if (value := ctx.params.pop(parameter)) is None:
                continue
            if flag.show:
                return terminal.say(flag.show(value))
            ctx.meta[_GIVEN][flag.name] = value
        return super().invoke(ctx)

    def _add_flags(self) -> None:
        if self._flags is not None:
            return
        taken = {name for parameter in self.params for name in parameter.opts}
        owners: dict[str, list[tuple[str, Flag]]] = {}
        for suite, flag in _suite_flags():
            if self.name in flag.commands and _typed(flag.name) not in taken:
                owners.setdefault(_typed(flag.name), []).append((suite, flag))
        self._flags, parameters = {}, []
        for number, (typed, own) in enumerate(owners.items()):
            name, flag = f"suite_flag_{number}", own[0][1]
            about = " ".join(f"For {suite}: {each.help}." for suite, each in own)
            option = typer.Option(None, typed, metavar=flag.metavar, help=about)
            kind = str if flag.metavar else bool
            parameters.append(inspect.Parameter(name, _KEYWORD, default=option, annotation=kind))
            self._flags[name] = flag
        self.params += _command("", lambda: None, parameters).params


class Commands(TyperGroup):
    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in self.commands:
            self.list_commands(ctx)
        return self.commands.get(cmd_name)

    def list_commands(self, ctx: Any) -> list[str]:
        from tellapart.workspace.registry import command_lines

        for function in (each for own in command_lines().values() for each in own.commands):
            command = _suite_command(function)
            self.commands.setdefault(command.name, command)
        return list(self.commands)


def given_flags(context: typer.Context) -> dict[str, object]:
    """The values of the suites' flags that were typed, by option."""
    return dict(context.meta[_GIVEN])


def suite_options(
    context: typer.Context, suite: str, settings: Sequence[str] | None
) -> dict[str, Any]:
    """What `--set` and the suite's flags put over its options."""
    from tellapart.workspace.config import merged, parse_setting
    from tellapart.workspace.registry import suite_type

    overrides = given_flags(context)
    for name in sorted(overrides.keys() - suite_type(suite).options_type.model_fields.keys()):
        raise InputError(f"The suite {suite} takes no {_typed(name)}. Leave it out.")
    for setting in settings or ():
        overrides = merged(overrides, parse_setting(setting))
    return overrides


def role_names() -> set[str]:
    from tellapart.workspace.registry import working_suites

    return {role for kind in working_suites().values() for role in kind.roles}


def command_context(workspace: Path | None) -> "WorkspaceAccess":
    from tellapart.actions.command_context import WorkspaceAccess

    return WorkspaceAccess(partial(options.find_workspace, workspace), terminal)


def _typed(option: str) -> str:
    return f"--{option.replace('_', '-')}"


def _suite_flags() -> Iterator[tuple[str, "Flag"]]:
    """One for each role, and then those that the suites declare."""
    from tellapart.core.command_line import Flag
    from tellapart.workspace.registry import command_lines, working_suites

    for suite, kind in working_suites().items():
        for name, role in kind.roles.items():
            commands = ["run", "play", *(["rescore"] if role.stage != "play" else [])]
            yield suite, Flag(name, role.about, "PLAYER", commands)
            if role.calibration:
                about = f"measure this {name} on the cases' probes instead"
                yield suite, Flag(name, about, "PLAYER", ["check"])
            elif role.stage == "examine":
                yield (
                    suite,
                    Flag(name, f"play the controls against this {name}", "PLAYER", ["check"]),
                )
    yield from ((suite, flag) for suite, own in command_lines().items() for flag in own.flags)


def _formats(command: str) -> Iterator[str]:
    """For the help of import and export."""
    from tellapart.workspace.registry import command_lines

    for suite, own in command_lines().items():
        if command == "import":
            yield from (f"For {suite}, it reads {each.about}." for each in own.importers)
        if command == "export":
            for form, each in own.exporters.items():
                yield f"--format {form} writes {suite} as {each.about}."


def _suite_command(function: Callable[..., None]) -> Any:
    def callback(workspace: Path | None, **arguments: object) -> None:
        function(command_context(workspace), **arguments)

    _, *own = inspect.signature(function, eval_str=True).parameters.values()
    parameters = [*(each.replace(kind=_KEYWORD) for each in own), _WORKSPACE]
    callback.__doc__ = function.__doc__
    return _command(function.__name__.replace("_", "-"), callback, parameters)


def _command(name: str, callback: Any, parameters: Sequence[inspect.Parameter]) -> Any:
    """Typer builds a command only from a function's signature, so the callback is given one."""
    callback.__signature__ = inspect.Signature(parameters)
    callback.__annotations__ = {each.name: each.annotation for each in parameters}
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(name, cls=Command)(callback)
    return typer.main.get_command(app)
