"""From the name after -m to someone who can answer."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from tellapart.core.controls import Control
from tellapart.core.errors import InputError
from tellapart.core.players import AGENT, Model, PlayerInfo
from tellapart.core.suite import Suite
from tellapart.models import ModelSettings, open_agent, open_model

CONTROL = "control"


@dataclass(frozen=True)
class Seat:
    """A model, a control or, with neither, a stored player who is only replayed."""

    info: PlayerInfo
    model: Model | None = None
    control: Control[Any] | None = None


def take_seat(name: str, suite: Suite[Any], configured: Mapping[str, ModelSettings]) -> Seat:
    if not name.startswith(f"{CONTROL}:"):
        task = suite.folder_task if name.startswith(f"{AGENT}:") else None
        model = open_agent(name, configured, task) if task else open_model(name, configured)
        return Seat(model.info, model=model)
    seats = control_seats(suite)
    if name not in seats:
        raise InputError(f"This suite has no {name}. Its controls: {', '.join(seats) or 'none'}.")
    return seats[name]


def control_seats(suite: Suite[Any]) -> dict[str, Seat]:
    return {seat.info.name: seat for seat in map(_control_seat, suite.controls)}


def scripted_seats(suite: Suite[Any]) -> dict[str, Seat]:
    """By role."""
    return {role: _control_seat(control) for role, control in suite.scripted_helpers.items()}


def helper_seats(
    suite: Suite[Any], players: Iterable[Seat], configured: Mapping[str, ModelSettings]
) -> dict[str, Seat]:
    """By role. Only controls get scripted helpers unasked: a script cannot follow a model."""
    unasked = scripted_seats(suite) if all(seat.control for seat in players) else {}
    seats = {}
    for role in suite.roles:
        if name := suite.helper_name(role):
            seats[role] = take_helper_seat(name, role, suite, configured)
        elif role in unasked:
            seats[role] = unasked[role]
        else:
            raise InputError(
                f"This suite needs a {role}. Name one with --{role} PLAYER, or with "
                f'{role} = "PLAYER" in the suite\'s table in tellapart.toml.'
            )
    return seats


def take_helper_seat(
    name: str, role: str, suite: Suite[Any], configured: Mapping[str, ModelSettings]
) -> Seat:
    if not name.startswith(f"{CONTROL}:"):
        model = open_model(name, configured)
        return Seat(model.info, model=model)
    scripted = scripted_seats(suite).get(role)
    if scripted is None or scripted.info.name != name:
        other = f" or {scripted.info.name}" if scripted else ""
        raise InputError(f"{name} cannot be the {role}. Name a model{other}.")
    return scripted


def _control_seat(control: Control[Any]) -> Seat:
    info = PlayerInfo(f"{CONTROL}:{control.name}", control.name, None, CONTROL, "", {})
    return Seat(info, control=control)


def stored_seat(info: PlayerInfo, suite: Suite[Any]) -> Seat:
    """A seat that costs nothing."""
    return control_seats(suite).get(info.name) or Seat(info)
